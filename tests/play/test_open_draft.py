"""The owner of a drawing: its undo, whether it is saved, and what goes into a pack's file."""

from pathlib import Path

import pytest

from tests.play.test_my_levels import files, level, redrawn
from tests.store.test_packs import titles
from tui_games.maze.formats.packs import parse_pack
from tui_games.maze.level import FLOOR, LANTERN, WALL
from tui_games.play.my_levels import next_level, open_named
from tui_games.play.my_packs import new_pack
from tui_games.play.open_draft import OpenDraft


def stroke(owner, piece, *places):
    owner.begin_stroke()
    for place in places:
        owner.paint([place], piece)


def exported_titles(owner, pack):
    return titles(parse_pack(owner.export(pack).text, Path("sent")))


def test_after_saving_and_undoing_the_drawing_counts_as_changed(store):
    owner = OpenDraft(store, level("One", "P.$ ..."))
    stroke(owner, WALL, (1, 0))
    owner.save()
    assert (owner.needs_saving, store.drafts.unsaved()) == (False, [])
    owner.undo()
    assert (owner.needs_saving, store.drafts.unsaved()) == (True, [owner.level])
    owner.redo()
    assert (owner.needs_saving, store.drafts.unsaved()) == (False, [])


def test_a_stroke_is_one_step_and_a_new_one_ends_redo(store):
    owner = OpenDraft(store, level("One", "P.$ ..."))
    first = owner.draft
    stroke(owner, WALL, (1, 0), (1, 1), (1, 2))
    stroke(owner, WALL, (1, 0))  # It changes nothing, so it is not a step.
    owner.undo()
    assert (owner.draft, owner.level.changed) == (first, False)
    stroke(owner, LANTERN, (1, 1))
    owner.redo()
    assert owner.draft.grid[1] == bytes([FLOOR, LANTERN, FLOOR])


def test_an_undo_in_the_middle_of_a_drag_loses_no_earlier_drawing(store):
    owner = OpenDraft(store, level("One", "P.$ ..."))
    first = owner.draft
    stroke(owner, WALL, (1, 0))
    owner.undo()
    owner.paint([(1, 1)], WALL)
    owner.undo()
    assert owner.draft == first


def test_the_title_that_joining_a_pack_gives_survives_undo_and_redo(store, tmp_path):
    path = tmp_path / "spiral.txt"
    path.write_text("P.$\n...")
    owner = OpenDraft(store, open_named(store, str(path)))
    stroke(owner, WALL, (1, 0))
    owner.join(new_pack(store, "Mine", ""))
    owner.undo()
    owner.redo()
    assert (owner.draft.title, owner.level.changed) == ("Spiral", False)


@pytest.mark.parametrize(("which", "sent"), [("abc:1", ["New", "B"]), ("next", ["A", "B", "New"])])
def test_a_packs_file_has_the_level_as_it_is_on_screen(store, make_pack, which, sent):
    pack = make_pack("A", "B")
    before = files(store)
    owner = OpenDraft(store, next_level(pack) if which == "next" else open_named(store, which))
    owner.change(redrawn(owner.level, "New").draft)
    assert owner.question_before_exporting(pack) is None
    assert exported_titles(owner, pack) == sent
    assert (files(store), owner.level.changed) == (before, True)


def test_whatever_a_packs_file_leaves_out_is_said_first(store, make_pack):
    pack = make_pack("A", "B")
    outsider = OpenDraft(store, level("Loose"))
    assert "not in abc" in outsider.question_before_exporting(pack).cost
    first = OpenDraft(store, open_named(store, "abc:1"))
    stroke(first, FLOOR, (0, 0))
    assert "cannot be played yet" in first.question_before_exporting(pack).cost
    assert exported_titles(first, pack) == ["A", "B"]
    second = OpenDraft(store, open_named(store, "abc:2"))
    assert "abc: A has changes" in second.question_before_exporting(pack).cost
    first.discard()
    assert second.question_before_exporting(pack) is None
