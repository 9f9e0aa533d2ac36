"""The maze, as the menu, the store and the command line see it."""

from __future__ import annotations

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import TYPE_CHECKING

from tui_games.core.chance import MAX_SEED, fresh_seed, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.fields import Document, Fields
from tui_games.core.game import Game, Record
from tui_games.core.options import option, seed_number
from tui_games.core.rules import Result
from tui_games.games.maze import deal
from tui_games.games.maze.campaign import IDEAS, bundled_level
from tui_games.games.maze.level import Level
from tui_games.games.maze.levelfile import row_from_digits
from tui_games.games.maze.rules import MazeRules, Position, table_for
from tui_games.games.maze.stars import MAX_STARS
from tui_games.games.maze.view import View
from tui_games.ui.kind import GameKind, Hint, Setting, Settings, Variant

if TYPE_CHECKING:
    from tui_games.games.maze.screen import MazeScreen
    from tui_games.games.maze.widget import MazeMap
    from tui_games.store.scores import Scores

FOG = Setting("fog", "Fog in new mazes", ("on", "off"), "on")
FIRST_LEVEL = next(iter(IDEAS))
DAILY_SIZE = (19, 25)
RANDOM_SIZES = ("7x7", "13x19", "19x25", "41x61", "101x151", "1000x1000")
MAX_SHARED_SNAKE_STEPS = 2_000_000


class Maze(GameKind[Position]):
    name = "maze"
    title = "Maze"
    blurb = "Find the treasure in the fog, and keep clear of the snakes."
    variant_label = "level"
    value_label = "Moves"
    badge_label = "Stars won"
    places = 1
    settings = (FOG,)

    def deal(self, settings: Settings, variant: str | None = None) -> MazeRules:
        if variant in RANDOM_SIZES:
            rules = deal.deal_random(*deal.parse_dimensions(variant), fresh_seed())
        else:
            rules = deal.deal_bundled(variant or FIRST_LEVEL)
        return rules.with_fog(fog_wanted(settings))

    def deal_seeded(self, seed: int) -> MazeRules:
        return deal.deal_random(*DAILY_SIZE, seed)

    def read_rules(self, setup: Fields) -> MazeRules:
        rows = setup.of_type("rows", list)
        if not all(type(row) is str and re.fullmatch("[0-5]+", row) for row in rows):
            raise InputError("its level is not rows of the digits 0 to 5")
        rules = MazeRules(
            Level([row_from_digits(row) for row in rows], setup.text("title")),
            setup.number("seed", most=MAX_SEED),
            setup.optional("par", setup.number),
            setup.text("origin"),
            fog_lifted=setup.flag("fog_lifted"),
        )
        return rules.with_fog(setup.flag("fog"))

    def variants(self, scores: Scores) -> list[Variant]:
        levels = [
            Variant(name, bundled_level(name).title, self._bests(bundled_level(name), scores), idea)
            for name, idea in IDEAS.items()
        ]
        about = "A new level every time, proved winnable."
        return levels + [
            Variant(size, f"Random {size.replace('x', '×')}", "", about) for size in RANDOM_SIZES
        ]

    def hint(self, game: Game[Position]) -> Hint | None:
        from tui_games.games.maze.explorer import suggest

        step = suggest(rules_of(game), game.state)
        return Hint(step.move, step.reason) if step else None

    def board(self) -> MazeMap:
        from tui_games.games.maze.widget import MazeMap

        return MazeMap()

    def screen(self) -> type[MazeScreen]:
        from tui_games.games.maze.screen import MazeScreen

        return MazeScreen

    def headline(self, game: Game[Position]) -> int:
        return game.state.turn

    def facts(self, game: Game[Position]) -> list[tuple[str, str]]:
        par = rules_of(game).par
        lantern = "lit" if game.state.lantern else "–"
        return [("Par", f"{par:,}" if par else "–"), ("Lantern", lantern)]

    def badge(self, badge: int) -> str:
        return "".join("★" if star < badge else "☆" for star in range(MAX_STARS))

    def result_text(self, result: Result) -> str:
        return f"{result.value:,} {self.badge(result.badge)}"

    def add_options(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("level", nargs="?", metavar="LEVEL", help="a file or a bundled level")
        which.add_argument(
            "--random",
            type=option(deal.parse_dimensions),
            metavar="ROWSxCOLS",
            help="a generated level, from 7x7 to 1000x1000",
        )
        parser.add_argument(
            "--map-seed",
            type=seed_number,
            metavar="N",
            help="with --random: the seed of the map, if not --seed",
        )
        parser.add_argument("--fog", action=BooleanOptionalAction, help="fog of war")

    def from_options(self, options: Namespace, settings: Settings) -> Game[Position]:
        if options.random:
            map_seed = seed_or_fresh(options.seed if options.map_seed is None else options.map_seed)
            rows, columns = options.random
            rules = deal.deal_random(rows, columns, map_seed, options.seed)
        elif options.map_seed is not None:
            raise InputError("--map-seed goes with --random")
        else:
            name = FIRST_LEVEL if options.level is None else options.level
            rules = deal.deal_level(deal.find_level(name).level, deal.origin_of(name), options.seed)
        fog = fog_wanted(settings) if options.fog is None else options.fog
        return Game.begin(self.name, rules.with_fog(fog))

    def command(self, game: Game[Position]) -> str:
        rules = rules_of(game)
        origin = rules.origin.removesuffix(f" --map-seed {rules.seed}")
        return f"tui-games maze {origin} --seed {rules.seed}" + " --no-fog" * rules.fog_lifted

    def as_text(self, game: Game[Position], best: Record | None) -> str:
        return View(rules_of(game), game.state).as_text()

    def as_json(self, game: Game[Position], best: Record | None) -> Document:
        rules, state = rules_of(game), game.state
        level = rules.level
        visible = state.visible if rules.fog else range(len(level.things))
        return {
            "grid": [list(row) for row in level.grid],
            "player": list(level.place(state.player)),
            "snakes": [list(level.place(snake)) for snake in state.snakes],
            "lantern": state.lantern,
            "fog": rules.fog,
            "visible": [level.place(cell) for cell in visible if level.inside(cell)],
            "par": rules.par,
        }

    def read_shared(self, shared: Fields) -> MazeRules:
        level = Level(shared.grid("grid"), "Shared level")
        if len(level.snakes) * len(shared.text("moves")) > MAX_SHARED_SNAKE_STEPS:
            raise InputError(f"moves times snakes is past the limit of {MAX_SHARED_SNAKE_STEPS:,}")
        level = next((ours for ours in map(bundled_level, IDEAS) if ours.grid == level.grid), level)
        rules = MazeRules(level, shared.number("seed", most=MAX_SEED))
        return rules.with_fog(shared.flag("fog"))

    def _bests(self, level: Level, scores: Scores) -> str:
        bests = []
        for fog, label in ((False, "no fog "), (True, "")):
            results = [entry.record.result for entry in scores.table(table_for(level, fog).key)]
            if results:
                most_stars = max(result.badge for result in results)
                bests.append(label + self.result_text(results[0]._replace(badge=most_stars)))
        return "  ".join(bests) or self.badge(0)


def fog_wanted(settings: Settings) -> bool:
    return FOG.read(settings) == "on"


def rules_of(game: Game[Position]) -> MazeRules:
    assert isinstance(game.rules, MazeRules)
    return game.rules
