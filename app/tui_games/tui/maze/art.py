"""The pieces' pictures, for cells that are two, three, and four or more rows high.

A picture is rows of dots. One character of the screen shows 2×2 dots, in at most two colours.
`#` is the piece's colour, `-` a darker shade of it, and `.` the ground. The letters are in `INKS`.

Anything else is a sign, such as an eye. A sign is printed as it is, in place of the four dots of
its character. The dot beside the sign gives its colour, and the dot below gives its background.

A snake's `?` is where its badge goes: a patroller's arrow, or whether a hunter is awake.
"""

from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from tui_games.tui.widgets.canvas import read_sheet

BADGE = "?"
COLOUR = "#"
SHADOW = "-"
GROUND = "."


class Ink(NamedTuple):
    """A colour that is the same in every theme, and its name on a 16-colour terminal."""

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
DOTS = frozenset((*INKS, COLOUR, SHADOW, GROUND))
"""Every kind of dot. Anything else in a picture is a sign."""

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
    """A character among a picture's dots, such as an eye. Its place is counted in characters."""

    x: int
    y: int
    text: str
    ink: str
    """The kind of dot that gives the sign its colour."""
    behind: str
    """The kind of dot that gives the sign its background."""


@cache
def picture(name: str, zoom: int) -> tuple[str, ...]:
    """Return the rows of dots that fill a cell `zoom` rows high."""
    if zoom == 2:
        return read_sheet(_SMALL)[name]
    if zoom == 3:
        return read_sheet(_MEDIUM)[name]
    # In a cell that is larger still, the large picture stands at the bottom, in the middle.
    rows = read_sheet(_LARGE)[name]
    height = 2 * zoom  # In dots, of which a character has two each way.
    width = 2 * height  # A cell has twice as many columns as rows.
    blank_rows = ("",) * (height - len(rows))
    return tuple(row.center(width, GROUND) for row in blank_rows + rows)


def signs_in(rows: tuple[str, ...]) -> list[Sign]:
    """List the signs in a picture.

    Two rows of dots make one line of characters. A sign is always in the upper row of the two.
    """
    signs = []
    for y in range(0, len(rows), 2):
        upper_row = rows[y]
        lower_row = rows[y + 1]
        for x, text in enumerate(upper_row):
            if text in DOTS:
                continue
            is_left_dot = x % 2 == 0
            beside = x + 1 if is_left_dot else x - 1  # The other upper dot of the same character.
            signs.append(Sign(x // 2, y // 2, text, ink=upper_row[beside], behind=lower_row[x]))
    return signs


def mirrored(rows: tuple[str, ...]) -> tuple[str, ...]:
    """Return a picture with its left and right swapped."""
    return tuple(row[::-1] for row in rows)


def bricks(zoom: int) -> list[str]:
    """Return the lines between the bricks of a wall `zoom` rows high, such as `─┬─┴`.

    An upright joint starts at a `┬`, and ends at the `┴` in the row below. The last row's joint
    ends in the first row, so that the pattern carries on into the next cell down.
    """
    if zoom == 1:
        return ["┴┬"]
    width = 2 * zoom
    half_brick = zoom - zoom % 2  # Half the width, rounded down to an even number.
    # The column of each row's joint. The top row's joint is in column 1, and every other joint is
    # half a brick further along than the joint above it, wrapping round at the cell's edge.
    joints = [(1 + row * half_brick) % width for row in range(zoom)]
    lines = []
    joint_above = joints[-1]
    for joint in joints:
        line = ["─"] * width
        line[joint_above] = "┴"
        line[joint] = "┬"
        lines.append("".join(line))
        joint_above = joint
    return lines
