"""The screen of the descent: the maze's own, with oil to pay for everything."""

from dataclasses import replace

from textual.content import Content

from tui_games.core.moves import Aid, Move
from tui_games.core.text import counted
from tui_games.maze import Step
from tui_games.maze.descent import HINT_MOVES, HINT_OIL, LANTERN_OIL, UNDO_OIL, treasure_oil
from tui_games.play.open_maze import OpenDescent
from tui_games.tui import keys
from tui_games.tui.maze.notices import LOW_OIL, bite_in_words, descent_figures
from tui_games.tui.maze.screen import RUN_KEYS, RunScreen
from tui_games.tui.screens.play import COMMON_KEYS, COPY
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import STRONG

MOVES_TO_READ = 5
"""How many moves the card about the last floor stays up for."""


class DescentScreen(RunScreen[OpenDescent]):
    HELP_TITLE = "How to play the descent"
    HELP = (
        "Each treasure takes you down a floor. Go as deep as you can before your oil is gone."
        f" A move costs 1 oil, an undo {UNDO_OIL}, and a hint {HINT_OIL}. A hint shows the next"
        f" {HINT_MOVES} moves of the shortest way. Treasures and lanterns give you more oil."
    )
    BINDINGS = [*RUN_KEYS, *COMMON_KEYS]
    UNDO = replace(keys.UNDO, description=f"Undo: {UNDO_OIL} oil")

    def __init__(self, owner: OpenDescent) -> None:
        super().__init__(owner, descent_figures)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.game.over if action == "undo" else super().check_action(action, parameters)

    def aside(self) -> Notice | None:
        run, aside = self.owner.game.state, super().aside()
        if aside or not run.cleared or run.burnt > MOVES_TO_READ:
            return aside
        last, floor = run.cleared[-1], len(run.cleared)
        verdict = "The shortest way!" if last.burnt == last.par else f"Shortest was {last.par}."
        lines = [f"You used {last.burnt} oil.", verdict, f"You found {treasure_oil(floor)} oil."]
        return Notice(f"Floor {floor} cleared", lines, "")

    def find_ending(self) -> Notice | None:
        run = self.owner.game.state
        cause = "You have no oil left."
        if strike := run.position.strike:
            cause = bite_in_words(strike)
            if not run.over:
                summary = f"{cause} Press {self.app.key_for(keys.UNDO)} to undo."
                return Notice("Ouch!", [cause], summary, "lost", [self.UNDO, keys.NEW])
            cause += " You have too little oil to undo."
        if not run.over:
            return None
        score = f"{counted(len(run.cleared), 'floor')} cleared"
        is_best = self.best is not None and self.best == self.game.record
        lines: list[str | Content] = [cause, Content.styled(score, STRONG)]
        if is_best:
            lines.append("Your best descent!")
        tone, offers = "won" if is_best else "lost", [self.play_again_offer(), COPY]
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
        run, before = self.owner.game.state, self.game.history.previous
        if not run.burnt:
            return f"Floor {run.number}. {run.floor.level.tip}"
        if before and run.oil > before.oil:
            return f"The lantern gives you {LANTERN_OIL} oil, and you see twice as far."
        if before and self.game.history.last_move is None and not self.owner.jam:
            aid = "hint" if self.game.moves.endswith(Aid.HINT) else "undo"
            return f"The {aid} cost {before.oil - run.oil} oil."
        return super().remark() or ("You have little oil left." if run.oil <= LOW_OIL else "")
