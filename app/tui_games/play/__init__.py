"""What a player can do, decided once for the screens and for line mode."""
