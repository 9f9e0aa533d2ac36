import pytest

from tui_games.core.errors import InputError
from tui_games.core.history import History
from tui_games.maze.formats.text import format_level, parse_level
from tui_games.maze.generate.mazes import Generated, generate
from tui_games.maze.level import LANTERN, WALL, Cell, Level
from tui_games.maze.routes import rings, shortest_route
from tui_games.maze.rules import HEARING, MazeRules
from tui_games.maze.solver import solve

SIZES = [(7, 7), (7, 8), (8, 7), (8, 8), (7, 60), (45, 7), (19, 25), (20, 30)]
SEEDS = range(10)


@pytest.fixture(scope="module", params=SIZES, ids=str)
def size(request) -> tuple[int, int]:
    return request.param


@pytest.fixture(scope="module")
def made(size) -> dict[int, Generated]:
    return {seed: generate(*size, seed) for seed in SEEDS}


def steps_from(level: Level, origin: Cell) -> dict[Cell, int]:
    return {cell: steps for steps, ring in enumerate(rings(level, origin)) for cell in ring}


def detour(level: Level, cell: Cell) -> int:
    steps = steps_from(level, cell)
    return steps[level.start] + steps[level.treasure] - shortest_route(level)


def test_a_level_has_the_size_asked_for_and_survives_its_file(size, made) -> None:
    for level, _ in made.values():
        assert (level.rows, level.columns) == size
        assert level.title == "Random {}×{}".format(*size)
        loaded, remarks = parse_level(format_level(level))
        assert (loaded.grid, remarks) == (level.grid, [])


def test_its_solution_is_the_shortest_win_on_its_seed(made) -> None:
    for seed, (level, solution) in made.items():
        assert History.replay(MazeRules(level, seed), solution).state.won
        assert solution == solve(level, seed)


def test_all_floor_is_connected_and_has_a_room(made) -> None:
    for level, _ in made.values():
        floor = steps_from(level, level.start)
        assert len(floor) == len(level.cells) - level.cells.count(WALL)
        assert any(all(cell + offset in floor for offset in level.neighbourhood) for cell in floor)


def test_a_maze_has_loops_round_walls() -> None:
    for seed in SEEDS:
        level = generate(19, 25, seed).level
        floor = steps_from(level, level.start).keys()
        joins = sum(cell + side in floor for cell in floor for side in (1, level.stride))
        squares = sum(
            {cell + 1, cell + level.stride, cell + level.stride + 1} <= floor for cell in floor
        )
        # Euler's formula counts the loops. Those round a square of open floor enclose no wall.
        assert joins - len(floor) + 1 - squares >= 10


def test_the_lantern_is_off_the_direct_route(made) -> None:
    for level, _ in made.values():
        (lantern,) = level.find(LANTERN)
        assert 4 <= detour(level, lantern) <= 10


def test_snakes_start_out_of_earshot_and_one_guards_the_route(made) -> None:
    for level, _ in made.values():
        assert min(level.distance(snake, level.start) for snake in level.snakes) > HEARING
        assert min(detour(level, snake) for snake in level.snakes) <= 2


def test_each_seed_gives_its_own_level(made) -> None:
    assert len({level.digest for level, _ in made.values()}) == len(SEEDS)


def test_a_seed_gives_the_same_level_everywhere() -> None:
    level, solution = generate(19, 25, seed=2031)
    assert (level.digest, len(solution)) == ("df67519f6179ab54", 44)


@pytest.mark.parametrize(
    ("rows", "columns", "asked", "snakes"),
    [(7, 7, None, 1), (19, 25, None, 3), (130, 130, None, 100), (9, 9, 0, 0), (19, 25, 12, 12)],
)
def test_snake_count(rows: int, columns: int, asked: int | None, snakes: int) -> None:
    assert len(generate(rows, columns, 0, asked).level.snakes) == snakes


@pytest.mark.parametrize(
    ("rows", "columns", "snakes", "message"),
    [
        (6, 20, None, "at least 7 × 7"),
        (20, 0, None, "at least 7 × 7"),
        (7, 1001, None, "past the size limit"),
        (50, 50, 101, "from 0 to 100 snakes"),
        (50, 50, -1, "from 0 to 100 snakes"),
        (7, 7, 40, "fewer snakes"),
    ],
)
def test_it_refuses_what_cannot_be_made(
    rows: int, columns: int, snakes: int | None, message: str
) -> None:
    with pytest.raises(InputError, match=message):
        generate(rows, columns, 0, snakes)
