"""A level of the maze, and the descent, in words."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import counted
from tui_games.maze import Idea, Step
from tui_games.maze.descent import HINT_OIL, UNDO_OIL, DescentGame
from tui_games.maze.level import Cell, piece_name
from tui_games.maze.rules import MAX_STARS, MazeGame
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.maze.view import View
from tui_games.plain import scenery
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
    """What a level and a descent have in common."""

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
            "snakes": lambda: self.reply(self.owner.study_snakes(), self.snakes),
            "run": lambda: "Say which way, such as: run left.",
            **{f"run {move.word}": partial(self._travel, move) for move in DIRECTIONS},
            "explore": self._travel,
            "fog": lambda: self.reply(self.owner.toggle_fog(), self._fog_state),
        }

    @abstractmethod
    def heading(self) -> str:
        """Name the level, and say what is special about it."""

    @abstractmethod
    def footnote(self) -> str:
        """Return what is worth saying last, after every move."""

    def warning(self) -> str:
        """Say so if the game can no longer be won."""
        jam = self.owner.jam_warning()
        return f"{jam} Type undo" if jam else ""

    @property
    def view(self) -> View:
        return view_of(self.owner.game)

    def introduction(self) -> str:
        return f"{self.heading()}\n{self.where()}"

    def look(self) -> str:
        return f"{self.where()}\n{self.board()}"

    def board(self) -> str:
        return "\n".join(scenery.map_lines(self.view))

    def row(self, number: int) -> str:
        return scenery.row_in_words(self.view, number)

    def row_count(self) -> int:
        return self.view.level.rows

    def where(self) -> str:
        view = self.view
        return sentences(
            "you have the key" if view.state.key else "",
            *scenery.things_near(view),
            *(scenery.snake_at(view, cell) for cell in scenery.nearest_first(view, view.snakes)),
            scenery.room_to_walk(view),
            self._outlook(),
        )

    def snakes(self) -> str:
        view = self.view
        lines = (
            sentences(scenery.snake_at(view, cell), scenery.next_step(view, cell))
            for cell in scenery.nearest_first(view, view.snakes)
        )
        return self._outlook() if view.state.over else "\n".join(lines) or "You see no snake."

    def glance(self, newly_seen: Iterable[Cell] = ()) -> str:
        view = self.view
        level, player = view.level, view.state.player
        if view.state.over:
            return self._outlook()
        beside = (player + side for side in (0, *level.sides))
        snakes = scenery.nearest_first(view, view.snakes)[:MOST_SNAKES_NAMED]
        near = [cell for cell in snakes if level.distance(cell, player) <= HUNTING_RANGE]
        cells = (cell for cell in {*beside, *newly_seen} if not view.emptied(cell))
        things = scenery.things(view, cells)
        return sentences(*things, *(scenery.snake_at(view, cell) for cell in near), self._outlook())

    def changes(self, move: Move) -> str:
        before = self.owner.game.at(self.owner.game.history.cursor - 1)
        return self.report(before, "you wait" if move is Move.WAIT else move.word)

    def report(self, before: MazeGame | DescentGame, done: str) -> str:
        """Say what the player has done, and what has come of it."""
        old, new = view_of(before), self.view
        newly_seen = (cell for cell in new.state.visible if not old.known(cell))
        return sentences(done, *scenery.news(old, new), self.glance(newly_seen))

    def _travel(self, move: Move | None = None) -> str:
        """Run one way or, with no `move`, explore."""
        before = self.owner.game

        def way_gone() -> str:
            steps = counted(self.owner.game.history.cursor - before.history.cursor, "step")
            way = scenery.way_to(view_of(before), self.view.state.player)
            return self.report(before, f"you walk {steps}, to the place {way}")

        return self.reply(self.owner.run(move) if move else self.owner.explore(), way_gone)

    def _outlook(self) -> str:
        """Say what the player can do next."""
        view = self.view
        if bite := view.state.bite:
            name, way = piece_name(bite.piece), scenery.way_to(view, bite.origin)
            return sentences(f"A {name} bit you from {way}", self.footnote())
        hiss = () if view.state.won else self.owner.floor.rules.hiss(view.state)
        way = " and ".join(move.word for move in hiss)
        verdict = self.owner.verdict
        return sentences(
            verdict.text if verdict else "",
            f"you hear a snake, somewhere {way}" if way else "",
            scenery.choices(view, self.owner.game.legal_moves),
            self.warning(),
            self.footnote(),
        )

    def _fog_state(self) -> str:
        return f"The fog is {'on' if self.owner.game.rules.fog else 'off'}."


class MazeSession(RunSession[OpenMaze]):
    HELP = (
        f"{RunSession.HELP}\nFewer moves win more stars. Stars says how many moves you can use."
        " Rewind goes back to the last move from which you can win. Restart goes back to the start."
        " Next opens the next level."
    )

    def __init__(self, owners: Owners, owner: OpenMaze) -> None:
        super().__init__(owners, owner)
        self.commands |= {
            "stars": self.stars,
            "rewind": lambda: self.reply(self.owner.rewind(), self.glance),
            "restart": lambda: self.reply(self.owner.restart(), self.introduction),
            "next": lambda: self.reply(self.owner.next_game()),
        }

    def heading(self) -> str:
        game = self.owner.game
        level, made = game.rules.level, game.history.cursor
        fog = "the fog hides only the snakes" if level.known else "there is fog"
        return sentences(
            self.owner.title,
            f"you have made {counted(made, 'move')}" if made else level.tip,
            fog if game.rules.fog else "",
            "" if self.owner.searching else self._shortest_way(),
        )

    def score(self) -> str:
        if self.owner.game.over:
            return self.stars()  # The ending has the time in it.
        return sentences(self.stars(), self.time_played())

    def stars(self) -> str:
        return self.reply(self.owner.finish_search(), self._stars_within_reach)

    def _stars_within_reach(self) -> str:
        game = self.owner.game
        made, chances = game.state.turn, []
        for stars in range(MAX_STARS, 1, -1):
            if (spare := (game.rules.moves_for(stars) or 0) - made) > 0:
                chances.append(f"for {stars} stars, win within {counted(spare, 'more move')}")
        least = "any win gets at least 1 star"
        if game.rules.par is None:
            least = "the shortest way was not found, so any win gets 1 star"
        said = [f"you have made {counted(made, 'move')}", *chances, least]
        return self._outlook() if game.over else sentences(*said)

    def advice(self) -> str:
        hint = self.owner.hint
        assert hint
        if isinstance(hint, Idea):
            idea = scenery.idea_in_words(self.view, hint)
            return f"Hint: {idea} Type hint again for the next step."
        if hint.hopeless:
            return sentences(f"Hint: {hint.reason}", "Type undo or rewind")
        step = f"Hint: {scenery.way_in_words([hint.move])}, {hint.reason}"
        return sentences(step, scenery.idea_in_words(self.view, hint.idea) if hint.idea else "")

    def footnote(self) -> str:
        game = self.owner.game
        result = game.rules.result(game.state)
        if not game.over:
            return ""
        if result is None:
            return sentences("Game over", self.time_played(), "Type undo, rewind or new")
        return sentences(
            f"You win in {counted(result.value, 'move')}!",
            self._shortest_way(),
            f"you get {counted(result.badge, 'star')}{'' if game.meta.unaided else ', with help'}",
            self.time_played(),
            f"Type {'next, ' if self.owner.next_name else ''}new or menu",
        )

    def _shortest_way(self) -> str:
        par = self.owner.game.rules.par
        if par is not None:
            return f"the shortest way is {counted(par, 'move')}"
        if self.owner.game.won:
            return "the shortest way was not found, so there is nothing to measure your win by"
        return "no way to win was found"


class DescentSession(RunSession[OpenDescent]):
    HELP = (
        f"{RunSession.HELP}\nIn the descent, each treasure takes you one floor down. A move costs"
        f" 1 oil, an undo {UNDO_OIL} and a hint {HINT_OIL}. The game ends when you have no oil."
    )

    def __init__(self, owners: Owners, owner: OpenDescent) -> None:
        super().__init__(owners, owner)
        del self.commands["redo"]
        self.commands["restart"] = self.commands["new"]  # A descent has no way back up.

    def help(self) -> str:
        return f"{super().help()}\n{self.owner.game.rules.edition.oil_in_words}"

    def score(self) -> str:
        run = self.owner.game.state
        if run.over:
            return self.footnote()
        cleared = f"You have finished {counted(len(run.cleared), 'floor')}"
        return sentences(cleared, self.footnote(), self.time_played())

    def heading(self) -> str:
        floor = f"{self.owner.title}, floor {self.owner.game.state.number}"
        return sentences(floor, self.view.level.tip)

    def report(self, before: MazeGame | DescentGame, done: str) -> str:
        old = view_of(before)
        if old.level is not self.view.level:
            oil = self.owner.game.state.cleared[-1].found
            return f"You reach the treasure, and get {oil} oil!\n{self.introduction()}"
        if self.view.clear and not old.clear:
            return sentences(done, *scenery.news(old, self.view), self.where())
        return super().report(before, done)

    def warning(self) -> str:
        self.owner.look_ahead()
        dead_end = self.owner.dead_end
        if dead_end is None:
            return ""
        if not dead_end.undos:
            return sentences(dead_end.reason, "Type new to start again")
        return sentences(dead_end.reason, dead_end.advice, f"Type undo, which costs {UNDO_OIL} oil")

    def advice(self) -> str:
        step = self.owner.hint
        assert isinstance(step, Step)
        way = scenery.way_in_words(step.way)
        advice = f"you cannot win from here, so {step.reason}" if step.hopeless else way
        return sentences(f"Hint: {advice}", self.footnote())

    def footnote(self) -> str:
        run = self.owner.game.state
        if run.over:
            cleared = f"You finished {counted(len(run.cleared), 'floor')}"
            return sentences("Game over", cleared, self.time_played(), "Type new or menu")
        return sentences(self.warning() if run.position.bite else "", f"Oil {run.oil}")
