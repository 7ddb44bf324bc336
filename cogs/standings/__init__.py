"""Ratings, and the commands that show results: `/history`, `/stats` and `/leaderboard`."""
