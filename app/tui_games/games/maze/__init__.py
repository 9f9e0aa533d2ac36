"""The fog-of-war maze."""
