"""Trains the 2048 coach's networks. Run it as `python -m tools.train`."""
