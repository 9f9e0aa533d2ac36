"""The Textual app. `labels`, `charts` and `glyphs` need no Textual, and serve `cli` too."""
