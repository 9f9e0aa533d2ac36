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
        "s": Ink("#626262", "black"),  # The slab that a plate is set in.
        "w": Ink("#af5f00", "red"),  # Wood.
    }
)
DOTS = frozenset((*INKS, *"#-", GROUND))

_SMALL = r"""
player   snake    asleep   lantern  treasure key      door
..•x•x.. ....•x~r ....–x?. ...mm... gg▁x▁xgg .##.▂#▂# .#│-│-#.
..ffff.. ....##.. ....##.. .mmmmmm. ggwwwwgg #..#.... ########
.######. ▂#▄#▆#?. ▂#▄#▆#.. .y◢r◣ry. gwwggwwg #..#.#.# ##│-│-•x
..#..#.. ........ ........ .yyyyyy. gwwwwwwg .##..... ########

crate    plate    gate     open     stand    fallen
w#╲w╱w#w ·m▂#▂#·m ╥#╥#╥#╥# #.╨#╨#.# ........ .o×x×xo.
w######w ssssssss ........ #......# ........ .oooooo.
w#╱w╲w#w ·m▆s▆s·m ╫#╫#╫#╫# #......# ..▂m▂m.. ..oooo..
w######w ss####ss ........ #......# ........ ..o..o..
"""
_MEDIUM = r"""
player       snake        asleep       lantern      treasure
...######... ?......#•x~r .......#–x?. ..▂m▅m▅m▂m.. ............
..########.. .......###.. .......###.. ............ .gggggggggg.
..ff•x•xff.. ..###..#.... ..###..#.... ..yy◢r◣ryy.. gg▁x▁x▁x▁xgg
..ffffffff.. ..#.#..##... ..#.#..##... ..yyyyyyyy.. ggwwwwwwwwgg
ff########ff ..#.#...#... ..#.#...#... ..yyrrrryy.. ggwwwggwwwgg
...##..##... ###.#####... ###.#####... ..mmmmmmmm.. ggwwwwwwwwgg

key          door         crate        plate        gate
............ ...######... ............ ·mssssssss·m ╥#╥#╥#╥#╥#╥#
.####....... .##########. .wwwwwwwwww. ssssssssssss ............
##..##━#┳#┳# .#│-│-│-•x#. .w│w╲w╱w│ww. ss########ss ╫#╫#╫#╫#╫#╫#
##..##...... .##########. .w########w. ss########ss ............
.####....... .#│-│-│-###. .w│w╱w╲w│ww. ·mssssssss·m ╫#╫#╫#╫#╫#╫#
............ .##########. .w########w. ssssssssssss ............

open         stand        fallen
#.╨#╨#╨#╨#.# ............ ...oooooo...
#..........# ............ ..oooooooo..
#..........# ............ ..oo×x×xoo..
#..........# ............ ..oooooooo..
#..........# ............ ...oooooo...
#..........# ...mmmmmm... ...o.oo.o...
"""
_LARGE = r"""
player           snake            asleep           lantern          treasure
.....######..... ?........#•x##~r .........#–x##?. ......╭m╮m...... ................
...##########... ........######.. ........######.. ................ ..gggggggggggg..
....ff•x•xff.... ........##...... ........##...... ....mmmmmmmm.... gg▁x▁x▁x▁x▁x▁xgg
....ffffffff.... ..####..####.... ..####..####.... ..mmmmmmmmmmmm.. ggwwwwwwwwwwwwgg
..############.. .##..##...###... .##..##...###... ...myyyrryyym... ggwwwwgxxgwwwwgg
ff..########..ff .##..##....##... .##..##....##... ...myyrrrryym... ggwwwwggggwwwwgg
....---..---.... .##..###..###... .##..###..###... ...myyrrrryym... ggwwwwwwwwwwwwgg
...----..----... ##....######.... ##....######.... ..mmmmmmmmmmmm.. gggggggggggggggg

key              door             crate            plate            gate
................ ....########.... ################ ·mssssssssssss·m ################
................ ..##-######-##.. ##wwwwwwww###### ssssssssssssssss #..#..#..#..#..#
.#####.......... .###-######-###. ##wwwwww######## ss############ss #..#..#..#..#..#
##...########### .###-######-###. ##wwww######ww## ss############ss ################
##...##...##..## .###-######-•x#. ##ww######wwww## ss############ss #..#..#..#..#..#
.#####....##..## .###-######-###. ########wwwwww## ss############ss ################
................ .###-######-###. ######wwwwwwww## ·mssssssssssss·m #..#..#..#..#..#
................ .###-######-###. ################ ssssssssssssssss #..#..#..#..#..#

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
    return tuple(row[::-1] for row in rows)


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
