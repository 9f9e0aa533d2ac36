"""Plain stand-ins for the glyphs that the Linux console, or a narrow encoding, lacks."""

from collections.abc import Mapping

# Textual's own borders, scrollbars and bars are in here, as well as our glyphs.
_ON_THE_CONSOLE = (
    ("━╸╺╴╶▔▁╌╍═", "─"),
    ("┃╹╻╵╷▏▕▎▊▌▐▍▋▉║", "│"),
    ("╭┏", "┌"),
    ("╮┓", "┐"),
    ("╰┗", "└"),
    ("╯┛", "┘"),
    ("┣", "├"),
    ("┫", "┤"),
    ("┳", "┬"),
    ("┻", "┴"),
    ("╋", "┼"),
    ("▅▆▇▀", "█"),
    ("▂▃▄", "_"),
    ("★●✓", "*"),
    ("✦", "+"),
    ("☆", "·"),
    ("–−", "-"),
    ("…", "."),
    ("›▶", ">"),
    ("‹◀", "<"),
    ("▲", "^"),
    ("▼", "v"),
    ("↖↘", "\\"),
    ("↗↙", "/"),
    ("“”", '"'),
)
_IN_ASCII = (("─", "-"), ("│", "|"), ("┌┐└┘├┤┬┴┼", "+"), ("█", "#"), ("·", "."), ("×", "x"))
_ARROWS = (("←", "<"), ("→", ">"), ("↑", "^"), ("↓", "v"), ("÷", "/"))


def _table(pairs: tuple[tuple[str, str], ...]) -> dict[int, str]:
    return {ord(glyph): plain for glyphs, plain in pairs for glyph in glyphs}


def plain_glyphs(encoding: str) -> Mapping[int, str]:
    """Return what to show for each glyph that the console's font, or `encoding`, lacks."""
    ascii_only = {
        code: plain
        for code, plain in _table(_IN_ASCII + _ARROWS).items()
        if not chr(code).encode(encoding, errors="ignore")
    }
    lighter = {code: plain.translate(ascii_only) for code, plain in _table(_ON_THE_CONSOLE).items()}
    return lighter | ascii_only | {ord("🔎"): "> "}
