"""The screen on which one level of the maze is played.

The screen's `owner` holds the game and applies its rules. The "card" is the box beside the board,
which shows a `Notice`, and a notice's `offers` are its buttons. A level's `par` is the number of
moves in its shortest way, or None if that is not known.
"""

import shlex
from dataclasses import replace
from functools import partial

from textual import work
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from tui_games.core.moves import Move
from tui_games.maze import Idea, MazeGame
from tui_games.maze.formats.code import MAX_COMMAND_CODE
from tui_games.play.my_levels import is_new_to_player, keep_level
from tui_games.play.open_maze import OpenMaze
from tui_games.play.open_run import view_of
from tui_games.play.outcomes import Dealt, Outcome, Refused
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze import notices
from tui_games.tui.maze.replay import MazeReplayScreen
from tui_games.tui.maze.run_screen import RUN_KEYS, RunScreen
from tui_games.tui.screens.play import COMMON_KEYS, COPY
from tui_games.tui.screens.sharing import copy, export_game
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import STRONG

SHORTEST_WAY = keys.rebind(keys.REVIEW, "shortest_way", "Shortest way", "Watch the shortest way")
NEXT = Binding("enter", "next", "Next", system=True)
RETRY = replace(keys.NEW, description="Play again")
SKIP = Binding("right_square_bracket", "skip", "Skip the level", tooltip="Skip to the next level")
KEEP = keys.rebind(keys.FASTER, "keep", "Keep the level", "Keep it in My levels")


class MazeScreen(RunScreen[OpenMaze]):
    HELP_TITLE = "How to play the maze"
    BINDINGS = [
        NEXT,
        *RUN_KEYS,
        keys.hidden(keys.REDO),
        keys.hidden(keys.RESTART),
        keys.hidden(keys.REWIND),
        keys.hidden(SHORTEST_WAY),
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
        """Show what an action did. If the action started a new game, start its background work."""
        super().show_outcome(outcome)
        if isinstance(outcome, Dealt):
            self._work_ahead()

    @work(group="ahead", exclusive=True)
    async def _work_ahead(self) -> None:
        """Do the slow work in the background, while the player plays.

        Find out whether the level is new to the player, then find its shortest way, and then
        generate the next game.
        """
        owner = self.owner  # A new game would replace `self.owner` while this is waiting.
        self.can_be_kept = await in_thread(partial(is_new_to_player, self.app.store, owner.game))
        if owner.searching:
            outcome = await in_thread(owner.finish_search)
            self.follow_owner()
            self.show_position()
            self.show_outcome(outcome)  # Say so if another window has changed the game.
        search_found_a_win = bool(self.game.rules.par)
        if not search_found_a_win and not self.ending:
            self.say("No way to win was found. You can still try, for one star.")
        await in_thread(owner.deal_ahead)

    def watch_can_be_kept(self) -> None:
        """Redraw the ending's card, which offers to keep the level."""
        if self.ending:
            self.show_position()

    def action_move(self, letter: str) -> None:
        """Make a move.

        A win's stars depend on the length of the shortest way. If this move wins before that length
        is known, make the move in the background, where it can wait for the search.
        """
        move = Move(letter)
        if self.owner.waits_for_search(move) and not self.autoplaying:
            self.travel(partial(self.owner.move, move))
        else:
            super().action_move(letter)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Tell Textual whether an action is on offer just now."""
        if action == "next":
            return self.game.won and bool(self.owner.next_name)
        if action == "skip":
            return self.owner.mode.can_skip and not self.game.won and not self.autoplaying
        if action == "keep":
            return self.can_be_kept and not self.autoplaying
        return super().check_action(action, parameters)

    def find_ending(self) -> Notice | None:
        """Return the card for a win or a bite, or None while the game goes on."""
        game = self.game
        if not game.over:
            return None
        if bite := game.state.bite:
            return notices.loss_notice(game, bite, self._offers_after_a_loss())
        praise = self.owner.mode.praise(game)
        return notices.win_notice(game, praise, self._offers_after_a_win(), self.app.look)

    def _offers_after_a_loss(self) -> list[Binding]:
        """Return the buttons for the card of a lost game."""
        offers = [self.play_again_offer(), keys.UNDO]
        if self.game.rules.par:  # A way to win is known.
            offers += [keys.REWIND, SHORTEST_WAY]
        if self.owner.mode.can_skip and self.owner.next_name:
            offers.append(SKIP)
        if self.can_be_kept:
            offers.append(KEEP)
        offers.append(COPY)
        return offers

    def _offers_after_a_win(self) -> list[Binding]:
        """Return the buttons for the card of a won game. Enter takes the first."""
        play_again = self.play_again_offer()
        next_name = self.owner.next_name
        # In some modes the next game is the same as playing again, and one button is enough.
        if next_name and next_name != play_again.description:
            offers = [replace(NEXT, description=next_name), RETRY]
        else:
            offers = [play_again]
        if self.can_be_kept:
            offers.append(KEEP)
        if self.game.rules.par:  # The shortest way is known.
            offers.append(SHORTEST_WAY)
        offers.append(COPY)
        return offers

    def hint_notice(self) -> Notice | None:
        """Return the card for a hint, or None if there is nothing to show.

        A hint is either an `Idea`, which is a position to aim for, or a single step. A `hopeless`
        step has no move to advise, and has the card to itself. With no hint, the card may give a
        verdict on whether the player reached the position that the last hint showed.
        """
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
        return self._merged_with_other_card(notice)

    def _merged_with_other_card(self, notice: Notice) -> Notice:
        """Combine a hint's card with any warning, or with the list of the hunters' steps.

        There is room for only one card, so the hint is cut down to its one-line summary, and the
        other card's title and lines go under it.
        """
        other_card = self.aside()
        if other_card is None:
            return notice
        heading = Content.styled(f"{other_card.title}:", STRONG)
        lines = [notice.summary, heading, *other_card.lines]
        return notice._replace(lines=lines, offers=other_card.offers)

    @foreground
    async def action_restart(self) -> None:
        await self.carry_out("Thinking", self.owner.restart)

    @foreground
    async def action_rewind(self) -> None:
        await self.carry_out("Searching", self.owner.rewind)

    @foreground
    async def action_shortest_way(self) -> None:
        """Open a replay of the shortest win, or say why there is none to watch."""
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
        """Offer to save a level that has no file, if the player is leaving it half played.

        Ask only if the game was begun on this visit, so that resuming it does not ask again.
        """
        game = self.game
        begun_on_this_visit = self._opened_unplayed
        is_half_played = game.history.length > 0 and not game.over
        has_file = bool(game.meta.source)
        if self.can_be_kept and begun_on_this_visit and is_half_played and not has_file:
            where = "If you keep it, you will find it in Levels, under My levels."
            if await self.confirm("Keep this level?", where):
                await self._keep()

    async def _keep(self) -> None:
        """Save this level in My levels, and say so."""
        level = self.game.rules.level
        kept = await in_thread(partial(keep_level, self.app.store, level))
        self.can_be_kept = False
        self.notify(f"It is now in My levels, as {kept.name}.", markup=False)

    @foreground
    async def action_copy(self) -> None:
        """Copy the result, with a command that plays the same level."""
        game = self.owner.game
        find_arguments = partial(self.owner.mode.shared_arguments, game)
        game_name, level_argument, *options = await self.app.run_job("Copying", find_arguments)
        # The argument can be the whole level written as a code, which may be too long to share.
        if len(level_argument) > MAX_COMMAND_CODE:
            file_name = await self._offer_to_save_as_a_file(game)
            if not file_name:
                return
            level_argument = file_name
        command = shlex.join(["tui-games", game_name, level_argument, *options])
        await copy(self.app, labels.result_line(game, command))

    async def _offer_to_save_as_a_file(self, game: MazeGame) -> str | None:
        """Return the name of the file that the level was saved in, or None if it was not."""
        why = "This level is too large to fit in a command. Send the file with your result."
        if not await self.confirm("Save it as a file?", why):
            return None
        return await export_game(self.app, game)
