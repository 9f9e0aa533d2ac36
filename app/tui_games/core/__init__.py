"""What every game is made of. Nothing here draws or writes a file."""
