"""The descent in words: each floor is a maze, and there is the oil to keep track of."""

from tui_games.core.game import AnyGame
from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze.descent.rules import HINT_OIL, UNDO_OIL, toggle_fog
from tui_games.plain.maze import MazeSession
from tui_games.plain.words import sentences
from tui_games.store.store import Store


class DescentSession(MazeSession):
    RULES = (
        f"{MazeSession.RULES}\nIn the descent each treasure leads a floor down. A move burns 1 oil,"
        f" an undo {UNDO_OIL} and a hint {HINT_OIL}. Treasures and lanterns add some, and the run"
        " ends when it is gone."
    )

    def __init__(self, store: Store, game: AnyGame) -> None:
        super().__init__(store, game)
        for name in ("redo", "rewind", "next"):
            del self.commands[name]

    def heading(self) -> str:
        level, key = self.view.level, "you have a key" if self.view.state.key else ""
        size = f"{level.rows} rows by {level.columns} columns"
        return sentences(f"Descent, floor {self.game.state.number}", size, level.tip, key)

    def changes(self, before: AnyGame, move: Move) -> str:
        if self.game.state.number == before.state.number:
            return super().changes(before, move)
        return f"Treasure! It adds {self.game.state.oil - before.state.oil + 1} oil.\n{self.look()}"

    def footnote(self) -> str:
        if not self.game.over:
            return f"Oil {self.game.state.oil}"
        cleared = counted(len(self.game.state.cleared), "floor")
        return f"The oil is spent, with {cleared} cleared. Type new or quit"

    def after_a_strike(self) -> str:
        return "" if self.game.over else f"Undo costs {UNDO_OIL} oil"

    def move(self, move: Move) -> str:
        if self.game.over or self.view.state.strike:
            return sentences(self.surroundings())
        return super().move(move)

    def undo(self) -> str:
        if self.game.untouched or self.game.undo() is not self.game:
            return super().undo()
        return "Too little oil to undo." if self.game.state.before else "There is no way back up."

    def hint(self) -> str:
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
