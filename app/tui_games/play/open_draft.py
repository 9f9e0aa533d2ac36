"""The owner of a level that is being drawn. Only it changes the drawing, and only it saves it.

The editor asks it for something, and then shows its `level`. Whatever reads or writes a level's
file may be slow, and raises an `InputError` that says why if it fails.
"""

from collections.abc import Iterable

from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import Pack
from tui_games.play import my_levels, pack_file
from tui_games.play.help import Question
from tui_games.store.drafts import OpenLevel
from tui_games.store.store import Store

DISCARD = Question("Throw away the changes?", "You cannot get them back.")


class OpenDraft:
    """The level that is open in the editor, with its history for undo and redo.

    A stroke is one sweep of painting, which may cover many cells and is undone as a whole. Each
    `question_before_...` method returns what the player must first agree to, or None.
    """

    def __init__(self, store: Store, level: OpenLevel) -> None:
        self.store = store
        self.level = level
        """The present drawing, with where it is saved and whether it has unsaved changes."""
        self._saved = None if level.changed else level.draft
        """The drawing as it was last opened or saved. None if it was opened with changes."""
        self._versions = [level.draft]
        """Each drawing that undo and redo can reach, oldest first."""
        self._version = 0
        """The index of the present drawing in `_versions`."""
        self._stroke_has_drawn = False
        """True once the present stroke has changed a cell, and so has its own step to undo."""

    @property
    def draft(self) -> Draft:
        return self.level.draft

    # Drawing.

    def change(self, draft: Draft) -> None:
        """Put another drawing in place of this one, as one step to undo."""
        if draft != self.draft:
            del self._versions[self._version + 1 :]  # These can no longer be redone.
            self._versions.append(draft)
            self._go_to(self._version + 1)

    def begin_stroke(self) -> None:
        """Start a new stroke, so that whatever is painted next is a new step to undo."""
        self._stroke_has_drawn = False

    def paint(self, places: Iterable[tuple[int, int]], piece: int) -> None:
        """Put a piece on some cells, as a part of the present stroke."""
        draft = self.draft.painted(places, piece)
        if draft == self.draft:
            return
        if self._stroke_has_drawn:  # This stroke already has a version, so update it.
            self._versions[self._version] = draft
            self._go_to(self._version)
        else:
            self.change(draft)
        self._stroke_has_drawn = True

    def undo(self) -> None:
        if self._version > 0:
            self._go_to(self._version - 1)

    def redo(self) -> None:
        if self._version < len(self._versions) - 1:
            self._go_to(self._version + 1)

    def _go_to(self, version: int) -> None:
        """Make one of the versions the present drawing, and store it in case the app is closed."""
        self._version = version
        self._stroke_has_drawn = False
        draft = self._versions[version]
        is_changed = draft != self._saved
        self.level = self.level._replace(draft=draft, changed=is_changed)
        self.store.drafts.keep(self.level)

    # Saving.

    @property
    def needs_saving(self) -> bool:
        never_saved = self.level.checksum is None
        return self.level.changed or never_saved

    def question_before_saving(self) -> Question | None:
        warning = my_levels.warning_on_saving(self.level)
        return _question("Save it?", warning)

    def save(self) -> None:
        self._note_saved(my_levels.save_level(self.store, self.level))

    def question_before_joining(self, pack: Pack) -> Question | None:
        warning = my_levels.warning_on_joining(self.store, self.level, pack)
        return _question("Put it in the pack?", warning)

    def join(self, pack: Pack) -> None:
        """Save the drawing as a new level at the end of a pack."""
        self._note_saved(my_levels.join_pack(self.store, self.level, pack))

    def question_before_exporting(self, pack: Pack) -> Question | None:
        warning = pack_file.warning_on_exporting(self.store, self.level, pack)
        return _question("Save the file anyway?", warning)

    def export(self, pack: Pack) -> pack_file.PackFile:
        """Return a pack as one file. If this level is in the pack, include its unsaved changes."""
        return pack_file.as_one_file(pack, self.level)

    def discard(self) -> None:
        """Forget the changes, so that the editor does not open with them again."""
        self.store.drafts.forget(self.level)

    def _note_saved(self, level: OpenLevel) -> None:
        """Make the level that has just been saved the present one, with no unsaved changes."""
        self.level = level
        self._saved = level.draft
        self._versions[self._version] = level.draft  # Joining a pack may have given it a title.
        self._go_to(self._version)


def _question(text: str, warning: str | None) -> Question | None:
    """Return a question about a warning, or None if there is nothing to warn of."""
    if not warning:
        return None
    return Question(text, warning)
