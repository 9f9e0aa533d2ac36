"""Puzzles: a board with one clearly best move, answered with an arrow."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from tui_games.core.chance import fresh_seed
from tui_games.core.game import PRACTICE, AnyGame, Game
from tui_games.core.moves import Move
from tui_games.core.records import Record
from tui_games.store.store import Store
from tui_games.tui import keys
from tui_games.tui.jobs import foreground
from tui_games.tui.screens.page import Page
from tui_games.tui.twenty48.advice import chance_lines, named
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.panel import Figures, GameView, Notice
from tui_games.tui.widgets.text import STRONG, Text, TitleBar, footer
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.puzzles import Verdict, generate, judge
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import new_rules

NEXT = Binding("enter", "next", "Next puzzle")


def next_puzzle(store: Store) -> Tiles:
    return store.puzzles.next() or generate(fresh_seed())


class PuzzleScreen(Page):
    HELP_TITLE = "Puzzles"
    HELP = (
        "Each board has one move that is clearly best. Find it, and answer with an arrow."
        "\n\nPuzzles come from the mistakes in your own games, and are made up while there are few."
        " One that you miss comes back later."
    )
    BINDINGS = [NEXT, *keys.arrows("Answer", *keys.MOVES[1:]), keys.HELP, keys.BACK]
    PALETTE_COMMANDS = (("Copy this position", "copy_position"),)

    verdict: var[Verdict | None] = var(None, init=False, bindings=True)

    def __init__(self, tiles: Tiles) -> None:
        super().__init__()
        self.tiles = tiles
        self._title_bar, self._status = TitleBar(), Text(id="status")
        self._view = GameView(Grid(_as_game(tiles)), self._figures)

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._view, self._status, footer())

    def on_mount(self) -> None:
        self._ask()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("move", "label"):
            return not self.verdict
        return action != "next" or bool(self.verdict)

    @foreground
    async def action_move(self, letter: str) -> None:
        move = Move(letter)
        if move not in _as_game(self.tiles).legal_moves:
            self._status.show(f"Nothing moves {move.word}.")
            return
        verdict = await self.app.run_job("Asking the coach", partial(judge, self.tiles, move))
        self.app.store.puzzles.answer(self.tiles, verdict.right)
        self.verdict = verdict

    @foreground
    async def action_next(self) -> None:
        tiles = await self.app.run_job("Finding a puzzle", partial(next_puzzle, self.app.store))
        self.tiles, self.verdict = tiles, None
        self._view.game = _as_game(tiles)
        self._ask()

    @foreground
    async def action_copy_position(self) -> None:
        await self.copy(format_board(self.tiles))

    def watch_verdict(self, verdict: Verdict | None) -> None:
        if verdict:
            title, tone = ("Correct!", "won") if verdict.right else ("Not this time", "lost")
            answer = f"Best is {named(verdict.hint.move)}."
            lines = [Content.styled(answer, STRONG), *chance_lines(verdict.hint)]
            self._view.card.notice = Notice(title, lines, "", tone, [NEXT])
            # A small window has no card.
            about = (
                f"{title} {answer}" if self._view.compact else f"You played {named(verdict.move)}."
            )
            self._status.show(f"{about} {verdict.reason}")
            self._view.fit()

    def _ask(self) -> None:
        progress = self.app.store.puzzles.progress(self.tiles)
        source = "from one of your games" if progress.own else "made up by the coach"
        self._title_bar.show(
            "2048 · Puzzle", "you have missed this before" if progress.asked else source
        )
        self._view.card.notice = Notice("Your move", ["One move is clearly best. Which?"], "")
        self._status.show("Which move is best?" * self._view.compact)

    def _figures(self, game: AnyGame, best: Record | None) -> Figures:
        puzzles = self.app.store.puzzles
        right, asked = puzzles.score()
        return Figures(
            "Correct",
            right,
            0,
            "",
            [("Answered", f"{asked:,}"), ("Waiting", f"{puzzles.waiting():,}")],
        )


def _as_game(tiles: Tiles) -> AnyGame:
    return Game.begin(new_rules(None, 0, tiles), unranked=PRACTICE)
