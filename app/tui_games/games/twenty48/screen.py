"""The screen on which 2048 is played."""

from collections.abc import Sequence
from functools import partial

from textual.binding import Binding

from tui_games.games.twenty48.kind import SIZE, rules_of
from tui_games.games.twenty48.rules import WINNING_TILE, Position
from tui_games.ui.coached import AUTOPLAY, HINT, CoachedScreen
from tui_games.ui.help import COMMON_KEYS, Help
from tui_games.ui.keys import bind
from tui_games.ui.play import COPY, MOVES, NEW, PLAY_AGAIN, REDO, UNDO
from tui_games.ui.widgets.card import Ending

REVIEW = bind("v", "review", "Review")

HELP = Help(
    rules=[
        "A move slides every tile as far as it goes. Equal tiles that meet merge, once a move,"
        " and the new tile's value is added to your score. Then a 2 or, one time in ten, a 4"
        " appears.",
        f"Make {WINNING_TILE} to win, and play on if you like. The game is over when nothing can"
        " move. Undo is unlimited, but the same move always brings the same tile.",
    ],
    legend=[
        ("━━━━", "hint: a move's worth"),
        ("risk", "chance that it ends the game"),
    ],
    keys=[
        *COMMON_KEYS,
        ("drag", "move with the mouse"),
        ("i", "hint"),
        ("p", "autoplay (sets no record)"),
        ("+  -", "autoplay speed"),
        ("v", "review your moves"),
        ("c", "copy a final result"),
    ],
)


class Twenty48Screen(CoachedScreen[Position]):
    BINDINGS = [REVIEW]

    def on_mount(self) -> None:
        if not self.continued:
            self.app.store.change_setting(SIZE.key, str(rules_of(self.game).size))

    def help(self) -> Help:
        return HELP

    def playing_keys(self) -> Sequence[Binding]:
        return [MOVES, UNDO, REDO, HINT, NEW, AUTOPLAY, REVIEW]

    def final_ending(self) -> Ending:
        lines = [f"Top tile {max(self.game.state.tiles)}."]
        if self.best and self.best.result == self.game.rules.result(self.game.state):
            lines.append("Your high score!")
        heading = "You win! Game over" if self.just_won else "Game over"
        return Ending(heading, lines, [PLAY_AGAIN, UNDO, REVIEW, COPY], self.game.has_won)

    async def action_review(self) -> None:
        from tui_games.games.twenty48.review_screen import ReviewScreen
        from tui_games.games.twenty48.verdict import review_game

        self.autoplaying = False
        game = self.game
        if not game.history.cursor:
            self.nudge("Nothing to review yet.")
            return
        await self.app.prepare(
            "Reviewing the game",
            partial(review_game, game),
            lambda review: self.app.push_screen(ReviewScreen(self.kind, game, review)),
        )
