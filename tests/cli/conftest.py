import pytest

from tests.support import HALL, level
from tui_games.maze.formats.text import format_level


@pytest.fixture
def hall(tmp_path):
    path = tmp_path / "hall.txt"
    path.write_text(format_level(level(HALL)))
    return path
