"""The screen of the descent: the maze's own, with oil to pay for everything."""

from dataclasses import replace

from textual.content import Content

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze import Step
from tui_games.maze.descent import HINT_MOVES, HINT_OIL, LANTERN_OIL, UNDO_OIL, treasure_oil
from tui_games.play.open_maze import OpenDescent
from tui_games.tui import keys
from tui_games.tui.maze.notices import LOW_OIL, descent_figures, strike_in_words
from tui_games.tui.maze.screen import RUN_KEYS, RunScreen
from tui_games.tui.screens.play import COMMON_KEYS, COPY
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import STRONG

MOVES_TO_READ = 5
"""For how long the card tells of the floor before."""
PAID_UNDO = replace(keys.UNDO, description=f"Undo: {UNDO_OIL} oil")


class DescentScreen(RunScreen[OpenDescent]):
    HELP_TITLE = "How to play the descent"
    HELP = (
        "Clear as many floors as you can. The treasure glints through the fog, but you must find"
        " the way. Each move burns 1 oil, and the run ends when the oil does. Each treasure adds"
        f" some, less as you go deeper. A lantern adds {LANTERN_OIL}, and doubles your sight for"
        " that floor. End a step beside a snake and it strikes, and then you can only undo."
        f" An undo costs {UNDO_OIL} oil and gives none back. A hint costs {HINT_OIL}, and"
        f" shows the next {HINT_MOVES} moves of the shortest way. Click anywhere to walk toward it."
    )
    BINDINGS = [*RUN_KEYS, *COMMON_KEYS]

    def __init__(self, owner: OpenDescent) -> None:
        super().__init__(owner, descent_figures)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.game.over if action == "undo" else super().check_action(action, parameters)

    def aside(self) -> Notice | None:
        run = self.owner.game.state
        if jam := self.owner.jam:
            return Notice("Stuck", [jam], jam, "lost", [PAID_UNDO])
        if self.showing_snakes or not run.cleared or run.burnt > MOVES_TO_READ:
            return super().aside()
        last = run.cleared[-1]
        verdict = ": perfect!" if last.burnt == last.par else f", par {last.par}"
        lines = [f"Burnt {last.burnt}{verdict}", f"Found {treasure_oil(len(run.cleared))} oil"]
        return Notice(f"Floor {len(run.cleared)} cleared", lines, "")

    def find_ending(self) -> Notice | None:
        run = self.owner.game.state
        if not (run.over or run.position.strike):
            return None
        cause = strike_in_words(self.owner.floor) if run.position.strike else "The oil is gone."
        if not run.over:
            summary = f"{cause} Press {self.app.key_for(keys.UNDO)} to undo."
            return Notice("Struck", [cause], summary, "lost", [PAID_UNDO, keys.NEW])
        score = f"{counted(len(run.cleared), 'floor')} cleared"
        lines: list[str | Content] = [cause, Content.styled(score, STRONG)]
        if run.cleared:
            lines.append(f"with {run.cleared[-1].oil} oil left")
        is_best = self.best is not None and self.best == self.game.record
        if is_best:
            lines.append("Your best descent!")
        tone, offers = "won" if is_best else "lost", [self.play_again_offer(), COPY]
        return Notice("The run is over", lines, f"{cause} {score}.", tone, offers)

    def hint_notice(self) -> Notice | None:
        hint = self.owner.hint
        if not isinstance(hint, Step):
            return None
        if hint.hopeless:
            verdict = f"No way is left: {hint.reason}."
            return Notice("Hint", [verdict], verdict, offers=[PAID_UNDO])
        way = " ".join("wait" if move is Move.WAIT else move.arrow for move in hint.way)
        return Notice("The shortest way", [Content.styled(way, STRONG)], f"The shortest way: {way}")

    def remark(self) -> str:
        run, before = self.owner.game.state, self.game.history.previous
        if not run.burnt:
            return f"Floor {run.number}. {run.floor.level.tip}"
        if jam := self.owner.jam:
            return jam
        if before and run.oil > before.oil:
            return f"The lantern gives {LANTERN_OIL} oil, and you see twice as far."
        if before and self.game.history.last_move is None:
            return f"That cost {before.oil - run.oil} oil."
        return super().remark() or ("The oil is running low." if run.oil <= LOW_OIL else "")
