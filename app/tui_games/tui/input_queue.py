"""Keys, clicks and pastes, let into the app one at a time.

Textual gives each widget a queue of its own, so a fast key can overtake a slower one, or reach a
screen that the key before it is about to close. Here each event waits until the one before has
been dealt with. The rest of the app can then be written as if the player typed slowly.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from typing import Any, NamedTuple

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.errors import NoWidget

from tui_games.tui.jobs import FOREGROUND
from tui_games.tui.too_soon import PAUSE_SECONDS, ReadingTime, now

POLL_SECONDS = 0.002
BACKLOG = 40
"""With more events than this waiting, the screen is painted less often, to catch up sooner."""
PAINT_DELAY_SECONDS = 0.02


class _Target(NamedTuple):
    """What is under the mouse: a widget, and perhaps a link in its text."""

    widget_id: int
    link: object


class _Press(NamedTuple):
    """A press of a mouse button, and what it was aimed at."""

    event: events.MouseDown
    target: _Target


class InputQueue:
    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        """`deliver` is Textual's own handler, to which each event is passed in its turn."""
        self._app = app
        self._deliver = deliver
        self._events: deque[events.Event] = deque()
        self._last_press: _Press | None = None
        self.idle = True
        """True while no event is waiting or being handled."""
        self.paused = False
        """Set while a slow job shows its progress. Events are kept until it is cleared."""
        self.followed_a_pause = True
        """False if the present key was typed before the last one's result could be read."""
        self._last_key = ""
        self._last_key_done = 0.0
        """The time at which the last key had been delivered."""
        self._reading_time: ReadingTime | None = None

    async def put(self, event: events.Event) -> None:
        """Deliver an event now if nothing is ahead of it. Otherwise keep it for its turn."""
        if not self.idle:
            self._events.append(event)
        elif self._is_busy():  # With work that no key began, such as opening the first game.
            self._events.append(event)
            self._start_feeding()
        else:
            must_wait = await self._let_in(event)
            if must_wait:
                self._start_feeding()

    def put_first(self, event: events.Event) -> None:
        """Let in an event next, ahead of those that are waiting."""
        if self.idle or self.paused:
            self._app.post_message(event)
        else:
            self._events.appendleft(event)

    def clear(self) -> None:
        self._events.clear()

    def give_time_to_read(self, keys: Collection[str]) -> None:
        """Drop these keys, and clicks, until the player can have seen what has just appeared."""
        self._reading_time = ReadingTime(keys, self._last_key, now())

    def _start_feeding(self) -> None:
        """Make new events wait, and start the worker that lets them in one by one."""
        self.idle = False
        # Given a coroutine, a worker that is cancelled before it starts prints a warning.
        self._app.run_worker(self._feed, group="input")  # type: ignore[arg-type]

    async def _feed(self) -> None:
        """Let in the waiting events, each once the one before has been handled."""
        await self._settle()
        while self._events:
            event = self._events.popleft()
            must_wait = await self._let_in(event)
            if must_wait:
                if len(self._events) > BACKLOG:
                    self._app.delay_update(PAINT_DELAY_SECONDS)
                await self._settle()
        self.idle = True

    async def _let_in(self, event: events.Event) -> bool:
        """Deliver an event, unless it is to be dropped. Return whether the next must wait."""
        if isinstance(event, events.MouseDown) and self._is_stray(event):
            return False
        if self._is_too_soon(event):
            return False
        if isinstance(event, events.Key):
            self._last_key = event.key
        screen_before = self._app.screen
        self.followed_a_pause = event.time - self._last_key_done >= PAUSE_SECONDS
        await self._deliver(event)
        if isinstance(event, events.Key):
            self._last_key_done = now()
        if event.is_forwarded:  # It is now in a widget's own queue.
            return True
        # It ran a priority binding, which is over unless it changed the screen or began some work.
        return self._app.screen is not screen_before or self._is_busy()

    def _is_too_soon(self, event: events.Event) -> bool:
        """True for a key or click that came during the time to read. Any other ends that time."""
        if self._reading_time is None or not isinstance(event, events.Key | events.MouseDown):
            return False
        if self._reading_time.refuses(event):
            return True
        self._reading_time = None  # The player has moved on.
        return False

    async def _settle(self) -> None:
        """Wait until an event, and all that it set off, has been handled."""
        while True:
            route = self._route()
            for node in self._nodes_with_messages() + route:
                await _drain(node)
            if self._is_at_rest(route):
                return
            while self._is_busy():
                await asyncio.sleep(POLL_SECONDS)

    def _is_at_rest(self, route_before: list[DOMNode]) -> bool:
        """True if no work is under way, the focus has stayed put, and no message is waiting."""
        if self._is_busy() or self._route() != route_before:
            return False
        return not self._nodes_with_messages()

    def _route(self) -> list[DOMNode]:
        """Return the nodes that a key bubbles through, from the focused widget up to the app."""
        if self._app.focused is None:
            return self._app.screen.ancestors_with_self
        return self._app.focused.ancestors_with_self

    def _nodes_with_messages(self) -> list[DOMNode]:
        nodes = (*self._app.screen.walk_children(with_self=True), self._app)
        return [node for node in nodes if node.message_queue_size]

    def _is_busy(self) -> bool:
        """True while work is under way whose result the next key may be meant for."""
        screen = self._app.screen
        running = [worker for worker in self._app.workers if not worker.is_finished]
        if isinstance(screen, CommandPalette):
            return any(worker.node is screen for worker in running)  # It is still searching.
        if screen.is_modal:
            return self.paused  # Otherwise, any work is waiting for this dialog's answer.
        return any(worker.group == FOREGROUND for worker in running)

    def _is_stray(self, press: events.MouseDown) -> bool:
        """True for the second half of a double click, if the first took away what was clicked.

        Each press is remembered, so that the next can be compared with it.
        """
        target = self._target_of(press)
        if target is None:
            return False
        previous = self._last_press
        if previous is None or not self._is_double_click(previous.event, press):
            self._last_press = _Press(press, target)
            return False
        # A third click is still aimed at what the first one was.
        self._last_press = _Press(press, previous.target)
        return target != previous.target

    def _target_of(self, press: events.MouseDown) -> _Target | None:
        x, y = press.screen_offset
        try:
            widget, _ = self._app.get_widget_at(x, y)
        except NoWidget:
            return None
        link = self._app.screen.get_style_at(x, y).meta.get("@click")
        return _Target(id(widget), link)

    def _is_double_click(self, first: events.MouseDown, second: events.MouseDown) -> bool:
        is_quick = second.time - first.time <= self._app.CLICK_CHAIN_TIME_THRESHOLD
        return is_quick and first.screen_offset == second.screen_offset


async def _drain(node: DOMNode) -> None:
    """Wait until a node has handled all that has been sent to it."""
    done = asyncio.Event()
    is_queued = node.call_later(done.set)  # Behind its messages. False if the node has closed.
    if is_queued:
        await done.wait()
