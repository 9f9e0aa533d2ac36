"""The settings, and the choice of keys."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_games.store.settings import COACH, FOG, KEYBOARD, MOTION, SIZE, Setting
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import foreground
from tui_games.tui.keymap import clash, keymap_for, setting_of
from tui_games.tui.screens.dialogs import CANCEL, CLOSE, Dialog
from tui_games.tui.themes import THEME
from tui_games.tui.widgets.controls import CURSOR_KEYS, Choices
from tui_games.tui.widgets.text import KeyBar, Text

SETTINGS = (THEME, MOTION, SIZE, COACH, FOG, KEYBOARD)
MEANINGS = (
    "The colours of the whole app.",
    "Whether tiles slide and pieces move smoothly.",
    "The board that is offered first for a new game.",
    "In new games, it can stop a bad move and say why.",
    "With fog, you see only what is near you.",
    "Where the letters are on your keyboard.",
    "Give an action a key of your own.",
)
"""What each line of Settings is for."""
LABEL_WIDTH = 18
KEYS_WIDTH = 10
USUAL_KEY = " "
"""The value that is stored when the player resets an action to its usual key."""


class SettingList(Choices):
    BINDINGS = [*CURSOR_KEYS, *keys.sideways("screen.change", "Change"), Binding("enter", "select")]


class SettingsDialog(Dialog[None]):
    """A line for each setting, and a last one that leads to the keys."""

    app: BaseApp

    AUTO_FOCUS = "Choices"
    HELP = (
        "Each change takes effect at once, and is saved. The board size, the coach and the fog are"
        " for new games, so a game that is under way stays as it is."
    )
    BINDINGS = [keys.HELP, CLOSE]

    def __init__(self, first: Setting = THEME) -> None:
        """Start with the cursor on the setting `first`."""
        super().__init__("Settings")
        options = [Option(self._line(setting)) for setting in SETTINGS]
        options.append(Option("Change keys…"))
        self._list = SettingList(options, SETTINGS.index(first))
        self._meaning = Text(classes="note")

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield self._meaning
        yield KeyBar()

    @on(OptionList.OptionHighlighted)
    def explain(self, event: OptionList.OptionHighlighted) -> None:
        self._meaning.show(MEANINGS[event.option_index])

    def on_mount(self) -> None:
        """Follow the theme, which its own key can change while the dialog is open."""
        self.app.theme_changed_signal.subscribe(self, lambda _: self._show(THEME))

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)

    @on(OptionList.OptionSelected)
    def select(self, event: OptionList.OptionSelected) -> None:
        """Enter steps a setting to its next value. On the last line, it opens the keys."""
        if event.option_index < len(SETTINGS):
            self.action_change(1)
        else:
            self.app.push_screen(KeysDialog())

    def action_change(self, step: int) -> None:
        """Change the highlighted setting to its next value, or with -1 to the one before."""
        index = self._list.highlighted
        if index is None or index >= len(SETTINGS):  # The last line, "Change keys…", is no setting.
            return
        setting = SETTINGS[index]
        self.app.step_setting(setting, step)
        self._show(setting)

    def _show(self, setting: Setting) -> None:
        self._list.replace_option_prompt_at_index(SETTINGS.index(setting), self._line(setting))

    def _line(self, setting: Setting) -> str:
        """Return a setting's label and its value, such as "Animation  ‹ on ›"."""
        value = setting.read(self.app.store.settings.all())
        if setting is THEME:
            value = self.app.theme  # It may be one of Textual's, which the setting does not list.
        # Some settings have words for the player in place of the values that are stored.
        word_by_value = dict(zip(setting.values, setting.words, strict=False))
        shown = word_by_value.get(value, value)
        return f"{setting.label:{LABEL_WIDTH}}‹ {shown} ›"


class KeyList(Choices):
    BINDINGS = [*CURSOR_KEYS, Binding("enter", "select", "Change")]


class KeysDialog(Dialog[None]):
    """A line for each action whose key the player can change."""

    app: BaseApp

    AUTO_FOCUS = "Choices"
    HELP = (
        "Choose an action and press Enter, then press the key that you want for it. Backspace"
        " gives an action its usual key back. The arrow keys always move."
    )
    BINDINGS = [Binding("backspace,delete", "reset", "Reset"), keys.HELP, CLOSE]

    def __init__(self) -> None:
        super().__init__("Keys")
        self._list = KeyList(Option(self._line(binding)) for binding in keys.REBINDABLE)

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield KeyBar()

    @on(OptionList.OptionSelected)
    @foreground
    async def change(self, event: OptionList.OptionSelected) -> None:
        """Ask for a key, and give it to the chosen action."""
        binding = keys.REBINDABLE[event.option_index]
        key = await self.app.push_screen_wait(PressKeyDialog(binding.description))
        if key is not None:
            self._assign(binding, key)

    def action_reset(self) -> None:
        index = self._list.highlighted
        if index is not None:
            self._assign(keys.REBINDABLE[index], USUAL_KEY)

    def _assign(self, binding: Binding, key: str) -> None:
        """Give a key to a binding. If something else needs that key, show an error instead."""
        from tui_games.tui.maze.editor import EditorScreen  # It is slow to import.

        new_settings = self.app.store.settings.all() | {setting_of(binding): key}
        editor_bindings = Binding.make_bindings(EditorScreen.BINDINGS)
        objection = clash(binding, keymap_for(new_settings), editor_bindings)
        if objection:
            self.notify(objection, severity="error", markup=False)
            return
        self.app.change_setting(setting_of(binding), key)
        # Redraw every line, because the key may have been taken away from another action.
        for index, listed_binding in enumerate(keys.REBINDABLE):
            self._list.replace_option_prompt_at_index(index, self._line(listed_binding))

    def _line(self, binding: Binding) -> Content:
        key_names = self.app.keys_for(binding)
        return Content(f"{key_names:{KEYS_WIDTH}}{keys.long_name(binding)}")


class PressKeyDialog(Dialog[str | None]):
    """Answers with the next letter or sign that is pressed."""

    BINDINGS = [CANCEL]

    def compose_body(self) -> ComposeResult:
        yield Text("Press the letter or sign that you want to use for this.")
        yield KeyBar()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Tell Textual that this dialog takes every printable key except ?, which opens the help.

        Otherwise the app's own bindings would act, and pressing Q here would quit.
        """
        return character is not None and character.isprintable() and character != "?"

    def on_key(self, event: events.Key) -> None:
        is_for_help = event.key in keys.HELP.key.split(",")
        is_letter_or_sign = event.is_printable and event.key != "space"
        if is_letter_or_sign and not is_for_help:
            event.stop()
            self.dismiss(event.key)
