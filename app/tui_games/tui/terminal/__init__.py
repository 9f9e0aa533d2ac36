"""The real terminal: reading its keys, its signals, and what it cannot draw."""
