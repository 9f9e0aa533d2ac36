import pytest

from tui_games.core.errors import InputError
from tui_games.core.files import decode_text, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["", "P$", "P█$\n...", "title: ×\n+--+\n", "title: ÀÉÎõü\n3 5", "洞穴 №2\n┌─┐\n"]
)
def test_text_that_is_in_no_language_is_read_as_it_was_saved(text, encoding, tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path, 1) == text


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "shift_jis", "gbk"])
def test_a_title_in_an_old_encoding_does_no_harm_to_the_map(encoding):
    title = "Łódź ť" if encoding == "cp1250" else "Пещера"
    assert decode_text(f"title: {title}\nP.$".encode(encoding)).endswith("\nP.$")


def test_bytes_that_only_start_like_utf_16_are_refused():
    with pytest.raises(InputError, match="not a text file"):
        decode_text(b"\xff\xfeP")
