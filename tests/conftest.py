import gc
import json
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tui_games.cli.launch import COLLECTION_THRESHOLDS
from tui_games.cli.main import main
from tui_games.core import clock
from tui_games.store.store import Store
from tui_games.store.writer import Writer

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Collect garbage as seldom as the real app does."""
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)


def pytest_sessionfinish():
    """Collect the garbage once, now, and keep what is left out of later collections.

    On its way out pytest collects five times. After a long run that can take more than the five
    seconds that a worker is given to exit, and the worker is then interrupted, with a traceback.
    """
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def stores_end_with_the_test(monkeypatch):
    """A store left running would go on writing, through whatever a later test has patched."""
    writers = []
    start = Writer.__init__

    def start_and_note(writer, folder):
        start(writer, folder)
        writers.append(writer)

    monkeypatch.setattr(Writer, "__init__", start_and_note)
    yield
    for writer in writers:
        writer.stop()


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch, set_day):
    """Give each test a store of its own, a known terminal, and a clock that starts at noon."""
    monkeypatch.setenv("TUI_GAMES_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    # On Windows, Textual would ask the console.
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")
    for name in (
        "NO_COLOR",
        "STY",
        "TEXTUAL_THEME",
        "TEXTUAL_ANIMATIONS",
        "COLUMNS",
        "LINES",
        "SSH_CONNECTION",
    ):
        monkeypatch.delenv(name, raising=False)
    set_day(17)
    return tmp_path / "data"


@pytest.fixture
def set_day(monkeypatch):
    """Start the clock at noon on a day of May 2031."""

    def start(day):
        noon, ticks = datetime(2031, 5, day, 12, tzinfo=UTC), count()
        monkeypatch.setattr(clock, "now", lambda: noon + timedelta(milliseconds=next(ticks)))

    return start


@pytest.fixture(autouse=True)
def let_pass(monkeypatch):
    """No playing time passes in a test, except the seconds given to this."""
    passed = []
    monkeypatch.setattr(clock, "steady_seconds", lambda: float(sum(passed)))
    return passed.append


@pytest.fixture
def store():
    store = Store()
    yield store
    store.writer.flush()


@pytest.fixture
def cli(capsys):
    """Run a command, and return its status, stdout and stderr."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def cli_json(cli):
    def run(*arguments):
        status, out, err = cli(*arguments, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run
