"""What a player can do on a single level, such as going back to where it can be won."""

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
    """The owner of a run on one level.

    A hard level opens before its shortest way is known, and is `searching` until it is.
    """

    def __init__(self, store: Store, game: MazeGame) -> None:
        super().__init__(store, game)
        self.searching = game.rules.par is None
        self._search_lock = Lock()
        self._searched_rules: MazeRules | None = None
        """Once the search has ended, the rules with the length of the shortest way, their `par`."""
        self._share_searched = 0.0
        """How far the search has got, from 0 to 1."""
        self._aim: Aim | None = None
        """The last position that a hint gave. It is kept, so that an undo can bring it back."""

    def search(self) -> int | None:
        """Return the length of the shortest way, or None if none is found.

        Only the first call searches, which may be slow. Any thread may call it.
        """
        while not self._search_lock.acquire(timeout=WAIT_SECONDS):
            progress.report(self._share_searched)  # Another thread is searching.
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
        """Wait for the length of the shortest way, if need be, and put it in the game.

        It is the same for every position, so it is put in even if another window has moved on.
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
        self._take(self.game.with_rules(rules))
        saved = self.store.games[NAME].summary(file_of(self.game))
        if saved is not None:  # Only opening a level must not save a game.
            self.save(current=False)

    @property
    def title(self) -> str:
        """Its title, with "(no fog)" only while the fog is off, whichever table it is in."""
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
        if self._aim is None:
            return None
        return self._aim.verdict(self.game.moves, self.game.state)

    def rest_of(self, hint: Idea | Step, move: Move) -> Idea | None:
        return self._idea_still_ahead()

    def _idea_still_ahead(self) -> Idea | None:
        """Return the position that the last hint gave, if the player is still on the way to it."""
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
        """Take a new value of the game, and show again a hinted position that is still ahead."""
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
        """Return a game that takes the shortest way, to watch after the run. It may be slow."""
        if not self.game.over or self.search() is None:
            return Refused("You can watch the shortest way when the game is over.")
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
        """True if a move would win before the shortest way, which decides its stars, is known."""
        if self.game.rules.par is not None:
            return False
        level = self.game.rules.level
        destination = self.game.state.player + level.steps[move]
        return destination == level.treasure

    def deal_ahead(self) -> None:
        """Deal the next game now if it will be cached, to spare a wait later. It may be slow."""
        if self.mode.deals_ahead:
            self.mode.next(self.store, self.game)

    @action
    def autoplay(self, move: Move | None) -> Outcome:
        """Make the computer's move. If it wins, first wait for the shortest way to be known."""
        self._aim = None
        if move is not None and self.waits_for_search(move):
            searched = self.finish_search()
            if isinstance(searched, Refused):
                return searched
        return super().autoplay(move)

    def _after_move(self, game: MazeGame, move: Move) -> MazeGame:
        return after_step(game, move)

    def _play(self, move: Move, game: MazeGame | None = None) -> Outcome:
        """Make a move. If it wins, first wait for the shortest way to be known.

        `game` is given only by `autoplay`, which has waited already.
        """
        if game is None and self.waits_for_search(move):
            searched = self.finish_search()
            if isinstance(searched, Refused):
                return searched
        return super()._play(move, game)

    @action
    def _undo_all(self) -> Outcome:
        return self._change(self.game.undo(self.game.history.cursor))
