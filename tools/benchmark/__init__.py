"""Measures the installed program in a real pseudo-terminal: `python -m tools.benchmark`."""
