"""The owner of a game that is being played. Only it changes the game, and only it saves it.

An interface asks it for something, and gets an `Outcome`, which it must show or act on.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial, wraps
from threading import RLock
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar, cast

from tui_games.core.errors import IllegalMoveError
from tui_games.core.game import MAX_MOVES, PRACTICE
from tui_games.core.moves import Move
from tui_games.core.records import Record, best_of
from tui_games.play.help import G, Help, Question, charged, question_before, with_help_of
from tui_games.play.modes import mode_of
from tui_games.play.outcomes import Ask, Dealt, Done, Outcome, Refused, Stopped
from tui_games.play.stopwatch import Stopwatch
from tui_games.store.clash import Clash, Settled, keep_every_move
from tui_games.store.game_file import file_of, summarise
from tui_games.store.store import Store

H = TypeVar("H")
P = ParamSpec("P")
Owner = TypeVar("Owner", bound="OpenGame[Any, Any]")

MOVED_ON = "This game has moved on in another window."
COPIED_ELSEWHERE = "Two windows played this game at once. The other's moves are saved in a copy."
NEW_GAME = Question("Start a new game?", "You can come back to this one in your saved games.")
GAME_OVER = Refused("The game is over.")


class Objection(NamedTuple):
    """Why a move should be stopped, and the kind of help that stopping it counts as."""

    reason: str
    help: Help


def action(
    method: Callable[Concatenate[Owner, P], Outcome],
) -> Callable[Concatenate[Owner, P], Outcome]:
    """Mark a method that may change the game. It runs on one thread at a time.

    If another window has changed the board, this one catches up and the action is refused, since
    it was aimed at the old position. So after a slow search, make the change in a second action.
    """

    @wraps(method)
    def on_latest(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        with owner.lock:
            if owner.catch_up():
                return Refused(MOVED_ON)
            return method(owner, *args, **kwargs)

    return on_latest


class OpenGame(ABC, Generic[G, H]):
    """What every game allows. `G` is the type of its game, and `H` that of its hints."""

    def __init__(self, store: Store, game: G) -> None:
        self.store = store
        self.game = game
        self.mode = mode_of(summarise(game))
        self.hint: H | None = None
        """The hint that has been given for the present position."""
        self.stopped_move: Stopped | None = None
        """The move that has just been stopped."""
        self._stopwatch = Stopwatch()
        self.lock = RLock()
        """Held while the game is changed. Slow actions and searches run on threads of their own."""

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

    def reason_to_stop(self, move: Move) -> Objection | None:
        """If a move should be stopped, say why, and what kind of help that is."""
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
        """The best stored result. It is read once, and again only if the game's table changes."""
        return self.mode.best(self.store, self.game)

    @cached_property
    def next_name(self) -> str:
        """What follows a win, such as "Next level", if anything does."""
        return self.mode.next_name(self.game)

    # What a player can do.

    @action
    def move(self, move: Move) -> Outcome:
        """Make a move, unless it should be stopped. Then the player may still go ahead with it."""
        if self.game.over:
            return GAME_OVER
        objection = self.reason_to_stop(move)
        if objection is None:
            return self._play(move)
        if self.stopped_move and self.stopped_move.move is move:
            return self.stopped_move  # Pressing the key again costs no more.
        self._change(self._after_stop(move, objection.help))
        self.hint = None
        go_ahead = partial(self._move_anyway, move)
        self.stopped_move = Stopped(move, objection.reason, go_ahead)
        return self.stopped_move

    @action
    def undo(self) -> Outcome:
        game = self.game.undo()
        if game is self.game:
            return Refused("Nothing to undo.")
        return self._change(game)

    @action
    def redo(self) -> Outcome:
        game = self.game.redo()
        if game is self.game:
            return Refused("Nothing to redo.")
        return self._change(game)

    @action
    def take_hint(self) -> Outcome:
        """Find a hint, count it as help, and put it in `hint`. The same one again is free."""
        if self.game.over:
            return Refused("The game is over, so there is no hint.")
        self.stopped_move = None
        hint = self.find_hint()
        if hint is None:
            return Done()
        return self._give_hint(hint)

    @action
    def use(self, help: Help) -> Outcome:
        """Take some help, asking first if it would cost a high score."""
        if question := question_before(self.game, help):
            return Ask(question, go_ahead=partial(self._use_anyway, help))
        return self._change(charged(self.game, help))

    @action
    def ask_for_autoplay(self) -> Outcome:
        """Ask first, if autoplay would cost a high score. Nothing counts as help until it moves.

        Once the outcome is `Done`, `autoplay` may be called.
        """
        self.hint = None
        self.stopped_move = None
        if question := question_before(self.game, Help.AUTOPLAY):
            return Ask(question, go_ahead=Done)  # Saying yes only gives `Done()`.
        return Done()

    @action
    def autoplay(self, move: Move | None) -> Outcome:
        """Make the move that `computer_move` chose."""
        if move is None:
            return Refused("The computer sees no way to win from here.")
        return self._play(move, charged(self.game, Help.AUTOPLAY))

    def new_game(self) -> Outcome:
        """Deal a new game, asking first if this one is under way."""
        under_way = self.game.history.length > 0 and not self.game.over
        if under_way and self.mode.is_saved:
            return Ask(NEW_GAME, go_ahead=self._deal_new_game)
        return self._deal_new_game()

    @action
    def play_again(self) -> Outcome:
        game = self.mode.again(self.store, self.game)
        if game.meta.id == self.game.meta.id:  # A lost daily puzzle goes back to its start.
            return self._change(game)
        return Dealt(game)

    def next_game(self) -> Outcome:
        if not self.next_name:
            return Refused("No level follows this one.")
        return Dealt(self.mode.next(self.store, self.game))

    def _deal_new_game(self) -> Outcome:
        return Dealt(self.mode.new(self.store, self.game))

    # These finish an action after a search or a question, so each is an action itself.

    @action
    def _give_hint(self, hint: H) -> Outcome:
        self._change(charged(self.game, Help.HINT))
        self.hint = hint
        return Done()

    @action
    def _move_anyway(self, move: Move) -> Outcome:
        return self._play(move)

    @action
    def _use_anyway(self, help: Help) -> Outcome:
        return self._change(charged(self.game, help))

    # Making a move.

    def _after_move(self, game: G, move: Move) -> G:
        """Return a game once a move is made in it. A subclass may do more."""
        return game.play(move)

    def _after_stop(self, move: Move, help: Help) -> G:
        """Return the game once a move has been stopped. A subclass may do more."""
        return charged(self.game, help)

    def _play(self, move: Move, game: G | None = None) -> Outcome:
        """Make a move in the present game, or in `game` if it has just been charged for help."""
        self.stopped_move = None
        if self.game.over:
            return GAME_OVER
        if self.game.history.cursor >= MAX_MOVES:
            return Refused(f"A game ends at {MAX_MOVES:,} moves.")
        if game is None:
            game = self.game
        try:
            # It is timed first, so that a record which this move sets has the whole time.
            after = self._after_move(self._timed(game), move)
        except IllegalMoveError:
            return Refused(self.why_not(move))
        hint = self.hint  # `_change` clears it.
        self._change(after)
        if hint is not None:
            self.hint = self.rest_of(hint, move)
        return Done()

    def _timed(self, game: G) -> G:
        """Return `game`, which is to follow the present one, with the time played until now."""
        return game.with_meta(seconds=self._stopwatch.time_played(self.game))

    # Saving, and other windows.

    def _change(self, game: G) -> Done:
        """Take a new value of the game, and save it. A move makes it the game to continue."""
        if game is self.game:
            return Done()
        moved = game.history is not self.game.history  # An undo or a redo counts too.
        if moved:
            game = self._timed(game)
            self._stopwatch.restart()
        if moved or game.rules is not self.game.rules:
            self._forget_position()
        self._take(game)
        self.save(current=moved)
        return Done()

    def save(self, *, current: bool) -> None:
        """Save the game, if its kind is saved. `current` makes it the one that Continue opens."""
        if self.mode.is_saved:
            self.store.save(self.game, current=current, settle=self._settle)

    def reopen(self, game: G) -> None:
        """Start from a game that has just been opened again."""
        with self.lock:
            self._stopwatch.restart()
            if game is not self.game:
                self._forget_position()
                self._take(game)

    def catch_up(self) -> bool:
        """Take in what another window has saved. Return True if that changed the board."""
        with self.lock:
            ours = self.game
            saved = self._as_saved()
            if saved is None or saved is ours:
                return False
            self._take(saved)
            copy_name = saved.meta.last_copy
            if copy_name and copy_name != ours.meta.last_copy:  # The other window made a copy.
                self.store.folder.warn_once(copy_name, COPIED_ELSEWHERE)
            if saved.moves == ours.moves:
                return False
            self._forget_position()
            self._stopwatch.restart()
            return True

    def _as_saved(self) -> G | None:
        """Return the game as the store has it, or None if it has none that can be read.

        When two windows move at once, our moves may be saved in a copy, and that becomes our game.
        But a game with one attempt stays with that attempt, as long as it can be read.
        """
        games = self.store.games[self.game.rules.name]
        game, copy_name = games.follow(file_of(self.game))
        stays_with_attempt = self.mode.one_attempt and game is not None
        if copy_name and not stays_with_attempt:
            game = games.follow(copy_name).game
        return cast("G | None", game)

    def _settle(self, clash: Clash) -> Settled:
        """Decide what to write, if another window wrote first. The store's thread calls this.

        If each window has moves that the other lacks, ours go to a copy. Otherwise one game is
        kept, and it counts the help that was taken in both windows.
        """
        game, copy = keep_every_move(clash)
        if copy is not None:
            if self.mode.one_attempt:  # The copy would be a second attempt, so it does not count.
                copy_id = clash.spare_file
                copy = copy.with_meta(id=copy_id, daily=None, unranked=PRACTICE, records=())
        elif game is not None and clash.theirs is not None:
            game = with_help_of(game, clash.ours)
            game = with_help_of(game, clash.theirs)
        return Settled(game, copy)

    def _take(self, game: G) -> None:
        """Take a new value of the game, without saving it."""
        before = self.game
        self.game = game
        if game.rules is not before.rules:  # It may be in another table now.
            self.__dict__.pop("_stored_best", None)  # This is how a `cached_property` is reset.
        if game.meta.daily != before.meta.daily:
            self.mode = mode_of(summarise(game))

    def _forget_position(self) -> None:
        """Drop the hint and the stopped move, which were about the position that has gone."""
        self.hint = None
        self.stopped_move = None
