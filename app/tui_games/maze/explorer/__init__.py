"""The player behind hints and autoplay. It knows only what a person would."""
