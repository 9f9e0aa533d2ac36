"""Training: a position, a goal, fresh tiles, and a verdict on each move."""
