import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import bare, played, put_right, saved, twenty48
from tui_games.play import guided, own_mistakes
from tui_games.store.folder import FORMAT
from tui_games.store.store import Store
from tui_games.store.training import Report
from tui_games.twenty48.notation import format_board

FIXTURES = Path(__file__).with_name("formats")

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def mutate(draw, value):
    """Replace one value, somewhere inside a JSON document, with any other."""
    if not value or not isinstance(value, dict | list) or draw(st.integers(0, 9)) == 9:
        return draw(json_values)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = mutate(draw, value[key])
    return value


def holds(found, expected):
    """True if `found` is `expected`, but for keys that have been added since."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def listening():
    store, notices = Store(), []
    store.folder.on_warning(notices.append)
    return store, notices


def edited(**changes):
    return lambda data: json.dumps(json.loads(data) | changes).encode()


DAMAGE = {
    "cut short": lambda data: data[:-20],
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "wrong shape": lambda data: b"[1, 2]",
    "no version": edited(format=None),
    "endlessly nested": lambda data: b"[" * 100_000,
}
GAME_DAMAGE = DAMAGE | {
    "impossible moves": edited(moves="L" * 50),
    "cursor past the end": edited(cursor=99),
    "no such size": edited(setup={"seed": 1, "size": 99, "start": None}),
}


@pytest.mark.parametrize("damage", GAME_DAMAGE)
def test_a_damaged_game_is_set_aside_unchanged_and_told_of_once(damage, data_dir):
    victim = twenty48("LDRD")
    saved(twenty48("RU", seed=2), victim)
    path = data_dir / "games" / "2048" / f"{victim.meta.id}.json"
    damaged = GAME_DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)
    for told in (1, 0):
        store, notices = listening()
        assert store.resume("2048").history.line == "RU"
        assert len(store.games["2048"].summaries()) == 1
        assert len(notices) == told
    assert [file.read_bytes() for file in (data_dir / "damaged").iterdir()] == [damaged]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_high_scores_are_rebuilt_from_the_games(damage, data_dir):
    high = twenty48("LDRD" * 9)
    saved(high, twenty48("LDRD"))
    path = data_dir / "records" / "2048" / "4x4.json"
    before = path.read_bytes()
    path.write_bytes(DAMAGE[damage](before))
    store, notices = listening()
    assert store.scores["2048"].best("4x4") == bare(high.record)
    store.writer.flush()
    assert (path.read_bytes(), len(notices)) == (before, 1)
    assert [file.read_bytes() for file in data_dir.glob("damaged/*")] == [DAMAGE[damage](before)]


def test_a_record_survives_a_crash_between_finding_damage_and_repairing_it(data_dir, monkeypatch):
    high = twenty48("LDRD" * 9)
    saved(high)
    (data_dir / "records" / "2048" / "4x4.json").write_text("{")
    doomed = Store()
    monkeypatch.setattr(doomed.writer, "submit", lambda *_: None)
    assert doomed.scores["2048"].best("4x4") == bare(high.record)
    saved(twenty48("LDRD"))
    assert Store().scores["2048"].best("4x4") == bare(high.record)


@pytest.mark.parametrize("later_moves", ["", "LDRD"])
def test_a_deleted_table_is_rebuilt_when_the_tables_are_listed(later_moves, data_dir, cli):
    high = twenty48("LDRD" * 9)
    saved(high)
    (data_dir / "records" / "2048" / "4x4.json").unlink()
    saved(twenty48(later_moves))
    assert str(high.state.score) in cli("scores")[1]
    assert Store().scores["2048"].best("4x4") == bare(high.record)


def test_lost_high_scores_are_rebuilt_even_if_a_save_comes_first(data_dir):
    high = twenty48("LDRD" * 9)
    saved(high)
    shutil.rmtree(data_dir / "records")
    saved(twenty48("LDRD"))
    assert Store().scores["2048"].best("4x4") == bare(high.record)


@pytest.mark.parametrize("name", ["recent.json", "settings.json"])
def test_the_game_still_resumes_when_a_small_file_is_damaged(name, data_dir):
    saved(twenty48("LD"))
    (data_dir / name).write_text("{")
    store, notices = listening()
    assert (store.settings.all(), store.resume("2048").history.line, len(notices)) == ({}, "LD", 1)


def test_a_newer_format_is_never_overwritten(data_dir):
    store = Store()
    store.settings.set("theme", "light")
    game = twenty48("LDRD")
    store.save(game)
    store.writer.flush()
    newer = {
        path: edited(format=FORMAT + 1)(path.read_bytes()) for path in data_dir.rglob("*.json")
    }
    for path, data in newer.items():
        path.write_bytes(data)
    later, notices = listening()
    assert later.resume("2048") is None
    assert "newer version" in notices[0]
    for window in (store, later):
        window.settings.set("theme", "classic")
        window.save(played(game, "LDRD" * 5))
        window.writer.flush()
    assert len(newer) == 4
    assert {path: path.read_bytes() for path in newer} == newer
    assert Store().resume("2048").history.cursor > 4


def test_a_read_only_store_moves_nothing(data_dir):
    saved(twenty48("LDRD"))
    for path in data_dir.rglob("*.json"):
        path.write_text("{")
    before = sorted(data_dir.rglob("*"))
    store = Store(read_only=True)
    assert (store.resume("2048"), store.scores["2048"].best("4x4")) == (None, None)
    assert sorted(data_dir.rglob("*")) == before


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_store_from_each_format_version_opens_whole(version, data_dir, cli_json):
    shutil.copytree(FIXTURES / str(version) / "store", data_dir)
    expected = json.loads((FIXTURES / str(version) / "expected.json").read_text(encoding="utf-8"))
    store, notices = listening()
    found = {}
    for games in store.games.values():
        for summary in games.summaries():
            game = games.load(summary.name)
            result = game.rules.result(game.at(10**6).state)
            found[summary.name] = [game.history.cursor, game.meta.undos, result and result.value]
    assert found == expected["games"]
    if expected["settings"].get("coach") == "on":
        expected["settings"]["coach"] = "blunders"
    assert store.settings.all() == expected["settings"]
    for command, keys in expected["commands"].items():
        printed = cli_json(*command.split())
        assert holds(printed, keys)
    assert notices == []


@settings(max_examples=150)
@given(st.data())
def test_no_store_file_makes_a_reader_raise(tmp_path, data):
    version = data.draw(st.integers(1, FORMAT))
    original, folder = FIXTURES / str(version) / "store", tmp_path / str(version)
    if not folder.exists():
        shutil.copytree(original, folder)
    path = data.draw(st.sampled_from(sorted(folder.rglob("*.json"))))
    whole = path.read_bytes()
    path.write_text(json.dumps(mutate(data.draw, json.loads(whole))))
    try:
        read_everything(Store(folder, read_only=True), path)
    finally:
        path.write_bytes(whole)


def read_everything(store, path):
    assert all(isinstance(value, str) for value in store.settings.all().values())
    (
        own_mistakes.next_mistake(store),
        store.drafts.unsaved(),
        store.reports.all(),
        store.exercises.all(),
    )
    guided.level_reached(store)
    for kind, games in store.games.items():
        summaries = games.summaries()
        assert store.resume(kind)
        store.scores[kind].repair(summaries)
        assert store.scores[kind].tables()
        # Only the changed file's game, or one that uses its map, can have been affected.
        suspects = [each for each in summaries if each.name == path.stem or "maps" in path.parts]
        assert sum(games.load(summary.name) is None for summary in suspects) <= 1


def test_the_training_and_the_dailies_of_format_3_open(data_dir):
    shutil.copytree(FIXTURES / "3" / "store", data_dir)
    expected = json.loads((FIXTURES / "3" / "expected.json").read_text(encoding="utf-8"))
    store, notices = listening()
    found = {
        "drills": store.exercises.all(),
        "puzzles": [put_right(store), own_mistakes.mistakes_left(store)],
        "reports": store.reports.all(),
        "daily puzzles": [each.record.date for each in store.scores["maze"].table("daily-puzzle")],
        "drafts": [work.draft.title for work in store.drafts.unsaved()],
    }
    kept = expected["kept"]
    right, _answers, _rating, waiting = kept["puzzles"]
    kept["puzzles"] = [right, waiting]
    kept["reports"] = {game: report[:3] for game, report in kept["reports"].items()}
    assert (
        json.loads(json.dumps(found, default=lambda time: time.isoformat(timespec="milliseconds"))),
        notices,
    ) == (kept, [])


def test_marks_of_the_old_measure_are_kept_apart_from_new_ones(data_dir):
    shutil.copytree(FIXTURES / "2" / "store", data_dir)
    old, store = (data_dir / "accuracy.json").read_bytes(), Store()
    store.reports.set("new", Report(datetime.fromisoformat("2031-05-17T12:00Z"), 100, 80))
    store.writer.flush()
    assert (list(Store().reports.all()), (data_dir / "accuracy.json").read_bytes()) == (
        ["new"],
        old,
    )


def test_the_puzzles_and_drafts_of_format_2_open(data_dir):
    shutil.copytree(FIXTURES / "2" / "store", data_dir)
    store = Store()
    assert store.mistakes.all()[format_board(own_mistakes.next_mistake(store))].needed == 2
    assert store.drafts.unsaved()[0].draft[:2] == (
        (bytes([3, 0, 10]), bytes([1, 11, 0])),
        "Unfinished",
    )


def test_the_files_that_a_mac_leaves_beside_others_are_passed_over(data_dir):
    saved(twenty48("LDRD"))
    for path in list(data_dir.rglob("*.json")):
        path.with_name(f"._{path.name}").write_bytes(b"\x00\x05\x16\x07Mac OS X")
    store = Store()
    warnings = []
    store.folder.on_warning(warnings.append)
    assert len(store.games["2048"].summaries()) == 1
    assert len(store.scores["2048"].tables()) == 1
    assert warnings == []
