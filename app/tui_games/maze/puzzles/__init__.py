"""Lit puzzles: grading any of them, and generating new ones."""
