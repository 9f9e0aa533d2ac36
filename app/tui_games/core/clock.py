"""The one place that asks the time, so that a test can set it."""

import time
from datetime import datetime


def now() -> datetime:
    return datetime.now().astimezone()


def today() -> str:
    return now().date().isoformat()


def steady_seconds() -> float:
    """Return a count of seconds that only goes up, whatever is done to the system's clock."""
    return time.monotonic()
