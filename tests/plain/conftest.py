"""Ways to run line mode's real command."""

import io
import sys

import pytest


@pytest.fixture
def pipe(cli, monkeypatch):
    """Run the real command on some bytes, and return its status, stdout and stderr."""

    def run(data, *arguments):
        stream = io.BytesIO(data) if isinstance(data, bytes) else data
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        return cli(*arguments, "--plain")

    return run


@pytest.fixture
def talk(pipe):
    """Play a game by some lines, and return the replies."""

    def run(lines, *arguments):
        status, out, err = pipe(lines.encode(), *arguments)
        assert (status, err) == (0, "")
        return out.partition("to hear the commands.\n")[2].splitlines()

    return run
