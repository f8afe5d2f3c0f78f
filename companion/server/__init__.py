"""Private. uvicorn, the event stream, and finding an address that phones can reach."""
