"""The menu: each game as it was left, and the way to everything else."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from tui_games.core import clock
from tui_games.core.game import Game
from tui_games.core.text import counted
from tui_games.store.scores import streak
from tui_games.ui import keys
from tui_games.ui.background import in_background
from tui_games.ui.help import Help
from tui_games.ui.kind import GameKind, Variant
from tui_games.ui.page import Page
from tui_games.ui.widgets.bars import Text
from tui_games.ui.widgets.choices import Choice, ChoiceList

Action = Callable[[], Awaitable[None]]

BANNER = """\
╺┳╸╻ ╻╻   ┏━╸┏━┓┏┳┓┏━╸┏━┓
 ┃ ┃ ┃┃╺━╸┃╺┓┣━┫┃┃┃┣╸ ┗━┓
 ╹ ┗━┛╹   ┗━┛╹ ╹╹ ╹┗━╸┗━┛"""
MENU_KEYS = (
    ("↑ ↓", "choose"),
    ("enter", "open; or click"),
    ("t", "next theme"),
    ("q", "quit"),
)


class MenuScreen(Page):
    BINDINGS = [*keys.SCROLL, keys.enter("open", "Select"), keys.HELP]

    def __init__(self) -> None:
        super().__init__()
        self._store = self.app.store
        self._kinds = list(self.app.kinds.values())
        self._list = ChoiceList(self._choices())
        self._previews = Vertical(id="previews")

    def shown_keys(self) -> Sequence[Binding]:
        return [*super().shown_keys()[:-1], keys.THEME, keys.QUIT]

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="menu"):
            with Vertical(id="entries"):
                yield Text(BANNER, id="banner")
                yield self._list
            yield self._previews

    def on_mount(self) -> None:
        self.call_after_refresh(self._load_previews)

    def action_cursor(self, step: int) -> None:
        self._list.cursor += step

    async def action_open(self) -> None:
        if action := self._list.selected:
            await action()

    async def action_help(self) -> None:
        about = [f"{kind.title}: {kind.blurb}" for kind in self._kinds]
        about.append("\nEvery move is saved as you make it. Press ? in a game for its rules.")
        await Help(about, [], MENU_KEYS).show(self.app, "tui-games")

    @work
    async def _load_previews(self) -> None:
        """A long game takes a moment to replay, so the menu does not wait for it."""
        boards = [kind.board() for kind in self._kinds]
        await self._previews.mount_all(boards)
        for kind, board in zip(self._kinds, boards, strict=True):
            board.preview = True
            board.game = await in_background(partial(self._game_to_preview, kind))
        # Replaying may have found a game damaged.
        self._list.set_choices(await in_background(self._choices))

    def _game_to_preview(self, kind: GameKind[Any]) -> Game[Any]:
        return self._store.resume(kind.name) or kind.sample(self._store.settings)

    def _choices(self) -> list[Choice[Action]]:
        games = [self._game_choice(kind) for kind in self._kinds]
        pickers: list[Choice[Action]] = [
            Choice(
                partial(self._pick_variant, kind), f"{kind.title}: choose a {kind.variant_label}"
            )
            for kind in self._kinds
            if kind.variant_label
        ]
        dailies = [self._daily_choice(kind) for kind in self._kinds]
        pages: list[Choice[Action]] = [
            Choice(self._open_records, "Records"),
            Choice(self._open_settings, "Settings"),
        ]
        return games + [
            choice._replace(heading=None if place else "")
            for group in (pickers, dailies, pages)
            for place, choice in enumerate(group)
        ]

    def _game_choice(self, kind: GameKind[Any]) -> Choice[Action]:
        store = self._store
        play = partial(self.app.play, partial(kind.resume_or_deal, store))
        latest = store.latest(kind.name)
        if latest is None:
            return Choice(play, kind.title, "best –", "New game")
        best = store.scores[kind.name].best(latest.table.key)
        state = "Finished" if latest.over else "Continue"
        note = f"{state} · {latest.table.title} · {counted(latest.moves, 'move')}"
        return Choice(
            play, kind.title, f"best {kind.result_text(best.result) if best else '–'}", note
        )

    def _daily_choice(self, kind: GameKind[Any]) -> Choice[Action]:
        results = self._store.scores[kind.name].daily_results()
        today = results.get(clock.today())
        days = streak(results, clock.now().date())
        detail = kind.result_text(today.result) if today else "to play"
        play = partial(self.app.play, partial(self._daily_game, kind))
        return Choice(play, f"Daily {kind.title}", f"{detail} · streak {days}")

    def _daily_game(self, kind: GameKind[Any]) -> Game[Any]:
        today = clock.today()
        return self._store.resume_daily(kind.name, today) or kind.daily(today)

    async def _pick_variant(self, kind: GameKind[Any]) -> None:
        from tui_games.ui.dialogs import Picker

        store = self._store

        async def start(variant: Variant) -> None:
            await self.app.play(
                lambda: Game.begin(kind.name, kind.deal(store.settings, variant.key))
            )

        def find() -> tuple[list[Variant], str]:
            latest = store.latest(kind.name)
            current = latest.table if latest else kind.sample(store.settings).rules.table
            return kind.variants(store.scores[kind.name]), current.title

        async def show(found: tuple[list[Variant], str]) -> None:
            variants, current = found
            labels = [variant.label for variant in variants]
            await self.app.push_screen(
                Picker(
                    f"Choose a {kind.variant_label}",
                    [Choice(variant, variant.label, variant.detail) for variant in variants],
                    start,
                    cursor=labels.index(current) if current in labels else 0,
                    about=lambda variant: variant.about,
                )
            )

        await self.app.prepare("Reading the records", find, show)

    async def _open_records(self) -> None:
        from tui_games.ui.records import RecordsScreen

        await self.app.go(RecordsScreen())

    async def _open_settings(self) -> None:
        from tui_games.ui.settings import SettingsDialog

        await self.app.push_screen(SettingsDialog())
