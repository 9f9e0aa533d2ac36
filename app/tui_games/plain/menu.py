"""Line mode's menu. It answers each line, by a command of the menu or of the open game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.core.text import printable, quoted
from tui_games.maze.grades import Grade
from tui_games.plain import menu_lists
from tui_games.plain.descent import DescentSession
from tui_games.plain.maze import MazeSession
from tui_games.plain.session import Command, Session
from tui_games.plain.twenty48 import Twenty48Session, review_in_words
from tui_games.plain.words import command_for, numbered_choice, sentences
from tui_games.play import guided, mazes, one_attempt, opening, puzzles
from tui_games.play.open_2048 import Open2048, review
from tui_games.play.open_descent import OpenDescent
from tui_games.play.open_game import MOVED_ON
from tui_games.play.open_maze import OpenMaze
from tui_games.play.owners import Owners
from tui_games.store.store import KINDS, Store
from tui_games.twenty48.rules import NAME as TWENTY48
from tui_games.twenty48.rules import Twenty48Game

Opener = Callable[[Store], AnyGame]
"""Finds or starts the game that a command opens."""


class Menu:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._owners = Owners(store)
        self.session: Session[Any] | None = None
        """The open game, if there is one."""
        self.finished = False
        """True once the player has typed quit."""
        self._last_reply = ""
        self._commands: dict[str, Command] = {
            "levels": self._levels,
            "level": self._levels,
            "puzzle": self._levels,
            "today": self._today,
            "daily": self._today,
            "score": self._scores,
            "scores": self._scores,
            "high scores": self._scores,
            "yes": _nothing_to_confirm,
            "no": _nothing_to_confirm,
            "menu": self._choices,
            "help": self._help,
        }
        for name, opener in _game_openers().items():
            self._commands[name] = partial(self._open_with, opener)
        self._with_argument: dict[str, Callable[[str], str]] = {
            "chapter": self._chapter,
            "level": self._open_level,
            "review": self._review,
            "row": self._row,
        }
        """The commands that are given the rest of the line, such as `row 2`."""

    def open(self, game: AnyGame) -> str:
        """Make a game the open one, and return its introduction."""
        match self._owners.open(game):
            case Open2048() as owner:
                self.session = Twenty48Session(self._owners, owner)
            case OpenMaze() as owner:
                self.session = MazeSession(self._owners, owner)
            case OpenDescent() as owner:
                self.session = DescentSession(self._owners, owner)
        return self.session.introduction()

    def greet(self, game: AnyGame | None) -> str:
        """Open the game that the command line chose, or else read the menu."""
        if game is None:
            self._last_reply = self._choices()
        else:
            instructions = "Type a command and press Enter. Type help to hear the commands."
            self._last_reply = f"{self.open(game)}\n{instructions}"
        return self._last_reply

    def answer(self, line: str) -> str:
        """Carry out a line, and return the reply."""
        words = line.split()
        if not words:
            return ""
        settings = self.store.settings.all()
        name = " ".join(command_for(word, settings) for word in words)
        if name == "quit":
            self.finished = True
            return ""
        if name == "repeat":
            return self._last_reply
        command = self._find_command(name, words)
        if command is None:
            return f"{quoted(' '.join(words))} is not a command here. Type help to hear them."
        self._last_reply = self._carry_out(command)
        return self._last_reply

    def _find_command(self, name: str, words: list[str]) -> Command | None:
        """Return the command for a line, or None if there is none.

        `words` are the words as they were typed, and `name` is what they stand for, such as `up`
        for `w`. If the open game and the menu both have a command of that name, the game's wins.
        """
        commands = dict(self._commands)
        if self.session:
            commands |= self.session.commands
            if self.session.yes:  # A question is waiting, and this is the command that confirms it.
                commands["yes"] = self.session.yes
                if words in (["n"], ["N"]):  # N now means no. At other times, it means new.
                    name = "no"
        if name in commands:
            return commands[name]
        first_word = name.split()[0]
        if first_word in self._with_argument:
            argument = " ".join(words[1:])
            return partial(self._with_argument[first_word], argument)
        return None

    def _carry_out(self, command: Command) -> str:
        """Run a command, after loading any moves that another window has made in the open game.

        If there were such moves, describe the new position first. Then run the command only if it
        is the menu's, since a command for the game was meant for the old position.
        """
        session = self.session
        if session is None:
            return _reply_to(command)
        confirms_a_question = command == session.yes
        is_for_the_game = confirms_a_question or command in session.commands.values()
        session.yes = None  # Any question lapses now, whether or not this command answers it.
        was_changed_elsewhere = session.owner.catch_up()
        if not was_changed_elsewhere:
            return _reply_to(command)
        news = f"{MOVED_ON}\n{session.introduction()}"
        if is_for_the_game:
            return news
        return f"{news}\n{_reply_to(command)}"

    def _choices(self) -> str:
        return menu_lists.choices(self.store)

    def _help(self) -> str:
        if self.session is None:
            return self._choices()
        return self.session.help()

    def _open_with(self, opener: Opener) -> str:
        game = opener(self.store)
        return self.open(game)

    def _open_level(self, name: str) -> str:
        game = mazes.named_run(self.store, name)
        return self.open(game)

    def _levels(self) -> str:
        return menu_lists.levels(self.store)

    def _chapter(self, typed_number: str) -> str:
        return menu_lists.chapter(self.store, typed_number)

    def _today(self) -> str:
        return menu_lists.today(self.store)

    def _scores(self) -> str:
        open_key = None
        if self.session:
            open_key = self.session.owner.game.rules.leaderboard.key
        return menu_lists.high_scores(self.store, open_key)

    def _row(self, typed_number: str) -> str:
        if self.session is None:
            return "No game is open. Type menu to hear the games."
        count = self.session.row_count()
        number = numbered_choice(typed_number, count)
        if number is None:
            return f"Type row and a number from 1 to {count}. Row 1 is at the top."
        return self.session.row(number)

    def _review(self, typed_number: str) -> str:
        """Review the open game of 2048, or else the one last played."""
        game: Twenty48Game | None
        if isinstance(self.session, Twenty48Session):
            game = self.session.owner.game
        else:
            game = self.store.resume(TWENTY48)
        if game is None or game.history.cursor == 0:
            return "There is nothing to review yet. Play some moves of 2048 first."
        return review_in_words(game, review(self.store, game), typed_number)


def _nothing_to_confirm() -> str:
    return "Nothing has changed."


def _reply_to(command: Command) -> str:
    """Run a command. If it refuses its input, the reason is the reply."""
    try:
        return command()
    except InputError as error:
        return sentences(printable(str(error)))


def _game_openers() -> dict[str, Opener]:
    """Return each command that opens a game, with the function that finds or starts the game."""
    openers: dict[str, Opener] = {
        "continue": _last_played,
        "descent": one_attempt.descent,
        "guided": guided.next_game,
    }
    # `partial` fills in every argument but the store.
    for kind in KINDS:
        openers[kind] = partial(opening.resume_or_new, kind=kind)
    for daily in one_attempt.Daily:
        openers[f"daily {daily}"] = partial(one_attempt.daily, which=daily)
    for grade in Grade:
        openers[f"puzzle {grade}"] = partial(puzzles.puzzle_run, grade=grade)
    openers["daily maze"] = openers["daily descent"]
    return openers


def _last_played(store: Store) -> AnyGame:
    """Continue 2048 or the maze, whichever was played last. If neither was, start 2048."""
    latest_kind = TWENTY48
    latest_time = None
    for kind in KINDS:
        game = store.latest(kind)
        if game is None:
            continue
        if latest_time is None or game.played > latest_time:
            latest_kind = kind
            latest_time = game.played
    return opening.resume_or_new(store, latest_kind)
