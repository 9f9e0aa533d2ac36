"""Plain stand-ins for the glyphs that the Linux console, or a narrow encoding, lacks."""

# Characters that the Linux console lacks, and what to show in their place. Some are Textual's.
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
_IN_ASCII = dict(zip("─│┌┐└┘├┤┬┴┼█·×←→↑↓÷", "-|+++++++++#.x<>^v/", strict=True))
"""The same for characters that the console has, but an encoding such as Latin-1 may lack."""


def plain_glyphs(encoding: str) -> dict[int, str]:
    """Return what to show for each character that the console's font, or `encoding`, lacks."""
    table = {
        ord(char): plain for char, plain in _IN_ASCII.items() if not char.encode(encoding, "ignore")
    }
    for chars, plain in _ON_THE_CONSOLE:
        table |= dict.fromkeys(map(ord, chars), plain.translate(table))
    return table
