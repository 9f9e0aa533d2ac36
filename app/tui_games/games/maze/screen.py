"""The screen on which the maze is played."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from textual import work
from textual.binding import Binding

from tui_games.core.chance import fresh_seed
from tui_games.core.game import Game
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.games.maze import deal, travel
from tui_games.games.maze.campaign import IDEAS
from tui_games.games.maze.kind import fog_wanted, rules_of
from tui_games.games.maze.level import Cell
from tui_games.games.maze.rules import LANTERN_SIGHT, SIGHT, MazeRules, Position
from tui_games.games.maze.solver import last_winnable_turn, solve
from tui_games.games.maze.stars import MAX_STARS, moves_for
from tui_games.games.maze.widget import MazeMap
from tui_games.ui import keys
from tui_games.ui.background import in_background
from tui_games.ui.coached import AUTOPLAY, HINT, CoachedScreen
from tui_games.ui.help import COMMON_KEYS, Help
from tui_games.ui.keys import bind
from tui_games.ui.play import COPY, MOVES, NEW, PLAY_AGAIN, REDO, UNDO
from tui_games.ui.widgets.card import Ending

FOG = bind("f", "fog", "Fog")
PAR_ROUTE = bind("v", "par_route", "Par route")
REWIND = bind("b", "rewind", "Rewind")
NEXT_LEVEL = keys.enter("next_level", "Next level")
RETRY = bind("n", "new", "Retry")

HELP = Help(
    rules=[
        "Reach the treasure in the fewest moves. End a step beside a snake, even diagonally, and"
        " it strikes; otherwise each snake then takes a random step."
        f" You see {SIGHT} cells, or {LANTERN_SIGHT} with a lantern, and always any snake that"
        " could strike next. Par is the shortest win there is.",
    ],
    legend=[
        ("P", "you"),
        ("$", "treasure"),
        ("@", "lantern"),
        ("O", "wall (solid, in colour)"),
        ("~", "snake"),
        ("x", "a snake would strike here"),
        ("?", "a snake was last seen here"),
        (": .", "lit, remembered (no colour)"),
    ],
    keys=[
        *COMMON_KEYS,
        ("space .", "wait a turn"),
        ("⇧arrow", "run; or click a cell"),
        ("f", "fog on or off"),
        ("i  p", "hint, autoplay"),
        ("b", "rewind a lost run"),
        ("v  c", "par route, copy result"),
    ],
)


class MazeScreen(CoachedScreen[Position]):
    BINDINGS = [
        bind("space,full_stop", f"move('{Move.WAIT}')"),
        *(bind(f"shift+{move.word}", f"run('{move}')") for move in DIRECTIONS),
        FOG,
        PAR_ROUTE,
        REWIND,
    ]

    _fog_chosen = False

    @property
    def rules(self) -> MazeRules:
        return rules_of(self.game)

    def help(self) -> Help:
        return HELP

    def playing_keys(self) -> Sequence[Binding]:
        return [MOVES, UNDO, REDO, HINT, FOG, NEW, AUTOPLAY]

    def final_ending(self) -> Ending:
        rules = self.rules
        result = rules.result(self.game.state)
        if result is None:
            offers = [PLAY_AGAIN, UNDO, *([REWIND, PAR_ROUTE] if rules.par else []), COPY]
            return Ending("Game over", ["A snake struck."], offers, happy=False)
        lines = [f"{self.kind.badge(result.badge)} in {result.value:,}"]
        if rules.par and result.badge < MAX_STARS:
            needed = moves_for(result.badge + 1, rules.par, fog=not rules.fog_lifted)
            lines.append(f"{self.kind.badge(result.badge + 1)} needs {needed:,}")
        first = [NEXT_LEVEL, RETRY] if self._deal_next() else [PLAY_AGAIN]
        return Ending("You win!", lines, [*first, UNDO, PAR_ROUTE, COPY], happy=True)

    def remark(self) -> str:
        rules, state, before = self.rules, self.game.state, self.game.history.previous
        if before is None and rules.par is None:
            return "No win was found on this seed. You may still play."
        if before and state.lantern and not before.lantern:
            return f"You light the lantern, and see {LANTERN_SIGHT} cells."
        if rules.hears_hiss(state):
            return "Sssss… you hear a hiss nearby."
        return "" if before else IDEAS.get(rules.origin, "")

    def refusal(self, move: Move) -> str:
        return "A wall is in the way."

    def next_rules(self) -> Callable[[], MazeRules]:
        rules, fog = self.rules, self._next_fog()
        return lambda: deal.deal_level(rules.level, rules.origin).with_fog(fog)

    def action_fog(self) -> None:
        if not self.ending:
            self._fog_chosen = True
            apart = "ranked apart, and not as the daily" if self.game.daily else "ranked apart"
            rules = self.rules.with_fog(not self.rules.fog)
            self.game = replace(self.game, rules=rules, daily=None)
            if not rules.fog:
                self.status.text = f"Fog off: this run is {apart}."

    def action_run(self, letter: str) -> None:
        if self.autoplaying or self.rules.play(self.game.state, Move(letter)) is None:
            self.action_move(letter)
        else:
            self._travel(travel.run(self.rules, self.game.state, Move(letter)))

    def on_maze_map_clicked(self, event: MazeMap.Clicked) -> None:
        self.autoplaying = False
        if not self.ending:
            self._walk_to(event.cell, self.game)

    async def action_next_level(self) -> None:
        if deal_next := self._deal_next():
            fog = self._next_fog()
            await self.start(lambda: deal_next().with_fog(fog))

    async def action_rewind(self) -> None:
        game, rules = self.game, self.rules

        async def rewind(turn: int | None) -> None:
            if turn is not None and (earlier := game.undo(game.history.cursor - turn)):
                self.game = earlier
                self.status.text = f"Back to move {turn:,}: the last that can be won from."

        if game.state.over and not game.state.won and rules.par:
            search = partial(last_winnable_turn, rules.level, rules.seed, game.history.states())
            await self.app.prepare("Searching", search, rewind)

    async def action_par_route(self) -> None:
        rules = self.rules._replace(fog=False)

        def par_game() -> Game[Position]:
            return Game.begin(self.kind.name, rules, solve(rules.level, rules.seed) or "")

        if self.ending and rules.par:
            await self.app.prepare("Searching", par_game, partial(self.app.replay, heading="Par"))
        elif not self.ending:
            self.nudge("The par route is shown once the run is over.")

    @work(group="walk", exclusive=True)
    async def _walk_to(self, target: Cell, game: Game[Position]) -> None:
        moves = await in_background(partial(travel.walk_to, rules_of(game), game.state, target))
        if self.game is game:
            self._travel(moves)

    def _travel(self, moves: list[Move]) -> None:
        if not moves:
            self.nudge("There is no safe, known way there.")
        for move in moves:
            self.action_move(move)

    def _next_fog(self) -> bool:
        """Carry on what the player chose for this game, or else follow the setting."""
        if self._fog_chosen or not self.continued:
            return self.rules.fog
        return fog_wanted(self.app.store.settings)

    def _deal_next(self) -> Callable[[], MazeRules] | None:
        """Return a job that deals the level after this one, if there is one."""
        level, origin = self.rules.level, self.rules.origin
        if origin.startswith("--random"):
            return partial(deal.deal_random, level.rows, level.columns, fresh_seed())
        following = dict(pairwise(IDEAS)).get(origin)
        return partial(deal.deal_bundled, following) if following else None
