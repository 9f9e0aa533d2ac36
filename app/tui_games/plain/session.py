"""What line mode does alike in both games. A command makes a new `game`, and gets one reply."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from tui_games.core.errors import IllegalMoveError, InputError
from tui_games.core.game import AnyGame
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import quoted
from tui_games.plain.words import command_for, listing, sentences
from tui_games.store import starting
from tui_games.store.store import Store

Command = Callable[[], str]


class Session(ABC):
    RULES: str

    def __init__(self, store: Store, game: AnyGame) -> None:
        self.store, self.game = store, game
        self.finished = False
        self._held: Command | None = None
        """What `yes` would do, if it is the very next command."""
        self._replaced: AnyGame | None = None
        self.commands: dict[str, Command] = {
            **{move.word: partial(self.move, move) for move in DIRECTIONS},
            "undo": self.undo,
            "redo": self.redo,
            "look": self.look,
            "hint": self.hint,
            "new": self.new,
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
    def refusal(self, move: Move) -> str:
        """Say why a move changes nothing."""

    @abstractmethod
    def advice(self) -> str:
        """Give a hint, in a game that is not over."""

    # From a line to its reply.

    def greet(self) -> str:
        self.store.save(self.game)
        return f"{self.look()}\nType one command a line. Help lists them."

    def answer(self, line: str) -> str:
        words = line.lower().split()
        if not words:
            return ""
        settings = self.store.settings.all()
        name = " ".join(command_for(word, settings) for word in words)
        held, self._held = self._held, None
        if name == "quit":
            self.finished = True
            return ""
        if name == "help":
            return f"{self.RULES}\n{self._list_commands()}"
        command = held if name == "yes" else self.commands.get(name)
        if command is None:
            self._held = held
            return f"{quoted(' '.join(words))} does nothing here. {self._list_commands()}"
        if newer := self.store.moved_on(self.game):
            self.game = newer
            return f"This game has moved on in another window.\n{self.look()}"
        before = self.game
        try:
            return command()
        except InputError as error:
            return sentences(str(error))
        finally:
            if self.game is not before:
                self.store.save(self.game)

    def ask(self, warning: str, offer: str, command: Command) -> str:
        self._held = command
        return sentences(warning, f"Type yes to {offer}")

    def _list_commands(self) -> str:
        names = [name for name in self.commands if " " not in name]
        return f"The commands are {listing([*names, 'help', 'quit'])}."

    # The commands.

    def move(self, move: Move) -> str:
        before = self.game
        if before.over:
            return "The game is over. Type new or undo."
        try:
            self.game = before.play(move)
        except IllegalMoveError:
            return self.refusal(move)
        return self.changes(before, move)

    def undo(self) -> str:
        if self._replaced and self.game.untouched:
            self.game, self._replaced = self._replaced, None
            return f"Back to the last game.\n{self.look()}"
        if not self.game.history.cursor:
            return "Nothing to undo."
        self.game = self.game.undo()
        return sentences("Undone", self.glance())

    def redo(self) -> str:
        before, self.game = self.game, self.game.redo()
        move = self.game.history.last_move
        return (
            self.changes(before, move) if move and self.game is not before else "Nothing to redo."
        )

    def hint(self) -> str:
        if self.game.over:
            return "The game is over, so there is no hint."
        advice = self.advice()
        self.game = self.game.hinted()
        return advice

    def new(self) -> str:
        return self.start(starting.new_game(self.store, self.game))

    def start(self, game: AnyGame) -> str:
        """On screen New asks first. Here it can be undone, which saves a question."""
        under_way = not (self.game.untouched or self.game.over)
        self._replaced, self.game = self.game if under_way else None, game
        greeting = "New game. Undo goes back to the last one." if under_way else "New game."
        return f"{greeting}\n{self.look()}"
