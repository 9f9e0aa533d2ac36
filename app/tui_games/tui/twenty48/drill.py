"""The screen on which every drill is played, with a verdict on each move."""

import asyncio
from dataclasses import replace
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from tui_games.play.drills import OpenDrill
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.play import AFTER_PAINTING_SECONDS, GameScreen
from tui_games.tui.screens.sharing import copy
from tui_games.tui.twenty48.advice import named, verdict_on
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.panel import Card, Notice
from tui_games.tui.widgets.text import QUIET, STRONG, KeyBar, Text, TitleBar, spread
from tui_games.twenty48 import MoveGrade, Twenty48Game
from tui_games.twenty48.coach.advice import INACCURACY
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.training.drill import OUT_OF_REACH, Ending

READING_SECONDS, LINE_SECONDS = 1.8, 0.7
"""How long the coach waits before a move that has a reason to read, and one of a sure line."""
WATCHED_MOVES = 6
SIDE_WIDTH, SIDE_PADDING, OTHER_ROWS = 32, 2, 6

TAKE_BACK = keys.rebind(keys.UNDO, "undo", "Undo", "Take a move back")
WATCH = keys.rebind(keys.AUTOPLAY, "watch", "Watch", "Watch the coach play")
AGAIN = keys.rebind(keys.NEW, "again", "Try again", "Try again, with new tiles")
NEXT = Binding("tab", "next", "Next", tooltip="Go to the next exercise")
ENTER = Binding("enter", "accept")


class DrillScreen(GameScreen[OpenDrill]):
    CSS_PATH = "training.tcss"
    HELP_TITLE = "Exercises"
    HELP = (
        "Reach the goal shown beside the board. The coach tells you how good each move is. The new"
        " tiles are different each time, so learn the idea and not the moves."
        "\n\nA win counts only if you use no hint and no undo, and do not watch the coach."
    )
    PALETTE_COMMANDS = (("Copy this position", "copy_position"),)
    BINDINGS = [ENTER, *keys.MOVES, TAKE_BACK, keys.HINT, WATCH, AGAIN, NEXT, keys.HELP, keys.BACK]

    ending: var[Ending | None] = var(None, init=False, bindings=True)

    def __init__(self, owner: OpenDrill) -> None:
        self._grid = Grid(owner.game)
        super().__init__(owner, self._grid)
        self._grades: list[MoveGrade | None] = []
        """One for each move so far, once the coach has caught up. See `Drill.grade`."""
        self._title_bar, self._card = TitleBar(), Card()
        self._words, self._goal = Text(id="words"), Text(id="goal")
        self._facts, self._verdict = Text(id="tally"), Text(id="verdict")

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Container(classes="centred"), Vertical():
            yield self._words
            with Horizontal(id="drill"):
                yield self._grid
                yield Vertical(self._goal, self._facts, self._card, id="aims")
            yield self._verdict
        yield KeyBar()

    @property
    def smallest(self) -> Size:
        width, height = self._grid.natural_size(self.game, Size(0, 0))
        return Size(width, height + OTHER_ROWS)

    def on_mount(self) -> None:
        self._open(self.owner)

    def on_resize(self) -> None:
        """The goal goes above the board if there is no room beside it."""
        room = self.app.size.width - SIDE_WIDTH - SIDE_PADDING
        self.set_class(self.smallest.width > room, "-stacked")

    def _open(self, owner: OpenDrill) -> None:
        self.owner, self._grades = owner, []
        self.HELP = f"{owner.words}\n\n{DrillScreen.HELP}".strip()  # type: ignore[misc]
        self._title_bar.show(f"2048 · {owner.heading}")
        self._words.show(owner.words, layout=True)
        self._goal.show(Content.styled(owner.drill.task, STRONG), layout=True)
        self.follow_owner()
        self._show_position()
        self.on_resize()
        self.refresh_bindings()

    # From the owner to the screen.

    def watch_game(self, old: Twenty48Game, new: Twenty48Game) -> None:
        if new.history is not old.history:
            self._show_position()

    def _show_position(self) -> None:
        """Show the player's own try, which also stops the coach's line."""
        self._grid.game = self.game
        self.ending = self.owner.ending
        del self._grades[self.game.history.cursor :]
        self._card.notice = self.ending and self._notice(self.ending)
        self._verdict.show("")
        self._follow_up()

    def _notice(self, ending: Ending) -> Notice:
        onward = replace(ENTER, action="next", description=self.owner.following_name)
        again = replace(ENTER, action="again", description=AGAIN.description)
        if ending.won and self.game.meta.unaided:
            offers = [onward, AGAIN] if onward.description else [again]
            return Notice("Well done!", [ending.reason], "", "won", offers)
        if ending.won and self.owner.counts_once:
            return Notice("Done, with help", ["It will come back later."], "", "won", [onward])
        if ending.won:
            return Notice("Done, with help", ["Now try it without help."], "", "won", [again])
        offers = [onward, WATCH, AGAIN] if self.owner.counts_once else [again, TAKE_BACK, WATCH]
        return Notice("Not this time", [ending.reason], "", "lost", offers)

    def _show_facts(self) -> None:
        facts = self.owner.facts()
        if (allowed := self.owner.drill.goal.moves) > 1:
            facts.insert(0, ("Moves used", f"{self.game.history.cursor} of {allowed}"))
        if not self.game.meta.unaided:
            facts.append(("Help in this try", "yes"))
        lines = (
            spread(Content.styled(name, QUIET), Content(fact), SIDE_WIDTH) for name, fact in facts
        )
        self._facts.show(Content("\n").join(lines))

    def _verdict_on(self, grade: MoveGrade | None) -> Content:
        undo, again = map(self.app.key_for, (TAKE_BACK, AGAIN))
        if grade is None:
            advice = f"{OUT_OF_REACH} Press {undo} to undo, or {again} to try again."
            return Content("" if self.ending else advice)
        better = f" Moving {grade.best.word} was better." if grade.kind else ""
        offer = f" Press {undo} to undo." if grade.label and not self.ending else ""
        return Content.assemble(verdict_on(grade), better, (offer, QUIET))

    def say(self, remark: str) -> None:
        self._verdict.show(remark)

    # The coach. A new job for it cancels the last.

    @work(exclusive=True)
    async def _follow_up(self) -> None:
        await asyncio.sleep(AFTER_PAINTING_SECONDS)
        await self._grade_moves()
        verdict = self._verdict_on(self._grades[-1]) if self._grades else Content()
        if (notice := self._card.notice) and not self._card.display:  # In a small window.
            onward = f"Enter: {notice.offers[0].description.lower()}."
            verdict = Content.assemble((f"{notice.lines[0]} {onward} ", STRONG), verdict)
        self._verdict.show(verdict or Content.styled(self._prompt(), QUIET))
        if not (self._grades or self.ending):
            # Large tiles have a network of their own, which loads while the player reads.
            await in_thread(partial(self.owner.drill.hint, self.game))
        if self.owner.counts_once and self.ending and not self.ending.won:
            await asyncio.sleep(READING_SECONDS)
            await self._play_line(self.game.at(0), preface=verdict + "\n")

    def _prompt(self) -> str:
        return "" if self.game.moves else "Move with the arrow keys, or drag the board."

    async def _grade_moves(self) -> None:
        while (index := len(self._grades)) < self.game.history.cursor:
            grade = partial(self.owner.drill.grade, self.game.at(index), self.game.moves[index])
            self._grades.append(await in_thread(grade))
        self._show_facts()

    async def _play_line(self, game: Twenty48Game, preface: str | Content = "") -> None:
        """Play the coach's moves on the board, leaving the player's try as it is."""
        drill, self._grid.game = self.owner.drill, game
        made = 0
        while not drill.ending(game):
            hint = await in_thread(partial(drill.hint, game))
            if made >= WATCHED_MOVES and not hint.line:
                break
            title = (f"The coach plays {named(hint.move)}. ", STRONG)
            self._verdict.show(Content.assemble(preface, title, hint.reason))
            await asyncio.sleep(LINE_SECONDS if made and hint.line else READING_SECONDS)
            game = self._grid.game = game.play(hint.move)
            made += 1

    @work(exclusive=True)
    async def action_watch(self) -> None:
        await self._grade_moves()
        self.show_outcome(self.owner.watch())
        self._show_facts()
        start = self.game.at(self._where_it_went_wrong())
        await self._play_line(start)
        if self.owner.counts_once and self.ending:
            return
        await asyncio.sleep(READING_SECONDS)
        if start.moves:
            self.show_outcome(self.owner.go_back_to(start.history.cursor))
            self._show_position()
        else:
            self.action_again()

    def _where_it_went_wrong(self) -> int:
        """Return how many moves come before the one that the coach's line should replace."""
        losses = [grade.loss if grade and grade.kind else 0 for grade in self._grades]
        if not self.ending:
            return len(losses) - 1 if losses and losses[-1] else len(losses)
        return losses.index(max(losses)) if losses and max(losses) >= INACCURACY else 0

    @foreground
    async def action_hint(self) -> None:
        self.workers.cancel_node(self)
        self._grid.game = self.game
        await self.carry_out("Thinking", self.owner.take_hint)
        await self._grade_moves()
        if hint := self.owner.hint:
            title = (f"Try {named(hint.move)}. ", STRONG)
            self._verdict.show(Content.assemble(title, hint.reason))

    # From the keys to the owner.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("move", "label", "hint"):
            return not self.ending
        if action == "next":
            return bool(self.ending if self.owner.counts_once else self.owner.following_name)
        return True

    def action_move(self, letter: str) -> None:
        if self._grid.game and self._grid.game.history is not self.game.history:
            self._show_position()  # The key was aimed at the coach's line: it only stops that.
        else:
            super().action_move(letter)

    def action_again(self) -> None:
        self.show_outcome(self.owner.play_again())

    async def action_accept(self) -> None:
        if notice := self._card.notice:
            await self.run_action(notice.offers[0].action)

    @foreground
    async def action_next(self) -> None:
        if following := await self.app.run_job("Setting up the board", self.owner.following):
            self._open(following)
        else:
            await self.app.pop_screen()

    @foreground
    async def action_copy_position(self) -> None:
        await copy(self.app, format_board(self.game.state.tiles))
