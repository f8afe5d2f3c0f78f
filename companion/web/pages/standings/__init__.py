"""The leaderboard, its periods and its seasons."""
