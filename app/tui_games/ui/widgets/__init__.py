"""Widgets. They draw what they are given, and hold no game state of their own."""
