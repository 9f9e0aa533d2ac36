"""The figures in the descent's panel, on its own screen and in a replay."""

from textual.content import Content

from tui_games.core.records import Record
from tui_games.core.text import counted
from tui_games.maze.descent import DescentGame
from tui_games.tui.charts import bar
from tui_games.tui.widgets.panel import Figures

LOW_OIL = 25
GAUGE_WIDTH = 12


def descent_figures(game: DescentGame, best: Record | None) -> Figures:
    run = game.state
    edition = game.rules.edition
    facts = [
        ("Floor", str(run.number)),
        ("Treasure gives", f"{edition.treasure_oil(run.number)} oil"),
        ("Shortest", f"{run.floor.par} moves"),
        ("Oil used here", str(run.burnt)),
    ]
    held = {"key": run.position.key, "lantern": run.position.lantern}
    carried = ", ".join(name for name in held if held[name])
    if carried:
        facts.insert(0, ("You have", carried))
    full = edition.most_oil or 2 * edition.starting_oil
    colour = "$text-error" if run.oil <= LOW_OIL else "$text-warning"
    filled = bar(min(run.oil / full, 1), GAUGE_WIDTH) if run.oil > 0 else ""
    gauge = Content.assemble((filled, colour), "─" * (GAUGE_WIDTH - len(filled)))
    record = counted(best.result.value, "floor") if best else ""
    return Figures("Oil", run.oil, 0, record, facts, gauge, edition.most_oil)
