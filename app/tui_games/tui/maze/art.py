"""The pieces' pictures, for cells that are two, three, and four or more rows high.

A character holds 2×2 dots, in at most two colours. `#` is the piece's colour, `+` a lighter and `-`
a darker shade of it, `.` the ground, `o` white, `x` black, `y` flame, `f` skin and `m` metal. Any
other sign is printed as it is, in place of its character's dots.

A snake's `?` is where its badge goes: a patroller's arrow, or whether a hunter is awake. `snake`
faces right and `rising` faces up. They are turned over to face the other two ways.
"""

from functools import cache

from tui_games.tui.widgets.canvas import read_sheet

BADGE = "?"

_SMALL = """
player   snake    rising   asleep   lantern  treasure key      door
..•f•f.. ┏.┓.•#~. ..•#•#?. ┏.┓.–#.. ╲..mm.╱. ++++++++ O.━.┳.┳. .#┌#┐##.
..ffff.. ....##.. ..####.. ....##.. ..mmmm.. -------- ........ .######.
.######. ┛.┗.┛.?. ┗.━.┛... ┛.┗.┛.?. ─.yyyy─. ##$#$### ........ .#│#•##.
..#..#.. ........ ........ ........ ..yyyy.. ######## ........ .######.

crate    plate    gate     open     stand    fallen
.#╲#╱##. .mmmmmm. ╫.╫.╫.╫. #.╨.╨..# ........ .o×o×oo.
.######. mm####mm ........ #......# ........ .oooooo.
.#╱#╲##. mm####mm ╫.╫.╫.╫. #......# ........ ..oooo..
.######. .mmmmmm. ........ #......# ..mmmm.. ..o..o..
"""
_MEDIUM = """
player       snake        rising       asleep       lantern      treasure     key
...######... ?.?...•###~. ?..#•#•##.?. ?.?......... ╲...╭.╮...╱. ..++++++++.. ............
..########.. ......####.. ...######... ............ ............ ++++++++++++ .####.......
..ff•f•fff.. .........#.. ......#..... ............ ─.mmmmmmmm─. ------------ ##..##━.┳.┳.
..ffffffff.. ..####...#.. ..#####..... ..####...... ..myyyyyym.. ############ ##..##......
ff########ff ..#..#...#.. ..#......... ..#..#..–### ╱.myyyyyym╲. ####$#$##### .####.......
...##..##... ###..#####.. ..########.. ###..####### ..mmmmmmmm.. ############ ............

door         crate        plate        gate         open         stand        fallen
...######... .++++++++++. ............ ╫.╫.╫.╫.╫.╫. #.╨.╨.╨.╨..# ............ ...oooooo...
.##########. .++++++++++. ..mmmmmmmm.. ............ #..........# ............ ..oooooooo..
.#│#│#│#•##. .#│#╲#╱#│##. mmm######mmm ╫.╫.╫.╫.╫.╫. #..........# ............ ..oo×o×ooo..
.##########. .##########. mmm######mmm ............ #..........# ............ ..oooooooo..
.#│#│#│####. .#│#╱#╲#│##. ..mmmmmmmm.. ╫.╫.╫.╫.╫.╫. #..........# ............ ...oooooo...
.##########. .##########. ............ ............ #..........# ...mmmmmm... ...o.oo.o...
"""
# These are half as wide as they will be: each dot is drawn twice.
_LARGE = """
player   snake    rising   asleep   lantern  treasure key      door
...##... ??..###. ?..##..? ??...... ...mm... ........ ........ ..####..
..####.. ....#x#~ .######. ........ ..m..m.. .++++++. ........ .#-##-#.
.#•ff•#. ....###. .#x##x#. ........ .mmmmmm. +######+ .++..... .#-##-#.
..ffff.. .....#.. ..####.. ........ .myyyym. ######## #..##### .#-##-#.
.######. .###.##. ....#... ###..### .myooym. ---oo--- #..#.#.# .#-##xx.
f.####.f .#.#..#. .####... #.#..#-# .myooym. ###oo### .--..-.- .#-##-#.
..-..-.. .#.#..#. .#...... #.#..### .myyyym. ######## ........ .#-##-#.
.--..--. ##.####. .######. #.####.. .mmmmmm. -------- ........ .------.

crate    plate    gate     open     stand    fallen
++++++++ ........ ######## ######## ........ ..oooo..
+----##+ ..mmmm.. #.#..#.# #.-..-.# ........ .oooooo.
+---###+ .mm++mm. #.#..#.# #......# ........ .xxooxx.
+--###-+ mm+###mm ######## #......# ........ .xxooxx.
+-###--+ mm###-mm #.#..#.# #......# ........ .oooooo.
+###---+ .mm--mm. ######## #......# ........ ..oooo..
+##----+ ..mmmm.. #.#..#.# #......# ........ ..o..o..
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
"""The large star on a win's card."""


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


def upside_down(rows: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(row.translate(str.maketrans("┏┓┗┛", "┗┛┏┓")) for row in reversed(rows))
