"""Private. Looking back: statistics, ratings, import and export."""
