"""The settings, and the choice of keys."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets.option_list import Option

from tui_games.store.settings import FOG, KEYBOARD, MOTION, SIZE
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.screens.dialogs import CANCEL, CLOSE, Dialog
from tui_games.tui.widgets.lists import Choices
from tui_games.tui.widgets.text import spread

SETTINGS = (MOTION, SIZE, FOG, KEYBOARD)
WIDTH, MARGIN = 42, 8
USUAL_KEY = " "


def _fill(choices: Choices, rows: list[tuple[str, str]]) -> None:
    place, width = choices.highlighted or 0, min(WIDTH, choices.app.size.width - MARGIN)
    choices.set_options(
        Option(spread(Content(name), Content(value), width)) for name, value in rows
    )
    choices.highlighted = place


class SettingsDialog(Dialog[None]):
    app: BaseApp

    BINDINGS = [
        *keys.CURSOR,
        *keys.sideways("change", "Change"),
        keys.bind("enter,space", "change(1)"),
        CLOSE[0],
    ]

    def __init__(self) -> None:
        super().__init__("Settings")
        self._list = Choices()

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._show())  # `t` works here too.
        self._show()

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)

    async def action_change(self, step: int) -> None:
        place = self._list.highlighted or 0
        if place == 0:
            await self.app.run_action(f"next_theme({step})")
        elif place > len(SETTINGS):
            await self.app.push_screen(KeysDialog())
        else:
            setting = SETTINGS[place - 1]
            self.app.change_setting(setting.key, setting.step(self.app.store.settings.all(), step))
        self._show()

    def _show(self) -> None:
        values = self.app.store.settings.all()
        rows = [("Theme", self.app.theme), *((each.label, each.read(values)) for each in SETTINGS)]
        _fill(self._list, [*((name, f"‹ {value} ›") for name, value in rows), ("Change keys…", "")])


class KeysDialog(Dialog[None]):
    app: BaseApp

    BINDINGS = [
        *keys.CURSOR,
        keys.enter("change", "Change"),
        keys.bind("backspace,delete", "reset", "Reset"),
        CLOSE[0],
    ]

    def __init__(self) -> None:
        super().__init__("Keys")
        self._list = Choices()

    @property
    def _binding(self) -> Binding:
        return keys.REBINDABLE[self._list.highlighted or 0]

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._show()

    async def action_change(self) -> None:
        await self.app.push_screen(PressKeyDialog(self._binding), self._assign)

    def action_reset(self) -> None:
        self._assign(USUAL_KEY)

    def _assign(self, key: str | None) -> None:
        if key is None:
            return
        settings = self.app.store.settings.all()
        if clash := keys.clash(settings | {keys.setting_of(self._binding): key}, settings):
            self.notify(clash, severity="error", markup=False)
        else:
            self.app.change_setting(keys.setting_of(self._binding), key)
            self._show()

    def _show(self) -> None:
        def shown(binding: Binding) -> str:
            listed = keys.keys_of(binding, self.app.keymap)[:3]
            return " ".join(self.app.get_key_display(binding.with_key(key)) for key in listed)

        _fill(self._list, [(each.description, shown(each)) for each in keys.REBINDABLE])


class PressKeyDialog(Dialog[str]):
    BINDINGS = [CANCEL]

    def __init__(self, binding: Binding) -> None:
        super().__init__(binding.description, "Press the letter or sign that you want for it.")
        self.add_class("-takes-any-key")

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.is_printable and event.key != "space" and self.is_active:
            self.dismiss(event.key.lower().removeprefix("shift+"))
