"""The choice of a board's size."""

from tui_games.store.settings import SIZE
from tui_games.store.store import Store
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.rules import NAME, leaderboard_for


def size_picker(store: Store) -> PickerDialog[int]:
    def label(size: int) -> str:
        leaderboard = leaderboard_for(size)
        best = store.scores[NAME].best(leaderboard.key)
        return f"{leaderboard.title}     best {best.result.value:,}" if best else leaderboard.title

    current = SIZES.index(int(SIZE.read(store.settings.all())))
    return PickerDialog("New game of 2048", [(label(size), size) for size in SIZES], current)
