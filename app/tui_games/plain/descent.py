"""The descent, in words: one maze floor after another, until the lamp's oil runs out."""

from tui_games.core.text import counted
from tui_games.maze import Step
from tui_games.maze.descent import HINT_OIL, UNDO_OIL, DescentGame
from tui_games.maze.rules import MazeGame
from tui_games.plain import scenery
from tui_games.plain.maze_run import RunSession
from tui_games.plain.words import sentences
from tui_games.play.open_descent import OpenDescent
from tui_games.play.open_run import view_of
from tui_games.play.owners import Owners


class DescentSession(RunSession[OpenDescent]):
    HELP = (
        f"{RunSession.HELP}\nIn the descent, each treasure takes you one floor down. A move costs"
        f" 1 oil, an undo {UNDO_OIL} and a hint {HINT_OIL}. The game ends when you have no oil."
    )

    def __init__(self, owners: Owners, owner: OpenDescent) -> None:
        super().__init__(owners, owner)
        del self.commands["redo"]
        self.commands["restart"] = self.commands["new"]  # A descent cannot go back to its start.

    def help(self) -> str:
        return f"{super().help()}\n{self.owner.game.rules.edition.oil_in_words}"

    def score(self) -> str:
        descent = self.owner.game.state
        if descent.over:
            return self.footnote()
        floors = counted(len(descent.cleared), "floor")
        return sentences(f"You have finished {floors}", self.footnote(), self.time_played())

    def heading(self) -> str:
        floor = f"{self.owner.title}, floor {self.owner.game.state.number}"
        return sentences(floor, self.view.level.tip)

    def report(self, before: MazeGame | DescentGame, action: str) -> str:
        """Say what the player did, which is `action`, and what has changed since `before`.

        On reaching a new floor, introduce that floor. If a lantern has just lit the whole floor,
        describe everything around the player. Otherwise report as on any level.
        """
        old_view = view_of(before)
        view = self.view
        is_on_new_floor = old_view.level is not view.level
        if is_on_new_floor:
            finished_floor = self.owner.game.state.cleared[-1]
            treasure = f"You reach the treasure, and get {finished_floor.found} oil!"
            return f"{treasure}\n{self.introduction()}"
        fog_has_just_cleared = view.clear and not old_view.clear
        if fog_has_just_cleared:
            return sentences(action, *scenery.news(old_view, view), self.where())
        return super().report(before, action)

    def warning(self) -> str:
        """Find out whether this floor can still be won and, if not, say what the player can do."""
        self.owner.look_ahead()
        dead_end = self.owner.dead_end
        if dead_end is None:
            return ""
        if not dead_end.undos:  # There is too little oil to undo far enough.
            return sentences(dead_end.reason, "Type new to start again")
        return sentences(dead_end.reason, dead_end.advice, f"Type undo, which costs {UNDO_OIL} oil")

    def advice(self) -> str:
        step = self.owner.hint
        assert isinstance(step, Step)
        if step.hopeless:
            advice = f"you cannot win from here, so {step.reason}"
        else:
            advice = scenery.way_in_words(step.way)
        return sentences(f"Hint: {advice}", self.footnote())

    def footnote(self) -> str:
        """Give the oil that is left or, once the game is over, the ending."""
        descent = self.owner.game.state
        if descent.over:
            cleared = f"You finished {counted(len(descent.cleared), 'floor')}"
            return sentences("Game over", cleared, self.time_played(), "Type new or menu")
        oil = f"Oil {descent.oil}"
        if descent.position.bite:
            return sentences(self.warning(), oil)  # The warning says how to undo the bite.
        return sentences(oil)
