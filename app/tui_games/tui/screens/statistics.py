"""The charts under the records. Each is of one leaderboard, so that like is compared with like."""

from collections import Counter
from collections.abc import Mapping, Sequence

from textual.content import Content

from tui_games.core.records import Record, best_of
from tui_games.core.rules import Leaderboard
from tui_games.store.game_file import Summary
from tui_games.tui import labels
from tui_games.tui.charts import bar
from tui_games.tui.widgets.chart import Series
from tui_games.tui.widgets.text import QUIET

BAR_WIDTH = 14


class Statistics:
    def __init__(self, games: Sequence[Summary], leaderboard: Leaderboard) -> None:
        """`games` come latest first. Those that set no record, or have no move, do not count."""
        self._leaderboard = leaderboard
        self._played: list[tuple[Summary, Record | None]] = []
        for game in {game.meta.id: game for game in reversed(games)}.values():
            record = best_of(
                each for each in game.meta.records if each.leaderboard.key == leaderboard.key
            )
            here = game.leaderboard.key == leaderboard.key and not game.meta.unranked
            if record or (here and (game.moves or game.meta.undos)):
                self._played.append((game, record))

    def results(self) -> tuple[str, Series]:
        records = [record for _, record in self._played if record]
        if self._leaderboard.fewest_wins:
            dated = [
                (each.date, each.result.value / each.result.par)
                for each in records
                if each.result.par
            ]
            return "Moves ÷ par, by win (1 is best)", _series(
                dated, "{:.1f}", "Win it to begin this chart."
            )
        dated = [(each.date, each.result.value) for each in records]
        return "Score, by game", _series(dated, "{:,.0f}", "Play a game to begin this chart.")

    def accuracy(self, marks: Mapping[str, int]) -> Series:
        dated = [
            (game.played[:10], marks[game.meta.id])
            for game, _ in self._played
            if game.meta.id in marks
        ]
        return _series(dated, "{:.0f}%", "Finish a game to begin this chart.")._replace(top=100)

    def totals(self) -> Content:
        decided = [game for game, _ in self._played if game.over or game.meta.has_won]
        figures = [("Games played", f"{len(self._played):,}")]
        if decided:
            figures.append(
                ("Win rate", f"{sum(game.meta.has_won for game in decided) / len(decided):.0%}")
            )
        lines = [
            Content.assemble((f"{name:14}", QUIET), (value, "bold")) for name, value in figures
        ]
        counts = Counter(record.result.badge for _, record in self._played if record)
        for badge, count in sorted(counts.items(), reverse=True):
            name = labels.stars(badge) if self._leaderboard.fewest_wins else badge
            length = bar(count / max(counts.values()), BAR_WIDTH)
            lines.append(Content.assemble(f"{name:>6} ", (length, "$primary"), f" {count:,}"))
        return Content("\n").join(lines)


def _series(dated: Sequence[tuple[str, float]], form: str, empty: str) -> Series:
    if not dated:
        return Series((), empty=empty)
    values = [value for _, value in dated]
    return Series(values, max(values) or 1, form, dated[0][0], "latest" * (len(values) > 1))
