"""What every game is made of. Nothing here draws or touches a file."""
