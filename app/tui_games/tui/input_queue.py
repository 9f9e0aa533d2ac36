"""A queue that delivers keys, clicks and pastes to the app one at a time.

Textual gives each widget a queue of its own, so a fast key can overtake a slower one, or reach a
screen that the key before it is about to close. Here each event waits until the one before has been
dealt with. The rest of the app can then be written as if the player typed slowly.

The queue also drops some input. After a sudden change on screen, such as the end of a game, there
is a short "reading time", in which keys that were meant for the old position are ignored.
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
    """A press of a mouse button."""

    event: events.MouseDown
    landed_on: _Target
    aimed_at: _Target
    """What the player meant to click. In a double click, that is the first click's target."""

    @property
    def is_stray(self) -> bool:
        """True if this is the second click of a double click, but it landed on something else.

        That happens when the first click removed what was under the mouse, for example by closing a
        dialog.
        """
        return self.landed_on != self.aimed_at


class InputQueue:
    """Holds input events, and delivers each one when the event before it has been handled."""

    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        """`deliver` is Textual's own handler, to which each event is passed in its turn."""
        self._app = app
        self._deliver = deliver
        self._events: deque[events.Event] = deque()
        self._last_press: _Press | None = None
        self.idle = True
        """True while no event is waiting or being handled."""
        self.paused = False
        """True while a slow job shows its progress. Events wait in the queue meanwhile."""
        self.followed_a_pause = True
        """False if the present key came too soon for the player to have read the screen."""
        self._last_key = ""
        self._last_key_time = 0.0
        """The time at which the last key had been delivered."""
        self._reading_time: ReadingTime | None = None

    async def put(self, event: events.Event) -> None:
        """Deliver an event now if nothing is ahead of it. Otherwise keep it for its turn."""
        if not self.idle:
            self._events.append(event)
        elif self._is_busy():
            # The app is doing work that no key began, such as opening the first game.
            self._events.append(event)
            self._start_delivering()
        else:
            must_wait = await self._deliver_or_drop(event)
            if must_wait:
                self._start_delivering()

    def put_first(self, event: events.Event) -> None:
        """Make `event` the next to be delivered, ahead of any events that are waiting."""
        if self.idle or self.paused:  # No events are being delivered, so post it like a new one.
            self._app.post_message(event)
        else:
            self._events.appendleft(event)

    def clear(self) -> None:
        self._events.clear()

    def give_time_to_read(self, keys: Collection[str]) -> None:
        """Start a reading time, during which these keys and all clicks are dropped."""
        self._reading_time = ReadingTime(keys, self._last_key, now())

    def _start_delivering(self) -> None:
        """Make new events wait, and start the worker that delivers them one by one."""
        self.idle = False
        # Pass the method without calling it. If a worker is given a coroutine object and is
        # cancelled before it starts, Python warns that the coroutine was never awaited.
        self._app.run_worker(self._deliver_waiting_events, group="input")  # type: ignore[arg-type]

    async def _deliver_waiting_events(self) -> None:
        """Deliver the waiting events in order, letting each be handled before the next."""
        await self._wait_until_handled()
        while self._events:
            event = self._events.popleft()
            must_wait = await self._deliver_or_drop(event)
            if must_wait:
                if len(self._events) > BACKLOG:
                    self._app.delay_update(PAINT_DELAY_SECONDS)
                await self._wait_until_handled()
        self.idle = True

    async def _deliver_or_drop(self, event: events.Event) -> bool:
        """Deliver an event, unless it is a stray click or came during the reading time.

        Return True if the event is still being handled, so that the next event must wait.
        """
        if isinstance(event, events.MouseDown):
            press = self._record_press(event)
            if press is not None and press.is_stray:
                return False
        if self._reading_time is not None and isinstance(event, events.Key | events.MouseDown):
            if self._reading_time.refuses(event):
                return False
            self._reading_time = None  # An accepted key or click ends the reading time.
        return await self._deliver_now(event)

    async def _deliver_now(self, event: events.Event) -> bool:
        """Pass an event to Textual. Return True if the event is still being handled."""
        if isinstance(event, events.Key):
            self._last_key = event.key
        screen_before = self._app.screen
        self.followed_a_pause = event.time - self._last_key_time >= PAUSE_SECONDS
        await self._deliver(event)
        if isinstance(event, events.Key):
            self._last_key_time = now()
        if event.is_forwarded:  # Textual has passed the event to a widget, to be handled later.
            return True
        # An event that was not forwarded ran a priority binding, whose action has already returned.
        # There is more to wait for only if the action changed the screen or started some work.
        return self._app.screen is not screen_before or self._is_busy()

    async def _wait_until_handled(self) -> None:
        """Wait until the last event, and everything that it caused, has been handled.

        Handling a message can post more messages or move the focus, so this may take several
        passes.
        """
        while True:
            # Wait for the nodes on the key's route even if they have no messages yet, because the
            # key may still bubble up to them.
            route = self._bubbling_route()
            for node in self._nodes_with_messages() + route:
                await _wait_for_messages(node)
            if self._is_at_rest(route):
                return
            while self._is_busy():
                await asyncio.sleep(POLL_SECONDS)

    def _is_at_rest(self, route_before: list[DOMNode]) -> bool:
        """True if no work is under way, the focus has not moved, and no message is waiting."""
        if self._is_busy() or self._bubbling_route() != route_before:
            return False
        return not self._nodes_with_messages()

    def _bubbling_route(self) -> list[DOMNode]:
        """Return the nodes that a key bubbles through, from the focused widget up to the app."""
        if self._app.focused is None:
            return self._app.screen.ancestors_with_self
        return self._app.focused.ancestors_with_self

    def _nodes_with_messages(self) -> list[DOMNode]:
        nodes = (*self._app.screen.walk_children(with_self=True), self._app)
        return [node for node in nodes if node.message_queue_size]

    def _is_busy(self) -> bool:
        """True while the app is doing work that the next key must wait for."""
        screen = self._app.screen
        running = [worker for worker in self._app.workers if not worker.is_finished]
        if isinstance(screen, CommandPalette):
            # Wait while the palette is still searching.
            return any(worker.node is screen for worker in running)
        if screen.is_modal:
            # Wait only if this is a job's progress dialog, which sets `paused`. Any other dialog
            # needs the keys, because the action that opened it is waiting for its answer.
            return self.paused
        return any(worker.group == FOREGROUND for worker in running)

    def _record_press(self, event: events.MouseDown) -> _Press | None:
        """Work out what a click was aimed at, store the result as `_last_press`, and return it.

        If there is no widget under the mouse, store nothing and return None.
        """
        landed_on = self._target_of(event)
        if landed_on is None:
            return None
        aimed_at = landed_on
        previous = self._last_press
        if previous is not None and self._is_double_click(previous.event, event):
            aimed_at = previous.aimed_at  # A third click also inherits the first click's aim.
        self._last_press = _Press(event, landed_on, aimed_at)
        return self._last_press

    def _target_of(self, press: events.MouseDown) -> _Target | None:
        """Return the widget and link under the mouse, or None if there is no widget there."""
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


async def _wait_for_messages(node: DOMNode) -> None:
    """Wait until a node has handled all that has been sent to it."""
    done = asyncio.Event()
    # The call is queued behind the node's other messages. A node that has closed refuses it.
    is_queued = node.call_later(done.set)
    if is_queued:
        await done.wait()
