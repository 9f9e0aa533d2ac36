import pytest

from tools.measure_levels import play_out
from tui_games.core.history import History
from tui_games.core.moves import Move
from tui_games.maze.explorer.knowledge import know
from tui_games.maze.explorer.planner import Step, suggest
from tui_games.maze.explorer.risk import RiskModel
from tui_games.maze.generator.carving import Dice
from tui_games.maze.generator.classic import generate
from tui_games.maze.level import FLOOR, GLYPHS, LANTERN, SNAKE, TREASURE, WALL, Level
from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import strike_zone


def drawn(*rows: str, seed: int = 0, fog: bool = True) -> MazeRules:
    level = Level([bytes(map(GLYPHS.index, row)) for row in rows])
    return MazeRules(level, seed, fog=fog)


def first_step(*rows: str, fog: bool = True) -> Step | None:
    rules = drawn(*rows, fog=fog)
    return suggest(rules, rules.start())


def explored(rules: MazeRules) -> list[tuple[Position, Step]]:
    state, steps = rules.start(), []
    while step := suggest(rules, state):
        steps.append((state, step))
        after = rules.play(state, step.move)
        assert after
        state = after
    return steps


@pytest.fixture(scope="module")
def turns() -> list[tuple[MazeRules, Position, Step]]:
    """Every turn of some runs through narrow mazes, where snakes are met often."""
    games = (MazeRules(generate(11, 15, seed, snakes=3).level, seed) for seed in range(12))
    return [(rules, state, step) for rules in games for state, step in explored(rules)]


def with_the_unseen_changed(
    rules: MazeRules, state: Position, dice: Dice
) -> tuple[MazeRules, Position]:
    """Redraw every unseen cell, move the treasure and the snakes if unseen, and change the seed."""
    level = rules.level
    things = bytearray(level.cells.replace(bytes([SNAKE]), bytes([FLOOR])))
    unseen = [cell for cell in range(len(things)) if level.inside(cell) and cell not in state.seen]
    for cell in unseen:
        things[cell] = dice.pick([FLOOR, WALL, LANTERN])
    if level.treasure in unseen:
        things[dice.pick(unseen)] = TREASURE
    rows = (things[level.cell(row, 0) :][: level.columns] for row in range(level.rows))
    snakes = tuple(
        snake if snake in state.visible or not unseen else dice.pick(unseen)
        for snake in state.snakes
    )
    changed = MazeRules(Level([bytes(row) for row in rows]), rules.seed + 1)
    return changed, state._replace(snakes=snakes)


def test_changing_what_is_unseen_never_changes_the_hint(turns) -> None:
    dice = Dice(0)
    for rules, state, step in turns:
        assert suggest(*with_the_unseen_changed(rules, state, dice)) == step


def test_it_steps_into_a_strike_zone_only_when_it_has_no_choice(turns) -> None:
    close_calls = 0
    for rules, state, step in turns:
        level = rules.level
        zone = strike_zone(level, state.snakes)
        options = {state.player + offset for offset in level.steps.values()}
        options -= set(level.find(WALL))
        close_calls += bool(options & zone)
        assert state.player + level.steps[step.move] not in zone or options <= zone
    assert close_calls >= 20


def test_reasons_fit_the_side_panel(turns) -> None:
    reasons = {step.reason for _, _, step in turns}
    assert len(reasons) >= 5
    assert max(map(len, reasons)) <= 22


def test_it_wins_nine_runs_in_ten_over_the_first_half_of_the_campaign() -> None:
    first_half = list(CAMPAIGN)[: len(CAMPAIGN) // 2]
    games = [MazeRules(bundled_level(name), seed) for name in first_half for seed in range(8)]
    assert sum(play_out(rules).won for rules in games) >= 0.9 * len(games)


def test_it_heads_for_a_treasure_that_it_has_seen() -> None:
    assert first_step("      @ P  $") == Step(Move.RIGHT, "toward the treasure")


def test_it_explores_when_the_treasure_is_unseen() -> None:
    assert first_step("$      P ") == Step(Move.LEFT, "to unexplored ground")


def test_it_explores_when_it_knows_no_way_to_a_treasure_in_sight() -> None:
    step = first_step("      PO", " OOOOOO$", "        ")
    assert step == Step(Move.LEFT, "to unexplored ground")


def test_it_goes_back_for_one_lantern_but_not_for_two() -> None:
    steps = explored(drawn("@@ P         $"))
    assert "".join(step.move for _, step in steps) == "LL" + "R" * 12
    assert steps[0][1].reason == "toward the lantern"


def test_with_the_fog_off_it_knows_the_whole_map() -> None:
    assert first_step("$      P @", fog=False) == Step(Move.LEFT, "toward the treasure")


def test_it_takes_the_treasure_from_under_a_snake() -> None:
    assert first_step(" P$~") == Step(Move.RIGHT, "toward the treasure")


def test_it_still_answers_when_cornered() -> None:
    assert first_step("P~ $") == Step(Move.WAIT, "there is no way out")


def test_it_waits_when_the_treasure_is_walled_off() -> None:
    assert first_step("P O$") == Step(Move.WAIT, "nothing left to find")


def test_it_flees_down_a_corridor_rather_than_into_a_dead_end() -> None:
    step = first_step(
        "OO~ $",
        " P OO",
        "O OOO",
        "O OOO",
        "O OOO",
        "O OOO",
        fog=False,
    )
    assert step == Step(Move.DOWN, "away from the snake")


def test_peril_is_the_chance_of_being_cornered() -> None:
    # The snake steps left, which corners the player, or right. From there it must come back,
    # and has one more even chance before the lookahead ends.
    rules = drawn("P ~ @$", fog=False)
    known = know(rules, rules.start())
    assert RiskModel(known.chart, known.snakes).at(known.player) == 1 / 2 + 1 / 4


def test_peril_sees_a_pincer_that_neither_snake_makes_alone() -> None:
    rules = drawn("$   ~ P ~    ", fog=False)
    chart, player, *_ = known = know(rules, rules.start())
    assert [RiskModel(chart, (snake,)).at(player) for snake in known.snakes] == [0, 0]
    assert RiskModel(chart, known.snakes).at(player) == 1 / 4


@pytest.mark.parametrize("fog", [True, False])
def test_it_gives_up_on_a_way_that_a_snake_will_never_leave(fog: bool) -> None:
    rules = drawn(
        "P     @~@$",
        *[" OOOOOOOO "] * 30,
        "          ",
        fog=fog,
    )
    assert play_out(rules).won


def test_a_finished_run_has_no_hint() -> None:
    rules = drawn("P$")
    assert suggest(rules, History.replay(rules, "R").state) is None


def test_what_it_knows_does_not_grow_with_the_unseen_map() -> None:
    rules = drawn("P" + " " * 999, *[" " * 1000] * 998, " " * 999 + "$")
    assert len(know(rules, rules.start()).chart.ground) == len(list(rules.start().seen)) < 25
