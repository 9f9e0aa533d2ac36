"""Where levels come from: the campaign, files and their text."""
