"""The settings, and the choice of keys."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Label, OptionList, Select, Switch
from textual.widgets.option_list import Option

from tui_games.store.settings import COACH, FOG, KEYBOARD, MOTION, SIZE
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import foreground
from tui_games.tui.keymap import clash, keymap_for, keys_of, setting_of
from tui_games.tui.maze.editor import EditorScreen
from tui_games.tui.screens.dialogs import CANCEL, CLOSE, Dialog
from tui_games.tui.themes import THEMES
from tui_games.tui.widgets.controls import CURSOR_KEYS, Choices, Options, TextButton
from tui_games.tui.widgets.text import KeyBar, Text

SETTINGS = (MOTION, SIZE, COACH, FOG, KEYBOARD)
ON, OFF = "on", "off"
USUAL_KEY = " "
"""Stored for an action that has been given its own key back."""


class SettingSwitch(Switch):
    BINDINGS = [*keys.sideways("step", "Change")]

    def action_step(self, by: int) -> None:
        self.toggle()


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS = [
        *keys.grouped(
            "Choose",
            keys.rebind(keys.UP, "move_focus(-1)"),
            keys.rebind(keys.DOWN, "move_focus(1)"),
        ),
        Binding("home", "choose(0)"),
        Binding("end", "choose(-1)"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not any(options.expanded for options in self.query(Options))

    def action_move_focus(self, by: int) -> None:
        if by > 0:
            self.screen.focus_next()
        else:
            self.screen.focus_previous()

    def action_choose(self, index: int) -> None:
        self.screen.focus_chain[index].focus()


class SettingsDialog(Dialog[None]):
    app: BaseApp

    AUTO_FOCUS = "#theme"
    BINDINGS = [CLOSE]

    def __init__(self) -> None:
        super().__init__("Settings")

    def compose_body(self) -> ComposeResult:
        stored = self.app.store.settings.all()
        themes = tuple(dict.fromkeys([*(theme.name for theme in THEMES), self.app.theme]))
        with Form():
            with HorizontalGroup(classes="field"):
                yield Label("Theme")
                yield Options(themes, self.app.theme, id="theme")
            for setting in SETTINGS:
                value = setting.read(stored)
                with HorizontalGroup(classes="field"):
                    yield Label(setting.label)
                    if set(setting.values) == {ON, OFF}:
                        yield SettingSwitch(value == ON, animate=False, id=setting.key)
                        yield Text(value, id=f"{setting.key}-value")
                    else:
                        yield Options(setting.values, value, setting.key, setting.words)
            yield TextButton("Change keys…", "screen.change_keys", id="change-keys")
        yield KeyBar()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, self._show_theme)  # `t` works here too.

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)

    def _show_theme(self, _: object) -> None:
        with self.prevent(Select.Changed):
            self.query_one("#theme", Options).value = self.app.theme

    @on(Select.Changed)
    def choose(self, event: Select.Changed) -> None:
        key, value = str(event.select.id), str(event.value)
        if key == "theme":
            self.app.theme = value
        elif value != next(s for s in SETTINGS if s.key == key).read(self.app.store.settings.all()):
            self.app.change_setting(key, value)

    @on(Switch.Changed)
    def switch(self, event: Switch.Changed) -> None:
        key, value = str(event.switch.id), ON if event.value else OFF
        self.query_one(f"#{key}-value", Text).show(value)
        self.app.change_setting(key, value)

    def action_change_keys(self) -> None:
        self.app.push_screen(KeysDialog())


class KeyList(Choices):
    BINDINGS = [*CURSOR_KEYS, Binding("enter", "select", "Change")]


class KeysDialog(Dialog[None]):
    app: BaseApp

    AUTO_FOCUS = "KeyList"
    BINDINGS = [Binding("backspace,delete", "reset", "Reset"), CLOSE]

    def __init__(self) -> None:
        super().__init__("Keys")
        self._list = KeyList(Option(self._line(binding)) for binding in keys.REBINDABLE)

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield KeyBar()

    @on(OptionList.OptionSelected)
    @foreground
    async def change(self, event: OptionList.OptionSelected) -> None:
        binding = keys.REBINDABLE[event.option_index]
        if key := await self.app.push_screen_wait(PressKeyDialog(binding.description)):
            self._assign(binding, key)

    def action_reset(self) -> None:
        self._assign(keys.REBINDABLE[self._list.highlighted or 0], USUAL_KEY)

    def _assign(self, binding: Binding, key: str) -> None:
        wanted = keymap_for(self.app.store.settings.all() | {setting_of(binding): key})
        if reason := clash(binding, wanted, Binding.make_bindings(EditorScreen.BINDINGS)):
            self.notify(reason, severity="error", markup=False)
            return
        self.app.change_setting(setting_of(binding), key)
        for index, each in enumerate(keys.REBINDABLE):
            self._list.replace_option_prompt_at_index(index, self._line(each))

    def _line(self, binding: Binding) -> Content:
        listed = keys_of(binding, self.app.keymap)[:3]
        shown = " ".join(self.app.get_key_display(binding.with_key(key)) for key in listed)
        return Content(f"{binding.description:16}{shown}")


class PressKeyDialog(Dialog[str | None]):
    BINDINGS = [CANCEL]

    def compose_body(self) -> ComposeResult:
        yield Text("Press the letter or sign that you want for it.")
        yield KeyBar()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Keep the app's own letters, such as the one that quits, from acting here."""
        return character is not None and character.isprintable()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.key != "space":
            event.stop()
            self.dismiss(event.key)
