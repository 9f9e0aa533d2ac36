"""What line mode does alike in both games. A command goes to the owner, and gets one reply."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Generic, cast

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import quoted
from tui_games.plain.words import command_for, listing, sentences
from tui_games.play.open_game import MOVED_ON, Ask, Dealt, Done, Held, Outcome, Owner, Refused
from tui_games.play.owners import Owners

Command = Callable[[], str]


class Session(ABC, Generic[Owner]):
    RULES: str

    def __init__(self, owners: Owners, owner: Owner) -> None:
        self.owners, self.owner = owners, owner
        self.finished = False
        self._yes: Command | None = None
        """What `yes` would do, if it is the very next command."""
        self.commands: dict[str, Command] = {
            **{move.word: partial(self.move, move) for move in DIRECTIONS},
            "undo": self.undo,
            "redo": self.redo,
            "look": self.look,
            "hint": self.hint,
            "new": lambda: self.reply(self.owner.new_game()),
        }

    # What each game provides.

    @abstractmethod
    def look(self) -> str:
        """Describe the whole position."""

    @abstractmethod
    def glance(self) -> str:
        """Describe the position in one line."""

    @abstractmethod
    def changes(self, before: AnyGame, move: Move) -> str:
        """Say what a move has just changed."""

    @abstractmethod
    def advice(self) -> str:
        """Say the hint that the owner has just found."""

    # From a line to its reply.

    def greet(self) -> str:
        return f"{self.look()}\nType one command a line. Help lists them."

    def answer(self, line: str) -> str:
        words = line.lower().split()
        if not words:
            return ""
        settings = self.owners.store.settings.all()
        name = " ".join(command_for(word, settings) for word in words)
        yes, self._yes = self._yes, None
        if name == "quit":
            self.finished = True
            return ""
        if name == "help":
            return f"{self.RULES}\n{self._list_commands()}"
        command = yes if name == "yes" else self.commands.get(name)
        if command is None:
            self._yes = yes
            return f"{quoted(' '.join(words))} does nothing here. {self._list_commands()}"
        if self.owner.catch_up():
            return f"{MOVED_ON}\n{self.look()}"
        try:
            return command()
        except InputError as error:
            return sentences(str(error))

    def reply(self, outcome: Outcome, if_done: Command = str) -> str:
        """Put an outcome into words. `if_done` describes what an action has changed."""
        match outcome:
            case Done(remark):
                return f"{sentences(remark)} {if_done()}".strip()
            case Refused(reason):
                return sentences(reason)
            case Held(_, reason, go_ahead):
                self._yes = lambda: self.reply(go_ahead(), if_done)
                return sentences(reason, "Type yes to move anyway")
            case Ask(question, go_ahead):
                self._yes = lambda: self.reply(go_ahead(), if_done)
                return sentences(*question, "Type yes to go ahead")
            case Dealt(game):
                self.owner = cast(Owner, self.owners.open(game))
                return f"New game.\n{self.look()}"

    def _list_commands(self) -> str:
        names = [name for name in self.commands if " " not in name]
        return f"The commands are {listing([*names, 'help', 'quit'])}."

    # The commands.

    def move(self, move: Move) -> str:
        changes = partial(self.changes, self.owner.game, move)
        return self.reply(self.owner.move(move), changes)

    def undo(self) -> str:
        return self.reply(self.owner.undo(), lambda: sentences("Undone", self.glance()))

    def redo(self) -> str:
        before = self.owner.game
        return self.reply(
            self.owner.redo(), lambda: self.changes(before, self.owner.game.history.last_move)
        )

    def hint(self) -> str:
        return self.reply(self.owner.take_hint(), self.advice)
