"""The odds of being cornered. Strikes never come unseen, so a careful player loses no other way."""

from functools import cache

from tui_games.games.maze.knowledge import Chart
from tui_games.games.maze.level import Cell
from tui_games.games.maze.snakes import CLOSED_TO_SNAKES

FORESIGHT = 3
"""How many of a snake's steps to look ahead."""


def peril(chart: Chart, cell: Cell, snakes: tuple[Cell, ...]) -> float:
    """Estimate the chance that a player who steps to `cell`, then only flees, is soon struck."""
    # Every snake at once would be exponential. Each takes its turn while the others lie still.
    return sum(
        _peril_from(chart, cell, snake, snakes[:number] + snakes[number + 1 :])
        for number, snake in enumerate(snakes)
        if chart.gap(cell, snake) <= FORESIGHT + 1
    )


def struck(chart: Chart, cell: Cell, snakes: tuple[Cell, ...]) -> bool:
    return cell != chart.treasure and any(snake - cell in chart.block for snake in snakes)


def _peril_from(chart: Chart, cell: Cell, snake: Cell, others: tuple[Cell, ...]) -> float:
    """Expectimax: the snake steps at random, and the player takes the safest way out."""

    @cache
    def snake_steps(snake: Cell) -> list[Cell]:
        around = (snake + offset for offset in chart.block if offset)
        return [to for to in around if chart.ground[to] not in CLOSED_TO_SNAKES] or [snake]

    @cache
    def ways_out(player: Cell) -> list[Cell]:
        around = (player + side for side in (0, *chart.sides))
        return [to for to in around if chart.walkable(to) and not struck(chart, to, others)]

    @cache
    def snake_to_move(player: Cell, snake: Cell, turns: int) -> float:
        if player == chart.treasure:
            return 0
        gap = chart.gap(player, snake)
        if gap <= 1:
            return 1
        if gap > turns + 1:
            return 0
        steps = snake_steps(snake)
        return sum(player_to_move(player, step, turns - 1) for step in steps) / len(steps)

    def player_to_move(player: Cell, snake: Cell, turns: int) -> float:
        least = 1.0
        for to in sorted(ways_out(player), key=lambda to: -chart.gap(to, snake)):
            if not (least := min(least, snake_to_move(to, snake, turns))):
                break
        return least

    return snake_to_move(cell, snake, FORESIGHT)
