"""The screen on which the maze is played."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from textual import work
from textual.reactive import var
from textual.widget import Widget

from tui_games import maze
from tui_games.core.chance import fresh_seed
from tui_games.core.game import SET_UP, AnyGame, Game
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze import MazeGame, Step, setup, travel
from tui_games.maze.level import DOOR, Cell
from tui_games.maze.levels.campaign import CAMPAIGN
from tui_games.maze.rules import LANTERN_SIGHT, SIGHT, MazeRules
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.maze.solver import last_winnable_turn, solve
from tui_games.maze.view import View
from tui_games.store.starting import named_maze, new_maze
from tui_games.tui import keys, labels
from tui_games.tui.assistant import Assistant
from tui_games.tui.jobs import in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.notices import figures, loss_notice, win_notice
from tui_games.tui.screens.play import COMMON_KEYS, COPY, PLAY_AGAIN, PlayScreen
from tui_games.tui.widgets.panel import GameView, Notice

PAR_ROUTE = keys.doing(keys.REVIEW, "par_route", "Par route", "Watch the par route")
NEXT_LEVEL = keys.enter("next_level", "Next level")
RETRY = replace(keys.NEW, description="Play again")


def _explore(game: MazeGame) -> Move | None:
    step = maze.hint(game)
    return None if step is None or step.hopeless else step.move


class MazeScreen(PlayScreen):
    HELP_TITLE = "How to play the maze"
    HELP = (
        "Reach the treasure in few moves. End a step beside a snake, even diagonally or through a"
        " wall, and it strikes. A wanderer steps at random. A patroller walks to and fro. A hunter"
        f" wakes within {HUNTING_RANGE} steps and comes for you, sideways first, but walls can"
        f" stop it. You see {SIGHT} cells, or {LANTERN_SIGHT} with a lantern."
        " Click a cell to walk there."
    )
    BINDINGS = [
        replace(NEXT_LEVEL, system=True),
        replace(PLAY_AGAIN, system=True),
        replace(keys.enter("step_anyway", "Step anyway"), system=True),
        keys.enter("accept"),
        *keys.MOVES,
        *(keys.WAIT, keys.RUN, keys.UNDO, keys.hidden(keys.REDO), keys.HINT, keys.FOG, keys.NEW),
        *(keys.bind(f"shift+{move.word}", f"run('{move}')") for move in DIRECTIONS),
        *map(keys.hidden, (keys.AUTOPLAY, keys.RESTART, keys.REWIND, PAR_ROUTE)),
        *COMMON_KEYS,
    ]

    held: var[Move | None] = var(None, init=False, bindings=True)
    """A deadly step that waits for Enter."""

    def __init__(self, game: MazeGame, **options: bool) -> None:
        self.board = MazeBoard(game)
        super().__init__(
            GameView(self.board, figures), Assistant(self, maze.hint, _explore), **options
        )
        self._fog_chosen = self._run_next = False

    @property
    def rules(self) -> MazeRules:
        rules: MazeRules = self.game.rules
        return rules

    def legend(self) -> Widget:
        from tui_games.tui.maze.legend import Legend

        roomy = self.app.size.width >= 120 and self.app.size.height >= 40
        return Legend(zoom=3 if roomy and self.app.look.pixels else 1)

    # From the model to the screen.

    def show_position(self) -> None:
        self.held, self._run_next = None, False
        super().show_position()

    def watch_hint(self) -> None:
        self.board.hint = self.hint and self.hint.move
        super().watch_hint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("run", "prime_run", "fog"):
            return not self.ending and not (self.assistant.playing and action == "prime_run")
        if action == "next_level":
            return self.game.won and self._deal_next() is not None
        if action == "step_anyway":
            return self.held is not None
        return super().check_action(action, parameters)

    def find_ending(self) -> Notice | None:
        game = self.game
        if not game.over:
            return None
        # The card, if it has to lie over the map, keeps to the far side of it.
        self.view.set_class(
            2 * self.rules.level.place(game.state.player)[1] >= self.rules.level.columns,
            "-card-left",
        )
        with_par = [PAR_ROUTE] if self.rules.par else []
        if game.won:
            first = (
                [NEXT_LEVEL, *[RETRY] * (not self.rules.generated)]
                if self._deal_next()
                else [PLAY_AGAIN]
            )
            return win_notice(game, [*first, *with_par, COPY], self.app.look)
        rewind = [keys.REWIND] if self.rules.par else []
        return loss_notice(game, [PLAY_AGAIN, keys.UNDO, *rewind, keys.RESTART, *with_par, COPY])

    def describe_hint(self, hint: Step) -> Notice:
        advice = f"{hint.move.arrow} {hint.move.word}".lstrip("· ")
        return Notice("Hint", [advice, hint.reason], f"Hint: {advice}, {hint.reason}")

    def remark(self) -> str:
        rules, state, before = self.rules, self.game.state, self.game.history.previous
        if before is None:
            return (
                rules.level.tip
                if rules.par
                else "No win was found on this seed. You may still play."
            )
        if state.lantern and not before.lantern:
            return f"You light the lantern, and see {LANTERN_SIGHT} cells."
        if state.key and not before.key:
            return "You pick up the key. It opens every door."
        direction = rules.hiss(state)
        return f"Sssss… a hiss to the {direction}." if direction else ""

    # Moving.

    def refuse(self, move: Move) -> None:
        level = self.rules.level
        locked = level.cells[self.game.state.player + level.steps[move]] == DOOR
        self.action_say("The door is locked. Find a key." if locked else "A wall is in the way.")

    def action_move(self, letter: str) -> None:
        move, run_next, self._run_next, self.held = Move(letter), self._run_next, False, None
        if run_next and move is not Move.WAIT:
            self.action_run(letter)
        elif not self.assistant.playing and self._is_needless_death(move):
            self.held = move
            self.action_say("A snake would strike there. Enter steps anyway.")
        else:
            super().action_move(letter)

    def action_step_anyway(self) -> None:
        assert self.held
        super().action_move(self.held)

    def action_prime_run(self) -> None:
        self._run_next = True
        self.status.show("Run which way?")

    def action_run(self, letter: str) -> None:
        moves = (
            [] if self.assistant.playing else travel.run(self.rules, self.game.state, Move(letter))
        )
        self._travel(moves) if moves else self.action_move(letter)

    def on_maze_board_pressed(self, event: MazeBoard.Pressed) -> None:
        if not (self.take_over() or self.ending):
            self._walk_to(self.rules.level.cell(*event.place), self.game)

    @work(group="walk", exclusive=True)
    async def _walk_to(self, target: Cell, game: MazeGame) -> None:
        moves = await in_thread(partial(travel.walk_to, game.rules, game.state, target))
        if self.game is game:
            self._travel(moves) if moves else self.action_say("There is no safe, known way there.")

    def _travel(self, moves: list[Move]) -> None:
        for move in moves:
            super().action_move(move)

    def _is_needless_death(self, move: Move) -> bool:
        level, state = self.rules.level, self.game.state
        danger = View(level, state, clear=not self.rules.fog).danger

        def deadly(step: Move) -> bool:
            return state.player + level.steps[step] in danger

        if not deadly(move):
            return False
        legal = self.game.legal_moves
        return move in legal and not all(map(deadly, legal))

    # Help, all of which the record and the copied line will own up to.

    async def action_fog(self) -> None:
        self.take_over()
        if self.game.meta.daily and not self.game.meta.helped and self.rules.fog:
            cost = "Today's game will be marked as helped. It will still count for your streak."
            await self.app.confirm("Turn the fog off?", cost, self._toggle_fog)
        else:
            self._toggle_fog()

    def _toggle_fog(self) -> None:
        self._fog_chosen = True
        game = self.game.with_rules(self.rules.with_fog(not self.rules.fog))
        self.game = game.noting(helped=True) if game.meta.daily else game
        if not self.rules.fog:
            self.status.show("Fog off: this run goes in the table for runs without fog.")

    async def action_restart(self) -> None:
        def restart() -> None:
            self.game = self.game.undo(self.game.history.cursor)

        self.take_over()
        if self.game.history.cursor and not self.ending:
            await self.app.confirm(
                "Restart on this seed?", "Every move is undone, and counted as an undo.", restart
            )
        else:
            restart()

    async def action_rewind(self) -> None:
        game = self.game

        async def rewind(turn: int | None) -> None:
            if turn is not None:
                self.game = game.undo(game.history.cursor - turn).hinted()
                self.status.show(f"Back to move {turn:,}: the last that can be won from.")

        if game.state.strike and self.rules.par:
            await self.app.prepare("Searching", partial(last_winnable_turn, game), rewind)
        else:
            self.action_say("Rewind is for a run that has been lost.")

    async def action_par_route(self) -> None:
        rules = self.rules.with_fog(False)

        def find() -> MazeGame:
            return Game.begin(rules, solve(rules.level, rules.seed) or "", unranked=SET_UP)

        async def watch(par: MazeGame) -> None:
            # A win's own result stands as it is. Undoing it will count the map as seen.
            if not self.game.won:
                self.game = self.game.with_rules(self.rules._replace(fog_lifted=True)).hinted()
            await self.app.replay(par, "Par route")

        if self.ending and rules.par:
            await self.app.prepare("Searching", find, watch)
        else:
            self.action_say("The par route is shown once the run is over.")

    # The next run.

    def deal_again(self) -> Callable[[], AnyGame]:
        store, rules, fog, source = (
            self.app.store,
            self.rules,
            self._next_fog(),
            self.game.meta.source,
        )
        if rules.generated and (deal := self._deal_next()):
            # Its table is shared with other maps, so one that has been seen is not dealt again.
            return lambda: new_maze(store, deal(), fog)
        if source and os.path.exists(source):
            return partial(named_maze, store, source, None, fog)
        return lambda: new_maze(store, setup.level_rules(rules.level, rules.origin), fog)

    async def action_next_level(self) -> None:
        if deal := self._deal_next():
            store, fog = self.app.store, self._next_fog()
            await self.start(lambda: new_maze(store, deal(), fog))

    async def action_copy(self) -> None:
        from tui_games.maze.levels.code import MAX_COMMAND_CODE
        from tui_games.tui.screens.export import export_game

        async def copy_with(path: Path) -> None:
            await self.app.copy(labels.result_line(self.game, path.name))

        async def copy_or_offer(argument: str) -> None:
            if len(argument) <= MAX_COMMAND_CODE:
                await self.app.copy(labels.result_line(self.game, argument))
            else:
                text = (
                    "This level is too large to fit in a command. Send the file with your result."
                )
                save = partial(export_game, self.app, lambda: self.game, copy_with)
                await self.app.confirm("Save it as a file?", text, save)

        await self.app.prepare(
            "Packing the level", partial(labels.level_argument, self.rules), copy_or_offer
        )

    def _next_fog(self) -> bool | None:
        """Carry on what the player chose for this game, or else follow the setting."""
        return self.rules.fog if self._fog_chosen or not self.continued else None

    def _deal_next(self) -> Callable[[], MazeRules] | None:
        """Return a job that deals the level after this one, if there is one."""
        rules = self.rules
        if rules.generated:
            size, mixed = (rules.level.rows, rules.level.columns), "--mixed" in rules.origin
            return lambda: setup.random_rules(*size, fresh_seed(), mixed=mixed)
        following = labels.is_bundled(rules) and dict(pairwise(CAMPAIGN)).get(rules.origin)
        return partial(setup.bundled_rules, following) if following else None
