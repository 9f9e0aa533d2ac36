"""Reads a reason back, and checks its claims and its cells by code that shares none of the coach's.

`check` takes a reason apart by the patterns below, so a new kind of sentence fails without one.
"""

import random
import re
from functools import cache
from itertools import combinations, pairwise
from math import isqrt

WORDS = {"↑": "up", "↓": "down", "←": "left", "→": "right"}
MOVES = tuple(WORDS.values())
WALLS = {"top row": "up", "bottom row": "down", "left column": "left", "right column": "right"}
BLANKS = {
    "#": r"(\d+)",
    "<a>": r"(?:the|an?|another) (\d+)",
    "<who>": "(It|Moving (?:up|down|left|right))",
    "<move>": "(up|down|left|right)",
    "<moves>": "((?:up|down|left|right|, | or )+)",
    "<arrows>": "([↑↓←→](?: [↑↓←→])+)",
    "<keys>": "([↑↓←→](?:,[↑↓←→])+)",
    "<wall>": f"({'|'.join(WALLS)})",
    "<corner>": "(top|bottom) (left|right) corner",
    "<crowding>": r"(?:only )?(\d) free cells?( and no pair|)",
    "<place>": r"the (\w+ \w+ cell|\w+ of column \d|\w+ end of row \d)",
    "<stuck>": r"(?:it|the stuck \d+)",
    "<Move>": "(Up|Down|Left|Right)",
    "<deed>": "((?:merges|makes|puts|keeps|lines) [^.]*?)",
}
FORMS = {}
"""By the pattern of a whole reason, its check. A check gets a `Said`, and the pattern's blanks."""
DEEDS = {}
"""The same for what a move does to a few tiles. A check gets a `Slide`, cells, and the blanks."""
RESCUES = {}
"""The same for how a move helps a stuck tile. A check also gets that tile's cell."""
PATTERNS = {}


def lines(tiles, move):
    """The rows or columns as cells, each starting at the wall that the tiles move toward."""
    return _lines(isqrt(len(tiles)), move)


@cache
def _lines(size, move):
    if move in ("left", "right"):
        found = [list(range(row * size, (row + 1) * size)) for row in range(size)]
    else:
        found = [list(range(column, size * size, size)) for column in range(size)]
    return found if move in ("left", "up") else [line[::-1] for line in found]


class Slide:
    def __init__(self, before, move):
        self.before = before
        self.after = [0] * len(before)
        self.goes_to = {}
        for line in lines(before, move):
            waiting = [cell for cell in line if before[cell]]
            for target in line:
                is_pair = len(waiting) > 1 and before[waiting[0]] == before[waiting[1]]
                for cell in waiting[: 1 + is_pair]:
                    self.goes_to[cell] = target
                    self.after[target] += before[cell]
                    waiting.remove(cell)

    def ends(self, cells):
        return sorted({self.goes_to[cell] for cell in cells})

    def merges(self, cell):
        return self.after[self.goes_to[cell]] > self.before[cell]

    def joins(self, cells, *tiles):
        """True if the cells' tiles become these two, side by side."""
        ends = self.ends(cells)
        is_right = sorted(self.after[end] for end in ends) == sorted(tiles)
        return is_right and steps(self.before, *ends) == 1


def legal(tiles):
    return [move for move in MOVES if can_move(tiles, move)]


def can_move(tiles, move):
    for line in lines(tiles, move):
        for ahead, behind in pairwise(line):
            if tiles[behind] and tiles[ahead] in (0, tiles[behind]):
                return True
    return False


def with_new_tile(tiles):
    for cell, old in enumerate(tiles):
        for new, chance in () if old else ((2, 0.9), (4, 0.1)):
            yield [*tiles[:cell], new, *tiles[cell + 1 :]], chance / tiles.count(0)


def risk(tiles, move, moves):
    after = Slide(tiles, move).after
    if after.count(0) > moves:
        return 0
    total = 0
    for board, chance in with_new_tile(after):
        least = 1
        for then in legal(board):
            if least:
                least = min(least, risk(board, then, moves - 1))
        total += chance * least
    return total


def steps(tiles, cell, other):
    size = isqrt(len(tiles))
    return abs(cell // size - other // size) + abs(cell % size - other % size)


def around(tiles, cell):
    return [other for other in range(len(tiles)) if steps(tiles, cell, other) == 1]


def touching(tiles, tile, other):
    cells = (cell for cell in range(len(tiles)) if tiles[cell] == tile)
    return any(tiles[beside] == other for cell in cells for beside in around(tiles, cell))


def corners(tiles):
    size = isqrt(len(tiles))
    return {0, size - 1, len(tiles) - size, len(tiles) - 1}


def is_stuck(tiles, cell):
    return all(tiles[other] > tiles[cell] > 0 for other in around(tiles, cell))


def numbers(tiles, cells):
    return sorted(tiles[cell] for cell in cells)


def lasting_gap(after, cells):
    """True if, at least half the time, one of these cells is still free after the new tile."""
    boards = with_new_tile(after)
    return sum(chance for board, chance in boards if 0 in numbers(board, cells)) >= 0.499


def always_makes(tiles, moves, tile):
    """Try a line of moves several times, with new tiles at random."""
    chance = random.Random(0)
    for _ in range(5):
        board = tiles
        for move in moves:
            if tile in board:
                break
            if move not in legal(board):
                return False
            board, _ = chance.choice(list(with_new_tile(Slide(board, move).after)))
        if tile not in board:
            return False
    return True


class Said:
    """A reason's board and cells, and the move that it calls "it"."""

    def __init__(self, tiles, it, cells):
        self.tiles = tiles
        self.it = it
        self.cells = list(cells)
        self.numbers = numbers(tiles, cells)
        self.top = max(tiles)
        self.kinds = set()
        """The patterns that the reason was found to use."""

    def move(self, who):
        return self.it if who == "It" else who.split()[-1].lower()

    def slide(self, who):
        assert self.move(who) in legal(self.tiles)
        return Slide(self.tiles, self.move(who))

    def does(self, who, deed, cells):
        kind, blanks = _match(DEEDS, deed)
        self.kinds.add(kind)
        return DEEDS[kind](self.slide(who), cells, *blanks)

    def corner_of(self, tile):
        """The one cell, which must be a corner that holds the largest tile."""
        [cell] = self.cells
        assert cell in corners(self.tiles) and self.tiles[cell] == tile == self.top
        return cell

    def keeping(self, tile):
        """The moves that keep that tile in that corner."""
        corner = self.corner_of(tile)
        return [move for move in legal(self.tiles) if self.slide(move).after[corner] >= tile]


def check(tiles, it, text, cells):
    """Assert that a reason is true of a board. Return the patterns that it uses."""
    said = Said(tiles, it, cells)
    assert said.cells == sorted(set(cells))
    kind, blanks = _match(FORMS, text)
    assert FORMS[kind](said, *blanks)
    return {kind, *said.kinds}


def _match(table, text):
    for kind in table:
        if found := PATTERNS[kind].fullmatch(text):
            return kind, [int(blank) if blank.isdigit() else blank for blank in found.groups()]
    raise AssertionError(f"no check knows {text!r}")


def claim(kind, table=FORMS):
    def keep(function):
        pattern = kind.replace(".", r"\.")
        for blank, meaning in BLANKS.items():
            pattern = pattern.replace(blank, meaning)
        PATTERNS[kind] = re.compile(pattern)
        table[kind] = function
        return function

    return keep


# What a move does to a few tiles


@claim("merges two #s", DEEDS)
def merge(slide, cells, tile):
    return numbers(slide.before, cells) == [tile, tile] and len(slide.ends(cells)) == 1


@claim("merges # pairs", DEEDS)
def merges(slide, cells, pairs):
    merging = [cell for cell in sorted(slide.goes_to) if slide.merges(cell)]
    return list(cells) == merging and len(cells) == 2 * pairs


@claim("merges two #s into <a>, next to <a>", DEEDS)
def merge_beside(slide, cells, half, made, other):
    is_named = numbers(slide.before, cells) == sorted([half, half, other])
    return is_named and slide.joins(cells, made, other)


@claim("merges four #s into a pair of #s", DEEDS)
def two_merges(slide, cells, half, made):
    return numbers(slide.before, cells) == [half] * 4 and slide.joins(cells, made, made)


@claim("makes <a> and <a> that touch", DEEDS)
def two_new_tiles(slide, cells, tile, other):
    return len(cells) == 4 and slide.joins(cells, tile, other)


@claim("(lines) up two #s", DEEDS)
@claim("(keeps) two #s lined up", DEEDS)
@claim("(puts|keeps) <a> next to <a>", DEEDS)
def meeting(slide, cells, verb, tile, other=None):
    tiles = sorted([tile, other or tile])
    if numbers(slide.before, cells) != tiles or not slide.joins(cells, *tiles):
        return False
    return (steps(slide.before, *cells) == 1) == (verb == "keeps")


@claim("puts the # in the corner", DEEDS)
@claim("merges two #s in the corner", DEEDS)
def into_the_corner(slide, cells, tile):
    ends = slide.ends(cells)
    is_largest = numbers(slide.after, ends) == [max(slide.after)]
    is_named = set(numbers(slide.before, cells)) == {tile}
    return is_named and is_largest and ends[0] in corners(slide.before) and cells != ends


@claim("puts the # at the edge", DEEDS)
def to_the_edge(slide, cells, tile):
    [cell] = cells
    arrives = is_at_edge(slide.before, slide.goes_to[cell]) and not is_at_edge(slide.before, cell)
    return slide.before[cell] == tile and arrives


# Sentences that wrap another. They come first, so that they are tried first.


@claim("([^!]+) Big tiles belong side by side.")
@claim("([^!]+) A big tile in the middle blocks merges.")
def with_advice(said, text):
    said.kinds |= check(said.tiles, said.it, text, said.cells)
    return True


@claim("([^!]+) <Move> won't move the #: its (row|column) is full.")
def corner_is_safe(said, text, better, tile, name):
    said.kinds |= check(said.tiles, said.it, text, said.cells)
    move = said.move(better)
    assert (name == "row") == (move in ("left", "right")) and tile == said.top
    for line in lines(said.tiles, move):
        corner = line[-1]
        is_home = corner in corners(said.tiles) and said.tiles[corner] == tile
        stays = said.slide(move).goes_to.get(corner) == corner
        if is_home and stays and all(numbers(said.tiles, line)):
            return True
    return False


@claim("Moving <move> merges two #s, which ([^.]+).")
def slides_after_a_merge(said, move, tile, harm):
    """A marked pair merges, ahead of a marked tile that has no gap to slide into."""
    slide = said.slide(move)
    for line in lines(said.tiles, move):
        for place, cell in enumerate(line):
            ahead = line[:place]
            if cell not in said.cells or not all(numbers(said.tiles, ahead)):
                continue
            for pair in pairwise(ahead):
                if set(pair) <= set(said.cells) and merge(slide, pair, tile):
                    rest = [each for each in said.cells if each not in pair]
                    said.kinds |= check(said.tiles, said.it, f"Moving {move} {harm}.", rest)
                    return True
    return False


# Sure lines


@claim("It makes <a>.")
def makes(said, tile):
    halves = said.numbers == [said.top] * 2
    return halves and tile == 2 * said.top and len(said.slide("It").ends(said.cells)) == 1


@claim("It makes the #, and wins the game.")
def wins(said, tile):
    return tile == 2048 and makes(said, tile)


@claim("It makes <a> in the corner.")
def makes_in_the_corner(said, tile):
    return makes(said, tile) and said.slide("It").goes_to[said.cells[0]] in corners(said.tiles)


@claim("<Move> misses a chance: moving <move> makes <a> now.")
def makes_now(said, worse, better, tile):
    is_made = merge(said.slide(better), said.cells, tile // 2)
    return is_made and tile not in said.slide(worse).after


@claim("<arrows> makes <a>, whatever new tiles appear.")
def sure_line(said, arrows, tile):
    moves = [WORDS[arrow] for arrow in arrows.split()]
    return moves[0] == said.it and merges_them_all(said, moves, tile)


def merges_them_all(said, moves, tile):
    tiles = said.tiles
    cells = said.cells
    for move in moves:
        slide = Slide(tiles, move)
        tiles = slide.after
        cells = slide.ends(cells)
    is_whole = sum(said.numbers) == tile and numbers(tiles, cells) == [tile]
    return is_whole and tile > said.top and always_makes(said.tiles, moves, tile)


@claim("<Move> is weaker: the keys <keys> merge # tiles into <a>.")
def distant_sure_line(said, worse, arrows, count, tile):
    moves = [WORDS[arrow] for arrow in arrows.split(",")]
    is_another_move = said.move(worse) == said.it != moves[0]
    return is_another_move and len(said.cells) == count and merges_them_all(said, moves, tile)


@claim("<Move> misses a chance: moving <move> <deed>. The keys <keys> make <a>.")
def sure_step(said, worse, better, deed, arrows, tile):
    moves = [WORDS[arrow] for arrow in arrows.split(",")]
    assert moves[0] == better and len(moves) <= 4 and len(said.cells) <= 3
    return only_one_does(said, worse, better, deed) and always_makes(said.tiles, moves, tile)


# Risks


def gaps(said, move):
    return [cell for cell, tile in enumerate(said.slide(move).after) if not tile]


def open_gaps(said, move):
    """The cells to mark: those that are empty both before and after the move."""
    return [cell for cell in gaps(said, move) if not said.tiles[cell]]


def cell_named(tiles, place):
    rows = lines(tiles, "left")
    match place.split():
        case [height, side, "cell"]:
            return rows[{"top": 0, "bottom": -1}[height]][{"left": 0, "right": -1}[side]]
        case [height, "of", "column", number]:
            return rows[{"top": 0, "bottom": -1}[height]][int(number) - 1]
        case [side, "end", "of", "row", number]:
            return rows[int(number) - 1][{"left": 0, "right": -1}[side]]


@claim("<Move> leaves only <place> free, and any new tile there ends the game.")
def loses(said, who, place):
    move = said.move(who)
    assert gaps(said, move) == [cell_named(said.tiles, place)]
    return is_crowded(said, move, 1, no_merge=False) and round(risk(said.tiles, move, 1), 9) == 1


@claim(r"<Move> leaves only <place> free, and a new # there ends the game \(#% risk\).")
def may_lose_at_once(said, who, place, tile, percent):
    move = said.move(who)
    [gap] = gaps(said, move)
    assert gap == cell_named(said.tiles, place)
    board = said.slide(move).after
    board[gap] = tile
    assert said.cells == open_gaps(said, move)
    return not legal(board) and is_the_risk(said, move, percent, 1)


@claim("<Move> leaves <crowding>: you lose at once.")
@claim("<Move> leaves <crowding>: you lose within # moves.")
def loses_soon(said, who, free, no_merge, moves=1):
    move = said.move(who)
    return is_crowded(said, move, free, no_merge) and round(risk(said.tiles, move, moves), 9) == 1


@claim("<Move> leaves <crowding>: #% risk of losing at once.")
@claim("<Move> leaves <crowding>: #% risk of losing in # moves.")
def may_lose(said, who, free, no_merge, percent, moves=1):
    move = said.move(who)
    return is_crowded(said, move, free, no_merge) and is_the_risk(said, move, percent, moves)


def is_crowded(said, move, free, no_merge):
    after = said.slide(move).after
    has_merge = any(merges_two(after, then, tile) for then in MOVES for tile in set(after))
    assert not (no_merge and has_merge)
    return said.cells == open_gaps(said, move) and len(gaps(said, move)) == free


def is_the_risk(said, move, percent, moves):
    exact = risk(said.tiles, move, moves)
    is_most_of_it = exact >= 0.7 * risk(said.tiles, move, 4)
    return 0 < percent < 100 and abs(100 * exact - percent) <= 1 and is_most_of_it


@claim("(<Move> leaves [a-z0-9 ]+ free[a-z0-9%:(), ]+.) <Move> <deed>.")
def way_out(said, danger, played, better, deed):
    worse = said.move(played)
    said.kinds |= check(said.tiles, said.it, danger, open_gaps(said, worse))
    empty = [cell for cell in said.cells if not said.tiles[cell]]
    assert empty == open_gaps(said, worse)
    is_safer = risk(said.tiles, said.move(better), 4) < risk(said.tiles, worse, 4)
    return is_safer and said.does(better, deed, [cell for cell in said.cells if said.tiles[cell]])


@claim("(<Move> leaves [a-z0-9 ]+ free[a-z0-9%:(), ]+.) <Move> is safer.")
def safer(said, danger, worse, better):
    said.kinds |= check(said.tiles, said.it, danger, said.cells)
    return risk(said.tiles, said.move(better), 4) < risk(said.tiles, said.move(worse), 4)


@claim("No move can save the game.")
def hopeless(said):
    return all(risk(said.tiles, move, 4) > 0.999 for move in legal(said.tiles))


# The corner


@claim("It keeps the # in its corner.")
def keeps_the_corner(said, tile):
    return said.it in said.keeping(tile)


@claim("Only this move keeps the # in its corner.")
def alone_keeps_the_corner(said, tile):
    return said.keeping(tile) == [said.it]


@claim("No move keeps the corner. Then try to bring the # back.")
def must_leave_the_corner(said, tile):
    return not said.keeping(tile)


@claim("Give up the corner here. Then try to bring the # back.")
def should_leave_the_corner(said, tile):
    return said.keeping(tile) and said.it not in said.keeping(tile)


@claim("Moving <move> pulls the # out of its corner.")
def leaves_the_corner(said, move, tile):
    return move not in said.keeping(tile)


@claim("Moving <move> merges the #s away from the <corner>.")
def merges_out_of_the_corner(said, move, tile, height, side):
    row = lines(said.tiles, side)[0 if height == "top" else -1]
    slide = said.slide(move)
    return merge(slide, said.cells, tile) and slide.after[row[0]] < 2 * tile


@claim("After moving <move> you may have to move <moves>, which pulls the # out of its corner.")
def forced(said, move, ways, tile):
    slide = said.slide(move)
    [corner] = slide.ends(said.cells)
    assert corner in corners(said.tiles) and slide.after[corner] == tile == sum(said.numbers)
    for board, _ in with_new_tile(slide.after):
        moves = legal(board)
        leaves = all(Slide(board, then).after[corner] < tile for then in moves)
        if leaves and moves == re.findall("|".join(MOVES), ways):
            return True
    return False


@claim("It moves the tiles toward the <corner>.")
def toward_the_corner(said, height, side):
    return said.it in (side, "up" if height == "top" else "down") and not said.cells


def is_at_edge(tiles, cell):
    return any(cell == line[0] for move in MOVES for line in lines(tiles, move))


@claim("(It) (keeps) the # at the edge.")
@claim("Moving <move> (pulls) the # into the middle.")
def at_the_edge(said, who, verb, tile):
    [cell] = said.cells
    stays = is_at_edge(said.tiles, said.slide(who).goes_to[cell])
    return said.numbers == [tile] and is_at_edge(said.tiles, cell) and stays == (verb == "keeps")


# The home row


def is_the_wall(said, wall):
    return said.cells == sorted(line[0] for line in lines(said.tiles, WALLS[wall]))


@claim("It (fills|keeps) the <wall>(?: full)?, so moving <move> cannot shift the #.")
def full_row(said, verb, wall, move, tile):
    after = said.slide("It").after
    then = Slide(after, move)
    is_firm = all(after[cell] and then.goes_to[cell] == cell for cell in said.cells)
    is_there = tile in numbers(after, said.cells)
    return (
        is_the_wall(said, wall) and is_firm and is_there and all(said.numbers) == (verb == "keeps")
    )


@claim(
    "Moving <move> (opens|leaves) a gap in the <wall>,"
    " so a later move could pull the # from its corner."
)
def open_row(said, move, verb, wall, tile):
    """The corner tile and the gaps are marked, and a gap may outlast the new tile."""
    after = said.slide(move).after
    row = [line[0] for line in lines(said.tiles, WALLS[wall])]
    [corner] = [cell for cell in said.cells if after[cell]]
    assert corner in corners(after) and after[corner] == tile
    assert said.cells == sorted([corner, *(cell for cell in row if not after[cell])])
    landings = set()
    for board, _ in with_new_tile(after):
        landings |= {Slide(board, then).goes_to[corner] for then in MOVES}
    can_slide = (landings - {corner}) & set(row)
    was_full = all(numbers(said.tiles, row))
    return lasting_gap(after, row) and can_slide and was_full == (verb == "opens")


# Where tiles come to rest


@claim("Moving <move> separates <a> from <a>.")
def separates(said, move, tile, other):
    slide = said.slide(move)
    were_together = said.numbers == [tile, other] and steps(said.tiles, *said.cells) == 1
    are_whole = not any(map(slide.merges, said.cells))
    return were_together and are_whole and not touching(slide.after, tile, other)


@claim("Moving <move> slides <a> away from the #.")
def drifts(said, move, tile, top):
    slide = said.slide(move)
    small = min(said.cells, key=said.tiles.__getitem__)
    is_further = steps(said.tiles, *slide.ends(said.cells)) > steps(said.tiles, *said.cells)
    return said.numbers == [tile, top] and is_further and slide.goes_to[small] != small


@claim(
    "Moving <move> merges two #s away from your larger tiles."
    " Moving <move> merges them next to <a>."
)
def lands_badly(said, worse, half, better, larger):
    slide = said.slide(worse)
    halves = [cell for cell in said.cells if said.tiles[cell] == half]
    beside = numbers(slide.after, around(said.tiles, slide.goes_to[halves[0]]))
    is_astray = merge(slide, halves, half) and max(beside) < 2 * half
    return is_astray and merge_beside(said.slide(better), said.cells, half, 2 * half, larger)


def smallest_cell(said, tile):
    assert said.numbers[0] == tile < said.numbers[1]
    return min(said.cells, key=said.tiles.__getitem__)


@claim("Moving <move> traps <a> between larger tiles.")
def traps(said, move, tile):
    slide = said.slide(move)
    end = slide.goes_to[smallest_cell(said, tile)]
    is_whole = slide.ends(said.cells) == sorted([end, *around(said.tiles, end)])
    return is_whole and is_stuck(slide.after, end)


@claim("(puts) another # next to <stuck>", RESCUES)
@claim("(slides) <stuck> next to another #", RESCUES)
def twin_arrives(slide, cells, stuck, verb, tile):
    stays = slide.goes_to[stuck] == stuck
    return meeting(slide, cells, "puts", tile) and stays == (verb == "puts")


@claim("merges two #s, which (puts) another # next to <stuck>", RESCUES)
@claim("merges two #s, which (slides) <stuck> next to another #", RESCUES)
def twin_arrives_after_a_merge(slide, cells, stuck, half, verb, tile):
    for pair in combinations(set(cells) - {stuck}, 2):
        rest = set(cells) - set(pair)
        if merge(slide, pair, half) and twin_arrives(slide, rest, stuck, verb, tile):
            return True
    return False


@claim("slides <a> off <stuck>, leaving a free cell beside it", RESCUES)
def neighbour_slides_off(slide, cells, stuck, tile):
    [other] = set(cells) - {stuck}
    is_named = slide.before[other] == tile and steps(slide.before, stuck, other) == 1
    return is_named and slide.goes_to[stuck] == stuck and lasting_gap(slide.after, [other])


@claim("merges two #s, which slides <a> off <stuck>", RESCUES)
def neighbour_slides_after_a_merge(slide, cells, stuck, half, tile):
    for pair in combinations(set(cells) - {stuck}, 2):
        rest = set(cells) - set(pair)
        if merge(slide, pair, half) and neighbour_slides_off(slide, rest, stuck, tile):
            return True
    return False


def rescued(said, who, tile, rescue):
    """The marked tiles of this size that are stuck now, and that the move helps as it says."""
    kind, blanks = _match(RESCUES, rescue)
    said.kinds.add(kind)
    stuck = [cell for cell in said.cells if said.tiles[cell] == tile and is_stuck(said.tiles, cell)]
    return [cell for cell in stuck if RESCUES[kind](said.slide(who), said.cells, cell, *blanks)]


@claim("It ([^.]* the stuck #[^.]*).")
def helps_a_stuck_tile(said, rescue, tile):
    return rescued(said, "It", tile, rescue)


@claim("<Move> leaves the # (above|below|beside) <a> stuck among big tiles. <Move> ([^.]+).")
def leaves_stuck(said, worse, tile, place, landmark, better, rescue):
    slide = said.slide(worse)
    size = isqrt(len(said.tiles))
    offsets = {"above": [size], "below": [-size], "beside": [-1, 1]}[place]
    for cell in rescued(said, better, tile, rescue):
        there = [other for other in around(said.tiles, cell) if other - cell in offsets]
        if landmark in numbers(said.tiles, there) and is_stuck(slide.after, slide.goes_to[cell]):
            return True
    return False


# Merges


@claim("<Move> puts off a big merge: moving <move> merges two #s now.")
def puts_off(said, worse, better, tile):
    is_put_off = not merges_two(said.tiles, said.move(worse), tile)
    return tile >= 16 and is_put_off and merge(said.slide(better), said.cells, tile)


@claim("Moving <move> leaves less room: moving <move> <deed>.")
def less_room(said, worse, better, deed):
    return more_room(said, better, deed, worse)


@claim("<who> <deed>, so it leaves more room than moving <move>.")
def more_room(said, who, deed, worse):
    has_more = said.slide(who).after.count(0) > said.slide(worse).after.count(0)
    return has_more and said.does(who, deed, said.cells)


@claim("<Move> misses a chance: moving <move> <deed>.")
def only_one_does(said, worse, better, deed):
    """The worse move must not do it to any tiles, nor leave the same merge for the next move."""
    slide = said.slide(better)
    after = said.slide(worse).after
    made = numbers(slide.after, slide.ends(said.cells))
    if "corner" in deed:
        is_missed = made[0] not in numbers(after, corners(after))
    elif "edge" in deed:
        is_missed = not is_at_edge(after, after.index(made[0]))
    elif len(made) == 2:
        is_missed = not touching(after, *made)
    else:
        is_missed = not any(merges_two(after, move, made[0] // 2) for move in MOVES)
        is_missed &= not merges_two(said.tiles, said.move(worse), made[0] // 2)
    return is_missed and said.does(better, deed, said.cells)


def merges_two(tiles, move, tile):
    slide = Slide(tiles, move)
    return any(tiles[cell] == tile and slide.merges(cell) for cell in slide.goes_to)


@claim("<Move> misses a chance: moving <move> <deed>. After <move>, they are apart.")
def apart(said, played, better, deed, worse):
    assert said.move(played) == worse
    ends = said.slide(worse).ends(said.cells)
    return steps(said.tiles, *ends) > 1 and said.does(better, deed, said.cells)


@claim("It <deed>.")
def simply_does(said, deed):
    return said.does("It", deed, said.cells)


# With nothing to show


@claim("It is the only move.")
def only_move(said):
    return legal(said.tiles) == [said.it] and not said.cells


@claim("It is as good as moving <move>.")
def other_move(said, move):
    return move != said.it and move in legal(said.tiles) and not said.cells


@claim("Moving <move> is weaker than <move>, but there is no simple reason to show.")
def weaker(said, worse, better):
    return worse == said.it and other_move(said, better)


@claim("The coach looked a few moves ahead, and found nothing stronger.")
def nothing_stronger(said):
    return not said.cells
