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
"""Stand-ins for characters that the console has, but that an encoding such as Latin-1 may lack."""


def plain_glyphs(encoding: str) -> dict[int, str]:
    """Return what to show for each character that the console's font, or `encoding`, lacks.

    The result is a table for `str.translate`, so its keys are code points.
    """
    table = {}
    for character, stand_in in _IN_ASCII.items():
        can_be_encoded = character.encode(encoding, "ignore") != b""
        if not can_be_encoded:
            table[ord(character)] = stand_in
    for characters, stand_in in _ON_THE_CONSOLE:
        encodable_stand_in = stand_in.translate(table)  # The encoding may lack the stand-in too.
        for character in characters:
            table[ord(character)] = encodable_stand_in
    return table
