"""The day's three games, with how each stands."""

from collections.abc import Mapping

from textual.content import Content

from tui_games.core import clock
from tui_games.core.text import counted
from tui_games.maze.grades import daily_grade
from tui_games.store.dailies import Daily, Standing
from tui_games.tui import labels
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.tui.widgets.text import QUIET


def today_picker(standings: Mapping[Daily, Standing]) -> PickerDialog[Daily]:
    """The cursor starts on the first that is not done."""
    lines = [(_line(which, standing), which) for which, standing in standings.items()]
    waiting = (place for place, standing in enumerate(standings.values()) if not standing.done)
    return PickerDialog(f"Today, {clock.now():%A} {clock.today()}", lines, next(waiting, 0))


def _line(which: Daily, standing: Standing) -> Content:
    return Content.assemble(
        ("✓ " if standing.done else "  ", "bold $text-success"),
        f"{labels.title(which):8}{_progress(which, standing):15}",
        (f" streak {standing.streak}" if standing.streak else "", QUIET),
    )


def _progress(which: Daily, standing: Standing) -> str:
    game, record = standing.game, standing.record
    if record:
        result = labels.result_text(record.leaderboard, record.result)
        if not standing.done:
            return f"{result} so far"
        return result if record.unaided else f"{result}, helped"
    if game and game.meta.unranked:
        return "does not count"
    if game and game.moves:
        return f"{counted(game.moves, 'move')} so far"
    return f"to play, {daily_grade(clock.today())}" if which is Daily.PUZZLE else "to play"
