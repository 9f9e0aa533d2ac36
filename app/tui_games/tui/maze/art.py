"""The pieces' pictures, for cells that are two, three, and four or more rows high.

A character holds 2×2 dots, in at most two colours. `#` is the piece's colour, `-` a darker shade
of it, and `.` the ground. The letters are in `INKS`.

Any other sign is printed as it is, in place of its character's dots. It takes the colour of the dot
beside it, and has the colour of the dots below behind it.

A snake's `?` is where its badge goes: a patroller's arrow, or whether a hunter is awake.
"""

from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from tui_games.tui.widgets.canvas import read_sheet

BADGE = "?"
GROUND = "."


class Ink(NamedTuple):
    """A colour that is the same in every theme, and what stands for it among 16 colours."""

    colour: str
    of_sixteen: str


INKS = MappingProxyType(
    {
        "o": Ink("#ffffff", "bright_white"),
        "x": Ink("#000000", "black"),
        "g": Ink("#ffd700", "bright_yellow"),  # Gold.
        "y": Ink("#ffff87", "bright_yellow"),  # A lantern's glass.
        "r": Ink("#ff5f00", "bright_red"),  # A flame, or a tongue.
        "f": Ink("#ffaf87", "white"),  # A face.
        "m": Ink("#8a8a8a", "bright_black"),  # Metal.
        "w": Ink("#af5f00", "red"),  # Wood.
    }
)
DOTS = frozenset((*INKS, *"#-", GROUND))

_SMALL = """
player   snake    asleep   lantern  treasure key      door
..•x•x.. ┏#┓#•x~r ┏#┓#–x.. ▃mΩm▃m.. .g▁x▁xg. O#━#┳#┳# .#│-│-#.
..ffff.. ....##.. ....##.. ........ ggwwwwgg ........ ########
.######. ┛#┗#┛#?. ┛#┗#┛#?. ▍m◆r▋y.. gwwggwwg ........ ##│-│-•x
..#..#.. ........ ........ yyyymm.. gwwwwwwg ........ ########

crate    plate    gate     open     stand    fallen
w#╲w╱w#w ........ ╥#╥#╥#╥# #.╨#╨#.# ........ .o×x×xo.
w######w ........ ........ #......# ........ .oooooo.
w#╱w╲w#w ▃m▃m▃m▃m ╫#╫#╫#╫# #......# ..▂m▂m.. ..oooo..
w######w ..####.. ........ #......# ........ ..o..o..
"""
_MEDIUM = """
player       snake        asleep       lantern      treasure     key
...######... ?......#•x~r ?........... ..▂m╭m╮m▂m.. ............ ............
..########.. .......###.. ............ ............ .gggggggggg. .####.......
..ff•x•xff.. ..###..#.... ..###....... ..myyyyyym.. gg▁x▁x▁x▁xgg ##..##━#┳#┳#
..ffffffff.. ..#.#..##... ..#.#....... ..myyrryym.. ggwwwwwwwwgg ##..##......
ff########ff ..#.#...#... ..#.#...–x## ..myrrrrym.. ggwwwggwwwgg .####.......
...##..##... ###.#####... ###.######## ..mmmmmmmm.. ggwwwwwwwwgg ............

door         crate        plate        gate         open         stand        fallen
...######... ............ ............ ╥#╥#╥#╥#╥#╥# #.╨#╨#╨#╨#.# ............ ...oooooo...
.##########. .wwwwwwwwww. ............ ............ #..........# ............ ..oooooooo..
.#│-│-│-•x#. .w│w╲w╱w│ww. ............ ╫#╫#╫#╫#╫#╫# #..........# ............ ..oo×x×xoo..
.##########. .w########w. ............ ............ #..........# ............ ..oooooooo..
.#│-│-│-###. .w│w╱w╲w│ww. ▃m▃m▃m▃m▃m▃m ╫#╫#╫#╫#╫#╫# #..........# ............ ...oooooo...
.##########. .w########w. ..########.. ............ #..........# ...mmmmmm... ...o.oo.o...
"""
_LARGE = """
player           snake            asleep           lantern          treasure
.....######..... ?........#•x##~r ?............... ......╭m╮m...... ................
...##########... ........######.. ................ ................ ..gggggggggggg..
....ff•x•xff.... ........##...... ................ ....mmmmmmmm.... gg▁x▁x▁x▁x▁x▁xgg
....ffffffff.... ..####..####.... ..####.......... ..mmmmmmmmmmmm.. ggwwwwwwwwwwwwgg
..############.. .##..##...###... .##..##...##–x## ...myyyrryyym... ggwwwwgxxgwwwwgg
ff..########..ff .##..##....##... .##..##...###### ...myyrrrryym... ggwwwwggggwwwwgg
....---..---.... .##..###..###... .##..##...##.... ...myyrrrryym... ggwwwwwwwwwwwwgg
...----..----... ##....######.... ##....#####..... ..mmmmmmmmmmmm.. gggggggggggggggg

key              door             crate            plate            gate
................ ....########.... ################ ................ ################
................ ..##-######-##.. ##wwwwwwww###### ................ #..#..#..#..#..#
.#####.......... .###-######-###. ##wwwwww######## ................ #..#..#..#..#..#
##...########### .###-######-###. ##wwww######ww## ................ ################
##...##...##..## .###-######-•x#. ##ww######wwww## ................ #..#..#..#..#..#
.#####....##..## .###-######-###. ########wwwwww## ...##########... ################
................ .###-######-###. ######wwwwwwww## ..------------.. #..#..#..#..#..#
................ .###-######-###. ################ mmmmmmmmmmmmmmmm #..#..#..#..#..#

open             stand            fallen
################ ................ ....oooooooo....
#..#..#..#..#..# ................ ..oooooooooooo..
#..............# ................ ..xxxxooooxxxx..
#..............# ................ ..xxxxooooxxxx..
#..............# ................ ..oooooooooooo..
#..............# ................ ....oooooooo....
#..............# ................ ....oo.oo.oo....
#..............# ....mmmmmmmm.... ................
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


class Sign(NamedTuple):
    """A sign among a picture's dots. Its place is counted in characters."""

    x: int
    y: int
    text: str
    ink: str
    behind: str


@cache
def picture(name: str, zoom: int) -> tuple[str, ...]:
    """Return the rows of dots that fill a cell `zoom` rows high."""
    if zoom < 4:
        return read_sheet(_SMALL if zoom == 2 else _MEDIUM)[name]
    above = ("",) * 2 * (zoom - 4)
    return tuple(row.center(4 * zoom, GROUND) for row in above + read_sheet(_LARGE)[name])


def signs_in(rows: tuple[str, ...]) -> list[Sign]:
    signs = []
    for y in range(0, len(rows), 2):
        for x, text in enumerate(rows[y]):
            if text not in DOTS:
                beside = x - 1 if x % 2 else x + 1
                signs.append(Sign(x // 2, y // 2, text, rows[y][beside], rows[y + 1][x]))
    return signs


def mirrored(rows: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(row[::-1].translate(str.maketrans("┏┓┗┛", "┓┏┛┗")) for row in rows)


def bricks(zoom: int) -> list[str]:
    """Return the lines between a wall's bricks, which join those of the walls all round it."""
    width = 2 * zoom
    if zoom == 1:
        return ["┴┬"]
    stagger = zoom - zoom % 2
    rows = []
    for row in range(zoom):
        line = ["─"] * width
        line[(1 + (row - 1) % zoom * stagger) % width] = "┴"
        line[(1 + row * stagger) % width] = "┬"
        rows.append("".join(line))
    return rows
