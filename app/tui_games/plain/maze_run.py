"""What line mode says and does alike in a level of the maze and in the descent."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import counted
from tui_games.maze.descent import DescentGame
from tui_games.maze.level import Cell, piece_name
from tui_games.maze.rules import MazeGame
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.maze.view import View
from tui_games.plain import map_reading, scenery
from tui_games.plain.session import Session
from tui_games.plain.words import sentences
from tui_games.play.open_descent import OpenDescent
from tui_games.play.open_maze import OpenMaze
from tui_games.play.open_run import view_of
from tui_games.play.owners import Owners

Owner = TypeVar("Owner", bound=OpenMaze | OpenDescent)

MOST_SNAKES_NAMED = 3
"""How many snakes are named after a move. `where` and `snakes` name them all."""


class RunSession(Session[Owner]):
    """The commands and replies that a level of the maze and the descent have in common.

    `self.owner` holds the open game and carries out actions. `self.view` is what the player can see
    of the position.
    """

    HELP = (
        "Go to the treasure. Type up, down, left, right or wait. Places are counted in steps from"
        " where you stand. Run left goes left until there is a choice. Explore walks into the fog."
        "\nWhere says what is around you. Look reads the whole map. Snakes says what each snake"
        " will do next. Score says how you are doing."
        " You can also type undo, hint, fog, new, menu or quit."
        "\nIf you end a move next to a snake, even at a corner, it bites. A wanderer moves at"
        " random. A patroller walks to the wall and back. A hunter follows you when you are within"
        f" {HUNTING_RANGE} steps. It tries left or right first, and walls stop it."
        "\nA key opens every door. Walk into a crate to push it. Gates are open while every plate"
        " has you, a snake or a crate on it."
    )

    def __init__(self, owners: Owners, owner: Owner) -> None:
        super().__init__(owners, owner)
        self.commands |= {
            "wait": partial(self.move, Move.WAIT),
            "where": self.where,
            "snakes": self._study_snakes,
            "run": lambda: "Say which way, such as: run left.",
            "explore": self._explore,
            "fog": self._toggle_fog,
        }
        for move in DIRECTIONS:
            self.commands[f"run {move.word}"] = partial(self._run, move)

    @abstractmethod
    def heading(self) -> str:
        """Name the level, and say what is special about it."""

    @abstractmethod
    def footnote(self) -> str:
        """Return the words that end the reply to every move, such as the oil left or the ending."""

    def warning(self) -> str:
        """Return a warning if the crates are stuck so that the game cannot be won, or else ""."""
        jam = self.owner.jam_warning()
        if not jam:
            return ""
        return f"{jam} Type undo"

    @property
    def view(self) -> View:
        return view_of(self.owner.game)

    def introduction(self) -> str:
        return f"{self.heading()}\n{self.where()}"

    def look(self) -> str:
        return f"{self.where()}\n{self.board()}"

    def board(self) -> str:
        return "\n".join(map_reading.map_lines(self.view))

    def row(self, number: int) -> str:
        return map_reading.row_in_words(self.view, number)

    def row_count(self) -> int:
        return self.view.level.rows

    def where(self) -> str:
        """Say everything that is around the player, and what they can do."""
        view = self.view
        parts = []
        if view.state.key:
            parts.append("you have the key")
        parts.extend(scenery.things_near(view))
        for cell in scenery.nearest_first(view, view.snakes):
            parts.append(scenery.snake_at(view, cell))
        parts.append(scenery.room_to_walk(view))
        parts.append(self._what_next())
        return sentences(*parts)

    def snakes(self) -> str:
        """Say where each snake is, and what it will do next."""
        view = self.view
        if view.state.over:
            return self._what_next()
        if not view.snakes:
            return "You see no snake."
        lines = []
        for cell in scenery.nearest_first(view, view.snakes):
            lines.append(sentences(scenery.snake_at(view, cell), scenery.next_step(view, cell)))
        return "\n".join(lines)

    def glance(self, newly_seen: Iterable[Cell] = ()) -> str:
        """Describe the position briefly, as after a move.

        Name the things on or beside the player's cell and on the `newly_seen` cells. Then name the
        nearest few snakes, but only those that are as close as a hunter must be to give chase.
        End with what the player can do next.
        """
        view = self.view
        if view.state.over:
            return self._what_next()
        player = view.state.player
        # A cell is an index into the map, and `sides` are the offsets to its four neighbours.
        cells = {player + side for side in view.level.sides}
        cells.add(player)
        cells.update(newly_seen)
        # The empty stand of a lantern or a key is not worth naming at every step.
        cells_worth_naming = [cell for cell in cells if not view.emptied(cell)]
        parts = scenery.things(view, cells_worth_naming)
        nearest_snakes = scenery.nearest_first(view, view.snakes)[:MOST_SNAKES_NAMED]
        for cell in nearest_snakes:
            if view.level.distance(cell, player) <= HUNTING_RANGE:
                parts.append(scenery.snake_at(view, cell))
        parts.append(self._what_next())
        return sentences(*parts)

    def changes(self, move: Move) -> str:
        game = self.owner.game
        before = game.at(game.history.cursor - 1)
        action = "you wait" if move is Move.WAIT else move.word
        return self.report(before, action)

    def report(self, before: MazeGame | DescentGame, action: str) -> str:
        """Say what the player did, which is `action`, and what has changed since `before`."""
        old_view = view_of(before)
        view = self.view
        newly_seen = [cell for cell in view.state.visible if not old_view.known(cell)]
        return sentences(action, *scenery.news(old_view, view), self.glance(newly_seen))

    def _study_snakes(self) -> str:
        return self.reply(self.owner.study_snakes(), if_done=self.snakes)

    def _toggle_fog(self) -> str:
        return self.reply(self.owner.toggle_fog(), if_done=self._fog_in_words)

    def _run(self, move: Move) -> str:
        before = self.owner.game
        outcome = self.owner.run(move)
        return self.reply(outcome, if_done=lambda: self._report_walk(before))

    def _explore(self) -> str:
        before = self.owner.game
        outcome = self.owner.explore()
        return self.reply(outcome, if_done=lambda: self._report_walk(before))

    def _report_walk(self, before: MazeGame | DescentGame) -> str:
        """Say how far the player has walked since `before`, and what has come of it."""
        steps = self.owner.game.history.cursor - before.history.cursor
        way = scenery.way_to(view_of(before), self.view.state.player)
        return self.report(before, f"you walk {counted(steps, 'step')}, to the place {way}")

    def _what_next(self) -> str:
        """Say what the player can do next or, after a bite, where it came from."""
        view = self.view
        if bite := view.state.bite:
            way = scenery.way_to(view, bite.origin)
            return sentences(f"A {piece_name(bite.piece)} bit you from {way}", self.footnote())
        snake_heard = self._snake_heard(view)
        verdict = self.owner.verdict  # Whether the player has reached the goal that a hint set.
        return sentences(
            verdict.text if verdict else "",
            snake_heard,
            scenery.choices(view, self.owner.game.legal_moves),
            self.warning(),
            self.footnote(),
        )

    def _snake_heard(self, view: View) -> str:
        """Say which way an unseen snake can be heard, if one can."""
        if view.state.won:
            return ""
        directions = self.owner.floor.rules.hiss(view.state)
        if not directions:
            return ""
        way = " and ".join(move.word for move in directions)
        return f"you hear a snake, somewhere {way}"

    def _fog_in_words(self) -> str:
        if self.owner.game.rules.fog:
            return "The fog is on."
        return "The fog is off."
