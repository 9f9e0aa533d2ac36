"""The list of levels: each chapter's heading, and under it a line for each level.

A `Row` describes one level, or one source of endless levels, such as the random mazes of a size.
"""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.widgets.option_list import Option

from tui_games.maze.formats.packs import Pack
from tui_games.maze.rules import MAX_STARS
from tui_games.play.level_list import Chapter, Row
from tui_games.tui import keys
from tui_games.tui.widgets.controls import CURSOR_KEYS, Choices
from tui_games.tui.widgets.text import QUIET, STRONG, spread, stars

WIDTH = 28
FIRST_LEVEL = 1
"""The index of the first line that is a level. The line before it is a heading."""


class Line(NamedTuple):
    chapter: Chapter
    row: Row | None
    """The level on this line, or None if it is the chapter's heading."""


class StarCount(NamedTuple):
    earned: int
    helped: int
    """How many of the earned stars needed an undo or a hint."""
    most: int
    """How many stars there are to earn."""


class LevelList(Choices):
    """The list of levels. Its cursor skips the headings, and can jump from chapter to chapter."""

    BINDINGS = [
        *CURSOR_KEYS,
        *keys.sideways("screen.chapter", "Chapter"),
        Binding("enter", "select", "Play"),
    ]

    def __init__(self) -> None:
        self._entries: list[Line] = []
        """What each option in the list is."""
        self._uncoloured_index: int | None = None
        """The index of the line that is drawn without colours because the cursor is on it."""
        super().__init__()

    @property
    def cursor(self) -> int:
        """The index of the highlighted line, or 0 before there is one."""
        return 0 if self.highlighted is None else self.highlighted

    @property
    def chapter(self) -> Chapter:
        """The chapter that the cursor is in."""
        return self._entries[self.cursor].chapter

    @property
    def row(self) -> Row | None:
        """The level that the cursor is on, or None until the levels have been read."""
        if not self._entries:
            return None
        return self._entries[self.cursor].row

    def rows_in(self, pack: Pack) -> list[Row]:
        """Return the levels in all the chapters of a pack."""
        return [row for chapter, row in self._entries if row and chapter.pack is pack]

    def show(self, chapters: list[Chapter], go_to: tuple[str, ...] = ()) -> None:
        """List the chapters, and scroll so that the cursor is in the middle of the window.

        Put the cursor on the level whose key is `go_to`. Failing that, keep it on the level that it
        was on. If that level has gone, use the level nearest to its old line.
        """
        old_key = self.row.key if self.row else ()
        old_cursor = self.cursor
        self._entries = _lines_of(chapters)
        index_by_key = {}
        for index, line in enumerate(self._entries):
            if line.row:
                index_by_key[line.row.key] = index
        if go_to in index_by_key:
            cursor = index_by_key[go_to]
        elif old_key in index_by_key:
            cursor = index_by_key[old_key]
        else:
            cursor = min(index_by_key.values(), key=lambda index: abs(index - old_cursor))
        self._uncoloured_index = None
        self.set_options(Option(_text_of(line), disabled=not line.row) for line in self._entries)
        self.highlighted = cursor
        top_line = cursor - self.screen.size.height // 2
        self.call_after_refresh(self.scroll_to, y=top_line, animate=False)

    def jump_chapters(self, by: int) -> None:
        """Go to the first level of the chapter `by` chapters on, or back if `by` is negative.

        Going past either end of the list wraps round to the other end.
        """
        heading_indexes = [index for index, line in enumerate(self._entries) if line.row is None]
        if not heading_indexes:
            return
        headings_above_cursor = bisect(heading_indexes, self.cursor)
        present_chapter = headings_above_cursor - 1  # Chapters are counted from 0.
        new_chapter = (present_chapter + by) % len(heading_indexes)
        heading_index = heading_indexes[new_chapter]
        self.highlighted = heading_index + 1  # The first level is on the line under the heading.
        self.scroll_to(y=heading_index, animate=False)

    def watch_highlighted(self, highlighted: int | None) -> None:
        """Give the previous line its colours back, and draw the highlighted line without any.

        Gold stars would be hard to see against the highlight.
        """
        if self._uncoloured_index is not None:
            coloured = _text_of(self._entries[self._uncoloured_index])
            self.replace_option_prompt_at_index(self._uncoloured_index, coloured)
        if highlighted is not None:
            words = _text_of(self._entries[highlighted]).plain
            self.replace_option_prompt_at_index(highlighted, Content(words))
        self._uncoloured_index = highlighted
        super().watch_highlighted(highlighted)


def count_stars(rows: Iterable[Row]) -> StarCount:
    """Add up the stars on these levels. Rows such as the random mazes have none to earn."""
    records = [row.stars for row in rows if row.stars]
    return StarCount(
        earned=sum(record.best for record in records),
        helped=sum(record.helped for record in records),
        most=MAX_STARS * len(records),
    )


def _lines_of(chapters: list[Chapter]) -> list[Line]:
    """Return each chapter's heading, followed by its levels."""
    lines = []
    for chapter in chapters:
        lines.append(Line(chapter, row=None))
        for row in chapter.rows:
            lines.append(Line(chapter, row))
    return lines


def _text_of(line: Line) -> Content:
    if line.row is None:
        return _heading_text(line.chapter)
    return _level_text(line.row)


def _heading_text(chapter: Chapter) -> Content:
    """Return a chapter's title and, on the right, how many of its stars have been earned."""
    count = count_stars(chapter.rows)
    score = f"★ {count.earned}/{count.most}" if count.most else ""
    return spread(Content.styled(chapter.title, STRONG), Content.styled(score, QUIET), WIDTH)


def _level_text(row: Row) -> Content:
    """Return a level's number and title and, on the right, its stars or how often it was won."""
    if row.stars:
        # Stars that were won without help are drawn as ★, and the rest as ✦.
        score = stars(row.stars.best, helped=True, alone=row.stars.unaided)
    elif row.won:
        score = Content.styled(f"{row.won:,} won", QUIET)
    else:
        score = Content()
    return spread(Content(f"{row.badge:>3} {row.title}"), score, WIDTH)
