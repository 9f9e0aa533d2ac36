"""The screen on which the maze is played."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import on
from textual.binding import Binding
from textual.reactive import var
from textual.widget import Widget

from tui_games import maze
from tui_games.core.game import SET_UP, AnyGame, Game
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.records import Record, best_of
from tui_games.maze import Idea, MazeGame, Step, travel
from tui_games.maze.command import level_argument
from tui_games.maze.descent import on_floor
from tui_games.maze.origin import Kind
from tui_games.maze.rules import LANTERN_SIGHT, NAME, SIGHT, MazeRules
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.maze.solver import last_winnable_turn, solve
from tui_games.maze.threats import is_needless_death
from tui_games.maze.view import View
from tui_games.store import mazes
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.notices import (
    ends_campaign,
    figures,
    key_to_threats,
    loss_notice,
    snakes_notice,
    win_notice,
)
from tui_games.tui.maze.remarks import hint_notice, opening_remark, turn_remark
from tui_games.tui.maze.scene import hint_marks
from tui_games.tui.screens.play import COMMON_KEYS, COPY, PLAY_AGAIN, PlayScreen
from tui_games.tui.widgets.panel import Figures, GameView, Notice

PAR_ROUTE = keys.rebind(keys.REVIEW, "par_route", "Par route", "Watch the par route")
NEXT_LEVEL = Binding("enter", "next_level", "Next level", system=True)
NEXT_PUZZLE = Binding("enter", "next_puzzle", "Next puzzle", system=True)
EXTRA_LEVELS = Binding("enter", "extra_levels", "Extra levels", system=True)
RETRY = replace(keys.NEW, description="Play again")


class MazeScreen(PlayScreen):
    HELP_TITLE = "How to play the maze"
    HELP = (
        "Reach the treasure in few moves. End a step beside a snake, even diagonally or through a"
        " wall, and it strikes. A wanderer steps at random, and a patroller to and fro, pausing"
        f" to turn. A hunter within {HUNTING_RANGE} steps comes for you, sideways first, but walls"
        " can stop it."
        f" In fog you see {SIGHT} cells, or {LANTERN_SIGHT} with a lantern. No snake or crate"
        " crosses a lantern, or the stand that it leaves. Step into a crate to push it. A gate is"
        " open while you, a snake or a crate is on every plate. Click anywhere to walk toward it."
    )
    BINDINGS = [
        NEXT_PUZZLE,
        EXTRA_LEVELS,
        NEXT_LEVEL,
        PLAY_AGAIN,
        Binding("enter", "step_anyway", "Step anyway", system=True),
        *keys.MOVES,
        *(keys.WAIT, keys.hidden(keys.RUN), keys.UNDO, keys.hidden(keys.REDO), keys.HINT),
        *(keys.EXPLORE, keys.SNAKES, keys.FOG, keys.hidden(keys.NEW)),
        *(Binding(f"shift+{move.word}", f"run('{move}')") for move in DIRECTIONS),
        *map(keys.hidden, (keys.AUTOPLAY, keys.RESTART, keys.REWIND, PAR_ROUTE)),
        *COMMON_KEYS,
    ]
    figures: Callable[[AnyGame, Record | None], Figures] = staticmethod(figures)

    held: var[Move | None] = var(None, init=False, bindings=True)
    """A deadly step that waits for Enter."""
    showing_snakes = var(False, init=False)

    def __init__(self, game: MazeGame, *, saving: bool = True) -> None:
        self.board = MazeBoard(game)
        super().__init__(GameView(self.board, self.figures), saving=saving)
        self._run_next = False

    @property
    def floor(self) -> MazeGame:
        """The game or, in a descent, its present floor."""
        return on_floor(self.game)

    @property
    def rules(self) -> MazeRules:
        return self.floor.rules

    def legend(self) -> Widget:
        from tui_games.tui.maze.legend import Legend

        return Legend(scale=self.board.scale)

    def find_hint(self, game: MazeGame) -> Idea | Step | None:
        return maze.next_hint(game, idea_shown=isinstance(self.hint, Idea))

    def choose_move(self, game: MazeGame) -> Move | None:
        step = maze.hint(game)
        return None if step is None or step.hopeless else step.move

    def chance_plays_a_part(self) -> bool:
        if self.game.meta.daily and self.rules.origin.kind is Kind.PUZZLE:
            return False  # Its seed is only the date, which the title has.
        return self.rules.seed_matters

    def stored_best(self) -> Record | None:
        """A grade's puzzles share a table, but the moves of one say nothing of another."""
        if self.rules.origin.kind is not Kind.PUZZLE:
            return super().stored_best()
        table = self.app.store.scores[NAME].table(self.rules.leaderboard.key)
        return best_of(entry.record for entry in table if entry.record.seed == self.rules.seed)

    # From the model to the screen.

    def show_position(self) -> None:
        self.held, self._run_next = None, False
        super().show_position()
        if self.showing_snakes:
            self.show_notice()

    def watch_showing_snakes(self) -> None:
        self.show_notice()

    def show_notice(self) -> None:
        self.board.marks = hint_marks(self.hint)._replace(snakes=self.showing_snakes)
        super().show_notice()

    def aside(self) -> Notice | None:
        return snakes_notice(self._view()) if self.showing_snakes else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "fog" and self.rules.level.lit:
            return False
        if action == "snakes" and not self.floor.state.snakes:
            return False
        if action == "explore" and (self.rules.level.known or not self.rules.fog):
            return False
        if action in ("run", "prime_run", "explore", "fog", "snakes"):
            return not (self.ending or self.autoplaying)
        if action == "next_puzzle":
            return self.game.won and self.rules.origin.kind is Kind.PUZZLE
        if action == "extra_levels":
            return self.game.won and ends_campaign(self.rules)
        if action == "next_level":
            return self.game.won and mazes.has_next_level(self.game)
        if action == "step_anyway":
            return self.held is not None
        return super().check_action(action, parameters)

    def find_ending(self) -> Notice | None:
        game = self.game
        if not game.over:
            return None
        self.keep_card_off_player()
        with_par = [PAR_ROUTE] if self.rules.par else []
        if not game.won:
            rewind = [keys.REWIND] if self.rules.par else []
            offers = [PLAY_AGAIN, keys.UNDO, *rewind, keys.RESTART, *with_par, COPY]
            return loss_notice(game, offers)
        first = [PLAY_AGAIN]
        if self.rules.origin.kind is Kind.PUZZLE:
            first = [NEXT_PUZZLE, RETRY]
        elif ends_campaign(self.rules):
            first = [EXTRA_LEVELS, RETRY]
        elif mazes.has_next_level(game):
            first = [NEXT_LEVEL] if self.rules.generated else [NEXT_LEVEL, RETRY]
        return win_notice(game, [*first, *with_par, COPY], self.app.look)

    def keep_card_off_player(self) -> None:
        """The card, if it has to lie over the map, keeps to the far side of it."""
        level = self.rules.level
        column = level.place(self.floor.state.player)[1]
        self.view.set_class(2 * column >= level.columns, "-card-left")

    def describe_hint(self, hint: Idea | Step) -> Notice:
        """There is one card, so the hunters' next steps share it, in place of a hint's button."""
        notice = hint_notice(hint, self.app.key_for(keys.REWIND))
        aside = self.aside()
        if aside and (isinstance(hint, Idea) or not hint.hopeless):
            return notice._replace(lines=[notice.summary, "", *aside.lines], offers=())
        return notice

    def remark(self) -> str:
        if self.floor.history.previous is None:
            return opening_remark(self.rules, self.app.key_for(keys.SNAKES))
        return turn_remark(self.floor, self._view())

    # Moving.

    def refuse(self, move: Move) -> None:
        self.say(self._view().obstacle(move))

    def action_move(self, letter: str) -> None:
        move, run_next, self._run_next, self.held = Move(letter), self._run_next, False, None
        if run_next and move is not Move.WAIT:
            self.action_run(letter)
        elif is_needless_death(self._view(), move, self.game.legal_moves):
            self.held = move
            self.say("A snake would strike there. Enter steps anyway.")
        else:
            super().action_move(letter)

    def action_step_anyway(self) -> None:
        assert self.held
        super().action_move(self.held)

    def action_prime_run(self) -> None:
        self._run_next = True
        self.status.show("Run which way?")

    def action_run(self, letter: str) -> None:
        if moves := travel.run(self.rules, self.floor.state, Move(letter)):
            self._travel(moves)
        else:
            self.action_move(letter)

    def action_explore(self) -> None:
        if moves := travel.explore(self.rules, self.floor.state):
            self._travel(moves)
        else:
            self.say(travel.why_not_explore(self.rules, self.floor.state))

    @on(MazeBoard.Pressed)
    @foreground
    async def walk(self, event: MazeBoard.Pressed) -> None:
        if self.autoplaying or self.ending:
            self.action_stop()
            return
        target = self.rules.level.cell(*event.place)
        find_way = partial(travel.walk_to, self.rules, self.floor.state, target)
        if moves := await self.app.run_job("Finding the way", find_way):
            self._travel(moves)
        else:
            self.say("There is no safe way there.")

    def _travel(self, moves: list[Move]) -> None:
        for move in moves:
            if not self.game.over:  # A descent's oil may run out on the way.
                super().action_move(move)

    def _view(self) -> View:
        return View(self.rules.level, self.floor.state, clear=not self.rules.fog)

    def action_snakes(self) -> None:
        """This is only the rules, so it counts as no help."""
        self.showing_snakes = not self.showing_snakes
        self.status.show(key_to_threats(self._view()) if self.showing_snakes else self.remark())

    # Help, all of which the record and the copied line will own up to.

    def action_hint(self) -> None:
        if isinstance(self.hint, Idea):
            self._fetch_hint(self.game)
        else:
            super().action_hint()

    @foreground
    async def action_fog(self) -> None:
        meta = self.game.meta
        if meta.daily and not meta.helped and self.rules.fog:
            cost = "Today's game will be marked as helped. It will still count for your streak."
            if not await self.confirm("Turn the fog off?", cost):
                return
        game = self.game.with_rules(self.rules.with_fog(not self.rules.fog))
        self.game = game.with_meta(helped=True) if meta.daily else game
        if not self.rules.fog:
            self.status.show("Fog off: this run goes in the table for runs without fog.")

    @foreground
    async def action_restart(self) -> None:
        if self.game.history.cursor and not self.ending:
            cost = "Every move is undone, and counted as an undo."
            if not await self.confirm("Restart this run?", cost):
                return
        self.game = self.game.undo(self.game.history.cursor)

    @foreground
    async def action_rewind(self) -> None:
        game = self.game
        if game.won or not self.rules.par:
            self.say("There is no turn to rewind to.")
            return
        turn = await self.app.run_job("Searching", partial(last_winnable_turn, game))
        if turn is None:
            self.say("The search found no turn to rewind to.")
            return
        self.game = game.undo(game.history.cursor - turn).hinted()
        if turn == game.history.cursor:
            self.status.show("You can still win from here.")
        else:
            self.status.show(f"Back to move {turn:,}: the last that can be won from.")

    @foreground
    async def action_par_route(self) -> None:
        from tui_games.tui.maze.replay import MazeReplayScreen

        rules = self.rules.with_fog(False)
        if not (self.ending and rules.par):
            self.say("The par route is shown once the run is over.")
            return
        moves = await self.app.run_job("Searching", partial(solve, rules.level, rules.seed))
        self.game = self.game.with_meta(saw_solution=True)
        if not self.game.won:  # A win's own result stands as it is.
            self.game = self.game.with_rules(self.rules._replace(fog_lifted=True)).hinted()
        par = Game.begin(rules, moves or "", unranked=SET_UP)
        await self.app.push_screen(MazeReplayScreen(par, "Par route"))

    # After the run.

    @foreground
    async def action_next_level(self) -> None:
        await self.start(mazes.next_level)

    action_next_puzzle = action_extra_levels = action_next_level

    @foreground
    async def action_copy(self) -> None:
        from tui_games.maze.formats.code import MAX_COMMAND_CODE
        from tui_games.tui.screens.sharing import export_game

        level = await self.app.run_job("Packing the level", partial(level_argument, self.rules))
        if len(level) > MAX_COMMAND_CODE:
            text = "This level is too large to fit in a command. Send the file with your result."
            if not await self.confirm("Save it as a file?", text):
                return
            if not (name := await export_game(self.app, self.game)):
                return
            level = shlex.quote(name)
        await self.copy(labels.result_line(self.game, level))
