"""The server: uvicorn, open event streams, housekeeping, and the address that phones can reach."""
