"""The one place that asks the time, so that a test can set it."""

from datetime import datetime


def now() -> datetime:
    return datetime.now().astimezone()


def today() -> str:
    return now().date().isoformat()
