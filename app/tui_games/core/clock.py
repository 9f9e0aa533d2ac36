"""The one place that asks the time, so that a test can set it."""

import time
from datetime import datetime


def now() -> datetime:
    return datetime.now().astimezone()


def today() -> str:
    """Return the local date, such as 2031-05-17."""
    return now().date().isoformat()


def steady_seconds() -> float:
    """Return a count of seconds that only goes up, whatever is done to the system's clock."""
    return time.monotonic()
