"""The screen of the descent: the maze's own, with oil to pay for everything."""

import asyncio
from dataclasses import replace
from functools import partial

from textual import work
from textual.content import Content

from tui_games.core.game import AnyGame
from tui_games.core.moves import Aid, Move
from tui_games.core.text import counted, duration
from tui_games.maze import Step
from tui_games.maze.descent import HINT_MOVES, HINT_OIL, UNDO_OIL
from tui_games.play.open_maze import DeadEnd, OpenDescent
from tui_games.tui import keys
from tui_games.tui.jobs import in_thread
from tui_games.tui.maze.descent_panel import LOW_OIL, descent_figures
from tui_games.tui.maze.notices import bite_in_words
from tui_games.tui.maze.screen import RUN_KEYS, RunScreen
from tui_games.tui.screens.play import AFTER_PAINTING_SECONDS, COMMON_KEYS, COPY
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import STRONG

MOVES_TO_READ = 5
"""How many moves the card about the last floor stays up for."""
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

    def __init__(self, owner: OpenDescent) -> None:
        super().__init__(owner, descent_figures)

    def help_text(self) -> str:
        edition = self.owner.game.rules.edition
        return f"{self.HELP} {edition.oil_in_words}\n\n{WHEN_STUCK}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "undo":
            return not self.game.over
        if action == "fog" and self.game.rules.fog and not self.game.state.floor.fog:
            return False  # The lantern has lit this floor.
        return super().check_action(action, parameters)

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        super().watch_game(old, new)
        if new.state.floor is not old.state.floor:  # It is a new floor, or has just been lit.
            self.refresh_bindings()
        if new.state.number != old.state.number:
            self.give_time_to_read()

    def action_move(self, letter: str) -> None:
        if self.owner.waits_for_next_floor(Move(letter)) and not self.autoplaying:
            self.travel(partial(self.owner.move, Move(letter)))
        else:
            super().action_move(letter)

    def show_position(self) -> None:
        super().show_position()
        if self.owner.needs_looking_ahead:
            self._look_ahead()

    @work(group="looking ahead", exclusive=True)
    async def _look_ahead(self) -> None:
        """Find out whether the floor can still be won, without holding up the next key."""
        await asyncio.sleep(AFTER_PAINTING_SECONDS)
        await in_thread(self.owner.look_ahead)
        if self.owner.dead_end:
            super().show_position()

    def aside(self) -> Notice | None:
        if dead_end := self.owner.dead_end:
            return self._dead_end_notice(dead_end)
        return super().aside() or self._cleared_notice()

    def _dead_end_notice(self, dead_end: DeadEnd) -> Notice:
        if not dead_end.undos:
            return Notice("Oil too low", [dead_end.reason], dead_end.reason, "lost", [keys.NEW])
        lines: list[str | Content] = [dead_end.reason, Content.styled(dead_end.advice, STRONG)]
        return Notice("Stuck", lines, self._dead_end_remark(dead_end), "lost", [self.UNDO])

    def _dead_end_remark(self, dead_end: DeadEnd) -> str:
        if not dead_end.undos:
            return dead_end.reason
        return f"{dead_end.reason} {self._how_to_undo(dead_end.undos)}"

    def _how_to_undo(self, undos: int) -> str:
        key = self.app.key_for(keys.UNDO)
        if undos == 1:
            return f"Press {key} to undo."
        return f"Press {key} to undo the last {undos} moves."

    def _cleared_notice(self) -> Notice | None:
        run = self.owner.game.state
        if not run.cleared or run.burnt > MOVES_TO_READ:
            return None
        last = run.cleared[-1]
        verdict = "The shortest way!" if last.burnt == last.par else f"Shortest was {last.par}."
        found = f"You found {last.found} oil."
        if last.oil + last.found == self.owner.game.rules.edition.most_oil:
            found = "Your oil is full."
        lines = [f"You used {last.burnt} oil.", verdict, found]
        return Notice(f"Floor {len(run.cleared)} cleared", lines, "")

    def _bite_notice(self, bite: str) -> Notice:
        dead_end = self.owner.dead_end
        if dead_end and not dead_end.undos:
            lines = [bite, dead_end.reason]
            return Notice("Ouch!", lines, " ".join(lines), "lost", [self.UNDO, keys.NEW])
        undos = dead_end.undos if dead_end else 1
        lines = [bite]
        if dead_end and undos > 1:
            lines.append(dead_end.advice)
        summary = f"{bite} {self._how_to_undo(undos)}"
        return Notice("Ouch!", lines, summary, "lost", [self.UNDO, keys.NEW])

    def find_ending(self) -> Notice | None:
        run = self.owner.game.state
        cause = "You have no oil left."
        if bite := run.position.bite:
            cause = bite_in_words(bite)
            if not run.over:
                return self._bite_notice(cause)
            cause += " You have too little oil to undo."
        if not run.over:
            return None
        score = f"{counted(len(run.cleared), 'floor')} cleared"
        is_best = self.best is not None and self.best == self.game.record
        lines: list[str | Content] = [cause, Content.styled(score, STRONG)]
        if is_best:
            lines.append("Your best descent!")
        if (seconds := self.game.meta.seconds) is not None:
            lines.append(f"Time {duration(seconds)}")
        tone = "won" if is_best else "lost"
        offers = [self.play_again_offer(), COPY]
        return Notice("Game over", lines, f"{cause} {score}.", tone, offers)

    def hint_notice(self) -> Notice | None:
        hint = self.owner.hint
        if not isinstance(hint, Step):
            return None
        if hint.hopeless:
            verdict = f"You can't win from here, so {hint.reason}."
            return Notice("Hint", [verdict], verdict, offers=[self.UNDO])
        way = " ".join("wait" if move is Move.WAIT else move.arrow for move in hint.way)
        return Notice("The shortest way", [Content.styled(way, STRONG)], f"The shortest way: {way}")

    def remark(self) -> str:
        run = self.owner.game.state
        before = self.game.history.previous
        if dead_end := self.owner.dead_end:
            return self._dead_end_remark(dead_end)
        if not (before and run.burnt):
            return f"Floor {run.number}. {run.floor.level.tip}"
        if before.floor.fog and not run.floor.fog:
            return "The lantern lights up the whole floor."
        if run.oil > before.oil:
            oil = self.owner.game.rules.edition.lantern_oil
            return f"The lantern gives you {oil} oil, and you see twice as far."
        if self.game.history.last_move is None:
            aid = "hint" if self.game.moves.endswith(Aid.HINT) else "undo"
            return f"The {aid} cost {before.oil - run.oil} oil."
        return super().remark() or ("You have little oil left." if run.oil <= LOW_OIL else "")
