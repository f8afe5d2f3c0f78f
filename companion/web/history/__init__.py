"""Looking back: past games, the leaderboard and players."""
