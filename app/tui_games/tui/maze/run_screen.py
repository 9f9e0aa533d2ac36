"""What the screen of a level and the screen of a descent have in common.

The screen's `owner` holds the game and applies its rules. `owner.floor` is the level being played:
a single level, or the present floor of a descent. The "card" is the box beside the board, which
shows a hint, a warning or the ending. To "run" is to take many steps with one key.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual import on
from textual.binding import Binding
from textual.widget import Widget

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze import Idea
from tui_games.maze.level import HUNTER
from tui_games.maze.travel import is_hunted
from tui_games.play.open_descent import OpenDescent
from tui_games.play.open_maze import OpenMaze
from tui_games.play.open_run import view_of
from tui_games.play.outcomes import Outcome
from tui_games.tui import keys
from tui_games.tui.jobs import foreground
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.legend import Legend
from tui_games.tui.maze.maze_view import FiguresOf, MazeView
from tui_games.tui.maze.notices import turn_remark
from tui_games.tui.maze.run_scene import Marks
from tui_games.tui.maze.threat_notices import hunters_notice, key_to_threats
from tui_games.tui.screens.play import MOVE_ANYWAY, PLAY_AGAIN, PlayScreen
from tui_games.tui.widgets.panel import Notice

Owner = TypeVar("Owner", bound=OpenMaze | OpenDescent)

SHIFTED_ARROWS = [Binding(f"shift+{move.word}", f"run('{move}')") for move in DIRECTIONS]
RUN_KEYS = (
    PLAY_AGAIN,
    MOVE_ANYWAY,
    *keys.MOVES,
    # A footer that is short of room leaves out the last of these.
    keys.WAIT,
    keys.UNDO,
    keys.HINT,
    keys.FOG,
    keys.EXPLORE,
    keys.SNAKES,
    keys.RUN,
    *SHIFTED_ARROWS,
    keys.hidden(keys.MAP),
    keys.hidden(keys.NEW),
    keys.hidden(keys.AUTOPLAY),
)
"""The bindings that a level's screen and a descent's screen share."""
LONG_WALK = 4
"""A player who takes this many steps in a line is told how to run."""


class RunScreen(PlayScreen[Owner]):
    """The maze's board, with the keys that run, explore, and show the snakes or the whole map."""

    HELP = "Reach the treasure in as few moves as you can. Click a cell to walk there."
    UNDO = keys.UNDO

    def __init__(self, owner: Owner, figures: FiguresOf) -> None:
        self.maze_board = MazeBoard(owner.game)
        self.maze_view = MazeView(self.maze_board, figures)
        super().__init__(owner, self.maze_view)
        self.showing_snakes = False
        """True while the board and the card show what the snakes will do."""
        self._next_arrow_runs = False
        """True once the key to run has been pressed, until a direction follows it."""
        self._has_travelled = False
        """True once the player has run, explored or clicked, and so needs no tip about running."""

    def legend(self) -> Widget:
        """Return the table of this level's pieces, for the help."""
        return Legend(self.owner.floor.rules)

    # From the owner to the screen.

    def show_position(self) -> None:
        """Bring the status line and the card up to date after a move."""
        self._next_arrow_runs = False
        if self.owner.cannot_move:
            self._keep_card_from_the_player()
        super().show_position()

    def _keep_card_from_the_player(self) -> None:
        """Choose the side of the map for the ending's card: the side far from the player.

        The stylesheet uses this class only when the card has to lie over the map.
        """
        floor = self.owner.floor
        level = floor.rules.level
        _, column = level.place(floor.state.player)
        player_is_on_the_right = column >= level.columns / 2
        self.view.set_class(player_is_on_the_right, "-card-left")

    def show_notice(self) -> None:
        """Draw the hint and any snakes' marks on the board, and then fill the card.

        A hint is either an `Idea`, which is a position to aim for, or a single step. A step that is
        `hopeless` has no move to advise, so nothing is drawn for it.
        """
        hint = self.owner.hint
        if isinstance(hint, Idea):
            marks = Marks(idea=hint, snakes=self.showing_snakes)
        elif hint and not hint.hopeless:
            marks = Marks(step=hint.move, idea=hint.idea, snakes=self.showing_snakes)
        else:
            marks = Marks(snakes=self.showing_snakes)
        self.maze_board.marks = marks
        super().show_notice()

    def aside(self) -> Notice | None:
        """Return the card to show when there is no hint, or None if there is nothing to say.

        The card warns that the crates have made a win impossible or, if the player has asked about
        the snakes, says where the hunters would step.
        """
        if warning := self.owner.jam_warning():
            return Notice("Stuck", [warning], warning, tone="lost", offers=[self.UNDO])
        if self.showing_snakes:
            return hunters_notice(view_of(self.game))
        return None

    def remark(self) -> str:
        """Return what the status line says: a warning, what the last move did, or a tip."""
        if warning := self.owner.jam_warning():
            return f"{warning} Press {self.app.key_for(keys.UNDO)} to undo."
        floor = self.owner.floor
        if floor.history.previous is None:
            return self._opening_tip()
        if remark := turn_remark(floor, view_of(floor)):
            return remark
        return self._tip_about_running()

    def _opening_tip(self) -> str:
        """Return the level's tip. A lit level with a hunter and no tip gets a tip about hunters."""
        level = self.owner.floor.rules.level
        if not level.tip and level.lit and HUNTER in level.snake_pieces:
            return f"Press {self.app.key_for(keys.SNAKES)} to see where a hunter will step."
        return level.tip

    def _tip_about_running(self) -> str:
        """Return a tip about running, if the player is walking a long way and has never run.

        There is no tip while a hunter is chasing the player, when each step needs thought.
        """
        floor = self.owner.floor
        if self._has_travelled or is_hunted(floor.rules.level, floor.state):
            return ""
        last_moves = self.game.moves[-LONG_WALK:]
        # Moves are letters, so a straight walk is one direction's letter repeated.
        walks_in_a_line = any(last_moves == move * LONG_WALK for move in DIRECTIONS)
        if not walks_in_a_line:
            return ""
        # Shift with an arrow runs too, but some terminals do not send it.
        return f"To run, press {self.app.key_for(keys.RUN)} and then an arrow."

    # From the keys to the owner.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Tell Textual whether an action is on offer just now."""
        is_players_turn = not (self.ending or self.autoplaying)
        if action == "whole_map":
            return self.maze_view.has_two_views
        if action in ("run", "prime_run"):
            return is_players_turn
        if action == "fog":
            return is_players_turn and not self.owner.floor.rules.level.lit
        if action == "snakes":
            return is_players_turn and bool(self.owner.floor.state.snakes)
        if action == "explore":
            rules = self.owner.floor.rules
            map_is_shown_from_the_start = rules.level.known
            has_ground_to_explore = rules.fog and not map_is_shown_from_the_start
            return is_players_turn and has_ground_to_explore
        return super().check_action(action, parameters)

    def action_move(self, letter: str) -> None:
        """Make one move. If the Run key was pressed just before, run in that direction instead."""
        wants_to_run = self._next_arrow_runs
        self._next_arrow_runs = False
        if wants_to_run and letter != Move.WAIT:
            self.action_run(letter)
        else:
            super().action_move(letter)

    def action_prime_run(self) -> None:
        """Make the next arrow key start a run, instead of taking a single step."""
        self._next_arrow_runs = True
        self.status.show("Press an arrow key to run that way.")

    def action_run(self, letter: str) -> None:
        self.travel(partial(self.owner.run, Move(letter)))

    def action_explore(self) -> None:
        self.travel(self.owner.explore)

    @on(MazeBoard.Pressed)
    def walk(self, event: MazeBoard.Pressed) -> None:
        """Walk to the cell that was clicked.

        During autoplay, a click stops the autoplay instead. The player does not walk while an
        ending's card is shown.
        """
        if self.autoplaying or self.ending:
            self.action_stop()
        else:
            row, column = event.place
            cell = self.owner.floor.rules.level.cell(row, column)
            self.travel(partial(self.owner.walk_to, cell))

    @foreground
    async def travel(self, make_moves: Callable[[], Outcome]) -> None:
        """Make moves that may take a while to work out, without freezing the screen."""
        self._has_travelled = True
        await self.carry_out("Finding the way", make_moves)

    def action_whole_map(self) -> None:
        self.maze_view.toggle_whole_map()

    @foreground
    async def action_snakes(self) -> None:
        """Show what the snakes will do, or hide that if it is already shown.

        It counts as help, so the owner may refuse it or ask the player first.
        """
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
