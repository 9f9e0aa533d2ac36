import pytest

from tests.support import NEARLY_LOST, NEARLY_WON, saved, twenty48
from tests.tui.support import game_of, press, running, screen_text, settle, shows, until
from tui_games import twenty48 as library
from tui_games.core.moves import Move
from tui_games.play import own_mistakes
from tui_games.play.guided import with_coach
from tui_games.tui.twenty48.advice import hint_notice


async def test_a_hint_shows_the_best_move_its_reason_and_the_exact_risk():
    async with running(game := twenty48(board=NEARLY_LOST)) as pilot:
        await press(pilot, "i")
        hint, text = library.hint(game), screen_text(pilot)
        assert f"{hint.move.arrow} {hint.move.word}" in text
        assert " ".join(hint.reason.split()[:2]) in text
        assert "Risk of losing now" in text and "↓100%  ←100%" in text
        assert game_of(pilot).meta.hints == 1
        await press(pilot, "down")
        assert "Risk of losing now" not in screen_text(pilot)


async def test_holding_the_hint_key_starts_one_search(monkeypatch):
    asked, real_hint = [], library.hint
    monkeypatch.setattr(library, "hint", lambda game: asked.append(game) or real_hint(game))
    async with running(twenty48()) as pilot:
        await pilot.press(*"iiii", "left")
        assert [game.moves for game in asked].count("") == 1
        assert (game_of(pilot).meta.hints, game_of(pilot).moves) == (1, "L")
        assert pilot.app.screen.query_one("Card").notice is None


@pytest.mark.parametrize("key", ["left", "u", "z", "p"])
async def test_a_key_takes_the_game_back_from_autoplay(key):
    async with running(twenty48()) as pilot:
        await pilot.press("p", "plus", "plus", "minus")
        await shows(pilot, "up to 8 moves a second")
        await until(pilot, lambda: game_of(pilot).history.cursor > 1)
        await pilot.press(key)
        assert not pilot.app.screen.autoplaying
        taken_back = game_of(pilot)
        await settle(pilot)
        assert game_of(pilot) is taken_back
        assert (taken_back.meta.unranked, taken_back.record) == ("autoplay", None)


async def test_the_last_move_brings_an_accuracy_and_puzzles(store):
    game = twenty48("LURD" * 30, seed=106)
    accuracy = round(library.review(game).accuracy)
    async with running(game.at(game.history.cursor - 1)) as pilot:
        await pilot.press(game.history.last_move.word)
        await shows(pilot, f"Accuracy: {accuracy}/100")
    assert store.reports.all()[game.meta.id].accuracy == accuracy
    assert own_mistakes.next_mistake(store) in {state.tiles for state in game.positions()}


async def test_the_palette_copies_the_position():
    async with running(twenty48(board=NEARLY_LOST)) as pilot:
        await pilot.press("ctrl+p", *"copy")
        await shows(pilot, "Copy this position")
        await press(pilot, "enter")
        await until(pilot, lambda: pilot.app.clipboard == NEARLY_LOST)


@pytest.mark.parametrize(
    "board",
    [
        "64,2,128,2/128,4,32,8/2,0,128,16/2048,64,8,64",  # A risk on every move.
        "512,1024,128,256/64,64,16,32/16,8,0,64/2,4,2,4",  # A long reason, and four bars.
    ],
)
async def test_the_longest_hints_fit_beside_the_board(board):
    async with running(twenty48(board=board)) as pilot:
        await press(pilot, "i")
        side, card = (pilot.app.screen.query_one(name).region for name in ("#side", "Card"))
        assert card.height >= 10 and side.contains_region(card)
        assert "╰" in screen_text(pilot)


async def test_the_time_changes_with_a_move_and_the_win_says_how_long_it_took(let_pass):
    async with running(twenty48(board="1024,512,256,256/0,0,0,0/0,0,0,0/0,0,0,0")) as pilot:
        assert "Time" not in screen_text(pilot)
        await press(pilot, "left")
        let_pass(12)
        await press(pilot, "t")  # It draws the screen again.
        assert "0:00" in screen_text(pilot)
        await press(pilot, "left")
        assert "0:12" in screen_text(pilot)
        let_pass(500)
        await press(pilot, "left")
        assert "2048 took 0:42" in screen_text(pilot)
        assert "Your fastest win" in screen_text(pilot)


async def test_a_guided_win_without_help_says_how_long_it_took_and_that_it_is_the_fastest():
    async with running(with_coach(twenty48(board=NEARLY_WON), "slips")) as pilot:
        await press(pilot, "left")
        assert "2048 took 0:00" in screen_text(pilot)
        assert "Your fastest win" in screen_text(pilot)


@pytest.mark.parametrize("window", [(80, 22), (40, 12)])
async def test_the_end_of_a_game_gives_its_time_once_and_whole(window):
    async with running(twenty48(board=NEARLY_LOST), size=window) as pilot:
        await press(pilot, "left")
        text = screen_text(pilot)
        assert text.count("Time") == 1
        assert "Time: 0:00" in text and "…" not in text


@pytest.mark.parametrize("is_beaten", [False, True])
async def test_only_the_best_game_is_called_a_new_high_score(is_beaten):
    games = [twenty48("LURD" * 200, seed=seed) for seed in (3, 106)]
    worse, better = sorted(games, key=lambda game: game.state.score)
    earlier, game = (worse, better) if is_beaten else (better, worse)
    saved(earlier)
    async with running(game.at(game.history.cursor - 1)) as pilot:
        await press(pilot, game.history.last_move.word)
        assert "Game over" in screen_text(pilot)
        assert ("New high score!" in screen_text(pilot)) == is_beaten


def test_a_hint_never_rounds_a_chance_to_nothing_or_to_certainty():
    chances = {Move.UP: 0.0, Move.DOWN: 0.002, Move.LEFT: 0.998, Move.RIGHT: 1.0}
    hint = library.Hint(Move.RIGHT, "It is safe.", 2048, chances, risks={})
    bars = hint_notice(hint).lines[-4:]
    assert [bar.plain.split()[-1] for bar in bars] == ["0%", "1%", "99%", "100%"]
