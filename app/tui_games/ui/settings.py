"""The settings dialog: the app's own, then each game's."""

from textual.app import ComposeResult

from tui_games.ui import keys
from tui_games.ui.app import MOTION, THEME
from tui_games.ui.dialogs import Dialog
from tui_games.ui.kind import Setting
from tui_games.ui.widgets.choices import Choice, ChoiceList


class SettingsDialog(Dialog):
    BINDINGS = [
        *keys.SCROLL,
        *keys.left_right("change", "Change"),
        keys.bind("enter,space", "change(1)"),
        keys.escape("app.back", "Close"),
    ]

    def __init__(self) -> None:
        super().__init__("Settings")
        self._list: ChoiceList[Setting] = ChoiceList()

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self.watch(self.app, "theme", self._show_values)  # `t` works here too.

    def action_cursor(self, step: int) -> None:
        self._list.cursor += step

    def action_change(self, step: int) -> None:
        if setting := self._list.selected:
            self.app.change_setting(setting, step)
            self._show_values()

    def _show_values(self) -> None:
        values = self.app.store.settings
        of_games = (setting for kind in self.app.kinds.values() for setting in kind.settings)
        self._list.set_choices(
            [
                Choice(setting, setting.label, f"‹ {setting.read(values)} ›")
                for setting in (THEME, MOTION, *of_games)
            ]
        )
