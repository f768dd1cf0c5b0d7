"""The scenario's time, which stands at zero until somebody is looking."""

import asyncio
import time


class ScenarioClock:
    def __init__(self) -> None:
        self._started = asyncio.Event()
        self._start_s = 0.0

    def start(self) -> None:
        if not self._started.is_set():
            self._start_s = time.monotonic()
            self._started.set()

    def now_s(self) -> float:
        return time.monotonic() - self._start_s if self._started.is_set() else 0.0

    async def reach(self, time_s: float) -> None:
        await self._started.wait()
        if time_s > self.now_s():
            await asyncio.sleep(time_s - self.now_s())
