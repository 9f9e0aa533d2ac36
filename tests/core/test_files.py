import random

from tui_games.core.files import read_text


def test_utf8_that_is_in_no_language_is_still_read_as_utf8(tmp_path):
    chance, path = random.Random(1), tmp_path / "game.vrs"
    digits = [*"0123456789abcxyzABCXYZ¤¾", *map(chr, range(0xC0, 0x100))]
    for _ in range(300):
        text = "4x4-1_" + "".join(chance.choices(digits, k=chance.choice([9, 15, 300])))
        path.write_text(text, encoding="utf-8")
        assert read_text(path, 1) == text
