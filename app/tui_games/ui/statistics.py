"""The figures beside the records."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from textual.content import Content

from tui_games.core.game import best_of
from tui_games.store.saved import Summary
from tui_games.ui.charts import bar, columns
from tui_games.ui.kind import GameKind
from tui_games.ui.widgets.bars import QUIET, spread

WIDTH = 22
CHART_HEIGHT = 3
BADGES_SHOWN = 8


def statistics(kind: GameKind[Any], games: Sequence[Summary]) -> Content:
    """Sum up `games`, given newest first. Those that set no record or have no move do not count."""
    played = [game for game in reversed(games) if game.ranked and (game.moves or game.undos)]
    decided = [game for game in played if game.over or game.has_won]
    wins = sum(game.has_won for game in decided)
    lines = [
        _figure("Games played", f"{len(played):,}"),
        _figure("Win rate", f"{wins / len(decided):.0%}" if decided else "–"),
    ]
    results = [best.result for game in played if (best := best_of(game.records))]
    if not results:
        return Content("\n").join(lines)
    width = min(2 * len(results), WIDTH)
    chart = columns([result.value for result in results], width, CHART_HEIGHT)
    lines += [Content(), Content.styled(f"{kind.value_label} over time", QUIET)]
    lines += (Content.styled(row, "$primary") for row in chart)
    lines += [Content(), Content.styled(kind.badge_label, QUIET)]
    counts = Counter(result.badge for result in results)
    most = max(counts.values())
    for badge, count in sorted(counts.items(), reverse=True)[:BADGES_SHOWN]:
        label = f"{kind.badge(badge):>6} "
        length = bar(count / most, WIDTH - len(f"{label} {most:,}"))
        left = Content.assemble(label, (length, "$primary"))
        lines.append(spread(left, Content(f"{count:,}"), WIDTH))
    return Content("\n").join(lines)


def _figure(name: str, value: str) -> Content:
    return spread(Content.styled(name, QUIET), Content.styled(value, "bold"), WIDTH)
