"""Right of way: first autocomplete, then people's orders, then the channels' posts, and last their maps.

Nearly all of the bot's work begins at the database. Left alone, the event loop does every piece that is ready before
it looks at the network again, and an answer needs several such looks. So the pieces go through one at a time.
"""

import asyncio
import heapq
import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

_QUIET_TURN = 0.0002
"""Seconds. A turn of the loop that is shorter than this has done no work to speak of."""
_QUIET_TURNS, _MOST_TURNS = 3, 12
_STRETCH = 0.001
"""Seconds after a turn begins in which nobody need queue, so that small pieces do not each pay for a look."""


class Rank(IntEnum):
    FINISHING = 0
    """Its change is on disk, and only the answer is left."""
    STARTING = 1
    SENDING = 2
    """A post, which is ready and whose time has come."""
    WRITING_UP = 3


class Turnstile:
    def __init__(self) -> None:
        self._queue: list[tuple[Rank, int, asyncio.Future[None]]] = []
        self._tickets = itertools.count()
        self._keeper: asyncio.Task[None] | None = None
        self._hurrying: dict[object, asyncio.Event] = {}
        self._stretch_ends = 0.0
        self.lull = threading.Event()
        """Set while the loop has nothing pressing to do. Other threads that want the interpreter can wait for it."""
        self.lull.set()

    @contextmanager
    def in_a_hurry(self) -> Iterator[None]:
        """Meanwhile this task goes straight through, and the others wait for it."""
        task = asyncio.current_task()
        self._hurrying[task] = asyncio.Event()
        self._call_keeper()
        try:
            yield
        finally:
            self._hurrying.pop(task).set()

    async def go_through(self, rank: Rank = Rank.STARTING) -> None:
        just_through = rank <= Rank.STARTING and time.perf_counter() < self._stretch_ends
        if asyncio.current_task() in self._hurrying or (just_through and not self._hurrying):
            return
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (rank, next(self._tickets), turn))
        self._call_keeper()
        await turn
        self._stretch_ends = time.perf_counter() + _STRETCH

    def _call_keeper(self) -> None:
        if self._keeper is None or self._keeper.done():
            self.lull.clear()
            self._keeper = asyncio.create_task(self._keep())
            self._keeper.add_done_callback(self._on_keeper_gone)

    def _on_keeper_gone(self, keeper: asyncio.Task[None]) -> None:
        if keeper is self._keeper:
            self.lull.set()

    async def _keep(self) -> None:
        await self._make_way()
        while self._queue:
            if not (turn := heapq.heappop(self._queue)[-1]).cancelled():
                turn.set_result(None)
                await self._make_way()

    async def _make_way(self) -> None:
        await _look_around()
        # Only those here now, so that a stream of them cannot stop everything else.
        if ahead := list(self._hurrying.values()):
            for finished in ahead:
                await finished.wait()
            await _look_around()


async def _look_around() -> None:
    """Until the loop falls quiet: an interaction has got from the socket to its handler, and its answer back."""
    quiet = 0
    for _ in range(_MOST_TURNS):
        began = time.perf_counter()
        await asyncio.sleep(0)
        quiet = quiet + 1 if time.perf_counter() < began + _QUIET_TURN else 0
        if quiet == _QUIET_TURNS:
            break
