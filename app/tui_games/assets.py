"""Where the stylesheet and the bundled levels are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its top level.
if (_PACKAGE / "styles.tcss").exists():
    _HOME = _PACKAGE
else:
    _HOME = _PACKAGE.parent.parent

STYLESHEET = _HOME / "styles.tcss"
LEVELS = _HOME / "levels"
