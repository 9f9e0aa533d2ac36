"""The owner of a game that is being played. Only it changes the game, and only it saves it.

A screen, or line mode, asks the owner for something and gets an `Outcome`, which it must show or
act on.

A game is an immutable value, so each change replaces `self.game`. The same saved game may also be
open in another window, which is another process. To catch up is to load what that window has saved.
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
"""The type of a game's hints."""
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
    """Decorate an owner's method that may change the game, so that it runs under the lock.

    The owner first catches up with any other window. If that changes the board, the action is
    refused, since the player chose it for the old position. A method that does a slow search should
    make its change in a second action, so that this check is repeated.
    """

    @wraps(method)
    def run_after_catching_up(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        with owner.lock:
            board_has_changed = owner.catch_up()
            if board_has_changed:
                return Refused(MOVED_ON)
            return method(owner, *args, **kwargs)

    return run_after_catching_up


class OpenGame(ABC, Generic[G, H]):
    """The owner of an open game of any kind. `G` is the game's type, and `H` that of its hints.

    Some bad moves are stopped: the move is not made, and the player is told why and may then insist
    on it.
    """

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
        """Return a sentence that tells the player why a move is not legal."""

    @abstractmethod
    def find_hint(self) -> H | None:
        """Return a new hint, or None if there is nothing to add to the one in `self.hint`."""

    @abstractmethod
    def computer_move(self) -> Move | None:
        """Return the move that autoplay would make, or None if none is worth making."""

    def reason_to_stop(self, move: Move) -> Objection | None:
        """Return why a move should be stopped, or None if it may be made."""
        return None

    def rest_of(self, hint: H, move: Move) -> H | None:
        """Return the hint to go on showing after `move`, or None if the hint should go."""
        return None

    def preparation(self) -> Callable[[], object] | None:
        """Return a slow job to run while the player thinks, to spare a later wait, or None."""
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
        """The label for the game after a win, such as "Next level". Empty if there is none."""
        return self.mode.next_name(self.game)

    # What a player can do.

    @action
    def move(self, move: Move) -> Outcome:
        """Make a move. If it should be stopped, return a `Stopped` that lets the player insist."""
        if self.game.over:
            return GAME_OVER
        objection = self.reason_to_stop(move)
        if objection is None:
            return self._play(move)
        if self.stopped_move and self.stopped_move.move is move:
            return self.stopped_move  # Repeating a stopped move is not counted as more help.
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
        """Find a hint, count it as help, and put it in `self.hint`.

        If there is nothing to add to the hint already given, nothing is counted.
        """
        if self.game.over:
            return Refused("The game is over, so there is no hint.")
        self.stopped_move = None
        hint = self.find_hint()
        if hint is None:
            return Done()
        return self._give_hint(hint)

    @action
    def use(self, help: Help) -> Outcome:
        """Record that the player takes some help. Ask first if the game would become unranked."""
        if question := question_before(self.game, help):
            return Ask(question, go_ahead=partial(self._use_anyway, help))
        return self._change(charged(self.game, help))

    @action
    def ask_for_autoplay(self) -> Outcome:
        """Check that autoplay may begin, asking first if it would cost the game its high score.

        Once the outcome is `Done`, `autoplay` may be called. No help is recorded until then.
        """
        self.hint = None
        self.stopped_move = None
        if question := question_before(self.game, Help.AUTOPLAY):
            return Ask(question, go_ahead=Done)  # On a yes, there is nothing to do but `Done()`.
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
        is_same_game = game.meta.id == self.game.meta.id
        if is_same_game:  # A lost daily puzzle is undone to its start, and not dealt again.
            return self._change(game)
        return Dealt(game)

    def next_game(self) -> Outcome:
        if not self.next_name:
            return Refused("No level follows this one.")
        return Dealt(self.mode.next(self.store, self.game))

    def _deal_new_game(self) -> Outcome:
        return Dealt(self.mode.new(self.store, self.game))

    # These run after a search or a question. Another window may have moved in the meantime, so
    # each is an action itself.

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
        """Return `game` with a move played in it. A subclass may add to this."""
        return game.play(move)

    def _after_stop(self, move: Move, help: Help) -> G:
        """Return the game with the stopping of a move recorded as help."""
        return charged(self.game, help)

    def _play(self, move: Move, game: G | None = None) -> Outcome:
        """Make a move and save the game, without checking whether the move should be stopped.

        `game` is by default the present game. A caller may pass a version of it with something more
        recorded, such as the use of autoplay.
        """
        self.stopped_move = None
        if self.game.over:
            return GAME_OVER
        if self.game.history.cursor >= MAX_MOVES:
            return Refused(f"A game ends at {MAX_MOVES:,} moves.")
        if game is None:
            game = self.game
        try:
            # Update the time first, so that any high score set by this move has the full time.
            game = self._with_time_played(game)
            after = self._after_move(game, move)
        except IllegalMoveError:
            return Refused(self.why_not(move))
        hint = self.hint  # Keep it here, since `_change` clears `self.hint`.
        self._change(after)
        if hint is not None:
            self.hint = self.rest_of(hint, move)
        return Done()

    def _with_time_played(self, game: G) -> G:
        """Return `game`, a new version of the present game, with its time played up to date."""
        # The stopwatch needs the game as it was before the move, which is still `self.game`.
        return game.with_meta(seconds=self._stopwatch.time_played(self.game))

    # Saving, and other windows.

    def _change(self, game: G) -> Done:
        """Replace the present game with a new version, and save it.

        After a move, an undo or a redo, it also becomes the game that Continue opens.
        """
        if game is self.game:
            return Done()
        moved = game.history is not self.game.history  # An undo or a redo counts too.
        if moved:
            game = self._with_time_played(game)
            self._stopwatch.restart()
        if moved or game.rules is not self.game.rules:
            self._clear_hint_and_stop()
        self._set_game(game)
        self.save(current=moved)
        return Done()

    def save(self, *, current: bool) -> None:
        """Save the game, if its kind is saved. `current` makes it the one that Continue opens."""
        if self.mode.is_saved:
            self.store.save(self.game, current=current, settle=self._settle)

    def reopen(self, game: G) -> None:
        """Use this owner again for a game that has just been reopened.

        `game` is the latest version, and replaces the one that the owner has.
        """
        with self.lock:
            self._stopwatch.restart()
            if game is not self.game:
                self._clear_hint_and_stop()
                self._set_game(game)

    def catch_up(self) -> bool:
        """Load any changes that another window has saved. Return True if the board changed."""
        with self.lock:
            ours = self.game
            saved = self._load_saved()
            if saved is None or saved is ours:
                return False
            self._set_game(saved)
            # If both windows moved at once, the other one put its moves in a copy of the game.
            copy_name = saved.meta.last_copy
            is_new_copy = copy_name != ours.meta.last_copy
            if copy_name and is_new_copy:
                self.store.folder.warn_once(copy_name, COPIED_ELSEWHERE)
            if saved.moves == ours.moves:
                return False
            self._clear_hint_and_stop()
            self._stopwatch.restart()
            return True

    def _load_saved(self) -> G | None:
        """Return the saved version of the game, or None if there is none that can be read.

        If two windows moved at once, this window's moves may have been saved in a copy, and then
        the copy is returned. But in a game with only one attempt the copy does not count, so the
        original is returned as long as it can be read.
        """
        games = self.store.games[self.game.rules.name]
        game, copy_name = games.follow(file_of(self.game))
        must_keep_original = self.mode.one_attempt and game is not None
        if copy_name and not must_keep_original:
            game = games.follow(copy_name).game
        return cast("G | None", game)

    def _settle(self, clash: Clash) -> Settled:
        """Decide what to save when another window has written this game's file first.

        `keep_every_move` makes the choice. If each window has moves that the other lacks, it puts
        this window's moves in a copy, and otherwise it keeps one game. This method then adjusts
        how the copy or the kept game counts. The store calls it from its own thread.
        """
        game, copy = keep_every_move(clash)
        if copy is not None:
            if self.mode.one_attempt:  # The copy would be a second attempt, so it does not count.
                copy_id = clash.spare_file
                copy = copy.with_meta(id=copy_id, daily=None, unranked=PRACTICE, records=())
        elif game is not None and clash.theirs is not None:
            # The game that is kept may be either window's, so add the help from both.
            game = with_help_of(game, clash.ours)
            game = with_help_of(game, clash.theirs)
        return Settled(game, copy)

    def _set_game(self, game: G) -> None:
        """Replace the present game without saving it, and refresh what depends on it."""
        before = self.game
        self.game = game
        if game.rules is not before.rules:  # It may belong in another table of high scores now.
            self.__dict__.pop("_stored_best", None)  # This is how a `cached_property` is reset.
        if game.meta.daily != before.meta.daily:
            self.mode = mode_of(summarise(game))

    def _clear_hint_and_stop(self) -> None:
        """Drop the hint and the stopped move, since they were about an earlier position."""
        self.hint = None
        self.stopped_move = None
