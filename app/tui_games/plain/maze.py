"""The maze in words."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tui_games.core.game import AnyGame
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import counted
from tui_games.maze import Idea
from tui_games.maze.level import piece_name
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.maze.view import View
from tui_games.plain import scenery
from tui_games.plain.hints import idea_in_words
from tui_games.plain.session import Session
from tui_games.plain.words import row_and_column, sentences
from tui_games.play.open_game import Outcome
from tui_games.play.open_maze import OpenDescent, OpenMaze, view_of
from tui_games.play.owners import Owners

Owner = TypeVar("Owner", bound=OpenMaze | OpenDescent)

MOST_SNAKES_NAMED = 3
"""After a move. `look` names them all."""


class RunSession(Session[Owner]):
    """What a level and a descent have in common."""

    RULES = (
        "Reach the treasure in few moves. North is up and row 1; west is left and column 1."
        " Look reads the whole map, and where only what is around you. Run east goes east until"
        " there is a choice, and explore walks into the fog."
        "\nEnd a step beside a snake, even diagonally or through a wall, and it strikes."
        f"\nA wanderer steps at random, and a patroller to and fro. A hunter wakes within"
        f" {HUNTING_RANGE} steps and comes for you, east or west first, but walls stop it."
        "\nA key opens every door. Step into a crate to push it. Gates open while you, snakes or"
        " crates press every plate."
    )

    def __init__(self, owners: Owners, owner: Owner) -> None:
        super().__init__(owners, owner)
        self.commands |= {
            "wait": partial(self.move, Move.WAIT),
            "where": self.where,
            "run": lambda: "Say which way, such as: run east.",
            **{f"run {move.word}": partial(self.run, move) for move in DIRECTIONS},
            "explore": lambda: self._travel(self.owner.explore),
            "fog": lambda: self.reply(self.owner.toggle_fog(), self._fog_state),
        }

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def footnote(self) -> str:
        """Return what is worth saying last, after every move."""

    @property
    def view(self) -> View:
        return view_of(self.owner.game)

    def look(self) -> str:
        here = sentences(self._place(), self.surroundings(every_snake=True))
        return "\n".join([self.heading(), here, *scenery.map_lines(self.view)])

    def where(self) -> str:
        return sentences(
            self._place(),
            scenery.clear_ways(self.view),
            *scenery.things_near(self.view),
            self.surroundings(every_snake=True),
        )

    def glance(self) -> str:
        return sentences(self._place(), self.surroundings())

    def changes(self, before: AnyGame, move: Move) -> str:
        return self.report(before, scenery.COMPASS[move])

    def report(self, before: AnyGame, done: str) -> str:
        """Say what the player has done, and what has come of it."""
        return sentences(done, *scenery.news(view_of(before), self.view), self.surroundings())

    def run(self, move: Move) -> str:
        return self._travel(partial(self.owner.run, move))

    def _travel(self, go: Callable[[], Outcome]) -> str:
        before = self.owner.game

        def way_gone() -> str:
            steps = counted(self.owner.game.history.cursor - before.history.cursor, "step")
            way = scenery.way_to(view_of(before), self.view.state.player)
            return self.report(before, f"{steps}, ending {way}")

        return self.reply(go(), way_gone)

    def _fog_state(self) -> str:
        return f"The fog is {'on' if self.owner.game.rules.fog else 'off'}."

    def surroundings(self, *, every_snake: bool = False) -> str:
        floor, view = self.owner.floor, self.view
        state = view.state
        if state.won:
            return self.footnote()
        if state.strike:
            name, way = (
                piece_name(state.strike.piece),
                scenery.way_to(view, state.strike.origin),
            )
            return sentences(f"A {name} struck from {way}", self.footnote())
        snakes = scenery.nearest_first(view, view.snakes)
        near = [cell for cell in snakes if view.level.distance(cell, state.player) <= HUNTING_RANGE]
        beside = [state.player + side for side in (0, *view.level.sides)]
        hiss = floor.rules.hiss(state)
        return sentences(
            scenery.walls_beside(view),
            *(() if every_snake else scenery.things(view, beside)),
            *(
                scenery.snake_at(view, cell)
                for cell in (snakes if every_snake else near[:MOST_SNAKES_NAMED])
            ),
            f"a hiss to the {hiss}" if hiss else "",
            scenery.dangers(view, self.owner.game.legal_moves),
            self.footnote(),
        )

    def _place(self) -> str:
        return f"You are at {row_and_column(*self.view.level.place(self.view.state.player))}"


class MazeSession(RunSession[OpenMaze]):
    def __init__(self, owners: Owners, owner: OpenMaze) -> None:
        super().__init__(owners, owner)
        self.commands |= {
            "rewind": lambda: self.reply(self.owner.rewind(), self.glance),
            "next": lambda: self.reply(self.owner.next_game()),
        }

    def heading(self) -> str:
        game = self.owner.game
        rules, level = game.rules, game.rules.level
        fog = "the fog hides only the snakes" if level.known else "in fog"
        return sentences(
            self.owner.title,
            f"{counted(level.rows, 'row')} by {counted(level.columns, 'column')}",
            fog if rules.fog else "everything shows",
            f"par {rules.par:,}" if rules.par else "no win was found on this seed",
            f"{counted(game.history.cursor, 'move')} made" if game.history.cursor else level.tip,
            "you have a key" if game.state.key else "",
            "you have a lantern" if game.state.lantern else "",
        )

    def advice(self) -> str:
        hint = self.owner.hint
        assert hint
        if isinstance(hint, Idea):
            return (
                f"Hint: {idea_in_words(hint, self.owner.game)} Type hint again for the next step."
            )
        if hint.hopeless:
            return sentences(f"Hint: {hint.reason}", "Type undo")
        return sentences(f"Hint: {hint.move.word}, {hint.reason}")

    def footnote(self) -> str:
        game = self.owner.game
        result = game.rules.result(game.state)
        if result is None:
            return "Game over. Type undo, rewind or new" if game.over else ""
        return sentences(
            f"You win in {counted(result.value, 'move')}!",
            f"par is {result.par:,}" if result.par else "",
            counted(result.badge, "star") + ("" if game.meta.unaided else ", with help"),
            "Type next or new" if self.owner.next_name else "Type new or quit",
        )
