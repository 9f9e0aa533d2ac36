"""2048 and a fog-of-war maze for the terminal."""

__version__ = "0.1.0"
