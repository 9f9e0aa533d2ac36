"""Where the stylesheet and the bundled levels are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its top level.
_HOME = _PACKAGE if (_PACKAGE / "styles.tcss").exists() else _PACKAGE.parents[1]

STYLESHEET = _HOME / "styles.tcss"
LEVELS = _HOME / "levels"
