"""Line mode: both games in words, for screen readers and pipes. It imports no Textual."""
