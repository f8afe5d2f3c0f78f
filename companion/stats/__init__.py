"""What a group’s results add up to: the leaderboard, ratings, records and careers."""
