"""The owner of a game that is being played. Only it changes the game, and only it saves it.

An interface asks it for something, and gets an `Outcome` to show.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar, cast

from tui_games.core.errors import IllegalMoveError
from tui_games.core.game import MAX_MOVES, PRACTICE, AnyGame, new_id
from tui_games.core.moves import Move
from tui_games.core.records import Record, best_of
from tui_games.play.help import G, Help, Question, charged, question_before, with_help_of
from tui_games.play.modes import mode_of
from tui_games.play.stopwatch import Stopwatch
from tui_games.store.game_file import file_of, summarise
from tui_games.store.store import Store

H = TypeVar("H")
P = ParamSpec("P")
Owner = TypeVar("Owner", bound="OpenGame[Any, Any]")

MOVED_ON = "This game has moved on in another window."
BOTH_KEPT = "This game was also played in another window. Both copies are kept."
NEW_GAME = Question("Start a new game?", "This one is kept, among your saved games.")


class Done(NamedTuple):
    remark: str = ""


class Refused(NamedTuple):
    reason: str


class Held(NamedTuple):
    """A bad move was not made. The player may choose another, or go ahead with it."""

    move: Move
    reason: str
    go_ahead: Callable[[], "Outcome"]


class Ask(NamedTuple):
    question: Question
    go_ahead: Callable[[], "Outcome"]


class Dealt(NamedTuple):
    """Another game, to open in place of this one."""

    game: AnyGame


Outcome = Done | Refused | Held | Ask | Dealt


def action(
    method: Callable[Concatenate[Owner, P], Outcome],
) -> Callable[Concatenate[Owner, P], Outcome]:
    """Mark something that a player does. It is refused if another window has changed the board."""

    @wraps(method)
    def on_latest(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        return Refused(MOVED_ON) if owner.catch_up() else method(owner, *args, **kwargs)

    return on_latest


class OpenGame(ABC, Generic[G, H]):
    """`G` is the type of its game, and `H` that of its hints."""

    def __init__(self, store: Store, game: G) -> None:
        self.store, self.game = store, game
        self.mode = mode_of(summarise(game))
        self.hint: H | None = None
        """The hint that has been given for the present position."""
        self.held: Held | None = None
        """The move that has just been held back."""
        self._stopwatch = Stopwatch()
        self._spare_file = new_id()
        """Where this window's moves go, if another window has taken the game's own file."""

    # What each game provides. The searches may be slow.

    @abstractmethod
    def why_not(self, move: Move) -> str:
        """Say why a move changes nothing."""

    @abstractmethod
    def find_hint(self) -> H | None:
        """Return a hint that goes beyond the one already given, if there is one."""

    @abstractmethod
    def computer_move(self) -> Move | None:
        """Return the move that autoplay would make, or None if none is worth making."""

    def reason_to_hold(self, move: Move) -> tuple[str, Help] | None:
        """If a move should be held back, say why, and what kind of help that is."""
        return None

    def rest_of(self, hint: H, move: Move) -> H | None:
        """Return what is left of a hint of several moves, once `move` has been made."""
        return None

    def preparation(self) -> Callable[[], object] | None:
        """Return any slow work that can be done while the player thinks, to spare a later wait."""
        return None

    # What there is to know of it.

    @property
    def title(self) -> str:
        return self.mode.title(summarise(self.game))

    @property
    def best(self) -> Record | None:
        """The high score to beat, which may be this game's own."""
        return best_of([self._stored_best, self.game.record])

    @cached_property
    def _stored_best(self) -> Record | None:
        return self.mode.best(self.store, self.game)

    @cached_property
    def next_name(self) -> str:
        """What follows a win, such as "Next level", if anything does."""
        return self.mode.next_name(self.game)

    # What a player can do.

    @action
    def move(self, move: Move) -> Outcome:
        hold = None if self.game.over else self.reason_to_hold(move)
        if hold is None:
            return self._play(move)
        if not (self.held and self.held.move is move):  # Pressing the key again costs no more.
            reason, help = hold
            self._change(self._after_hold(move, help))
            self.hint, self.held = None, Held(move, reason, partial(self._move_anyway, move))
        return self.held

    @action
    def undo(self) -> Outcome:
        game = self.game.undo()
        return Refused("Nothing to undo.") if game is self.game else self._change(game)

    @action
    def redo(self) -> Outcome:
        game = self.game.redo()
        return Refused("Nothing to redo.") if game is self.game else self._change(game)

    @action
    def take_hint(self) -> Outcome:
        """Set `hint`. Asking again for the same hint is free."""
        if self.game.over:
            return Refused("The game is over, so there is no hint.")
        self.held = None
        if hint := self.find_hint():
            self._change(charged(self.game, Help.HINT))
            self.hint = hint
        return Done()

    @action
    def use(self, help: Help) -> Outcome:
        """Take some help, asking first if it would cost a high score."""
        if question := question_before(self.game, help):
            return Ask(question, partial(self._use_anyway, help))
        return self._change(charged(self.game, help))

    @action
    def ask_for_autoplay(self) -> Outcome:
        """Once this is `Done`, `autoplay` may be called. Only that counts as help."""
        self.hint = self.held = None
        question = question_before(self.game, Help.AUTOPLAY)
        return Ask(question, Done) if question else Done()

    @action
    def autoplay(self, move: Move | None) -> Outcome:
        """Make the move that `computer_move` chose."""
        if move is None:
            return Refused("The computer sees no way to win from here.")
        return self._play(move, charged(self.game, Help.AUTOPLAY))

    def new_game(self) -> Outcome:
        def deal() -> Outcome:
            return Dealt(self.mode.new(self.store, self.game))

        under_way = self.game.history.length and not self.game.over
        return Ask(NEW_GAME, deal) if under_way and self.mode.is_saved else deal()

    @action
    def play_again(self) -> Outcome:
        game = self.mode.again(self.store, self.game)
        return self._change(game) if game.meta.id == self.game.meta.id else Dealt(game)

    def next_game(self) -> Outcome:
        if not self.next_name:
            return Refused("No level follows this one.")
        return Dealt(self.mode.next(self.store, self.game))

    @action
    def _move_anyway(self, move: Move) -> Outcome:
        return self._play(move)

    @action
    def _use_anyway(self, help: Help) -> Outcome:
        return self._change(charged(self.game, help))

    def _after_hold(self, move: Move, help: Help) -> G:
        return charged(self.game, help)

    def _play(self, move: Move, game: G | None = None) -> Outcome:
        """Make a move in the present game, or in `game` if it has just been charged for help."""
        self.held = None
        if self.game.over:
            return Refused("The game is over.")
        if self.game.history.cursor >= MAX_MOVES:
            return Refused(f"A game ends at {MAX_MOVES:,} moves.")
        try:
            # It is timed first, so that a record which this move sets has the whole time.
            after = self._timed(game or self.game).play(move)
        except IllegalMoveError:
            return Refused(self.why_not(move))
        hint = self.hint
        self._change(after)
        self.hint = hint and self.rest_of(hint, move)
        return Done()

    def _timed(self, game: G) -> G:
        """Give the next value of the game the time played until now."""
        return game.with_meta(seconds=self._stopwatch.time_played(self.game))

    # Saving, and other windows.

    def _change(self, game: G) -> Done:
        """Take a new value of the game, and save it. A move makes it the game to continue."""
        if game is not self.game:
            moved = game.history is not self.game.history
            if moved:
                game = self._timed(game)
                self._stopwatch.restart()
            self.show(game)
            self.save(current=moved)
        return Done()

    def show(self, game: G) -> None:
        """Take a new value of the game without saving it, and drop what that outdates."""
        before, self.game = self.game, game
        if game.history is not before.history or game.rules is not before.rules:
            self.hint = self.held = None
        if game.rules is not before.rules:  # It may be in another table now.
            self.__dict__.pop("_stored_best", None)

    def save(self, *, current: bool) -> None:
        if self.mode.is_saved:
            self.store.save(self.game, current=current, as_copy=self._as_copy)

    def catch_up(self) -> bool:
        """Take in what another window has saved. Return True if that changed the board.

        If the moves differ, an ordinary game goes on here as a copy. A game with one attempt
        follows the other window.
        """
        ours = self.game
        theirs = cast("G | None", self.store.games[ours.rules.name].load(file_of(ours)))
        if theirs is None or theirs is ours:
            return False
        moved = (theirs.moves, theirs.history.line) != (ours.moves, ours.history.line)
        if moved and not self.mode.one_attempt:
            self.show(with_help_of(self._as_copy(ours), theirs))
            self.save(current=True)
            self.store.folder.warn_once(self._spare_file, BOTH_KEPT)
        else:
            self.show(theirs)
            self._change(with_help_of(theirs, ours))
        self._spare_file = new_id()
        return moved and self.mode.one_attempt

    def _as_copy(self, game: G) -> G:
        """Give a game another file. If it has one attempt, the copy is only practice."""
        name = self._spare_file
        if self.mode.one_attempt:
            return game.with_meta(file=name, id=name, daily=None, unranked=PRACTICE, records=())
        return game.with_meta(file=name)
