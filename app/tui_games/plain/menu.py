"""Line mode's menu. It answers each line, by a command of the menu or of the open game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.core.records import Record, fastest_win
from tui_games.core.text import counted, listing, printable, quoted
from tui_games.maze.campaign import CAMPAIGN_PACK, CHAPTERS, bundled_level
from tui_games.maze.editions import is_descent_table
from tui_games.maze.formats.packs import named_files
from tui_games.maze.grades import Grade
from tui_games.plain.maze import DescentSession, MazeSession
from tui_games.plain.session import Command, Session
from tui_games.plain.twenty48 import Twenty48Session, review_in_words
from tui_games.plain.words import command_for, sentences, spoken_duration
from tui_games.play import guided, mazes, modes, one_attempt, opening, puzzles
from tui_games.play.open_2048 import Open2048, review
from tui_games.play.open_descent import OpenDescent
from tui_games.play.open_game import MOVED_ON
from tui_games.play.open_maze import OpenMaze
from tui_games.play.owners import Owners
from tui_games.store.store import KINDS, Store
from tui_games.store.tables import Entry, listed
from tui_games.twenty48.rules import NAME as TWENTY48


class Menu:
    def __init__(self, store: Store) -> None:
        self.store, self._owners = store, Owners(store)
        self.session: Session[Any] | None = None
        self.finished = False
        self._last_reply = ""
        deals: dict[str, Callable[[Store], AnyGame]] = {
            **{kind: partial(opening.resume_or_new, kind=kind) for kind in KINDS},
            **{f"daily {day}": partial(one_attempt.daily, which=day) for day in one_attempt.Daily},
            **{f"puzzle {grade}": partial(puzzles.puzzle_run, grade=grade) for grade in Grade},
            "daily maze": partial(one_attempt.daily, which=one_attempt.Daily.DESCENT),
            "continue": _last_played,
            "descent": one_attempt.descent,
            "guided": guided.next_game,
        }
        self._commands: dict[str, Command] = {
            **{name: partial(self._deal, deal) for name, deal in deals.items()},
            **dict.fromkeys(("levels", "level", "puzzle"), self._levels),
            **dict.fromkeys(("today", "daily"), self._today),
            **dict.fromkeys(("score", "scores", "high scores"), self._scores),
            **dict.fromkeys(("yes", "no"), lambda: "Nothing has changed."),
            "menu": self.choices,
            "help": lambda: self.session.help() if self.session else self.choices(),
        }
        self._with_argument: dict[str, Callable[[str], str]] = {
            "chapter": self._chapter,
            "level": lambda name: self.open(mazes.named_run(store, name)),
            "review": self._review,
            "row": self._row,
        }

    def open(self, game: AnyGame) -> str:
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
            self._last_reply = self.choices()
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
        """`words` are as they were typed, and `name` is what they stand for."""
        commands = dict(self._commands)
        if self.session:
            commands |= self.session.commands
        if self.session and self.session.yes:
            commands["yes"] = self.session.yes
            if words in (["n"], ["N"]):  # A question is waiting, so this is no, not a new game.
                name = "no"
        if name in commands:
            return commands[name]
        first_word = name.split()[0]
        if first_word in self._with_argument:
            argument = " ".join(words[1:])
            return partial(self._with_argument[first_word], argument)
        return None

    def _carry_out(self, command: Command) -> str:
        """A command for a game that has moved on elsewhere was aimed at the old position."""
        if session := self.session:
            is_for_the_game = command in (session.yes, *session.commands.values())
            session.yes = None
            if session.owner.catch_up():
                news = f"{MOVED_ON}\n{session.introduction()}"
                if is_for_the_game:
                    return news
                return f"{news}\n{_reply_to(command)}"
        return _reply_to(command)

    def choices(self) -> str:
        lines = []
        for kind, name in zip(KINDS, ("2048", "the maze"), strict=True):
            doing = f"play {name}"
            if (game := self.store.latest(kind)) and not game.over:
                doing = f"continue {name}: {modes.mode_of(game).title(game)}"
            lines.append(sentences(f"Type {kind} to {doing}"))
        lines.append("Type levels to choose a maze, or today for the daily games.")
        lines.append("Type guided to play 2048 with a coach, or review to hear your mistakes.")
        return "\n".join([*lines, "Type scores for the high scores, or quit to stop."])

    def _deal(self, deal: Callable[[Store], AnyGame]) -> str:
        return self.open(deal(self.store))

    def _levels(self) -> str:
        own = named_files(self.store.levels)
        return sentences(
            f"Type level and a number from 1 to {len(CAMPAIGN_PACK.entries)}, or a level's name",
            f"your own levels are {listing(own)}" if own else "",
            f"to hear names and stars, type chapter and a number from 1 to {len(CHAPTERS)}",
            f"for a maze puzzle, type puzzle and then {listing(Grade, 'or')}",
            "to play one floor after another until you have no oil, type descent",
        )

    def _chapter(self, number: str) -> str:
        chapter = {str(place): each for place, each in enumerate(CHAPTERS, 1)}.get(number)
        if chapter is None:
            return f"Type chapter and a number from 1 to {len(CHAPTERS)}."
        lines = [sentences(chapter.title)]
        for place, entry in enumerate(CAMPAIGN_PACK.entries, 1):
            if entry.name in chapter.levels:
                level = bundled_level(entry.name)
                stars = mazes.stars_on(self.store, level)
                won = counted(stars.best, "star") + (", with help" if stars.helped else "")
                lines.append(sentences(f"Level {place}, {level.title}", won if stars.best else ""))
        return "\n".join(lines)

    def _today(self) -> str:
        lines = []
        for which, standing in one_attempt.standings(self.store).items():
            name = "maze puzzle" if which is one_attempt.Daily.PUZZLE else which
            result = f"your result is {_result(standing.record)}" if standing.record else ""
            result = result or ("it is over" if standing.done else "")
            days = f"{counted(standing.streak, 'day')} in a row" if standing.streak else ""
            lines.append(sentences(f"Type daily {which} for today's {name}", result, days))
        return "\n".join(lines)

    def _scores(self) -> str:
        """Read the open game's table, and then the best of each other table."""
        open_key = None
        if self.session:
            open_key = self.session.owner.game.rules.leaderboard.key
        first: list[str] = []
        others: list[str] = []
        for kind in KINDS:
            for table in self.store.scores[kind].tables():
                best = table[0].record
                name = f"{kind}, {best.leaderboard.title}"
                if best.leaderboard.key == open_key:
                    first = [f"High scores for {name}", *_places(table)]
                else:
                    others.append(f"{name}: {_result(best)}")
        lines = [sentences(line) for line in first + others]
        if not lines:
            return "There are no high scores yet."
        return "\n".join(lines)

    def _row(self, number: str) -> str:
        if self.session is None:
            return "No game is open. Type menu to hear the games."
        count = self.session.row_count()
        if number not in map(str, range(1, count + 1)):
            return f"Type row and a number from 1 to {count}. Row 1 is at the top."
        return self.session.row(int(number))

    def _review(self, number: str) -> str:
        """Review the open game of 2048, or else the one last played."""
        owner = self.session and self.session.owner
        game = owner.game if isinstance(owner, Open2048) else self.store.resume(TWENTY48)
        if not (game and game.history.cursor):
            return "There is nothing to review yet. Play some moves of 2048 first."
        return review_in_words(game, review(self.store, game), number)


def _reply_to(command: Command) -> str:
    try:
        return command()
    except InputError as error:
        return sentences(printable(str(error)))


def _last_played(store: Store) -> AnyGame:
    played = {kind: game.played for kind in KINDS if (game := store.latest(kind))}
    return opening.resume_or_new(store, max(played, key=played.__getitem__, default=TWENTY48))


def _places(table: list[Entry]) -> list[str]:
    """Read a table's places, and then its fastest win in 2048."""
    lines = []
    for place, entry in enumerate(listed(table), 1):
        lines.append(f"Place {place}: {_result(entry.record)}")
    fastest = fastest_win(entry.record for entry in table)
    if fastest and fastest.seconds_to_win is not None and not fastest.leaderboard.fewest_wins:
        lines.append(f"Fastest win without help: {spoken_duration(fastest.seconds_to_win)}")
    return lines


def _result(record: Record) -> str:
    result = record.result
    said = counted(result.value, "floor" if is_descent_table(record.leaderboard) else "point")
    if record.leaderboard.fewest_wins:
        said = f"{counted(result.value, 'move')}, {counted(result.badge, 'star')}"
    return said if record.unaided else f"{said}, with help"
