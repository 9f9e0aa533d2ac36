"""Packs in the list of levels and in the editor, and the editor's tools for a designer."""

import pytest
from textual import events

from tests.maze.helpers import drawn, run_on
from tests.store.test_packs import CAVES
from tests.tui.maze.test_screen import board_text
from tests.tui.support import game_of, press, running, screen_text, settle, shows
from tui_games.maze.campaign import CHAPTERS
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import own_levels, own_packs, read_pack
from tui_games.play.one_attempt import descent
from tui_games.store.drafts import new_level


def editing(picture, **options):
    return running(new_level(Draft.of(drawn(picture, **options))))


async def test_a_pasted_pack_is_kept_played_through_and_listed_with_its_stars():
    async with running() as pilot:
        await pilot.app.run_action("go('levels')")
        await settle(pilot)
        pilot.app.post_message(events.Paste(CAVES.replace("\n", "\r")))
        await shows(pilot, "The caves, by Jo, has 4 levels")
        assert "line 6" in screen_text(pilot)
        await press(pilot, "y", "right", "right", "enter")
        assert game_of(pilot).rules.level.title == "Level 4"
        await press(pilot, "right", "u", "right", "right", "right", "escape")
        text = screen_text(pilot)
        assert "6 of 6 stars, 3 with help" in text
        assert all(words in text for words in ("6/6", "! Level 2", "✦✦✦", "★★★"))


async def test_a_code_from_the_command_line_is_offered_once(store):
    async with running(run_on("P..$", title="Gift"), offering=True) as pilot:
        await shows(pilot, "Keep this level?")
        await press(pilot, "y")
    assert [own.name for own in own_levels(store.levels)] == ["gift"]
    async with running(run_on("P..$"), offering=True) as pilot:
        await press(pilot, "right")
        assert game_of(pilot).moves == "R"


async def test_the_editor_builds_a_pack_and_saves_it_as_one_file(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with editing("P.$ ...", title="One") as pilot:
        await press(pilot, "a", "enter", "m", "y", "enter")
        assert "Editor · my: One" in screen_text(pilot)
        await press(pilot, "m", "a", "enter", "down", "o", "s")  # Redrawn, and added as new.
        await press(pilot, "n", "enter", "p", "right", "$", "s")
        await press(pilot, "a", "end", "enter", "enter")
    [kept] = own_packs(store.levels).values()
    for pack in (kept, read_pack(tmp_path / "my.txt")):
        *grids, last = [level.grid for _, level in pack.playable()]
        assert (pack.name, grids) == ("my", [drawn("P.$ ...").grid, drawn("$.P O..").grid])
        assert last[0][:2] == drawn("P$").grid[0]


async def test_in_a_browser_a_pack_is_saved_as_a_download(monkeypatch):
    sent = {}
    async with editing("P.$", title="One") as pilot:
        await press(pilot, "a", "enter", "enter")
        monkeypatch.setattr(type(pilot.app), "is_web", True)
        pilot.app.deliver_text = lambda file, save_filename: sent.update(
            {save_filename: file.read()}
        )
        await press(pilot, "a", "end", "enter")
    assert sent["my-pack.txt"].startswith("pack: My pack\n---\ntitle: One\n")


@pytest.mark.parametrize(
    ("picture", "why"), [("P.$", "No grade until lit"), ("P.$ OOO .~.", "Wanderers: no grade")]
)
async def test_the_editor_says_why_there_is_no_grade(picture, why):
    async with editing(picture) as pilot:
        await shows(pilot, why)


async def test_the_editor_steps_through_the_win_until_the_drawing_changes():
    async with editing("P...$ ..... ..... ..... >....") as pilot:
        board = pilot.app.screen.query_one("MazeBoard")
        await press(pilot, "]", "]", "]", "[")
        assert "Move 2 of 4" in screen_text(pilot)
        level, state = board.game.rules.level, board.game.state
        assert [level.place(cell) for cell in (state.player, *state.snakes)] == [(0, 2), (4, 2)]
        await press(pilot, "down", "o")
        assert (board.game, screen_text(pilot).count("→")) == (None, 3)


async def test_the_editor_gives_the_grade_and_marks_what_does_nothing():
    async with editing("P...$ OOOOO OOOOO H...k", lit=True) as pilot:
        await shows(pilot, "Par 4. Grade: easy. Pieces marked ? do nothing.")
        assert "H?" in board_text(pilot)
        assert "k?" in board_text(pilot)


async def test_moving_and_flipping_the_drawing_can_be_undone():
    async with editing("P.$ O..") as pilot:
        await press(pilot, "alt+right", "f")
        assert pilot.app.screen.draft.grid == drawn(".O. $P.").grid
        await press(pilot, "u", "u")
        assert pilot.app.screen.draft.grid == drawn("P.$ O..").grid


async def test_the_list_opens_after_a_descent_and_jumps_by_chapters(store):
    async with running(descent(store, 1)) as pilot:
        await press(pilot, "space")
        await pilot.app.run_action("go('levels')")
        await settle(pilot)
        await press(pilot, "right", "right", "left", "enter")
        assert game_of(pilot).rules.origin.name == CHAPTERS[1].levels[0]
