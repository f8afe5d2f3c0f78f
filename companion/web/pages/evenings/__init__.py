"""An evening with several tables: starting it, arriving, hosting it, and its wall display."""
