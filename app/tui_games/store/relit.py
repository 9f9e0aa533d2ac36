"""The bundled puzzles that were in fog before format 3, and so had other tables of records."""

from types import MappingProxyType

from tui_games.core.rules import Leaderboard

# Each one's digest with a known map, and with a lit one.
_LIT_DIGESTS = MappingProxyType(
    {
        "2dc5da9dbb022f1e": "895014dc8c1a5e51",  # sentry
        "c5082166777de15c": "f712e6cc92ef8aea",  # lay-by
        "20c2d76cc226b612": "5a6b19739dfc0af7",  # crossings
        "28ac7e1dc7033ddb": "447cd3a412d9e217",  # clockwork
        "fd25ba4481653706": "f8b478da028c1711",  # light-sleeper
        "3c16fd259e85b05a": "f246acf9207c5f29",  # the-snag
        "0a0e4c8c44a2160c": "dc41bf8466575c3a",  # doorkeeper
        "b97cbadaa7025693": "4771142a81b91042",  # candles
        "88c1e01abd97efea": "29f1f11cf234f6f2",  # the-hook
        "e4d9b4b25eca6b16": "ddf2724e0bc7f46a",  # the-bell
        "2cb983ec50ee3037": "15d7af8913a58e05",  # locksmith
        "240d212c84af9d9f": "6f5a72b505a19587",  # turnkey
        "643ca4ff6ebfb580": "3a6751b38862498e",  # horseshoe
        "f0013cff8b50803e": "6573760a291442da",  # errand
        "9f403332632a9bea": "a2f10aae13f34f39",  # strongroom
        "9c6223434d17d432": "5c03aad068bdaf53",  # night-shift
        "ea139f85cf764667": "b74eaf4e8a48bc55",  # maypole
        "7f97018196009515": "de56b60e635adb96",  # high-table
        "f2e557284983cf91": "e40bdf1febb5932d",  # the-anvil
        "d45bc9e1c7220d37": "20102d76ee51ae2d",  # the-pack
    }
)
_LIT_KEYS = MappingProxyType(
    {old + suffix: lit for old, lit in _LIT_DIGESTS.items() for suffix in ("", "-no-fog")}
)


def present_key(key: str) -> str:
    """Return the key of the table that now shows this table's records."""
    return _LIT_KEYS.get(key, key)


def former_keys(key: str) -> list[str]:
    return [old for old, lit in _LIT_KEYS.items() if lit == key]


def present_table(table: Leaderboard) -> Leaderboard:
    if table.key not in _LIT_KEYS:
        return table
    return table._replace(key=_LIT_KEYS[table.key], title=table.title.removesuffix(" (no fog)"))
