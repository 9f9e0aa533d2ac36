"""The 2048 coach: hints, self-play and reviews. `advice` can be imported without numpy."""
