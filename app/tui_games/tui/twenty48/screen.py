"""The screen on which 2048 is played."""

import asyncio
from dataclasses import replace
from functools import partial

from textual import on, work
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from tui_games import twenty48
from tui_games.core.game import AnyGame
from tui_games.core.moves import Move
from tui_games.core.records import Record
from tui_games.core.text import counted
from tui_games.store.settings import COACH
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.play import COMMON_KEYS, COPY, PLAY_AGAIN, PlayScreen
from tui_games.tui.twenty48.advice import (
    GRADING_DELAY_SECONDS,
    hint_notice,
    named,
    rest_of,
    review_and_remember,
)
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.panel import Figures, GameView, Notice
from tui_games.tui.widgets.text import STRONG
from tui_games.twenty48 import Hint, MoveGrade, Twenty48Game
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import WINNING_TILE, Position

KEEP_PLAYING = Binding("enter", "keep_playing", "Keep playing", system=True)
MOVE_ANYWAY = Binding("enter", "move_anyway", "Move anyway", show=False, system=True)


def figures(game: Twenty48Game, best: Record | None) -> Figures:
    score, before = game.state.score, game.history.previous
    counts = (
        ("Moves", game.history.cursor),
        ("Undos", game.meta.undos),
        ("Hints", game.meta.hints),
    )
    return Figures(
        "Score",
        score,
        score - before.score if before else 0,
        f"{best.result.value:,}" if best else "",
        [(name, f"{count:,}") for name, count in counts],
    )


class Twenty48Screen(PlayScreen):
    HELP_TITLE = "How to play 2048"
    HELP = (
        "A move slides every tile as far as it goes. Equal tiles that meet merge, once a move, and"
        " the new tile's value is added to your score. Then a 2 or, one time in ten, a 4 appears."
        f"\n\nMake {WINNING_TILE} to win, and play on if you like. The game is over when nothing"
        " can move. Undo is unlimited, but the same move always brings the same tile. You can also"
        " drag the board with the mouse, or paste a position."
        f"\n\n3×3 has no room for {WINNING_TILE}: there, play for the score. 512 is a fine tile."
    )
    PALETTE_COMMANDS = (("Copy this position", "copy_position"), ("Drill this position", "drill"))
    BINDINGS = [
        PLAY_AGAIN,
        KEEP_PLAYING,
        MOVE_ANYWAY,
        *keys.MOVES,
        *(keys.UNDO, keys.REDO, keys.HINT, keys.REVIEW, keys.NEW, keys.AUTOPLAY),
        Binding("escape", "keep_playing"),
        *COMMON_KEYS,
    ]

    held: var[MoveGrade | None] = var(None, init=False, bindings=True)
    """A blunder that waits for Enter."""

    def __init__(self, game: Twenty48Game, *, saving: bool = True) -> None:
        self.grid = Grid(game)
        super().__init__(GameView(self.grid, figures), saving=saving)
        self._just_won = self._holds_back = False
        self._blunders: tuple[Position | None, dict[Move, MoveGrade]] = None, {}
        self._coach_ready_for = 0
        """The largest tile when the coach last loaded ahead."""
        self._accuracy: tuple[AnyGame, float | None] | None = None

    def find_hint(self, game: Twenty48Game) -> Hint | None:
        return twenty48.hint(game)

    def choose_move(self, game: Twenty48Game) -> Move | None:
        return twenty48.engine_move(game)

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        if new.history is not old.history:
            self.held = None
            if self._holds_back and not self.autoplaying:
                self._look_ahead(new)
            first_win = new.meta.has_won and not old.meta.has_won and new.meta.id == old.meta.id
            self._just_won = first_win and not self.autoplaying
            expects_hints = new.meta.hints or self._holds_back or self._just_won
            if expects_hints and max(new.state.tiles) != self._coach_ready_for:
                self._coach_ready_for = max(new.state.tiles)
                self._prepare_coach(new)
            if (
                new.over
                and not new.meta.unranked
                and new.history.cursor <= LONGEST_REVIEWED_UNASKED
            ):
                self._mark(new)
        hint = self.hint
        super().watch_game(old, new)
        if hint and new.history.previous is old.state and new.history.last_move is hint.move:
            self.hint = rest_of(hint)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "move_anyway":
            return self.held is not None
        if action == "keep_playing":
            return self._just_won and not self.game.over
        return super().check_action(action, parameters)

    def find_ending(self) -> Notice | None:
        game = self.game
        self.grid.celebrating = self._just_won and not game.over
        if self.grid.celebrating:
            feat = f"{WINNING_TILE} in {counted(game.history.cursor, 'move')}."
            lines = [feat, f"Can you make {2 * WINNING_TILE}?"]
            return Notice("You win!", lines, f"You win! {feat}", "won", [KEEP_PLAYING, keys.NEW])
        if not game.over:
            return None
        title = "Game over"
        facts: list[str | Content] = ["You win!"] if self._just_won else []
        facts.append(f"Top tile {max(game.state.tiles)}")
        if self._accuracy and self._accuracy[0] is game and self._accuracy[1] is not None:
            facts.append(f"Accuracy {self._accuracy[1]:.0f}%")
        if (
            self.best
            and self.best.result == game.rules.result(game.state)
            and not game.meta.unranked
        ):
            facts.append(Content.styled("Your high score!", STRONG))
        again = replace(PLAY_AGAIN, description="New game") if game.meta.daily else PLAY_AGAIN
        offers = [again, keys.REVIEW, keys.UNDO, COPY]
        summary = " · ".join([title, *map(str, facts)])
        return Notice(title, facts, summary, "won" if game.meta.has_won else "lost", offers)

    def describe_hint(self, hint: Hint) -> Notice:
        return hint_notice(hint)

    def refuse(self, move: Move) -> None:
        self.grid.shake()
        self.say(f"Nothing moves {move.word}.")

    def action_drill(self) -> None:
        if not (self.game.meta.unranked or self.game.over):
            self.game = self.game.hinted()
        self.app.drill(self.game)

    def action_keep_playing(self) -> None:
        self._just_won = False
        self.show_position()

    @on(Grid.Dragged)
    async def drag(self, event: Grid.Dragged) -> None:
        await self.run_action("stop" if self.autoplaying else f"move('{event.move}')")

    def action_review(self) -> None:
        from tui_games.tui.twenty48.review import ReviewScreen

        def count_as_a_hint() -> None:
            self.game = self.game.hinted()

        if self.game.history.cursor:
            self.app.push_screen(ReviewScreen(self.game, count_as_a_hint))
        else:
            self.say("Nothing to review yet.")

    @foreground
    async def action_copy_position(self) -> None:
        await self.copy(format_board(self.game.state.tiles))

    @work(group="accuracy", exclusive=True)
    async def _mark(self, game: Twenty48Game) -> None:
        self._accuracy = game, (await review_and_remember(self.app.store, game)).accuracy
        if self.game is game:
            self.show_position()

    @work(group="loading")
    async def _prepare_coach(self, game: Twenty48Game) -> None:
        """Large tiles have a network of their own, which would hold up a hint while it loaded."""

        def load() -> None:
            from tui_games.twenty48.coach.worth import load_ahead

            load_ahead(game.rules.size, max(game.state.tiles))
            twenty48.hint(game)

        await asyncio.sleep(GRADING_DELAY_SECONDS)
        await in_thread(load)

    # The coach at the player's side.

    def on_screen_resume(self) -> None:
        self._holds_back = COACH.read(self.app.store.settings.all()) == "on"
        if self._holds_back:
            self._look_ahead(self.game)

    @work(group="blunders", exclusive=True)
    async def _look_ahead(self, game: Twenty48Game) -> None:
        """Find the blunders while the player thinks, so that the next key need not wait."""
        await asyncio.sleep(GRADING_DELAY_SECONDS)
        await in_thread(partial(self._blunders_in, game))

    def _blunders_in(self, game: Twenty48Game) -> dict[Move, MoveGrade]:
        from tui_games.twenty48.training.blunders import blunders_in

        state, blunders = self._blunders
        if state is not game.state:
            blunders = blunders_in(game)
            self._blunders = game.state, blunders
        return blunders

    def action_move(self, letter: str) -> None:
        blunder = self._holds_back and self._blunders_in(self.game).get(Move(letter))
        if not blunder:
            super().action_move(letter)
            return
        if blunder != self.held:
            self.game, self.hint, self.held = self.game.hinted(), None, blunder
        self.grid.shake()
        self.say(f"{blunder.reason} Enter moves anyway." if self.view.compact else "Held back.")

    def action_move_anyway(self) -> None:
        assert self.held
        super().action_move(self.held.played)

    def action_hint(self) -> None:
        if self.held:  # Beside a hint, Enter would seem to accept that.
            self.held = None
            self.show_position()
        super().action_hint()

    def watch_held(self) -> None:
        self.show_notice()

    def aside(self) -> Notice | None:
        if not self.held:
            return None
        title = f"Careful: {named(self.held.played)}"
        return Notice(title, [self.held.reason], "", "lost", [MOVE_ANYWAY, keys.HINT])
