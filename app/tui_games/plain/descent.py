"""The descent in words: each floor is a maze, and there is the oil to keep track of."""

from tui_games import maze
from tui_games.core.game import AnyGame
from tui_games.core.moves import Aid, Move
from tui_games.core.text import counted
from tui_games.maze.descent import (
    HINT_MOVES,
    HINT_OIL,
    UNDO_OIL,
    toggle_fog,
    treasure_oil,
    why_not_undo,
)
from tui_games.maze.hints.paid import STUCK, is_crate_stuck
from tui_games.plain import scenery
from tui_games.plain.maze import MazeSession
from tui_games.plain.words import sentences
from tui_games.store.store import Store


class DescentSession(MazeSession):
    RULES = (
        f"{MazeSession.RULES}\nIn the descent each treasure leads a floor down. A move burns 1 oil,"
        f" an undo {UNDO_OIL} and a hint {HINT_OIL}. Treasures and lanterns add some, and the run"
        f" ends when it is gone. A hint gives the next {HINT_MOVES} moves of the shortest way."
    )

    def __init__(self, store: Store, game: AnyGame) -> None:
        super().__init__(store, game)
        for name in ("redo", "rewind", "next"):
            del self.commands[name]

    def heading(self) -> str:
        level, key = self.view.level, "you have a key" if self.view.state.key else ""
        size = f"{level.rows} rows by {level.columns} columns"
        return sentences(f"Descent, floor {self.game.state.number}", size, level.tip, key)

    def report(self, before: AnyGame, done: str) -> str:
        if self.game.state.number == before.state.number:
            return super().report(before, done)
        found = f"Treasure! It adds {treasure_oil(before.state.number)} oil."
        return "\n".join([found, self.heading(), self.where()])

    def advice(self) -> str:
        step = maze.hint(self.game)
        assert step
        if step.hopeless:
            return f"Hint: no way is left, so {step.reason}"
        return f"Hint: {scenery.route(step.way)}"

    def footnote(self) -> str:
        run = self.game.state
        if not run.over:
            return sentences(STUCK if is_crate_stuck(run) else "", f"Oil {run.oil}")
        cleared = counted(len(run.cleared), "floor")
        return f"The oil is spent, with {cleared} cleared. Type new or quit"

    def after_a_strike(self) -> str:
        return "" if self.game.over else f"Undo costs {UNDO_OIL} oil"

    def move(self, move: Move) -> str:
        if self.game.over or self.view.state.strike:
            return sentences(self.surroundings())
        return super().move(move)

    def undo(self) -> str:
        refusal = "" if self.game.untouched else why_not_undo(self.game.state)
        return refusal or super().undo()

    def hint(self) -> str:
        if self.game.moves.endswith(Aid.HINT):  # Hearing it again is free.
            return sentences(self.advice(), self.footnote())
        if self.game.hinted() is self.game:
            return sentences("No hint can be had now", self.surroundings())
        return sentences(super().hint(), self.footnote())

    def fog(self) -> str:
        if self.game.meta.unranked:
            return self.toggle_fog()
        return self.ask("This run will set no more records", "turn the fog off", self.toggle_fog)

    def toggle_fog(self) -> str:
        self.game = toggle_fog(self.game)
        return "Fog on." if self.game.rules.fog else "Fog off."
