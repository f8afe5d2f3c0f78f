"""uvicorn and its workers, open event streams, and the address that phones can reach."""
