"""2048, as the menu, the store and the command line see it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from tui_games.core.chance import MAX_SEED, fresh_seed, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.fields import Document, Fields
from tui_games.core.game import Game, Record
from tui_games.core.options import option, whole_number
from tui_games.games.twenty48.board import DEFAULT_SIZE, SIZES, rows_of, size_of
from tui_games.games.twenty48.notation import checked_board, format_board, parse_board, ruled_grid
from tui_games.games.twenty48.rules import Position, Twenty48Rules, table_for
from tui_games.ui.kind import GameKind, Hint, Setting, Settings, Variant

if TYPE_CHECKING:
    from tui_games.games.twenty48.grid import Grid
    from tui_games.games.twenty48.screen import Twenty48Screen
    from tui_games.store.scores import Scores

SIZE = Setting("size", "2048 board size", tuple(map(str, SIZES)), str(DEFAULT_SIZE))
size_number = whole_number(SIZES[0], SIZES[-1])


class Twenty48(GameKind[Position]):
    name = "2048"
    title = "2048"
    blurb = "Slide the tiles, merge equal ones, and reach 2048."
    variant_label = "board size"
    badge_label = "Top tile reached"
    settings = (SIZE,)

    def deal(self, settings: Settings, variant: str | None = None) -> Twenty48Rules:
        return Twenty48Rules(int(variant or SIZE.read(settings)), fresh_seed())

    def deal_seeded(self, seed: int) -> Twenty48Rules:
        return Twenty48Rules(DEFAULT_SIZE, seed)

    def sample(self, settings: Settings) -> Game[Position]:
        return Game.begin(self.name, Twenty48Rules(int(SIZE.read(settings)), 0), "LDRD" * 12)

    def read_rules(self, setup: Fields) -> Twenty48Rules:
        size, start = setup.number("size"), setup.optional("start", setup.grid)
        if size not in SIZES or (start is not None and len(start) != size):
            raise InputError(f"{size} is not the size of its board")
        board = None if start is None else checked_board(start)
        return Twenty48Rules(size, setup.number("seed", most=MAX_SEED), board)

    def variants(self, scores: Scores) -> list[Variant]:
        found = []
        for size in SIZES:
            table = table_for(size)
            best = scores.best(table.key)
            detail = f"best {self.result_text(best.result)}" if best else ""
            found.append(Variant(str(size), table.title, detail, "Starts a new game."))
        return found

    def hint(self, game: Game[Position]) -> Hint | None:
        from tui_games.games.twenty48.coach.engine import advise  # Imports numpy.

        advice = advise(game.state.tiles)
        if advice.best is None:
            return None
        top = advice.values[advice.best]
        ratings = {move: value / top if top else 1 for move, value in advice.values.items()}
        risk = advice.risks.get(advice.best)
        return Hint(advice.best, f"(risk {risk:.0%})" if risk else "", ratings, advice.risks)

    def board(self) -> Grid:
        from tui_games.games.twenty48.grid import Grid

        return Grid()

    def screen(self) -> type[Twenty48Screen]:
        from tui_games.games.twenty48.screen import Twenty48Screen

        return Twenty48Screen

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--size", type=size_number, metavar="N", help="3 to 8 (default 4)")
        parser.add_argument(
            "--board",
            type=option(parse_board),
            metavar="ROWS",
            help="a starting board, such as 2,2,0/0,0,0/0,4,0 (sets no record)",
        )

    def from_options(self, options: Namespace, settings: Settings) -> Game[Position]:
        size = size_of(options.board) if options.board else options.size or DEFAULT_SIZE
        if options.size not in (None, size):
            raise InputError(f"--board is {size}×{size}, but --size is {options.size}")
        rules = Twenty48Rules(size, seed_or_fresh(options.seed), options.board)
        return Game.begin(self.name, rules, ranked=options.board is None)

    def command(self, game: Game[Position]) -> str:
        rules = rules_of(game)
        if rules.board:
            return f"{super().command(game)} --board {format_board(rules.board)}"
        return super().command(game) + f" --size {rules.size}" * (rules.size != DEFAULT_SIZE)

    def as_text(self, game: Game[Position], best: Record | None) -> str:
        scores = f"*** Score = {game.state.score}, High Score = {_high_score(best)} ***"
        return f"{scores}\n{ruled_grid(game.state.tiles)}"

    def as_json(self, game: Game[Position], best: Record | None) -> Document:
        return {
            **game.rules.setup(),
            "score": game.state.score,
            "best": _high_score(best),
            "board": rows_of(game.state.tiles),
        }


def rules_of(game: Game[Position]) -> Twenty48Rules:
    assert isinstance(game.rules, Twenty48Rules)
    return game.rules


def _high_score(best: Record | None) -> int:
    return best.result.value if best else 0
