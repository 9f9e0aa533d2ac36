"""The maze in words."""

from functools import partial

from tui_games import maze
from tui_games.core.game import AnyGame
from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze.explorer.step import Idea
from tui_games.maze.level import GATE
from tui_games.maze.rules import LANTERN_SIGHT
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.maze.solver import last_winnable_turn
from tui_games.maze.threats import is_needless_death
from tui_games.maze.view import View
from tui_games.plain import scenery
from tui_games.plain.session import Session
from tui_games.plain.words import row_and_column, sentences
from tui_games.store import starting
from tui_games.store.store import Store

MOST_SNAKES_NAMED = 3
"""After a move. `look` names them all."""


class MazeSession(Session):
    RULES = (
        "Reach the treasure in few moves. North is up and row 1; west is left and column 1."
        " Look reads each row by its columns' numbers."
        " End a step beside a snake, even diagonally or through a wall, and it strikes."
        f"\nA wanderer steps at random, and a patroller to and fro. A hunter wakes within"
        f" {HUNTING_RANGE} steps and comes for you, east or west first, but walls stop it."
        "\nA key opens every door. Step into a crate to push it. Gates open while you, snakes or"
        " crates press every plate."
    )

    def __init__(self, store: Store, game: AnyGame) -> None:
        super().__init__(store, game)
        self._last_idea: Idea | None = None
        self.commands |= {
            "wait": partial(self.move, Move.WAIT),
            "fog": self.fog,
            "rewind": self.rewind,
            "next": self.next_level,
        }

    @property
    def view(self) -> View:
        return _view_of(self.game)

    def look(self) -> str:
        game, view = self.game, self.view
        rules, level = game.rules, view.level
        fog = "the fog hides only the snakes" if level.known else "in fog"
        heading = sentences(
            f"Daily maze {game.meta.daily}" if game.meta.daily else level.title,
            f"{counted(level.rows, 'row')} by {counted(level.columns, 'column')}",
            fog if rules.fog else "everything shows",
            f"par {rules.par:,}" if rules.par else "no win was found on this seed",
            counted(game.history.cursor, "move") + " made" if game.history.cursor else level.tip,
            "you have a key" if game.state.key else "",
            "you have a lantern" if game.state.lantern else "",
        )
        here = sentences(self._place(), self._surroundings(every_snake=True))
        return "\n".join([heading, here, *scenery.map_lines(view)])

    def glance(self) -> str:
        return sentences(self._place(), self._surroundings())

    def changes(self, before: AnyGame, move: Move) -> str:
        was, now, old, new = before.state, self.game.state, _view_of(before), self.view
        found = scenery.things(new, (cell for cell in now.visible if not old.known(cell)))
        gates_moved = new.gates_open != old.gates_open and any(map(new.known, new.level.find(GATE)))
        return sentences(
            scenery.COMPASS[move],
            "pushed the crate" if now.crates != was.crates else "",
            "you have the key" if now.key and not was.key else "",
            f"lantern lit: you see {LANTERN_SIGHT}" if now.lantern and not was.lantern else "",
            f"the gates {'open' if new.gates_open else 'shut'}" if gates_moved else "",
            *(f"now in sight: {thing}" for thing in found),
            self._surroundings(),
        )

    def refusal(self, move: Move) -> str:
        return self.view.obstacle(move)

    def advice(self) -> str:
        step = maze.hint(self.game)
        assert step
        if step.hopeless:
            return sentences(f"Hint: {step.reason}", "Type undo or rewind")
        if step.idea and step.idea != self._last_idea:
            self._last_idea = step.idea
            place = f"The place is {scenery.where(self.view, step.idea.cell)}"
            return sentences(f"Hint: {step.idea.text}", place, "Hint again gives the step")
        return sentences(f"Hint: {scenery.COMPASS[step.move]}, {step.reason}")

    def move(self, move: Move) -> str:
        step = partial(super().move, move)
        if is_needless_death(self.view, move, self.game.legal_moves):
            return self.ask("A snake would strike there", "step anyway", step)
        return step()

    def fog(self) -> str:
        game = self.game
        if game.rules.level.lit:
            return "This level is lit, and has no fog."
        if game.over:
            return "The run is over."
        if game.meta.daily and game.rules.fog and not game.meta.helped:
            warning = "Today's game will be marked as helped"
            return self.ask(warning, "turn the fog off", self._toggle_fog)
        return self._toggle_fog()

    def rewind(self) -> str:
        if self.game.won:
            return "This run is won."
        game, turn = self.game, last_winnable_turn(self.game)
        if turn is None:
            return "No win was found from any move of this run."
        self.game = game.undo(game.history.cursor - turn).hinted()
        if turn == game.history.cursor:
            return "This run can still be won."
        return sentences(f"Back to move {turn:,}, the last that can be won from", self.glance())

    def next_level(self) -> str:
        if not starting.has_next_level(self.game):
            return "No level follows this one."
        return self.start(starting.next_level(self.store, self.game))

    def _toggle_fog(self) -> str:
        game = self.game.with_rules(self.game.rules.with_fog(not self.game.rules.fog))
        self.game = game.with_meta(helped=True) if game.meta.daily else game
        return (
            "Fog on." if game.rules.fog else "Fog off. This run is ranked with those without fog."
        )

    def _place(self) -> str:
        return f"You are at {row_and_column(*self.view.level.place(self.game.state.player))}"

    def _surroundings(self, *, every_snake: bool = False) -> str:
        game, view = self.game, self.view
        if game.over:
            return self._ending()
        snakes = scenery.nearest_first(view, view.snakes)
        if not every_snake:
            distance = partial(view.level.distance, game.state.player)
            snakes = [
                cell for cell in snakes[:MOST_SNAKES_NAMED] if distance(cell) <= HUNTING_RANGE
            ]
        hiss = game.rules.hiss(game.state)
        beside = [game.state.player + side for side in (0, *view.level.sides)]
        return sentences(
            scenery.walls_beside(view),
            *(() if every_snake else scenery.things(view, beside)),
            *(scenery.snake_at(view, cell) for cell in snakes),
            f"a hiss to the {hiss}" if hiss else "",
            scenery.dangers(view, game.legal_moves),
        )

    def _ending(self) -> str:
        game, rules = self.game, self.game.rules
        if strike := game.state.strike:
            way = scenery.way_to(self.view, strike.origin)
            cause = f"A {scenery.snake_name(strike.piece)} struck from {way}"
            return sentences(cause, "Game over", "Type undo, rewind or new")
        result = rules.result(game.state)
        return sentences(
            f"You win in {counted(result.value, 'move')}!",
            f"par is {rules.par:,}" if rules.par else "",
            counted(result.badge, "star"),
            "Type next or new" if starting.has_next_level(game) else "Type new or quit",
        )


def _view_of(game: AnyGame) -> View:
    return View(game.rules.level, game.state, clear=not game.rules.fog)
