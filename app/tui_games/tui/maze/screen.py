"""The screens on which a run through the maze is played."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from textual import on, work
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from tui_games.core.game import AnyGame
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.records import Record
from tui_games.maze import Idea, MazeGame
from tui_games.maze.formats.code import MAX_COMMAND_CODE
from tui_games.maze.level import HUNTER
from tui_games.maze.travel import is_hunted
from tui_games.play.my_levels import is_new_to_player, keep_level
from tui_games.play.open_game import Dealt, Outcome, Refused
from tui_games.play.open_maze import OpenDescent, OpenMaze, view_of
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze import notices
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.legend import Legend, MazeView
from tui_games.tui.maze.replay import MazeReplayScreen
from tui_games.tui.maze.scene import Marks
from tui_games.tui.maze.threat_notices import hunters_notice, key_to_threats
from tui_games.tui.screens.play import COMMON_KEYS, COPY, MOVE_ANYWAY, PLAY_AGAIN, PlayScreen
from tui_games.tui.screens.sharing import copy, export_game
from tui_games.tui.widgets.panel import Figures, Notice
from tui_games.tui.widgets.text import STRONG

Owner = TypeVar("Owner", bound=OpenMaze | OpenDescent)

SHORTEST_WAY = keys.rebind(keys.REVIEW, "shortest_way", "Shortest way", "Watch the shortest way")
NEXT = Binding("enter", "next", "Next", system=True)
RETRY = replace(keys.NEW, description="Play again")
SKIP = Binding("right_square_bracket", "skip", "Skip the level", tooltip="Skip to the next level")
KEEP = keys.rebind(keys.FASTER, "keep", "Keep the level", "Keep it in My levels")
RUN_KEYS = (
    PLAY_AGAIN,
    MOVE_ANYWAY,
    *keys.MOVES,
    # A footer that is short of room leaves out the last of these.
    *(keys.WAIT, keys.UNDO, keys.HINT, keys.FOG, keys.EXPLORE, keys.SNAKES, keys.RUN),
    *(Binding(f"shift+{move.word}", f"run('{move}')") for move in DIRECTIONS),
    *map(keys.hidden, (keys.MAP, keys.NEW, keys.AUTOPLAY)),
)
"""The start of the bindings of a level and of a descent."""
LONG_WALK = 4
"""A player who takes so many steps in a line is told how to run."""


class RunScreen(PlayScreen[Owner]):
    """What a level and a descent have in common."""

    HELP = "Reach the treasure in as few moves as you can. Click a cell to walk there."
    UNDO = keys.UNDO

    def __init__(self, owner: Owner, figures: Callable[[AnyGame, Record | None], Figures]) -> None:
        self.maze_board = MazeBoard(owner.game)
        self.maze_view = MazeView(self.maze_board, figures)
        super().__init__(owner, self.maze_view)
        self.showing_snakes = False
        self._run_next = False
        """True once the key to run has been pressed, until a direction follows it."""
        self._has_travelled = False

    def legend(self) -> Widget:
        return Legend(self.owner.floor.rules)

    # From the owner to the screen.

    def show_position(self) -> None:
        self._run_next = False
        if self.owner.stopped:
            # A card that has to lie over the map keeps to the far side from the player.
            level, player = self.owner.floor.rules.level, self.owner.floor.state.player
            self.view.set_class(2 * level.place(player)[1] >= level.columns, "-card-left")
        super().show_position()

    def show_notice(self) -> None:
        hint, marks = self.owner.hint, Marks(snakes=self.showing_snakes)
        if isinstance(hint, Idea):
            marks = marks._replace(idea=hint)
        elif hint and not hint.hopeless:
            marks = marks._replace(step=hint.move, idea=hint.idea)
        self.maze_board.marks = marks
        super().show_notice()

    def aside(self) -> Notice | None:
        if jam := self.owner.jam:
            return Notice("Stuck", [jam], jam, "lost", [self.UNDO])
        return hunters_notice(view_of(self.game)) if self.showing_snakes else None

    def remark(self) -> str:
        floor = self.owner.floor
        if jam := self.owner.jam:
            return f"{jam} Press {self.app.key_for(keys.UNDO)} to undo."
        if floor.history.previous:
            return notices.turn_remark(floor, view_of(floor)) or self._how_to_run()
        level = floor.rules.level
        if not level.tip and level.lit and HUNTER in level.snake_pieces:
            return f"Press {self.app.key_for(keys.SNAKES)} to see where a hunter will step."
        return level.tip

    def _how_to_run(self) -> str:
        """Name the key that works in every terminal. Some drop Shift from the arrows."""
        floor = self.owner.floor
        if self._has_travelled or is_hunted(floor.rules.level, floor.state):
            return ""
        last_moves = self.game.moves[-LONG_WALK:]
        if not any(last_moves == move * LONG_WALK for move in DIRECTIONS):
            return ""
        return f"To run, press {self.app.key_for(keys.RUN)} and then an arrow."

    # From the keys to the owner.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "whole_map":
            return self.maze_view.has_two_views
        if action not in ("run", "prime_run", "explore", "fog", "snakes"):
            return super().check_action(action, parameters)
        floor = self.owner.floor
        applies = {
            "fog": not floor.rules.level.lit,
            "snakes": bool(floor.state.snakes),
            "explore": floor.rules.fog and not floor.rules.level.known,
        }
        return applies.get(action, True) and not (self.ending or self.autoplaying)

    def action_move(self, letter: str) -> None:
        run_next, self._run_next = self._run_next, False
        if run_next and letter != Move.WAIT:
            self.action_run(letter)
        else:
            super().action_move(letter)

    def action_prime_run(self) -> None:
        self._run_next = True
        self.status.show("Press an arrow key to run that way.")

    def action_run(self, letter: str) -> None:
        self.travel(partial(self.owner.run, Move(letter)))

    def action_explore(self) -> None:
        self.travel(self.owner.explore)

    @on(MazeBoard.Pressed)
    def walk(self, event: MazeBoard.Pressed) -> None:
        if self.autoplaying or self.ending:
            self.action_stop()
        else:
            cell = self.owner.floor.rules.level.cell(*event.place)
            self.travel(partial(self.owner.walk_to, cell))

    @foreground
    async def travel(self, steps: Callable[[], Outcome]) -> None:
        self._has_travelled = True
        await self.carry_out("Finding the way", steps)

    def action_whole_map(self) -> None:
        self.maze_view.toggle_whole_map()

    @foreground
    async def action_snakes(self) -> None:
        if self.showing_snakes:
            self.showing_snakes = False
            self.status.show(self.remark())
        elif await self.carry_out("Thinking", self.owner.study_snakes):
            self.showing_snakes = True
            self.status.show(key_to_threats(view_of(self.game), self.app.look))
        self.show_notice()

    @foreground
    async def action_fog(self) -> None:
        await self.carry_out("Thinking", self.owner.toggle_fog)


class MazeScreen(RunScreen[OpenMaze]):
    HELP_TITLE = "How to play the maze"
    BINDINGS = [
        NEXT,
        *RUN_KEYS,
        *map(keys.hidden, (keys.REDO, keys.RESTART, keys.REWIND, SHORTEST_WAY)),
        SKIP,
        keys.hidden(KEEP),
        *COMMON_KEYS,
    ]

    game: var[MazeGame]
    can_be_kept = var(False, init=False, bindings=True)
    """True if the level came from a paste, a code or a file, and is not in My levels."""

    def __init__(self, owner: OpenMaze) -> None:
        super().__init__(owner, notices.figures)
        self._opened_unplayed = owner.game.history.length == 0

    def on_mount(self) -> None:
        self._work_ahead()

    def show_outcome(self, outcome: Outcome) -> None:
        super().show_outcome(outcome)
        if isinstance(outcome, Dealt):
            self._work_ahead()

    @work(group="ahead", exclusive=True)
    async def _work_ahead(self) -> None:
        """While the player plays, find this level's shortest way and then deal the next game."""
        owner = self.owner
        self.can_be_kept = await in_thread(partial(is_new_to_player, self.app.store, owner.game))
        if owner.searching:
            outcome = await in_thread(owner.finish_search)
            self.follow_owner()
            self.show_position()
            self.show_outcome(outcome)  # Another window may have moved on meanwhile.
        if not (self.game.rules.par or self.ending):
            self.say("No way to win was found. You can still try, for one star.")
        await in_thread(owner.deal_ahead)

    def watch_can_be_kept(self) -> None:
        if self.ending:
            self.show_position()

    def action_move(self, letter: str) -> None:
        if self.owner.waits_for_search(Move(letter)) and not self.autoplaying:
            self.travel(partial(self.owner.move, Move(letter)))
        else:
            super().action_move(letter)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return self.game.won and bool(self.owner.next_name)
        if action == "skip":
            return self.owner.mode.can_skip and not (self.game.won or self.autoplaying)
        if action == "keep":
            return self.can_be_kept and not self.autoplaying
        return super().check_action(action, parameters)

    def find_ending(self) -> Notice | None:
        owner, game = self.owner, self.game
        if not game.over:
            return None
        again = self.play_again_offer()
        rewind = [keys.REWIND] if game.rules.par else []
        watch = [SHORTEST_WAY] if game.rules.par else []
        keep = [KEEP] if self.can_be_kept else []
        if bite := game.state.bite:
            skip = [SKIP] if owner.mode.can_skip and owner.next_name else []
            offers = [again, keys.UNDO, *rewind, *watch, *skip, *keep, COPY]
            return notices.loss_notice(game, bite, offers)
        first = [again]
        if owner.next_name not in ("", again.description):
            first = [replace(NEXT, description=owner.next_name), RETRY]
        offers = [*first, *keep, *watch, COPY]
        return notices.win_notice(game, owner.mode.praise(game), offers, self.app.look)

    def hint_notice(self) -> Notice | None:
        """There is one card, so the hunters' next steps share it, in place of a hint's button."""
        hint = self.owner.hint
        if isinstance(hint, Idea):
            notice = notices.idea_notice(hint, view_of(self.game))
        elif hint is not None:
            notice = notices.step_notice(hint)
            if hint.hopeless:
                return notice
        elif verdict := self.owner.verdict:
            notice = notices.verdict_notice(verdict)
        else:
            return None
        if aside := self.aside():
            lines = [notice.summary, Content.styled(f"{aside.title}:", STRONG), *aside.lines]
            return notice._replace(lines=lines, offers=aside.offers)
        return notice

    @foreground
    async def action_restart(self) -> None:
        await self.carry_out("Thinking", self.owner.restart)

    @foreground
    async def action_rewind(self) -> None:
        await self.carry_out("Searching", self.owner.rewind)

    @foreground
    async def action_shortest_way(self) -> None:
        win = await self.app.run_job("Searching", self.owner.shortest_win)
        if isinstance(win, Refused):
            self.show_outcome(win)
        else:
            await self.app.push_screen(MazeReplayScreen(win, "The shortest way"))

    @foreground
    async def action_next(self) -> None:
        await self.carry_out("Starting", self.owner.next_game)

    def action_skip(self) -> None:
        self.action_next()

    @foreground
    async def action_keep(self) -> None:
        await self._keep()

    async def before_leaving(self) -> None:
        """Offer to keep a level that has no file, the first time that it is left half played."""
        game = self.game
        just_begun = self._opened_unplayed and game.history.length > 0 and not game.over
        if self.can_be_kept and just_begun and not game.meta.source:
            where = "If you keep it, you will find it in Levels, under My levels."
            if await self.confirm("Keep this level?", where):
                await self._keep()

    async def _keep(self) -> None:
        kept = await in_thread(partial(keep_level, self.app.store, self.game.rules.level))
        self.can_be_kept = False
        self.notify(f"It is now in My levels, as {kept.name}.", markup=False)

    @foreground
    async def action_copy(self) -> None:
        """A level that is too large for a command is sent as a file."""
        game = self.owner.game
        words = await self.app.run_job("Copying", partial(self.owner.mode.shared_arguments, game))
        if len(words[1]) > MAX_COMMAND_CODE:
            text = "This level is too large to fit in a command. Send the file with your result."
            if not await self.confirm("Save it as a file?", text):
                return
            if not (name := await export_game(self.app, game)):
                return
            words[1] = name
        await copy(self.app, labels.result_line(game, shlex.join(["tui-games", *words])))
