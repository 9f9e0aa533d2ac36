"""The screen of the descent: the maze's own, with oil to pay for everything."""

from dataclasses import replace
from functools import partial

from textual import work
from textual.content import Content

from tui_games.core.game import AnyGame
from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze import Idea, Step
from tui_games.maze.descent import (
    HINT_MOVES,
    HINT_OIL,
    LANTERN_OIL,
    UNDO_OIL,
    Descent,
    on_floor,
    toggle_fog,
    treasure_oil,
    why_not_undo,
)
from tui_games.maze.generate.floors import deal_floor
from tui_games.maze.hints.paid import STUCK, is_crate_stuck
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze.notices import LOW_OIL, descent_figures, strike_in_words
from tui_games.tui.maze.screen import MazeScreen
from tui_games.tui.screens.play import COPY, PLAY_AGAIN
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import STRONG

MOVES_TO_READ = 5
"""For how long the card tells of the floor before."""
PAID_UNDO = replace(keys.UNDO, description=f"Undo: {UNDO_OIL} oil")


class DescentScreen(MazeScreen):
    HELP_TITLE = "How to play the descent"
    HELP = (
        "Clear as many floors as you can. The treasure glints through the fog, but you must find"
        " the way. Each move burns 1 oil, and the run ends when the oil does. Each treasure adds"
        f" some, less as you go deeper. A lantern adds {LANTERN_OIL}, and doubles your sight for"
        " that floor. End a step beside a snake and it strikes, and then you can only undo."
        f" An undo costs {UNDO_OIL} oil and gives none back. A hint costs {HINT_OIL}, and"
        f" shows the next {HINT_MOVES} moves of the shortest way. Click anywhere to walk toward it."
    )
    MISSING_ACTIONS = ("redo", "restart", "rewind", "par_route", "next_level")
    figures = staticmethod(descent_figures)

    @property
    def run(self) -> Descent:
        state: Descent = self.game.state
        return state

    def chance_plays_a_part(self) -> bool:
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in self.MISSING_ACTIONS:
            return False
        if action == "undo":
            return not self.run.over
        return super().check_action(action, parameters)

    def choose_move(self, game: AnyGame) -> Move | None:
        """Autoplay buys no hints, and so explores."""
        return super().choose_move(on_floor(game))

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        """A hint stays up for as long as the player follows it."""
        hint: Step | None = self.hint
        super().watch_game(old, new)
        move = new.history.last_move if new.history.previous is old.state else None
        if hint and move is hint.move and (rest := hint.way[1:]):
            self.hint = hint._replace(move=rest[0], way=rest)

    def show_position(self) -> None:
        super().show_position()
        self.show_notice()
        if not self.run.burnt:
            self._deal_ahead()

    @work(group="deal")
    async def _deal_ahead(self) -> None:
        """Floors are cached, so the step on to the treasure then has nothing to wait for."""
        await in_thread(partial(deal_floor, self.game.rules.seed, self.run.number + 1))

    def aside(self) -> Notice | None:
        run = self.run
        if is_crate_stuck(run):
            return Notice("Stuck", [STUCK], STUCK, "lost", [PAID_UNDO])
        if self.showing_snakes or not run.cleared or run.burnt > MOVES_TO_READ:
            return super().aside()
        last = run.cleared[-1]
        verdict = ": perfect!" if last.burnt == last.par else f", par {last.par}"
        lines = [f"Burnt {last.burnt}{verdict}", f"Found {treasure_oil(len(run.cleared))} oil"]
        return Notice(f"Floor {len(run.cleared)} cleared", lines, "")

    def find_ending(self) -> Notice | None:
        run = self.run
        if not (run.over or run.position.strike):
            return None
        self.keep_card_off_player()
        cause = strike_in_words(self.floor) if run.position.strike else "The oil is gone."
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
        tone, offers = "won" if is_best else "lost", [PLAY_AGAIN, COPY]
        return Notice("The run is over", lines, f"{cause} {score}.", tone, offers)

    def describe_hint(self, hint: Idea | Step) -> Notice:
        assert isinstance(hint, Step)  # A descent's hints have no idea.
        if hint.hopeless:
            verdict = f"No way is left: {hint.reason}."
            return Notice("Hint", [verdict], verdict, offers=[PAID_UNDO])
        way = " ".join("wait" if move is Move.WAIT else move.arrow for move in hint.way)
        return Notice("The shortest way", [Content.styled(way, STRONG)], f"The shortest way: {way}")

    def remark(self) -> str:
        run, before = self.run, self.game.history.previous
        if not run.burnt:
            return f"Floor {run.number}. {run.floor.level.tip}"
        if is_crate_stuck(run):
            return STUCK
        if before and run.oil > before.oil:
            return f"The lantern gives {LANTERN_OIL} oil, and you see twice as far."
        if before and self.game.history.last_move is None:
            return f"That cost {before.oil - run.oil} oil."
        return super().remark() or ("The oil is running low." if run.oil <= LOW_OIL else "")

    def action_undo(self) -> None:
        if refusal := why_not_undo(self.run):
            self.say(refusal)
        else:
            super().action_undo()

    def action_hint(self) -> None:
        if self.run.oil <= HINT_OIL:
            self.say(f"A hint costs {HINT_OIL} oil: it would leave you none.")
        else:
            super().action_hint()

    @foreground
    async def action_fog(self) -> None:
        cost = "This run will set no more records. The floors cleared so far still count."
        if self.game.meta.unranked or await self.confirm("Turn the fog off?", cost):
            self.game = toggle_fog(self.game)

    @foreground
    async def action_copy(self) -> None:
        await self.copy(labels.result_line(self.game))
