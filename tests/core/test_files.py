import pytest

from tui_games.core.files import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["", "P$", "P█$\n...", "title: ×\n+--+\n", "title: ÀÉÎõü\n3 5", "洞穴 №2\n┌─┐\n"]
)
def test_text_that_is_in_no_language_is_read_as_it_was_saved(text, encoding, tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path, 1) == text
