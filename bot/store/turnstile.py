"""Right of way on the event loop, for what somebody is waiting on between keystrokes.

Nearly all of the bot's work follows a trip to the database. Left alone, the loop does every piece that is ready before
it looks at the network again, and an autocomplete needs about eight such looks. So the pieces go through one at a time.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LOOKS = 4
"""Turns of the loop in which an interaction gets from the socket to its handler, or its answer back."""
_STRETCH = 0.003
"""Seconds of work between looks, so that small pieces do not each pay for one."""


class Turnstile:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._hurrying: dict[object, asyncio.Event] = {}
        self._looked_at = 0.0

    @contextmanager
    def in_a_hurry(self) -> Iterator[None]:
        """Meanwhile this task goes straight through, and the others wait for it."""
        task = asyncio.current_task()
        self._hurrying[task] = asyncio.Event()
        try:
            yield
        finally:
            self._hurrying.pop(task).set()

    async def go_through(self) -> None:
        recently = time.perf_counter() < self._looked_at + _STRETCH
        if asyncio.current_task() in self._hurrying or (recently and not self._hurrying):
            return
        async with self._queue:
            await _look_around()
            # Only those here now, so that a stream of them cannot stop everything else.
            if ahead := list(self._hurrying.values()):
                for finished in ahead:
                    await finished.wait()
                await _look_around()
            self._looked_at = time.perf_counter()


async def _look_around() -> None:
    for _ in range(_LOOKS):
        await asyncio.sleep(0)
