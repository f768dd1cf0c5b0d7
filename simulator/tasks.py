"""Background work on the simulator's one event loop."""

import asyncio
import traceback
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Tasks:
    """Keeps tasks alive, reports those that fail, and ends them together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finish)
        return task

    def cancel(self) -> None:
        for task in self._running:
            _cancel_once(task)

    def _finish(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            traceback.print_exception(error)


async def completes(task: asyncio.Task[Any]) -> bool:
    """Waits for a task that others may cancel, and tells whether it reached its end."""
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        _cancel_once(task)
        raise
    return not task.cancelled()


def _cancel_once(task: asyncio.Task[Any]) -> None:
    """A second request would cut short the winding down that the first one began."""
    if not task.cancelling():
        task.cancel()
