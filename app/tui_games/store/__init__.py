"""Saved games, high scores and settings: the only code that writes files."""
