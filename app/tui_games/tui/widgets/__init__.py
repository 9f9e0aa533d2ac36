"""Widgets that both games use. They draw what they are given, and hold no game state."""
