"""Input as a terminal sends it: all at once, with no pause for the app to catch up."""

import random

import pytest
from textual import events
from textual.geometry import Size

from tests.support import maze, played, saved, twenty48
from tests.tui.support import LEVELS, game_of, go, running, screen_text, settle, until
from tui_games.core.game import Game
from tui_games.maze.campaign import CAMPAIGN
from tui_games.maze.setup import named_rules
from tui_games.maze.solver import solve
from tui_games.tui.places import PLACES

KEYS = [
    *"up down left right enter enter escape tab home end pageup pagedown space backspace".split(),
    *"ctrl+p question_mark y n u r i v e f x b g c s w o p h k 1 2".split(),
]
SIZES = [(80, 24), (80, 24), (5, 20), (40, 12), (43, 30), (120, 38), (1, 1)]
SCREENS = [place for place in PLACES if not place.startswith("daily-")]


def key(name):
    return [events.Key(name, name if len(name) == 1 else None)]


def click(x, y):
    kinds = (events.MouseDown, events.MouseUp)
    return [kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds]


def resize(width, height):
    return [events.Resize(Size(width, height), Size(width, height))]


def place_of(pilot, words):
    lines = screen_text(pilot).splitlines()
    return next((line.index(words), y) for y, line in enumerate(lines) if words in line)


async def send(pilot, *batches):
    for event in (event for batch in batches for event in batch):
        pilot.app.post_message(event)
    await pilot.pause()
    await until(pilot, lambda: pilot.app.input_queue.idle or pilot.app.return_code is not None)


async def test_keys_keep_their_order_through_dialogs_lists_and_screens():
    async with running(twenty48("L")) as pilot:
        names = "n n down question_mark down escape ctrl+p m e n u enter enter right u u r".split()
        await send(pilot, *map(key, names))
        assert (game_of(pilot).history.line, game_of(pilot).moves) == ("LDR", "LD")


async def test_a_click_on_the_footer_takes_its_turn_among_keys():
    async with running(twenty48("L")) as pilot:
        await send(pilot, key("down"), click(*place_of(pilot, "u Undo")), key("right"))
        assert game_of(pilot).moves == "LR"


async def test_a_double_click_on_next_level_does_not_reach_the_new_map():
    rules = named_rules(next(iter(CAMPAIGN)))
    async with running(played(Game.begin(rules), solve(rules.level, rules.seed))) as pilot:
        place = place_of(pilot, "Next level")
        await send(pilot, click(*place), click(*place))
        await settle(pilot)
        game = game_of(pilot)
        assert (game.rules.origin.name, game.moves) == (list(CAMPAIGN)[1], "")
        assert "no safe" not in screen_text(pilot)


@pytest.mark.parametrize("dialog_shows", [True, False])
async def test_ctrl_c_quits_while_it_waits_behind_a_job(endless_job, monkeypatch, dialog_shows):
    monkeypatch.setattr("tui_games.tui.base.QUIT_SECONDS", 0.01)
    async with running(twenty48("L")) as pilot:
        pilot.app.screen.owner.take_hint = endless_job
        pilot.app.post_message(*key("i"))
        await until(pilot, lambda: pilot.app.input_queue.paused or not dialog_shows)
        pilot.app.post_message(*key("ctrl+c"))
        await until(pilot, lambda: pilot.app.return_code == 0)


async def test_a_click_on_a_heading_and_a_key_together():
    saved(twenty48("LDRD" * 3))
    async with running() as pilot:
        await go(pilot, "records")
        await send(pilot, click(*place_of(pilot, "Date")), key("right"))
        await until(pilot, lambda: "State" in screen_text(pilot))


async def test_two_sizes_in_one_queue_do_not_take_turns_for_ever():
    async with running(maze("P..$")) as pilot:
        screen, layouts = pilot.app.screen, []
        screen.screen_layout_refresh_signal.subscribe(screen, layouts.append, immediate=True)
        for event in (
            *resize(100, 30),
            events.Callback(list),
            *resize(80, 24),
            events.Callback(list),
        ):
            screen.post_message(event)
        await pilot.pause(0.3)
        assert (screen.size, len(layouts) < 5) == ((80, 24), True)


@pytest.mark.parametrize("size", [(80, 24), (5, 3)])
async def test_paging_a_list_that_has_only_just_opened(size):
    async with running(size=size) as pilot:
        await send(pilot, *map(key, ["ctrl+p", "pageup", "pagedown", "escape"]))
        await send(pilot, *map(key, [*LEVELS, "pagedown", "pageup", "ctrl+c"]))
        assert pilot.app.return_code == 0


async def test_a_form_survives_the_terminal_losing_the_focus():
    async with running() as pilot:
        await go(pilot, "editor")
        await send(pilot, key("i"), key("a"))
        await send(pilot, [events.AppBlur()])
        await send(pilot, key("b"), key("enter"))
        assert pilot.app.screen.draft.title == "ab"


@pytest.mark.parametrize("action", [*SCREENS, "help", "change_theme"])
async def test_random_keys_clicks_and_resizes_crash_no_screen(action, tmp_path, monkeypatch):
    monkeypatch.setattr("tui_games.tui.screens.sharing.export_folders", lambda: [tmp_path])
    chance = random.Random(action)
    saved(twenty48("LDRD" * 9), maze("P..$ .H..", "."))

    def anything():
        [kind] = chance.choices([key, click, resize, events.AppBlur], [16, 6, 2, 1])
        if kind is events.AppBlur:
            return [kind()]
        if kind is click:
            return click(chance.randrange(80), chance.randrange(24))
        return key(chance.choice(KEYS)) if kind is key else resize(*chance.choice(SIZES))

    async with running() as pilot:
        await pilot.app.run_action(f"go({action!r})" if action in PLACES else action)
        await settle(pilot)
        for _ in range(5):
            await send(pilot, *(anything() for _ in range(5)))
        await send(pilot, resize(5, 20), key("pageup"), key("ctrl+p"), key("a"))
        await send(pilot, key("ctrl+c"))
        assert pilot.app.return_code == 0
