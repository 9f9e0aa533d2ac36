"""The descent: floor after floor in the fog, for as long as the oil lasts."""
