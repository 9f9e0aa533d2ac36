"""What a player can do in a maze or a descent, beyond what every game allows."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import NamedTuple, TypeVar

from tui_games import maze
from tui_games.core import progress
from tui_games.core.game import SET_UP, Game
from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze import Idea, Step, travel
from tui_games.maze.descent import (
    HINT_OIL,
    DescentGame,
    is_descent,
    is_short_of_oil,
    on_floor,
    why_not_undo,
)
from tui_games.maze.hints.aim import Aim, Verdict
from tui_games.maze.jams import is_jammed
from tui_games.maze.level import Cell
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.setup import with_par
from tui_games.maze.solver import last_winnable_turn, solve
from tui_games.maze.threats import is_needless_death
from tui_games.maze.view import View
from tui_games.play.help import Help, Question, after_step, charged
from tui_games.play.open_game import (
    GAME_OVER,
    MOVED_ON,
    Ask,
    Done,
    Objection,
    OpenGame,
    Outcome,
    Refused,
    action,
)
from tui_games.store.game_file import file_of, summarise
from tui_games.store.store import Store

Run = TypeVar("Run", bound=MazeGame | DescentGame)


class DeadEnd(NamedTuple):
    """A floor of the descent can no longer be won as it stands."""

    reason: str
    undos: int
    """How many lead back to where it can be won, or 0 if the oil is too low for any to help."""

    @property
    def advice(self) -> str:
        if not self.undos:
            return ""
        return f"It takes {counted(self.undos, 'undo')} to get back to where you can win."


RESTART = Question("Go back to the start?", "Each move that you take back counts as an undo.")
DEADLY = "A snake would bite you there."
JAMMED = "You can't reach the treasure with the crate there."
NO_WAY = "You can't win this floor from here."
SHORT_OF_OIL = "You have too little oil to win this floor."
NO_SNAKES = "There are no snakes here."
WAIT_SECONDS = 0.02
"""How often a job that is waiting for a search checks whether it has been cancelled."""


def view_of(game: MazeGame | DescentGame) -> View:
    """Return what the player can see of a run."""
    floor = on_floor(game)
    return View(floor.rules.level, floor.state, clear=not floor.rules.fog)


class OpenRun(OpenGame[Run, Idea | Step]):
    """What a level and a descent have in common."""

    FOG_SWITCH = Help.FOG_SWITCH
    """The kind of help that turning the fog off is."""

    _free_crates: object = None
    """The last placing of the crates that was not a jam, so that only a push costs a search."""

    @property
    def floor(self) -> MazeGame:
        """The game or, in a descent, its present floor."""
        return on_floor(self.game)

    @property
    def stopped(self) -> bool:
        """True if no step can be taken. A descent goes on after a bite, but only by an undo."""
        return self.game.over or self.floor.over

    @property
    def jam(self) -> str:
        """What to say if the crates have made a win impossible. Being told is not help."""
        floor = self.floor
        level, state = floor.rules.level, floor.state
        if self.stopped or state.crates == level.crates:
            return ""
        # A descent tells of it through the fog, since finding it out would use up all the oil.
        view = View(level, state, clear=is_descent(self.game) or not floor.rules.fog)
        crates = (level, state.crates, view.clear or level.known or state.seen)
        if crates != self._free_crates and is_jammed(view):
            return JAMMED
        self._free_crates = crates
        return ""

    @property
    def verdict(self) -> Verdict | None:
        """Whether a hint's position has been reached, on the move that it is due."""
        return None

    def why_not(self, move: Move) -> str:
        return "A snake bit you." if self.stopped else view_of(self.game).obstacle(move)

    def find_hint(self) -> Idea | Step | None:
        if isinstance(self.hint, Step):
            return None
        step = maze.hint(self.game)  # On a puzzle its idea is shown first.
        return step.idea if step and step.idea and self.hint is None else step

    def rest_of(self, hint: Idea | Step, move: Move) -> Idea | Step | None:
        """A way stays up for as long as it is followed."""
        if isinstance(hint, Idea) or move is not hint.move:
            return None
        rest = hint.way[1:]
        return hint._replace(move=rest[0], way=rest) if rest else None

    def computer_move(self) -> Move | None:
        step = maze.hint(self.floor)  # In a descent it buys no hints, and so explores.
        return None if step is None or step.hopeless else step.move

    def reason_to_stop(self, move: Move) -> Objection | None:
        if is_needless_death(view_of(self.game), move, self.game.legal_moves):
            return Objection(DEADLY, Help.DEADLY_STEP_STOP)
        return None

    @action
    def run(self, move: Move) -> Outcome:
        """Go one way until there is a choice."""
        moves = [] if self.stopped else travel.run(self.floor.rules, self.floor.state, move)
        return self._travel(moves) if moves else self.move(move)

    @action
    def explore(self) -> Outcome:
        if self.stopped:
            return self._play(Move.WAIT)  # It is refused, with the reason.
        rules, state = self.floor.rules, self.floor.state
        moves = travel.explore(rules, state)
        return self._travel(moves) if moves else Refused(travel.why_not_explore(rules, state))

    @action
    def walk_to(self, cell: Cell) -> Outcome:
        moves = [] if self.stopped else travel.walk_to(self.floor.rules, self.floor.state, cell)
        return self._travel(moves) if moves else Refused("There is no safe way there.")

    @action
    def toggle_fog(self) -> Outcome:
        if self.floor.rules.level.lit:
            return Refused("This level has no fog.")
        if self.stopped:
            return GAME_OVER
        return self.use(self.FOG_SWITCH)

    @action
    def study_snakes(self) -> Outcome:
        """Once this is `Done`, the player may be told what the snakes in view will do."""
        return self.use(Help.THREAT_VIEW) if self.floor.state.snakes else Refused(NO_SNAKES)

    def _travel(self, moves: list[Move]) -> Outcome:
        for move in moves:
            outcome = self._play(move)
            if self.stopped or not isinstance(outcome, Done):  # Oil may run out on the way.
                return outcome
            if self.verdict:
                break
        return Done()


class OpenMaze(OpenRun[MazeGame]):
    """A hard level opens before its shortest way is known, and is `searching` until it is."""

    def __init__(self, store: Store, game: MazeGame) -> None:
        super().__init__(store, game)
        self.searching = game.rules.par is None
        self._search_lock = Lock()
        self._searched: MazeRules | None = None
        self._share_searched = 0.0
        self._aim: Aim | None = None
        """The last position that a hint gave. It is kept, so that an undo can bring it back."""

    def search(self) -> int | None:
        """Return the length of the shortest way. It is slow once, and is safe on any thread."""
        while not self._search_lock.acquire(timeout=WAIT_SECONDS):
            progress.report(self._share_searched)  # Another thread is searching.
        try:
            if self._searched is None:
                with progress.also_telling(self._note_progress):
                    self._searched = with_par(self.game.rules)
        finally:
            self._search_lock.release()
        return self._searched.par

    def _note_progress(self, share: float) -> None:
        self._share_searched = share

    def finish_search(self) -> Outcome:
        """Wait for the shortest way, if need be, and put it in the game.

        That holds for every position, so it is put in even if another window has moved on.
        """
        par = self.game.rules.par or self.search()
        with self.lock:
            moved_on = self.catch_up()
            if self.game.rules.par is None and par is not None:
                self._take(self.game.with_rules(self.game.rules._replace(par=par)))
                if self.store.games[NAME].summary(file_of(self.game)):  # Opening saves nothing.
                    self.save(current=False)
            self.searching = False
        if moved_on:
            return Refused(MOVED_ON)
        return Done()

    @property
    def title(self) -> str:
        """It says "(no fog)" only while the fog is off, whichever table the game counts in."""
        as_shown = self.game.rules._replace(fog_lifted=not self.game.rules.fog)
        return self.mode.title(summarise(self.game.with_rules(as_shown)))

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
        if self._aim is None or self.game.over:
            return None
        return self._aim.still_ahead(self.game.moves)

    def _give_hint(self, hint: Idea | Step) -> Outcome:
        outcome = super()._give_hint(hint)
        idea = hint if isinstance(hint, Idea) else hint.idea
        if idea and isinstance(outcome, Done):
            self._aim = Aim(idea, after=self.game.moves)
        return outcome

    def _change(self, game: MazeGame) -> Done:
        done = super()._change(game)
        if self.hint is None:
            self.hint = self._idea_still_ahead()
        return done

    @action
    def restart(self) -> Outcome:
        """Undo every move."""
        under_way = self.game.history.cursor and not self.game.over
        return Ask(RESTART, self._undo_all) if under_way else self._undo_all()

    @action
    def rewind(self) -> Outcome:
        """Go back to the last turn from which the level can be won. It may be slow."""
        game = self.game
        if game.won:
            return Refused("You have already won.")
        turn = last_winnable_turn(game) if self.search() else None
        if turn is None:
            return Refused("No way to win this level was found.")
        return self._rewind_to(turn)

    @action
    def _rewind_to(self, turn: int) -> Outcome:
        game = self.game
        self._change(charged(game.undo(game.history.cursor - turn), Help.REWIND))
        if turn == game.history.cursor:
            return Done("You can still win from here.")
        return Done(f"You are back at move {turn:,}. You can win from here.")

    def shortest_win(self) -> MazeGame | Refused:
        """Return the shortest win to watch, once the run is over. It may be slow."""
        if not (self.game.over and self.search()):
            return Refused("You can watch the shortest way when the game is over.")
        searched = self.finish_search()
        if isinstance(searched, Refused):
            return searched
        rules = self.game.rules.with_fog(False)
        moves = solve(rules.level, rules.seed) or ""
        counted = self.use(Help.SHORTEST_WIN)
        if isinstance(counted, Refused):
            return counted
        return Game.begin(rules, moves, unranked=SET_UP)

    def waits_for_search(self, move: Move) -> bool:
        """True of a winning move, whose stars and high score depend on the shortest way."""
        level = self.game.rules.level
        wins = self.game.state.player + level.steps[move] == level.treasure
        return wins and self.game.rules.par is None

    def deal_ahead(self) -> None:
        """Deal the game that follows this one, if that spares a wait later. It may be slow."""
        if self.mode.deals_ahead:
            self.mode.next(self.store, self.game)

    @action
    def autoplay(self, move: Move | None) -> Outcome:
        self._aim = None
        if move is not None and self.waits_for_search(move):
            searched = self.finish_search()
            if isinstance(searched, Refused):
                return searched
        return super().autoplay(move)

    def _after_move(self, game: MazeGame, move: Move) -> MazeGame:
        return after_step(game, move)

    def _play(self, move: Move, game: MazeGame | None = None) -> Outcome:
        if game is None and self.waits_for_search(move):
            searched = self.finish_search()
            if isinstance(searched, Refused):
                return searched
        return super()._play(move, game)

    @action
    def _undo_all(self) -> Outcome:
        return self._change(self.game.undo(self.game.history.cursor))


class OpenDescent(OpenRun[DescentGame]):
    """Undos and hints are paid for in oil. There is no restart, rewind or shortest win."""

    FOG_SWITCH = Help.DESCENT_FOG_SWITCH

    _last_floor_dealt = 0

    @property
    def dead_end(self) -> DeadEnd | None:
        """What to say if the floor is known to be lost. Being told is not help."""
        run = self.game.state
        if run.over:
            return None
        undos = run.outlook.known_undos_back(run.trail()) or 0
        if is_short_of_oil(self.game, undos):
            return DeadEnd(SHORT_OF_OIL, 0)
        if not undos:
            return None
        return DeadEnd(self.jam or NO_WAY, undos)

    @property
    def needs_looking_ahead(self) -> bool:
        """True if `dead_end` may change once `look_ahead` has been called."""
        run = self.game.state
        return not run.over and run.outlook.known_undos_back(run.trail()) is None

    def look_ahead(self) -> None:
        """Find out whether the floor can still be won. It may be slow. Any thread may ask."""
        run = self.game.state
        run.outlook.undos_back(run.trail())

    def toggle_fog(self) -> Outcome:
        if self.game.rules.fog and not self.game.state.floor.fog:
            return Refused("The lantern has lit this floor, so it has no fog.")
        return super().toggle_fog()

    @action
    def undo(self) -> Outcome:
        if self.game.over:
            return GAME_OVER
        refusal = why_not_undo(self.game.state)
        return Refused(refusal) if refusal else super().undo()

    @action
    def take_hint(self) -> Outcome:
        if self.stopped:
            return self._play(Move.WAIT)  # It is refused, with the reason.
        dead_end = self.dead_end
        if dead_end and dead_end.undos:  # The hint would say no more, and would cost oil.
            return Refused(f"{dead_end.reason} {dead_end.advice}")
        if self.hint is None and self.game.state.oil <= HINT_OIL:
            return Refused(f"A hint costs {HINT_OIL} oil. You do not have enough.")
        return super().take_hint()

    def preparation(self) -> Callable[[], object] | None:
        """Deal the next floor. Floors are cached, so the step on to the treasure need not wait."""
        if self._is_next_floor_dealt():
            return None
        return partial(self._deal, self.game.state.number + 1)

    def waits_for_next_floor(self, move: Move) -> bool:
        """True of a step on to the treasure, if the floor below has yet to be dealt."""
        level = self.game.state.floor.level
        is_winning = self.game.state.position.player + level.steps[move] == level.treasure
        return is_winning and not self._is_next_floor_dealt()

    def _is_next_floor_dealt(self) -> bool:
        return self._last_floor_dealt == self.game.state.number + 1

    def _deal(self, number: int) -> None:
        self.game.rules.floor(number)
        self._last_floor_dealt = number
