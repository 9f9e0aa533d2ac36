"""The app and the screens that all games share. Nothing here knows a game by name."""
