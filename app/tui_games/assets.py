"""Where the stylesheet and the bundled levels are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its top level.
_IS_WHEEL = (_PACKAGE / "styles.tcss").exists()
_HOME = _PACKAGE if _IS_WHEEL else _PACKAGE.parent.parent

STYLESHEET = _HOME / "styles.tcss"
LEVELS = _HOME / "levels"
