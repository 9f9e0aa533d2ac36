"""The screen of the descent, a run through one maze floor after another.

Moves, undos and hints all cost oil, and the run ends when the oil is gone. A "card" is the box
beside the board, which shows a `Notice`. The screen's `owner` holds the game and applies its rules.
"""

import asyncio
from dataclasses import replace
from functools import partial

from textual import work
from textual.content import Content
from textual.reactive import var

from tui_games.core.moves import Aid, Move
from tui_games.core.text import counted, duration
from tui_games.maze import Step
from tui_games.maze.descent import HINT_MOVES, HINT_OIL, UNDO_OIL, DescentGame
from tui_games.play.open_descent import DeadEnd, OpenDescent
from tui_games.tui import keys
from tui_games.tui.jobs import in_thread
from tui_games.tui.maze.descent_panel import LOW_OIL, descent_figures
from tui_games.tui.maze.notices import bite_in_words
from tui_games.tui.maze.run_screen import RUN_KEYS, RunScreen
from tui_games.tui.screens.play import AFTER_PAINTING_SECONDS, COMMON_KEYS, COPY
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import STRONG

CLEARED_CARD_OIL = 5
"""The card about the last floor stays up until more than this much oil is used on the next.

A move uses one oil, so this gives the player about five moves in which to read the card.
"""
WHEN_STUCK = "If a floor can no longer be won, the game says so, and how many undos lead back."


class DescentScreen(RunScreen[OpenDescent]):
    HELP_TITLE = "How to play the descent"
    HELP = (
        "Each treasure takes you down a floor. Go as deep as you can before your oil is gone."
        f" A move costs 1 oil, an undo {UNDO_OIL}, and a hint {HINT_OIL}. A hint shows the next"
        f" {HINT_MOVES} moves of the shortest way."
    )
    BINDINGS = [*RUN_KEYS, *COMMON_KEYS]
    UNDO = replace(keys.UNDO, description=f"Undo: {UNDO_OIL} oil")

    game: var[DescentGame]

    def __init__(self, owner: OpenDescent) -> None:
        super().__init__(owner, descent_figures)

    def help_text(self) -> str:
        edition = self.owner.game.rules.edition
        return f"{self.HELP} {edition.oil_in_words}\n\n{WHEN_STUCK}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Tell Textual whether an action is on offer just now."""
        if action == "undo":
            return not self.game.over
        # If the descent has fog but this floor has none, a lantern has lit the floor.
        lit_by_the_lantern = self.game.rules.fog and not self.game.state.floor.fog
        if action == "fog" and lit_by_the_lantern:
            return False
        return super().check_action(action, parameters)

    def watch_game(self, old: DescentGame, new: DescentGame) -> None:
        """Update the footer when the floor changes, and briefly ignore moves on a new floor."""
        super().watch_game(old, new)
        if new.state.floor is not old.state.floor:  # It is a new floor, or has just been lit.
            self.refresh_bindings()
        if new.state.number != old.state.number:
            self.give_time_to_read()

    def action_move(self, letter: str) -> None:
        """Make a move. If the next floor must be generated first, do both in the background."""
        move = Move(letter)
        if self.owner.waits_for_next_floor(move) and not self.autoplaying:
            self.travel(partial(self.owner.move, move))
        else:
            super().action_move(letter)

    def show_position(self) -> None:
        """Update the status line and the card, and then check that the floor can still be won."""
        super().show_position()
        if self.owner.needs_looking_ahead:
            self._look_ahead()

    @work(group="looking ahead", exclusive=True)
    async def _look_ahead(self) -> None:
        """Find out whether the floor can still be won, without holding up the next key."""
        await asyncio.sleep(AFTER_PAINTING_SECONDS)
        await in_thread(self.owner.look_ahead)
        if self.owner.dead_end:
            # Show the warning. The parent's method, unlike this class's, starts no further check.
            super().show_position()

    # The cards.

    def aside(self) -> Notice | None:
        """Return the card to show when there is no hint: a warning, or how the last floor went."""
        if dead_end := self.owner.dead_end:
            return self._dead_end_notice(dead_end)
        if notice := super().aside():
            return notice
        return self._cleared_notice()

    def _dead_end_notice(self, dead_end: DeadEnd) -> Notice:
        """Return the card that says why the floor cannot be won, and whether undoing would help."""
        reason = dead_end.reason
        if not dead_end.undos:  # The oil is too low for any number of undos to help.
            return Notice("Oil too low", [reason], summary=reason, tone="lost", offers=[keys.NEW])
        lines: list[str | Content] = [reason, Content.styled(dead_end.advice, STRONG)]
        summary = self._dead_end_remark(dead_end)
        return Notice("Stuck", lines, summary, tone="lost", offers=[self.UNDO])

    def _cleared_notice(self) -> Notice | None:
        """Return the card that sums up the floor just cleared.

        Return None on the first floor, and after the first few moves on any later floor.
        """
        run = self.owner.game.state
        oil_used_on_this_floor = run.burnt
        if not run.cleared or oil_used_on_this_floor > CLEARED_CARD_OIL:
            return None
        last_floor = run.cleared[-1]
        oil_used = last_floor.burnt
        least_oil_needed = last_floor.par  # Each move of the shortest way uses one oil.
        lines = [f"You used {oil_used} oil."]
        if oil_used == least_oil_needed:
            lines.append("The shortest way!")
        else:
            lines.append(f"Shortest was {least_oil_needed}.")
        oil_after_the_treasure = last_floor.oil + last_floor.found
        if oil_after_the_treasure == self.owner.game.rules.edition.most_oil:
            lines.append("Your oil is full.")
        else:
            lines.append(f"You found {last_floor.found} oil.")
        return Notice(f"Floor {len(run.cleared)} cleared", lines, summary="")

    def find_ending(self) -> Notice | None:
        """Return the card for a bite or for the end of the descent, or None while play goes on.

        `run.over` does the test for the end: it is true if the oil is gone, or if a snake has
        bitten and the player has too little oil to undo the bite.
        """
        run = self.owner.game.state
        bite = run.position.bite
        if bite:
            cause = bite_in_words(bite)
            if run.over:
                return self._game_over_notice(f"{cause} You have too little oil to undo.")
            return self._bite_notice(cause)
        if run.over:
            return self._game_over_notice("You have no oil left.")
        return None

    def _bite_notice(self, cause: str) -> Notice:
        """Return the card that says what bit the player, and how far back they must go."""
        dead_end = self.owner.dead_end
        lines = [cause]
        if dead_end is None:  # As far as is known, one undo is enough.
            summary = f"{cause} {self._how_to_undo(undos=1)}"
        elif not dead_end.undos:  # No number of undos would save the run.
            lines.append(dead_end.reason)
            summary = f"{cause} {dead_end.reason}"
        else:
            if dead_end.undos > 1:  # The advice says how many undos are needed.
                lines.append(dead_end.advice)
            summary = f"{cause} {self._how_to_undo(dead_end.undos)}"
        return Notice("Ouch!", lines, summary, tone="lost", offers=[self.UNDO, keys.NEW])

    def _game_over_notice(self, cause: str) -> Notice:
        """Return the card that gives the descent's result."""
        floors = counted(len(self.owner.game.state.cleared), "floor")
        score = f"{floors} cleared"
        lines: list[str | Content] = [cause, Content.styled(score, STRONG)]
        is_best = self.best is not None and self.best == self.game.record
        if is_best:
            lines.append("Your best descent!")
        seconds = self.game.meta.seconds
        if seconds is not None:
            lines.append(f"Time {duration(seconds)}")
        tone = "won" if is_best else "lost"
        offers = [self.play_again_offer(), COPY]
        return Notice("Game over", lines, f"{cause} {score}.", tone, offers)

    def hint_notice(self) -> Notice | None:
        """Return the card for a hint that the player has paid for, or None if there is no hint.

        The hint gives the next moves of the shortest way, or says how far to go back for a win.
        """
        hint = self.owner.hint
        if not isinstance(hint, Step):
            return None
        if hint.hopeless:
            # The reason is a phrase such as "go back 2 moves".
            advice = f"You can't win from here, so {hint.reason}."
            return Notice("Hint", [advice], summary=advice, offers=[self.UNDO])
        way = " ".join("wait" if move is Move.WAIT else move.arrow for move in hint.way)
        lines = [Content.styled(way, STRONG)]
        return Notice("The shortest way", lines, summary=f"The shortest way: {way}")

    # The status line.

    def remark(self) -> str:
        """Return what the status line says: a warning, the floor's tip, or what just happened."""
        run = self.owner.game.state
        before = self.game.history.previous
        if dead_end := self.owner.dead_end:
            return self._dead_end_remark(dead_end)
        oil_used_on_this_floor = run.burnt
        if before is None or oil_used_on_this_floor == 0:  # The player has just arrived.
            return f"Floor {run.number}. {run.floor.level.tip}"
        if before.floor.fog and not run.floor.fog:
            return "The lantern lights up the whole floor."
        if run.oil > before.oil:  # A lantern gives oil under the descent's older rules.
            oil = self.owner.game.rules.edition.lantern_oil
            return f"The lantern gives you {oil} oil, and you see twice as far."
        if self.game.history.last_move is None:  # The last action was a hint or an undo.
            aid = "hint" if self.game.moves.endswith(Aid.HINT) else "undo"
            return f"The {aid} cost {before.oil - run.oil} oil."
        if remark := super().remark():
            return remark
        if run.oil <= LOW_OIL:
            return "You have little oil left."
        return ""

    def _dead_end_remark(self, dead_end: DeadEnd) -> str:
        """Say why the floor cannot be won and, if undoing would help, how to do that."""
        if not dead_end.undos:
            return dead_end.reason
        return f"{dead_end.reason} {self._how_to_undo(dead_end.undos)}"

    def _how_to_undo(self, undos: int) -> str:
        key = self.app.key_for(keys.UNDO)
        if undos == 1:
            return f"Press {key} to undo."
        return f"Press {key} to undo the last {undos} moves."
