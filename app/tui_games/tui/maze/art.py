"""The pieces' pictures, for cells that are two, three, and four or more rows high.

A character holds 2×2 dots, in at most two colours. `#` is the piece's colour, `+` a lighter and `-`
a darker shade of it, `.` the ground, `o` white, `x` black, `y` flame, `f` skin and `m` metal. Any
other sign is printed as it is, in place of its character's dots. A snake leaves room for a badge.
"""

from functools import cache

from tui_games.tui.widgets.canvas import read_sheet

_SMALL = """
player   snake    asleep   lantern  treasure key      door
..•f•f.. ┏.┓.•#~. ┏.┓.–#.. ╲.╭.╮.╱. ++++++++ O.━.┳.┳. .#┌#┐##.
..ffff.. ....##.. ....##.. ........ -------- ........ .######.
.######. ┛.┗.┛... ┛.┗.┛... .myyyym. ##$#$### ........ .#│#•##.
..#..#.. ........ ........ .myyyym. ######## ........ .######.

crate    plate    gate     open     stand    fallen
.#╲#╱##. ........ ╫.╫.╫.╫. #.╨.╨..# ........ .o×o×oo.
.######. ........ ........ #......# ........ .oooooo.
.#╱#╲##. ..####.. ╫.╫.╫.╫. #......# ........ ..oooo..
.######. mmmmmmmm ........ #......# ..mmmm.. ..o..o..
"""
_MEDIUM = """
player       snake        asleep       lantern      treasure     key          door
...######... ......•###~. ............ ╲...╭.╮...╱. ..++++++++.. ............ ...######...
..########.. ......####.. ............ ............ ++++++++++++ .####....... .##########.
..ff•f•fff.. ┏.┓.┏.┓.┃... ┏.┓.┏.┓..... ─.mmmmmmmm─. ------------ ##..##━.┳.┳. .#│#│#│#•##.
..ffffffff.. ............ ............ ..myyyyyym.. ############ ##..##...... .##########.
ff########ff ┛.┗.┛.┗.┛... ┛.┗.┛.┗.–### ╱.myyyyyym╲. ####$#$##### .####....... .#│#│#│####.
...##..##... ............ ........#### ..mmmmmmmm.. ############ ............ .##########.

crate        plate        gate         open         stand        fallen
.++++++++++. ............ ╫.╫.╫.╫.╫.╫. #.╨.╨.╨.╨..# ............ ...oooooo...
.++++++++++. ............ ............ #..........# ............ ..oooooooo..
.#│#╲#╱#│##. ............ ╫.╫.╫.╫.╫.╫. #..........# ............ ..oo×o×ooo..
.##########. ...######... ............ #..........# ............ ..oooooooo..
.#│#╱#╲#│##. ..########.. ╫.╫.╫.╫.╫.╫. #..........# ............ ...oooooo...
.##########. mmmmmmmmmmmm ............ #..........# ...mmmmmm... ...o.oo.o...
"""
# These are half as wide as they will be: each dot is drawn twice.
_LARGE = """
player   snake    asleep   lantern  treasure key      door
...##... ....###. ........ ...mm... ........ ........ ..####..
..####.. ....#x#~ ........ ..m..m.. .++++++. ........ .#-##-#.
.#•ff•#. ....###. ........ .mmmmmm. +######+ .++..... .#-##-#.
..ffff.. .....#.. ........ .myyyym. ######## #..##### .#-##-#.
.######. .###.##. ###..### .myooym. ---oo--- #..#.#.# .#-##xx.
f.####.f .#.#..#. #.#..#-# .myooym. ###oo### .--..-.- .#-##-#.
..-..-.. .#.#..#. #.#..### .myyyym. ######## ........ .#-##-#.
.--..--. ##.####. #.####.. .mmmmmm. -------- ........ .------.

crate    plate    gate     open     stand    fallen
++++++++ ........ ######## ######## ........ ..oooo..
+----##+ ........ #.#..#.# #.-..-.# ........ .oooooo.
+---###+ ........ #.#..#.# #......# ........ .xxooxx.
+--###-+ ........ ######## #......# ........ .xxooxx.
+-###--+ ..++++.. #.#..#.# #......# ........ .oooooo.
+###---+ .######. ######## #......# ........ ..oooo..
+##----+ mmmmmmmm #.#..#.# #......# ........ ..o..o..
++++++++ ........ #.#..#.# #......# ..mmmm.. ........
"""
STAR = """
.....#......
....###.....
###########.
..#######...
..###.###...
.##.....##..
"""
"""For a win's card."""


@cache
def picture(name: str, zoom: int) -> tuple[str, ...]:
    """Return the rows of dots that fill a cell `zoom` rows high."""
    if zoom < 4:
        return read_sheet(_SMALL if zoom == 2 else _MEDIUM)[name]
    margin = ("",) * (zoom - 4)
    rows = ("".join(2 * dot for dot in row) for row in margin + read_sheet(_LARGE)[name] + margin)
    return tuple(row.center(4 * zoom, ".") for row in rows)


def mirrored(rows: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(row[::-1].translate(str.maketrans("┏┓┗┛", "┓┏┛┗")) for row in rows)


def bricks(zoom: int) -> list[str]:
    """Return a wall's lines of mortar, which run on from one cell to the next."""
    joints = (2 * zoom - 1, zoom - 1)
    return [
        "".join("|" if x == joints[row % 2] else "_" for x in range(2 * zoom))
        for row in range(zoom)
    ]
