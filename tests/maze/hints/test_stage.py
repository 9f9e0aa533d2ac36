"""Each sentence of a first hint is checked against the position that the hint shows."""

import random
import re
from functools import cache

import pytest

from tests.maze.helpers import new_puzzle
from tests.support import played
from tui_games import maze
from tui_games.maze.campaign import CAMPAIGN
from tui_games.maze.level import CRATE, GATE, HUNTER, KEY, PATROLLERS, WALL
from tui_games.maze.routes import steps_from, steps_left
from tui_games.maze.snakes import hunt, is_awake, patrol


def hunters(state):
    return {cell for cell, piece in zip(state.snakes, state.pieces, strict=True) if piece == HUNTER}


class Shown:
    """What following a hint, and then the rest of its win, really leads to."""

    def __init__(self, level, states, idea):
        self.level = level
        self.now = states[0]
        self.then = states[idea.moves]
        self.way = states[: idea.moves + 1]
        self.later = states[idea.moves :]
        drawn = {cell for cell, piece in idea.pieces if piece == CRATE}
        self.pushed = drawn - set(self.now.crates)
        self.hunters = {cell for cell, piece in idea.pieces if piece == HUNTER}

    def moved_hunters(self):
        pairs = zip(self.now.snakes, self.then.snakes, strict=True)
        return {to for was, to in pairs if was != to} & self.hunters

    def hunter_moves(self):
        return any(hunters(state) != hunters(self.now) for state in self.way)

    def pauses(self):
        return len({state.player for state in self.way}) < len(self.way)

    def is_detour(self):
        left = steps_left(self.level)[self.now.key]
        return left[self.now.player] - left[self.then.player] < len(self.way) - 1

    def nears(self, cells, key=False):
        ways = [steps_from(self.level, {cell: 0}, key=key or self.now.key) for cell in cells]
        return any(steps[self.then.player] < steps[self.now.player] for steps in ways)

    def meets(self, pieces, within):
        return any(
            piece in pieces and self.level.distance(cell, state.player) <= within
            for state in self.way
            for cell, piece in zip(state.snakes, state.pieces, strict=True)
        )

    def obstacles(self):
        """Return what is just ahead of each hunter that is awake and cannot move."""
        level, then = self.level, self.then
        found = set()
        for cell in self.moved_hunters():
            stuck = hunt(level, cell, then.player, then.crates) == cell
            if stuck and is_awake(level, cell, then.player):
                gap = level.distance(cell, then.player)
                for to in (cell + side for side in level.sides):
                    if level.distance(to, then.player) < gap:
                        found.add(CRATE if to in then.crates else level.cells[to])
        return found

    def blocks(self, pieces):
        """True if a pushed crate stands where such a snake would otherwise step."""
        for state, after in zip(self.later, self.later[1:], strict=False):
            for cell, piece in zip(state.snakes, state.pieces, strict=True):
                for crate in self.pushed if piece in pieces else ():
                    others = tuple(set(after.crates) - {crate})
                    if piece == HUNTER:
                        to = hunt(self.level, cell, after.player, others)
                    else:
                        to = patrol(self.level, cell, piece, others)[0]
                    if to == crate and crate in after.crates:
                        return True
        return False

    def pushes_on_to_plate(self, word):
        for before, after in zip(self.way, self.way[1:], strict=False):
            offset = after.player - before.player
            crate = after.player + offset
            is_push = after.crates != before.crates and crate in self.pushed
            if is_push and crate in self.level.plates:
                return self.level.move_by_step[offset].word == word
        return False

    def on(self, piece):
        return self.level.cells[self.then.player] == piece


CLAIMS = {
    r"push it (\w+) on to the plate": Shown.pushes_on_to_plate,
    "to block the hunter": lambda shown: shown.blocks([HUNTER]),
    "to turn the patroller": lambda shown: shown.blocks(PATROLLERS),
    "out of your way": lambda shown: shown.pushed & set(shown.later[-1].crates),
    "to use it later|part of its way": lambda shown: shown.pushed - set(shown.later[-1].crates),
    "toward the plate": lambda shown: any(
        shown.level.distance(crate, plate) < shown.level.distance(was, plate)
        for crate in shown.pushed
        for was in set(shown.now.crates) - set(shown.then.crates)
        for plate in shown.level.plates
    ),
    "Bring the hunters": lambda shown: len(shown.hunters) == 1 < len(hunters(shown.now)),
    "Bring two": lambda shown: len(shown.hunters) == 2 < len(hunters(shown.now)),
    "press the plate": lambda shown: shown.moved_hunters() & set(shown.level.plates),
    "that it sleeps": lambda shown: any(
        not is_awake(shown.level, cell, shown.then.player) for cell in shown.moved_hunters()
    ),
    "behind a wall": lambda shown: WALL in shown.obstacles(),
    "hunter behind a crate": lambda shown: CRATE in shown.obstacles(),
    "cannot follow you": Shown.obstacles,
    "follow you before": lambda shown: shown.hunter_moves() and shown.pauses(),
    "Wait in a safe place": lambda shown: shown.pauses() and not shown.hunter_moves(),
    "the long way round": Shown.is_detour,
    "Lead the hunter": Shown.hunter_moves,
    "Keep away from the hunter": lambda shown: shown.meets([HUNTER], 6),
    "Mind the patroller": lambda shown: shown.meets(PATROLLERS, 3),
    "no trick": lambda shown: not (shown.meets([HUNTER], 6) or shown.meets(PATROLLERS, 3)),
    "go to the treasure": lambda shown: shown.then.won,
    "fetch the key": lambda shown: shown.then.key and not shown.now.key,
    "(?:to|Reach) the gate": lambda shown: shown.on(GATE),
    "a snake is on the plate": lambda shown: set(shown.way[-2].snakes) & set(shown.level.plates),
    "toward the treasure": lambda shown: shown.nears([shown.level.treasure], key=True),
    "toward the key": lambda shown: shown.nears(shown.level.find(KEY)),
    "toward a crate": lambda shown: shown.nears(shown.now.crates),
}


def check_every_hint(game):
    """Check the first hint at each position of the hints' own win. Return the claims made."""
    states = [game.state]
    ideas = []
    while not game.over:
        step = maze.hint(game)
        ideas.append(step.idea)
        game = game.play(step.move)
        states.append(game.state)
    claims = []
    for turn, idea in enumerate(ideas):
        shown = Shown(game.rules.level, states[turn:], idea)
        made = [pattern for pattern in CLAIMS if re.search(pattern, idea.text)]
        assert made, idea.text
        for pattern in made:
            words = re.search(pattern, idea.text).groups()
            assert CLAIMS[pattern](shown, *words), (game.rules.origin, game.moves, turn, idea)
        claims += made
    return claims


def check_on_and_off_the_way(start):
    claims = check_every_hint(start)
    dice = random.Random(start.rules.par)
    game = played(start, maze.solve(start)[: dice.randrange(start.rules.par)])
    for _ in range(3):
        if not game.over:
            game = game.play(dice.choice(sorted(game.legal_moves)))
    if not game.over and maze.solve(game):
        claims += check_every_hint(game)
    return claims


@cache
def campaign_puzzles():
    games = map(maze.new_game, CAMPAIGN)
    return [game for game in games if game.rules.level.lit and game.rules.level.is_puzzle]


def test_every_hint_on_every_puzzle_of_the_campaign_is_true():
    claims = []
    for game in campaign_puzzles():
        claims += check_on_and_off_the_way(game)
    assert len(claims) > 1000
    assert len(set(claims)) >= len(CLAIMS) - 2


@pytest.mark.parametrize(
    ("grade", "seed"), [("easy", 0), ("easy", 5), ("medium", 2), ("medium", 5), ("hard", 7)]
)
def test_every_hint_on_a_generated_puzzle_is_true(grade, seed):
    assert check_on_and_off_the_way(new_puzzle(grade, seed))


def test_hunters_that_have_merged_are_not_to_be_brought_together_again():
    start = new_puzzle("hard", 1)
    assert "Bring the hunters" in check_every_hint(start)
    merged = played(start, "LU.DRDRR.LLULUU")
    assert len(hunters(merged.state)) == 1
    assert "Bring the hunters" not in check_every_hint(merged)
