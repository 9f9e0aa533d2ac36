"""The screen on which 2048 is played."""

from textual import work
from textual.binding import Binding
from textual.content import Content

from tui_games.core.records import Record
from tui_games.core.text import counted
from tui_games.play.help import Help
from tui_games.play.open_2048 import Open2048
from tui_games.play.open_game import Held
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.play import COMMON_KEYS, COPY, MOVE_ANYWAY, PLAY_AGAIN, PlayScreen
from tui_games.tui.screens.sharing import copy
from tui_games.tui.twenty48.advice import hint_notice, named
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.panel import Figures, GameView, Notice
from tui_games.tui.widgets.text import STRONG
from tui_games.twenty48 import Twenty48Game
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import WINNING_TILE

KEEP_PLAYING = Binding("enter", "keep_playing", "Keep playing", system=True)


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


class Twenty48Screen(PlayScreen[Open2048]):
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

    def __init__(self, owner: Open2048) -> None:
        self.grid = Grid(owner.game)
        super().__init__(owner, GameView(self.grid, figures))
        self._just_won = False
        self._accuracy: float | None = None
        """Of the present game, once it is over and the coach has looked at it."""

    def watch_game(self, old: Twenty48Game, new: Twenty48Game) -> None:
        if new.history is not old.history:
            first_win = new.meta.has_won and not old.meta.has_won and new.meta.id == old.meta.id
            self._just_won, self._accuracy = first_win and not self.autoplaying, None
            if new.over:
                self.app.input_queue.when_caught_up(self._find_accuracy)
        super().watch_game(old, new)

    @work(group="accuracy", exclusive=True)
    async def _find_accuracy(self) -> None:
        history, accuracy = self.game.history, await in_thread(self.owner.accuracy)
        if accuracy is not None and self.game.history is history:
            self._accuracy = accuracy
            self.show_position()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "keep_playing":
            return self._just_won and not self.game.over
        return super().check_action(action, parameters)

    def find_ending(self) -> Notice | None:
        game = self.owner.game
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
        if self._accuracy is not None:
            facts.append(f"Accuracy {self._accuracy:.0f}%")
        is_best = self.best and self.best.result == game.rules.result(game.state)
        if is_best and not game.meta.unranked:
            facts.append(Content.styled("Your high score!", STRONG))
        offers = [self.play_again_offer(), keys.REVIEW, keys.UNDO, COPY]
        summary = " · ".join([title, *map(str, facts)])
        return Notice(title, facts, summary, "won" if game.meta.has_won else "lost", offers)

    def hint_notice(self) -> Notice | None:
        return self.owner.hint and hint_notice(self.owner.hint)

    def aside(self) -> Notice | None:
        if not (held := self.owner.held):
            return None
        title = f"Careful: {named(held.move)}"
        return Notice(title, [held.reason], "", "lost", [MOVE_ANYWAY, keys.HINT])

    def held_remark(self, held: Held) -> str:
        return super().held_remark(held) if self.view.compact else "Held back."

    def action_drill(self) -> None:
        self.show_outcome(self.owner.use(Help.NEXT_TILES))
        self.app.drill(self.game)

    def action_keep_playing(self) -> None:
        self._just_won = False
        self.show_position()

    @foreground
    async def action_review(self) -> None:
        if self.game.history.cursor:
            await self.app.review(self.game, self.owner)
        else:
            self.say("Nothing to review yet.")

    @foreground
    async def action_copy_position(self) -> None:
        await copy(self.app, format_board(self.game.state.tiles))
