"""The descent in words: each floor is a maze, and there is the oil to keep track of."""

from tui_games.core.text import counted
from tui_games.maze import Step
from tui_games.maze.descent import HINT_MOVES, HINT_OIL, UNDO_OIL, DescentGame, treasure_oil
from tui_games.plain import scenery
from tui_games.plain.maze import RunSession
from tui_games.plain.words import sentences
from tui_games.play.open_maze import OpenDescent
from tui_games.play.owners import Owners


class DescentSession(RunSession[OpenDescent]):
    RULES = (
        f"{RunSession.RULES}\nIn the descent each treasure leads a floor down. A move burns 1 oil,"
        f" an undo {UNDO_OIL} and a hint {HINT_OIL}. Treasures and lanterns add some, and the run"
        f" ends when it is gone. A hint gives the next {HINT_MOVES} moves of the shortest way."
    )

    def __init__(self, owners: Owners, owner: OpenDescent) -> None:
        super().__init__(owners, owner)
        del self.commands["redo"]

    def heading(self) -> str:
        level, key = self.view.level, "you have a key" if self.view.state.key else ""
        size = f"{level.rows} rows by {level.columns} columns"
        return sentences(
            f"{self.owner.title}, floor {self.owner.game.state.number}", size, level.tip, key
        )

    def report(self, before: DescentGame, done: str) -> str:
        if self.owner.game.state.number == before.state.number:
            return super().report(before, done)
        found = f"Treasure! It adds {treasure_oil(before.state.number)} oil."
        return "\n".join([found, self.heading(), self.where()])

    def advice(self) -> str:
        step = self.owner.hint
        assert isinstance(step, Step)
        way = f"no way is left, so {step.reason}" if step.hopeless else scenery.route(step.way)
        return sentences(f"Hint: {way}", self.footnote())

    def footnote(self) -> str:
        run = self.owner.game.state
        if run.over:
            cleared = counted(len(run.cleared), "floor")
            return f"The oil is spent, with {cleared} cleared. Type new or quit"
        struck = f"Undo costs {UNDO_OIL} oil" if run.position.strike else ""
        return sentences(struck, self.owner.jam, f"Oil {run.oil}")
