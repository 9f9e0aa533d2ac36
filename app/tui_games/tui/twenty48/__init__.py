"""2048 on the screen."""
