"""The maze on the screen."""
