"""The figures in the descent's panel, on its own screen and in a replay."""

from textual.content import Content

from tui_games.core.records import Record
from tui_games.core.text import counted
from tui_games.maze.descent import DescentGame
from tui_games.maze.editions import Edition
from tui_games.tui.charts import bar
from tui_games.tui.maze.notices import items_carried
from tui_games.tui.widgets.panel import Figures

LOW_OIL = 25
GAUGE_WIDTH = 12


def descent_figures(game: DescentGame, best: Record | None) -> Figures:
    """Return what the panel shows: the oil, the best descent, and the facts of this floor."""
    run = game.state
    edition = game.rules.edition
    facts = [
        ("Floor", str(run.number)),
        ("Treasure gives", f"{edition.treasure_oil(run.number)} oil"),
        ("Shortest", f"{run.floor.par} moves"),
        ("Oil used here", str(run.burnt)),
    ]
    if carried := items_carried(run.position, run.floor.level):
        facts.insert(0, ("You have", carried))
    best_floors = counted(best.result.value, "floor") if best else ""
    gauge = _oil_gauge(run.oil, edition)
    return Figures(
        "Oil", run.oil, gain=0, best=best_floors, facts=facts, gauge=gauge, most=edition.most_oil
    )


def _oil_gauge(oil: int, edition: Edition) -> Content:
    """Draw the oil as a bar on a thin track. It turns red when the oil is low."""
    full = edition.most_oil
    if full is None:  # The descent's older rules set no limit, so choose a scale for the bar.
        full = 2 * edition.starting_oil
    filled = ""
    if oil > 0:
        filled = bar(min(oil / full, 1), GAUGE_WIDTH)
    track = "─" * (GAUGE_WIDTH - len(filled))
    colour = "$text-error" if oil <= LOW_OIL else "$text-warning"
    return Content.assemble((filled, colour), track)
