"""What line mode does alike in both games.

Line mode plays by typed commands and replies in words, for screen readers. A game's "owner" is the
object that holds the open game, and carries out actions such as a move or an undo. A session passes
each command to the owner, and puts the outcome into words.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Generic, cast

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.plain.words import OTHER_WORDS, letters_in_words, sentences, spoken_duration
from tui_games.play.open_game import Owner
from tui_games.play.outcomes import Ask, Dealt, Done, Outcome, Refused, Stopped
from tui_games.play.owners import Owners

Command = Callable[[], str]
"""Does what the player has typed, and returns the reply."""


def _say_nothing() -> str:
    return ""


class Session(ABC, Generic[Owner]):
    """One open game. `commands` has what the player may type in it."""

    HELP: str

    def __init__(self, owners: Owners, owner: Owner) -> None:
        self.owners = owners
        self.owner = owner
        self.yes: Command | None = None
        """The action that is waiting to be confirmed. It runs if the next command is `yes`."""
        self.commands: dict[str, Command] = {
            "undo": self.undo,
            "redo": self.redo,
            "look": self.look,
            "board": self.board,
            "score": self.score,
            "hint": self.hint,
            "new": self.new_game,
        }
        for move in DIRECTIONS:
            self.commands[move.word] = partial(self.move, move)

    @abstractmethod
    def introduction(self) -> str:
        """Name the game, and say as much as the player needs to start."""

    @abstractmethod
    def look(self) -> str:
        """Describe the whole position."""

    @abstractmethod
    def board(self) -> str:
        """Read the board's rows, and nothing else."""

    @abstractmethod
    def row(self, number: int) -> str:
        """Read one row. Row 1 is at the top."""

    @abstractmethod
    def row_count(self) -> int: ...

    @abstractmethod
    def score(self) -> str:
        """Say how the game is going."""

    @abstractmethod
    def glance(self) -> str:
        """Describe the position in one line."""

    @abstractmethod
    def changes(self, move: Move) -> str:
        """Say what the last move, which was `move`, has changed."""

    @abstractmethod
    def advice(self) -> str:
        """Say the hint that the owner has just found."""

    def help(self) -> str:
        """Give the rules and the commands, and then the letters that stand for commands."""
        settings = self.owner.store.settings.all()
        directions = [move.word for move in DIRECTIONS]
        others = [name for name in OTHER_WORDS if name in self.commands and name not in directions]
        letters = sentences(
            "Single letters work as they do on screen, and are not short for the words",
            f"To move, type {letters_in_words(directions, settings)}",
            f"Type {letters_in_words(others, settings)}",
        )
        return f"{self.HELP}\n{letters}\nType repeat to hear the last reply again."

    def time_played(self) -> str:
        """Say how long the game has taken, if that is known."""
        seconds = self.owner.game.meta.seconds
        if seconds is None:
            return ""
        return f"Time played: {spoken_duration(seconds)}"

    def stop_in_words(self, reason: str) -> str:
        """Say why a move was not made, and what the player can do."""
        return sentences(reason, "Choose another move, or type yes to make this one")

    def reply(self, outcome: Outcome, if_done: Command = _say_nothing) -> str:
        """Return the words for an action's outcome.

        If the action was done, `if_done` is called to say what changed. If the action was stopped,
        or needs confirming, `self.yes` is set so that typing yes completes it. If the action dealt
        a new game, this session switches to that game.
        """
        match outcome:
            case Done(remark):
                return f"{sentences(remark)} {if_done()}".strip()
            case Refused(reason):
                return sentences(reason)
            case Stopped(_, reason, go_ahead):
                self.yes = lambda: self.reply(go_ahead(), if_done)
                return self.stop_in_words(reason)
            case Ask(question, go_ahead):
                self.yes = lambda: self.reply(go_ahead(), if_done)
                return sentences(*question, "Type yes or no")
            case Dealt(game):
                self.owner = cast(Owner, self.owners.open(game))
                return self.introduction()

    def move(self, move: Move) -> str:
        outcome = self.owner.move(move)
        return self.reply(outcome, if_done=lambda: self.changes(move))

    def undo(self) -> str:
        outcome = self.owner.undo()
        return self.reply(outcome, if_done=lambda: sentences("Move taken back", self.glance()))

    def redo(self) -> str:
        outcome = self.owner.redo()
        return self.reply(outcome, if_done=lambda: self.changes(self.owner.game.history.last_move))

    def hint(self) -> str:
        return self.reply(self.owner.take_hint(), if_done=self.advice)

    def new_game(self) -> str:
        return self.reply(self.owner.new_game())
