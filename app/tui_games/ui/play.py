"""The screen on which a game is played. A key makes a new `game`, and all else follows from it."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from tui_games.core.game import Game, Record
from tui_games.core.moves import Move
from tui_games.core.rules import Rules, S
from tui_games.core.text import counted
from tui_games.ui import keys
from tui_games.ui.background import in_background
from tui_games.ui.gamepage import GamePage
from tui_games.ui.help import COMMON_KEYS, Help
from tui_games.ui.keys import bind
from tui_games.ui.kind import GameKind, Hint
from tui_games.ui.widgets.card import Card, Ending
from tui_games.ui.widgets.panel import Panel

MOVES = Binding("", "", "Move", key_display="←↑↓→")
UNDO = bind("u", "undo", "Undo")
REDO = bind("r", "redo", "Redo")
NEW = bind("n", "new", "New")
COPY = bind("c", "copy", "Copy result")
PLAY_AGAIN = keys.enter("new", "Play again")


class PlayScreen(GamePage[S]):
    BINDINGS = [
        *(bind(spellings, f"move('{move}')") for move, spellings in keys.MOVE_KEYS),
        bind("enter,y", "accept"),
        UNDO,
        REDO,
        NEW,
        COPY,
        keys.HELP,
        keys.escape("leave", "Menu"),
    ]

    best: var[Record | None] = var(None)
    hint: var[Hint | None] = var(None)
    ending: var[Ending | None] = var(None, init=False)

    def __init__(self, kind: GameKind[S], game: Game[S], best: Record | None) -> None:
        super().__init__(kind, game)
        self.set_reactive(PlayScreen.best, game.best_with(best))
        self.continued = self.app.store.is_latest(game)
        """False if the player has just chosen this game, and with it a size or a level."""
        self.just_won = False
        self._nudges = 0

    # What a particular game may override.

    def help(self) -> Help:
        return Help([self.kind.blurb], [], COMMON_KEYS)

    def playing_keys(self) -> Sequence[Binding]:
        return [MOVES, UNDO, REDO, NEW]

    def final_ending(self) -> Ending:
        won = self.game.state.won
        return Ending("You win!" if won else "Game over", [], [PLAY_AGAIN, UNDO, COPY], won)

    def remark(self) -> str:
        """Return what the status line says of the present position."""
        return ""

    def refusal(self, move: Move) -> str:
        return f"Nothing moves {move.word}."

    def next_rules(self) -> Callable[[], Rules[S]]:
        """Return a job that deals the game that `n` starts."""
        return partial(self.kind.deal, self.app.store.settings)

    # From the model to the screen and the store.

    def compose_side(self) -> ComposeResult:
        self.board.data_bind(PlayScreen.hint)
        yield Panel(self.kind, playing=True).data_bind(PlayScreen.game, PlayScreen.best)
        yield Card().data_bind(PlayScreen.ending, PlayScreen.hint)

    def compose_body(self) -> ComposeResult:
        self._show_setup()
        self._show_position()
        return super().compose_body()

    def on_mount(self) -> None:
        self.app.store.save(self.game)

    def watch_game(self, old: Game[S], new: Game[S]) -> None:
        self.app.store.save(new)
        if new.rules is not old.rules and new.rules.table != old.rules.table:
            self.best = None
            self._fetch_best()
        self.best = new.best_with(self.best)
        if new.rules is not old.rules or new.ranked != old.ranked:
            self._show_setup()
        if new.history is not old.history or new.rules is not old.rules:
            self.just_won = new.id == old.id and new.has_won and not old.has_won
            self.hint = None
            self._show_position()

    def watch_ending(self) -> None:
        self.key_bar.keys = tuple(self.shown_keys())

    def shown_keys(self) -> Sequence[Binding]:
        if self.ending:
            offers = self.ending.offers if self.has_class("-compact") else []
            leave = keys.MENU if self.game.state.over else keys.escape("leave", "Close")
            return [*offers, keys.HELP, leave, keys.QUIT]
        return [*self.playing_keys(), keys.HELP, keys.MENU, keys.QUIT]

    def on_resize(self) -> None:
        self.fit()  # The base class does this too, but after this handler.
        if self.ending:
            self._show_position()
            self.watch_ending()

    def _show_setup(self) -> None:
        game = self.game
        daily = f" · daily {game.daily}" if game.daily else ""
        self.title_bar.heading = f"{self.kind.title} · {game.rules.table.title}{daily}"
        self.title_bar.corner = (
            f"{'' if game.ranked else 'sets no record · '}seed {game.rules.seed}"
        )
        self.fit()

    def _show_position(self) -> None:
        self._nudges = 0
        if self.game.state.over:
            self.ending = self.final_ending()
        elif self.just_won:
            offers = [keys.enter("keep_playing", "Keep playing"), bind("n", "new", "New game")]
            self.ending = Ending("You win!", ["Keep playing?"], offers, happy=True)
        else:
            self.ending = None
        if self.ending and self.has_class("-compact"):
            self.status.text = " · ".join([self.ending.heading, *self.ending.lines])
        else:
            self.status.text = "" if self.ending else self.remark()

    @work(group="best", exclusive=True)
    async def _fetch_best(self) -> None:
        scores, table = self.app.store.scores[self.kind.name], self.game.rules.table
        stored = await in_background(partial(scores.best, table.key))
        self.best = self.game.best_with(stored)

    # From the keys to the model.

    def action_move(self, letter: str) -> None:
        if self.ending:
            return  # Keys still being hammered must not answer the question.
        move = Move(letter)
        if moved := self.game.play(move):
            self.game = moved
        else:
            self.board.nudge()
            self.nudge(self.refusal(move))

    def action_undo(self) -> None:
        if undone := self.game.undo():
            self.game = undone
        else:
            self.nudge("Nothing to undo.")

    def action_redo(self) -> None:
        if redone := self.game.redo():
            self.game = redone
        elif not self.ending:
            self.nudge("Nothing to redo.")

    async def action_accept(self) -> None:
        if self.ending:
            await self.run_action(self.ending.offers[0].action)

    def action_keep_playing(self) -> None:
        self.just_won = False
        self._show_position()

    async def action_leave(self) -> None:
        if self.ending and not self.game.state.over:
            self.action_keep_playing()
        else:
            await self.app.action_menu()

    async def action_new(self) -> None:
        start = partial(self.start, self.next_rules())
        if self.game.under_way and not self.ending:
            from tui_games.ui.dialogs import Confirm

            kept = "This one is kept: you can resume it from Records."
            await self.app.push_screen(Confirm("Start a new game?", kept, start))
        else:
            await start()

    async def action_help(self) -> None:
        await self.help().show(self.app, f"How to play: {self.kind.title}")

    async def action_copy(self) -> None:
        if self.game.state.over:
            line = share_line(self.kind, self.game)
            self.app.copy_to_clipboard(line)
            advice = "\n\nIf your terminal did not copy it, hold Shift and select it."
            await self.app.read("Copied", Content(line) + Content.styled(advice, "$secondary"))
        else:
            self.nudge("The result can be copied once the game is over.")

    async def start(self, deal: Callable[[], Rules[S]]) -> None:
        async def begin(rules: Rules[S]) -> None:
            self.game = Game.begin(self.kind.name, rules)

        await self.app.prepare("Dealing", deal, begin)

    def nudge(self, message: str) -> None:
        """Say why a key did nothing, with a count so that each press visibly arrives."""
        self._nudges += 1
        self.status.text = message + (f" ×{self._nudges}" if self._nudges > 1 else "")


def share_line(kind: GameKind[S], game: Game[S]) -> str:
    result = game.rules.result(game.state)
    name = f"daily {game.daily}" if game.daily else game.rules.table.title
    parts = [
        kind.result_text(result)
        if result
        else f"lost after {counted(game.history.cursor, 'move')}",
        counted(game.undos, "undo"),
        counted(game.hints, "hint"),
        *([] if game.ranked else ["unranked"]),
    ]
    return f"{kind.title} {name}: {', '.join(parts)} | {kind.command(game)}"
