"""The pieces in pixels, at four, six and eight to a side.

`#` is the piece's colour, `+` a lighter and `-` a darker shade of it, `o` white and `x` black.
A patroller is drawn facing east, and turned for the other ways.
"""

from functools import cache

from tui_games.tui.widgets.canvas import read_sheet

_TINY = """
player snake patrol hunter asleep lantern treasure key  door fallen step crate plate gate open stand
.oo.   .###  ##..   #..#   ...o   .--.    ....     .... #### oooo   .... ++++  ....  #### #..# ....
####   .#..  ####   ####   .##.   #oo#    ++++     ++.. #--# xoox   .##. +--#  .##.  #.#. .... ....
.##.   ..#.  ####   o##o   ####   #oo#    #oo#     #### #-o# oooo   .##. +--#  .##.  #.#. .... ....
-..-   ###.  ##..   .##.   ----   .--.    ----     ##.# #--# .oo.   .... ####  ....  #.#. #..# .--.
"""
_FIXTURES = """
crate   plate   gate    open    stand
+++++#  ......  ######  ##..##  ......
+#--##  .++++.  #.#.#.  ......  ......
+-##-#  .+###.  ######  ......  ......
+-##-#  .+###.  #.#.#.  ......  ......
+#--##  .----.  ######  ......  .#..#.
######  ......  #.#.#.  ##..##  .----.
"""
_SMALL = """
player  snake   patrol  hunter  asleep  lantern treasure key     door    fallen  cross   step
..##..  ..###.  ..#...  #....#  ...ooo  ..--..  ......   ......  ######  .oooo.  ......  ......
.#oo#.  ..#x#+  ..##..  ######  ....o.  .-..-.  .++++.   +++...  #.##.#  oooooo  .#..#.  ......
..oo..  ..#...  -##x#.  #o##o#  .##ooo  .####.  +####+   #.####  #.##.#  oxooxo  ..##..  ..##..
.####.  ..###.  -#####  ######  ####..  .#oo#.  --oo--   ###.#.  ######  oooooo  ..##..  ..##..
#.##.#  #...#.  ..##..  .o##o.  #--##.  .#oo#.  ######   ....#.  #.##.#  .o..o.  .#..#.  ......
.-..-.  -###-.  ..#...  .o..o.  .----.  .----.  ------   ......  #.##.#  ......  ......  ......
"""
_LARGE = """
player    snake     patrol    hunter    asleep    lantern   treasure  key       door      fallen
...##...  ...###..  ...#....  #......#  .....ooo  ...--...  ........  ........  ########  ..oooo..
..####..  ..##x##.  ...##...  ##.##.##  ......o.  ..-..-..  .++++++.  ........  #..##..#  .oooooo.
..oxox..  ..#####+  ...###..  ########  .....ooo  ..----..  +######+  .++.....  #..##..#  .xxooxx.
..oooo..  ..##....  -.-##x#.  #oo##oo#  ..###...  .##++##.  ########  #..#####  ########  .xxooxx.
.######.  ..-###..  -#-#####  #ox##xo#  .#####..  .#+oo+#.  ---oo---  #..#.#.#  #..##..#  .oooooo.
o.####.o  #...-##.  ...###..  .######.  ##--###.  .#+oo+#.  ###oo###  .--..-.-  #..##..#  ..oooo..
..-..-..  ##..###.  ...##...  .o-##-o.  #######.  .######.  ########  ........  ########  ..o..o..
.--..--.  .-----..  ...#....  .o....o.  .-----..  ..----..  --------  ........  #..##..#  ........
"""
STAR = """
.....#......
....###.....
###########.
..#######...
..###.###...
.##.....##..
"""
"""For a win's card. Its dots are half as wide as the others."""


@cache
def picture(name: str, side: int) -> tuple[str, ...]:
    """Return a picture's rows at any even size from four up, doubled or with a margin."""
    if side == 4:
        return read_sheet(_TINY)[name]
    small, large = read_sheet(_SMALL) | read_sheet(_FIXTURES), read_sheet(_LARGE)
    rows = large[name] if name in large and 8 <= side < 12 else small[name]
    scale = side // len(rows)
    rows = tuple("".join(dot * scale for dot in row) for row in rows for _ in range(scale))
    margin = ("",) * ((side - len(rows)) // 2)
    return tuple(row.center(side, ".") for row in margin + rows + margin)


def turned(rows: tuple[str, ...], down: int, right: int) -> tuple[str, ...]:
    """Turn a picture that faces east to face another way."""
    if down + right < 0:
        rows = tuple(row[::-1] for row in rows)
    return tuple(map("".join, zip(*rows, strict=True))) if down else rows


def masonry(side: int) -> tuple[str, ...]:
    """Courses of bricks, where `-` is mortar. They run on from one cell to the next."""
    if side == 4:
        return ("###-", "###-", "###-", "----")
    course = side // 2
    return tuple(
        "-" * side
        if row % course == course - 1
        else "".join(
            "-" if x == (side - 1 if row < course else course - 1) else "#" for x in range(side)
        )
        for row in range(side)
    )
