"""What a player can do on a single level, such as going back to where it can be won.

A level's par is the number of moves in its shortest way to win, and decides the stars for a win. A
hint is either a `Step`, which is the next move, or an `Idea`, which is a position to aim for some
moves ahead.
"""

from threading import Lock

from tui_games.core import progress
from tui_games.core.game import SET_UP, Game
from tui_games.core.moves import Move
from tui_games.maze import Idea, Step
from tui_games.maze.hints.aim import Aim, Verdict
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.setup import with_par
from tui_games.maze.solver import last_winnable_turn, solve
from tui_games.play.help import Help, Question, after_step, charged
from tui_games.play.open_game import (
    MOVED_ON,
    action,
)
from tui_games.play.open_run import OpenRun
from tui_games.play.outcomes import Ask, Done, Outcome, Refused
from tui_games.store.game_file import file_of, summarise
from tui_games.store.store import Store

RESTART = Question("Go back to the start?", "Each move that you take back counts as an undo.")
NO_WIN_FOUND = Refused("No way to win this level was found.")
WAIT_SECONDS = 0.02
"""How often a job that is waiting for a search checks whether it has been cancelled."""


class OpenMaze(OpenRun[MazeGame]):
    """The owner of a run on one level: the one object that changes the game and saves it.

    A hard level opens before its par is known. `searching` is True until the search has ended.
    """

    def __init__(self, store: Store, game: MazeGame) -> None:
        super().__init__(store, game)
        self.searching = game.rules.par is None
        self._search_lock = Lock()
        self._searched_rules: MazeRules | None = None
        """The rules with any par that the search found. None until the search has ended."""
        self._share_searched = 0.0
        """How far the search has got, from 0 to 1."""
        self._aim: Aim | None = None
        """The latest `Idea` and when it was given. It is kept so that an undo can show it again."""

    def search(self) -> int | None:
        """Return the length of the shortest way, or None if none is found.

        Only the first call searches, which may be slow. Any thread may call it.
        """
        while not self._search_lock.acquire(timeout=WAIT_SECONDS):
            # Another thread is searching. Show its progress, which also lets this job be cancelled.
            progress.report(self._share_searched)
        try:
            if self._searched_rules is None:
                with progress.also_telling(self._note_progress):
                    self._searched_rules = with_par(self.game.rules)
        finally:
            self._search_lock.release()
        return self._searched_rules.par

    def _note_progress(self, share: float) -> None:
        self._share_searched = share

    def finish_search(self) -> Outcome:
        """Wait for the par to be found, if need be, and put it in the game.

        If another window has moved in the meantime, return a refusal. The par is still put in,
        since it does not depend on the position.
        """
        par = self.game.rules.par
        if par is None:
            par = self.search()
        with self.lock:
            moved_on = self.catch_up()
            if self.game.rules.par is None and par is not None:
                self._keep_par(par)
            self.searching = False
        if moved_on:
            return Refused(MOVED_ON)
        return Done()

    def _keep_par(self, par: int) -> None:
        """Put the length of the shortest way in the game, and in its file if it has one yet."""
        rules = self.game.rules._replace(par=par)
        self._set_game(self.game.with_rules(rules))
        saved = self.store.games[NAME].summary(file_of(self.game))
        if saved is not None:  # A level that has only been opened must not become a saved game.
            self.save(current=False)

    @property
    def title(self) -> str:
        """The game's title, with "(no fog)" only while the fog is actually off.

        The usual title has those words if the fog was ever off, which is what `fog_lifted` means.
        So the title is taken from a copy of the game whose `fog_lifted` follows the present fog.
        """
        rules = self.game.rules
        rules_as_shown = rules._replace(fog_lifted=not rules.fog)
        game_as_shown = self.game.with_rules(rules_as_shown)
        return self.mode.title(summarise(game_as_shown))

    def toggle_fog(self) -> Outcome:
        outcome = super().toggle_fog()
        if isinstance(outcome, Done):
            return Done("You have seen the map, so this counts as a game without fog.")
        return outcome

    @property
    def verdict(self) -> Verdict | None:
        """Whether the player reached the latest `Idea`. None unless its moves have just run out."""
        if self._aim is None:
            return None
        return self._aim.verdict(self.game.moves, self.game.state)

    def rest_of(self, hint: Idea | Step, move: Move) -> Idea | None:
        """Return the hint to show after a move. An `Idea` stays on screen, but a `Step` goes."""
        return self._idea_still_ahead()

    def _idea_still_ahead(self) -> Idea | None:
        """Return the latest `Idea`, with its number of moves counted down.

        Return None if there is none, if its moves have run out, if the player has undone to before
        it was given, or if the game is over.
        """
        if self._aim is None or self.game.over:
            return None
        return self._aim.still_ahead(self.game.moves)

    def _give_hint(self, hint: Idea | Step) -> Outcome:
        """Give a hint, and remember any position that it tells the player to aim for."""
        outcome = super()._give_hint(hint)
        idea = hint if isinstance(hint, Idea) else hint.idea
        if idea and isinstance(outcome, Done):
            self._aim = Aim(idea, after=self.game.moves)
        return outcome

    def _change(self, game: MazeGame) -> Done:
        """Replace and save the game. Show the latest `Idea` again if it still has moves left."""
        done = super()._change(game)
        if self.hint is None:
            self.hint = self._idea_still_ahead()
        return done

    @action
    def restart(self) -> Outcome:
        """Undo every move, asking first if the run is under way."""
        under_way = self.game.history.cursor > 0 and not self.game.over
        if under_way:
            return Ask(RESTART, go_ahead=self._undo_all)
        return self._undo_all()

    @action
    def rewind(self) -> Outcome:
        """Go back to the last turn from which the level can be won. It may be slow."""
        game = self.game
        if game.won:
            return Refused("You have already won.")
        if self.search() is None:
            return NO_WIN_FOUND
        turn = last_winnable_turn(game)
        if turn is None:
            return NO_WIN_FOUND
        return self._rewind_to(turn)

    @action
    def _rewind_to(self, turn: int) -> Outcome:
        moves_back = self.game.history.cursor - turn
        rewound = self.game.undo(moves_back)
        self._change(charged(rewound, Help.REWIND))
        if moves_back == 0:
            return Done("You can still win from here.")
        return Done(f"You are back at move {turn:,}. You can win from here.")

    def shortest_win(self) -> MazeGame | Refused:
        """Return a separate game that wins by the shortest way, for the player to watch.

        It is refused until the run is over, and also if the search finds no way to win. Watching
        may count as help. This may be slow.
        """
        if not self.game.over:
            return Refused("You can watch the shortest way when the game is over.")
        if self.search() is None:
            return NO_WIN_FOUND
        outcome = self.finish_search()
        if isinstance(outcome, Refused):
            return outcome
        rules = self.game.rules.with_fog(False)
        moves = solve(rules.level, rules.seed)
        if moves is None:
            moves = ""
        outcome = self.use(Help.SHORTEST_WIN)
        if isinstance(outcome, Refused):
            return outcome
        return Game.begin(rules, moves, unranked=SET_UP)

    def waits_for_search(self, move: Move) -> bool:
        """True if `move` would win while the par is unknown, so that its stars must wait."""
        if self.game.rules.par is not None:
            return False
        level = self.game.rules.level
        # A cell is an index into the flattened map, and a step is an offset to add to it.
        destination = self.game.state.player + level.steps[move]
        return destination == level.treasure

    def deal_ahead(self) -> None:
        """Generate the next puzzle now, so that it is cached when it is wanted. It may be slow.

        This does nothing on other kinds of level.
        """
        if self.mode.deals_ahead:
            self.mode.next(self.store, self.game)

    @action
    def autoplay(self, move: Move | None) -> Outcome:
        """Make the computer's move. Before a winning move, wait for the par to be known."""
        self._aim = None  # The player is no longer following a hint.
        if move is not None and self.waits_for_search(move):
            searched = self.finish_search()
            if isinstance(searched, Refused):
                return searched
        return super().autoplay(move)

    def _after_move(self, game: MazeGame, move: Move) -> MazeGame:
        return after_step(game, move)

    def _play(self, move: Move, game: MazeGame | None = None) -> Outcome:
        """Make a move. Before a winning move, wait for the par to be known.

        Only `autoplay` passes `game`, and it has done the waiting already.
        """
        is_by_player = game is None
        if is_by_player and self.waits_for_search(move):
            searched = self.finish_search()
            if isinstance(searched, Refused):
                return searched
        return super()._play(move, game)

    @action
    def _undo_all(self) -> Outcome:
        return self._change(self.game.undo(self.game.history.cursor))
