import pytest

from tests.maze import helpers
from tools.measure_levels import play_out
from tui_games.core.history import History
from tui_games.core.moves import Move
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.text import parse_level
from tui_games.maze.generate import Dice
from tui_games.maze.generate.mazes import generate
from tui_games.maze.hints import Step, explorer, puzzle
from tui_games.maze.hints.explorer import explore, plan, suggest
from tui_games.maze.hints.knowledge import Knowledge
from tui_games.maze.hints.risk import RiskModel
from tui_games.maze.level import FLOOR, GLYPHS, KEY, LANTERN, SNAKES, TREASURE, WALL, Level
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import bite_zone
from tui_games.maze.solver import solve


def drawn(*rows: str, seed: int = 0, fog: bool = True) -> MazeRules:
    level = Level([bytes(map(GLYPHS.index, row)) for row in rows])
    return MazeRules(level, seed, fog=fog)


def first_step(*rows: str, fog: bool = True) -> Step | None:
    rules = drawn(*rows, fog=fog)
    return suggest(rules, rules.start())


def explored(rules: MazeRules) -> list[tuple[Position, Step]]:
    return [(state, suggest(rules, state)) for state in explore(rules) if not state.over]


@pytest.fixture(scope="module")
def turns() -> list[tuple[MazeRules, Position, Step]]:
    """Every turn of some runs through narrow mazes, where snakes are met often."""
    games = [MazeRules(generate(11, 15, seed, snakes=3).level, seed) for seed in range(4)]
    games += [MazeRules(generate(11, 15, seed, mixed=True).level, seed) for seed in range(2)]
    return [(rules, state, step) for rules in games for state, step in explored(rules)]


def with_the_unseen_changed(
    rules: MazeRules, state: Position, dice: Dice
) -> tuple[MazeRules, Position]:
    """Redraw every unseen cell, move the treasure and the snakes if unseen, and change the seed."""
    level = rules.level
    cells = bytearray(FLOOR if piece in SNAKES else piece for piece in level.cells)
    unseen = [cell for cell in range(len(cells)) if level.inside(cell) and cell not in state.seen]
    for cell in unseen:
        cells[cell] = dice.pick([FLOOR, WALL, LANTERN, KEY])
    if level.treasure in unseen:
        cells[dice.pick(unseen)] = TREASURE
    rows = [cells[level.cell(row, 0) :][: level.columns] for row in range(level.rows)]
    changed = MazeRules(Level(rows), rules.seed + 1)
    snakes = tuple(
        snake if state.shows(number) or not unseen else dice.pick(unseen)
        for number, snake in enumerate(state.snakes)
    )
    return changed, state._replace(snakes=snakes)


def test_changing_what_is_unseen_never_changes_the_hint(turns) -> None:
    dice = Dice(0)
    for rules, state, step in turns:
        assert suggest(*with_the_unseen_changed(rules, state, dice)) == step


def test_it_steps_into_a_bite_zone_only_when_it_has_no_choice(turns) -> None:
    close_calls = 0
    for rules, state, step in turns:
        level = rules.level
        zone = bite_zone(level, state.snakes)
        options = {state.player + offset for offset in level.steps.values()}
        options = {cell for cell in options if level.ground(state.key)[cell] != WALL}
        close_calls += bool(options & zone)
        assert state.player + level.steps[step.move] not in zone or options <= zone
    assert close_calls >= 20


def test_reasons_fit_the_side_panel(turns) -> None:
    reasons = {step.reason for _, _, step in turns}
    assert len(reasons) >= 5
    assert max(map(len, reasons)) <= 22


def test_it_wins_nine_runs_in_ten_over_the_first_twelve_classic_levels() -> None:
    classic = [level for level in map(bundled_level, CAMPAIGN) if Draft.of(level).classic]
    games = [MazeRules(level, seed) for level in classic[:12] for seed in range(3)]
    assert sum(play_out(rules).won for rules in games) >= 0.9 * len(games)


def test_it_heads_for_a_treasure_that_it_has_seen() -> None:
    assert first_step("      @ P  $") == Step(Move.RIGHT, "to reach the treasure")


def test_it_explores_when_the_treasure_is_unseen() -> None:
    assert first_step("$      P ") == Step(Move.LEFT, "to unexplored ground")


def test_it_explores_when_it_knows_no_way_to_a_treasure_in_sight() -> None:
    step = first_step("      PO", " OOOOOO$", "        ")
    assert step == Step(Move.LEFT, "to unexplored ground")


def test_it_goes_back_for_one_lantern_but_not_for_two() -> None:
    steps = explored(drawn("@@ P         $"))
    assert "".join(step.move for _, step in steps) == "LL" + "R" * 12
    assert steps[0][1].reason == "to reach the lantern"


def test_with_the_fog_off_it_knows_the_whole_map() -> None:
    assert first_step("~O$      P @", fog=False) == Step(Move.LEFT, "to reach the treasure")


def test_it_takes_the_treasure_from_under_a_snake() -> None:
    assert first_step(" P$~") == Step(Move.RIGHT, "to reach the treasure")


def test_it_still_answers_when_cornered() -> None:
    assert first_step("P~ $") == Step(Move.WAIT, "there is no way out", hopeless=True)


def test_it_stops_when_the_treasure_is_walled_off() -> None:
    assert first_step("P O$") == Step(Move.WAIT, "nothing left to find", hopeless=True)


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


def test_risk_is_the_chance_of_being_cornered() -> None:
    # The snake steps left, which corners the player, or right. From there it must come back,
    # and has one more even chance before the lookahead ends.
    rules = drawn("P ~ @$", fog=False)
    known = Knowledge(rules, rules.start())
    assert RiskModel(known.map).at(known.player, rules.level.snakes) == 1 / 2 + 1 / 4


def test_risk_sees_a_pincer_that_neither_snake_makes_alone() -> None:
    rules = drawn("$   ~ P ~    ", fog=False)
    risk, player = RiskModel(Knowledge(rules, rules.start()).map), rules.level.start
    assert [risk.at(player, (snake,)) for snake in rules.level.snakes] == [0, 0]
    assert risk.at(player, rules.level.snakes) == 1 / 4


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


def test_a_move_looks_at_no_more_ground_however_much_has_been_seen() -> None:
    rules = drawn("P" + " " * 999, *[" " * 1000] * 2, " " * 999 + "$")
    looked_at = []
    for moves in (100, 900):
        known = Knowledge(rules, History.replay(rules, "R" * moves).state)
        assert plan(known).reason == "to unexplored ground"
        looked_at.append(len(known.map.cells))
    assert looked_at[0] == looked_at[1] < 500


def test_it_fetches_the_key_for_a_door() -> None:
    steps = explored(drawn("k PD$"))
    assert "".join(step.move for _, step in steps) == "LLRRRR"
    assert steps[0][1].reason == "to reach the key"


@pytest.mark.parametrize("name", ["lay-by", "crossings", "turnkey", "the-snag", "doorkeeper"])
def test_it_times_patrols_and_lures_hunters_on_a_map_that_it_must_explore(name: str) -> None:
    assert play_out(MazeRules(Level(bundled_level(name).grid), 0)).won


@pytest.mark.parametrize("start", ["", "DD", "RRL."])
def test_on_a_known_map_with_no_wanderer_each_hint_is_on_a_shortest_win(start: str) -> None:
    rules = MazeRules(parse_level(helpers.DECOY).level, 0)
    state = History.replay(rules, start).state
    for left in range(len(solve(rules.level, 0, state)), 0, -1):
        assert len(solve(rules.level, 0, state)) == left
        state = rules.play(state, suggest(rules, state).move)
    assert state.won


def test_following_a_shortest_win_takes_one_search(monkeypatch) -> None:
    searches, search = [], puzzle.search
    monkeypatch.setattr(puzzle, "search", lambda *given: searches.append(given) or search(*given))
    assert play_out(MazeRules(parse_level(helpers.DECOY).level, 0)).moves == 27
    assert len(searches) == 1


@pytest.mark.parametrize(
    ("picture", "known", "reason", "most_turns"),
    [
        ("P..@.H.$", True, "no win is left", 0),
        ("P..@.H.$", False, "no way past the snake", explorer.BARRED_PATIENCE + 10),
        ("P....D$", False, "nothing left to find", 10),
        ("P..@~@$", False, "no way was found", explorer.PATIENCE + 50),
    ],
)
def test_it_stops_when_it_cannot_win(picture, known, reason, most_turns) -> None:
    state, step = explored(MazeRules(helpers.drawn(picture, known=known), 0))[-1]
    assert (step.reason, step.hopeless) == (reason, True)
    assert len(reason) <= 22
    assert state.turn <= most_turns
