"""The goals of exercises, their answers, and puzzles."""
