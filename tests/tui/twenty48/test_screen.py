from threading import Event

import pytest

from tests.support import NEARLY_LOST, game_of, running, screen_text, settle, twenty48, until
from tui_games.registry import KINDS
from tui_games.twenty48.verdict import review_game, worst


async def test_a_hint_shows_the_best_move_and_the_exact_risk():
    async with running(twenty48(board=NEARLY_LOST)) as pilot:
        await pilot.press("i")
        await settle(pilot)
        text = screen_text(pilot)
        assert "HINT" in text
        assert ("risk 100%" in text, "↑ no move" in text, game_of(pilot).hints) == (True, True, 1)
        await pilot.press("down")
        assert "HINT" not in screen_text(pilot)


async def test_a_hint_that_arrives_after_the_board_has_changed_is_dropped(monkeypatch):
    kind, moved = KINDS["2048"], Event()
    real_hint = kind.hint
    monkeypatch.setattr(kind, "hint", lambda game: moved.wait(30) and real_hint(game))
    async with running(twenty48()) as pilot:
        await pilot.press("i", "left")
        moved.set()
        await settle(pilot)
        assert (pilot.app.screen.hint, game_of(pilot).hints) == (None, 0)


async def test_holding_the_hint_key_starts_one_search(monkeypatch):
    kind, released, asked = KINDS["2048"], Event(), []
    real_hint = kind.hint

    def slow_hint(game):
        asked.append(game)
        released.wait(30)
        return real_hint(game)

    monkeypatch.setattr(kind, "hint", slow_hint)
    async with running(twenty48()) as pilot:
        await pilot.press(*"iiii")
        released.set()
        await settle(pilot)
        assert (len(asked), game_of(pilot).hints) == (1, 1)


@pytest.mark.parametrize("key", ["left", "u", "r", "c", "z"])
async def test_a_key_takes_the_game_back_from_autoplay(key):
    async with running(twenty48()) as pilot:
        await pilot.press("p", "plus", "plus", "minus")
        assert "up to 8 moves a second" in screen_text(pilot)
        await until(pilot, lambda: game_of(pilot).history.cursor > 3)
        await pilot.press(key)
        assert not pilot.app.screen.autoplaying
        taken_back = game_of(pilot)
        await settle(pilot)
        assert game_of(pilot) is taken_back
        assert (taken_back.ranked, taken_back.record) == (False, None)


async def test_the_review_plays_on_from_a_mistake_and_leaves_the_game_untouched(store):
    game = twenty48("LURD" * 100)
    second_worst = worst(review_game(game))[1]
    async with running(game) as pilot:
        await pilot.press("v")
        await until(pilot, lambda: "ACCURACY" in screen_text(pilot))
        await pilot.press("down")
        assert f"Move {second_worst.index + 1}: you played" in screen_text(pilot)
        await pilot.press("enter")
        practice = game_of(pilot)
        assert practice.history.line == game.history.line[: second_worst.index]
        assert not practice.ranked
    assert store.games["2048"].load(game.id).history.moves == game.history.moves
