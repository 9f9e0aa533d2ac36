"""Patrollers, hunters, keys and doors, and what the player is shown of them."""

import pytest

from tests.maze.helpers import drawn, places, run_on
from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.maze.level import FLOOR, GLYPHS, HUNTER, PATROL_LEFT, PATROL_RIGHT, WANDERER
from tui_games.maze.routes import shortest_route
from tui_games.maze.view import MARK_TURNS, View


def view(game) -> View:
    return View(game.rules.level, game.state, clear=not game.rules.fog)


def rows(game) -> list[str]:
    return [row[1:-1].replace(" ", ".") for row in str(game).splitlines()[1:-1]]


def test_a_patroller_stays_for_a_turn_to_turn_about():
    game = run_on("P$O.>.", "......", fog=False)
    lanes = [rows(game.at(turn))[0][3:] for turn in range(7)]
    assert lanes == [".>.", "..>", "..<", ".<.", "<..", ">..", ".>."]


def test_a_patroller_may_walk_up_and_down():
    game = run_on("P$Ov ..O.", "...", fog=False)
    lanes = ["".join(row[3] for row in rows(game.at(turn))) for turn in range(4)]
    assert lanes == ["v.", ".v", ".^", "^."]


@pytest.mark.parametrize(("ahead", "closed"), [*((glyph, True) for glyph in "O@D"), ("k", False)])
@pytest.mark.parametrize("snake", "<H")
def test_what_is_closed_to_snakes(snake, ahead, closed):
    game = run_on(f"$P..{ahead}{snake}", ".")
    assert places(game, game.state.snakes) == [(0, 5 if closed else 4)]


def test_a_lanterns_cell_stays_closed_once_it_is_taken():
    game = run_on("$.P@..H", "RLL")
    assert places(game, game.state.snakes) == [(0, 4)]


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        pytest.param("P...$ ..... ...H.", (2, 2), id="a column first"),
        pytest.param("P...$ ..... ..OH.", (1, 3), id="a row if that is closed"),
        pytest.param("P$ .. .. H.", (2, 0), id="a row in the same column"),
        pytest.param("P...$ ...O. ..OH.", (2, 3), id="stays if both are closed"),
        pytest.param("P.OH. ....$", (0, 3), id="stays in the same row"),
        pytest.param("P.O...H$", (0, 5), id="wakes at six, through walls"),
        pytest.param("P......H$", (0, 7), id="sleeps at seven"),
    ],
)
def test_a_hunters_step(picture, expected):
    game = run_on(picture, ".")
    assert places(game, game.state.snakes) == [expected]


def test_a_hunter_is_shown_and_awake_only_within_six():
    asleep = run_on("P.O....HO ........$")
    assert view(asleep).snakes == {}
    assert view(asleep.with_rules(asleep.rules.with_fog(False))).awake == set()
    awake = asleep.play("R")
    assert rows(awake)[0] == ".PO...H.."
    assert places(awake, view(awake).awake) == [(0, 6)]
    assert awake.state.snakes[0] not in awake.state.visible


def test_snakes_do_not_block_each_other_and_a_hunter_is_drawn_on_top():
    game = run_on("$P.O>.H", ".")
    assert places(game, game.state.snakes) == [(0, 5), (0, 5)]
    assert list(view(game).snakes.values()) == [HUNTER]


def test_a_patroller_changes_no_wanderers_walk():
    alone, joined = (run_on(f"P$O{glyph}.O... OOOOOO.~.", "." * 20) for glyph in ".>")
    assert [state.snakes[-1] for state in alone.positions()] == [
        state.snakes[-1] for state in joined.positions()
    ]


@pytest.mark.parametrize("glyph", "~^H")
def test_every_snake_bites_alike_and_the_loss_says_which(glyph):
    game = run_on(f"P.O.$ OO{glyph}O.", "R")
    assert (game.over, game.won) == (True, False)
    assert game.state.bite == (game.rules.level.cell(1, 2), GLYPHS.index(glyph))
    assert rows(game) == [f".{glyph}O..", "OO.O."]
    assert view(game).danger == set()


def test_a_door_is_a_wall_until_any_key_is_taken():
    game = run_on("kkPD.D$")
    assert Move.RIGHT not in game.legal_moves
    assert game.rules.level.cell(0, 5) in game.state.visible
    keyed = game.play("L").play("R")
    assert (keyed.state.key, keyed.state.lantern, rows(keyed)) == (True, False, ["k.PD.D."])
    assert run_on("kkPD.D$", "LRRRRR").won
    assert not keyed.undo(2).state.key


def test_the_shortest_route_fetches_a_key_only_if_that_is_shorter():
    assert shortest_route(drawn("k.PD$")) == 6
    assert shortest_route(drawn("k.PD$ .....")) == 4
    assert shortest_route(drawn("PDk$")) is None


def test_a_known_map_shows_everything_but_snakes():
    picture = "P.O...k.D$ ......>..."
    game = run_on(picture, known=True)
    assert rows(game) == ["P.O...k.D$", ".........."]
    assert game.rules.leaderboard.key != run_on(picture).rules.leaderboard.key


def test_danger_comes_only_from_snakes_that_are_shown():
    game = run_on("P..>.....~$ OOOOOOOOOOO")
    assert view(game).snakes == {game.rules.level.cell(0, 3): PATROL_RIGHT}
    assert [place for place in sorted(places(game, view(game).danger)) if place[0] == 0] == [
        (0, 2),
        (0, 3),
        (0, 4),
    ]


def test_a_last_seen_mark_ages_and_is_dropped():
    game = run_on("~@.P.$", "R")
    assert view(game).last_seen == {game.state.snakes[0]: 1}
    assert view(game).piece(game.state.snakes[0]) == FLOOR
    assert game.state.sightings[0].piece == WANDERER
    game = run_on("~@.P.$", "R" + "." * MARK_TURNS)
    assert list(view(game.undo()).last_seen.values()) == [MARK_TURNS]
    assert view(game).last_seen == {}


def test_a_patroller_is_shown_the_way_that_it_faces_now():
    game = run_on("$P..>", ".")
    assert view(game).piece(game.state.snakes[0]) == PATROL_LEFT


@pytest.mark.parametrize(
    ("down", "right", "ways"),
    [
        (-4, 0, "U"),
        (-2, 3, "UR"),
        (1, 4, "R"),
        (2, 2, "DR"),
        (4, -1, "D"),
        (3, -2, "DL"),
        (0, -5, "L"),
        (-2, -1, "UL"),
        (3, 3, ""),
    ],
)
def test_the_hiss_names_its_direction(down, right, ways):
    grid = [["O"] * 11 for _ in range(11)]
    grid[5][5], grid[0][0], grid[5 + down][5 + right] = "P", "$", "~"
    game = run_on(" ".join(map("".join, grid)))
    assert "".join(game.rules.hiss(game.state)) == ways
    assert game.rules.with_fog(False).hiss(game.state) == ()


def test_the_hiss_is_of_the_nearest_snake_that_is_not_shown():
    game = run_on("~O...P.O.^OO$ OOOOOOOOOOOOO OOOOOHOOOOOOO")
    assert "".join(game.rules.hiss(game.state)) == "R"


def test_a_level_has_at_most_three_hunters():
    with pytest.raises(InputError, match="4 hunters"):
        drawn("P$HHHH")
