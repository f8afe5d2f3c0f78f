"""Import and export from the web. The long work runs in a process of its own."""
