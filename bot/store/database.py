"""The open database: reading it, and taking turns to write."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

import aiosqlite

from bot.store import files
from bot.store.turnstile import Rank, Turnstile


class Transaction:
    """Statements, held back until all are known. Nothing that is read meanwhile shows them."""

    def __init__(self) -> None:
        self._statements: list[tuple[str, Sequence[object]]] = []

    def add(self, query: str, *values: object) -> None:
        self._statements.append((query, values))

    def commit(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for query, values in self._statements:
                connection.execute(query, values)


class Database:
    """One connection that writes, one that reads, and one that looks up a row.

    A transaction goes to the writer's thread in one trip, so that none can interleave with another. A trip for
    each statement, as aiosqlite makes, would also wait each time for a turn of a busy event loop.
    """

    def __init__(
        self,
        claim: sqlite3.Connection,
        writer: sqlite3.Connection,
        reader: aiosqlite.Connection,
        finder: sqlite3.Connection,
    ) -> None:
        self._claim, self._writer, self._reader, self._finder = claim, writer, reader, finder
        self._thread = ThreadPoolExecutor(1, "writer")
        self._turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()
        self.turnstile = Turnstile()

    @classmethod
    async def open(cls, path: Path) -> Self:
        claim = files.claim(path)
        writer = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        reader = await aiosqlite.connect(path, isolation_level=None)
        await reader.execute("PRAGMA query_only = ON")
        finder = sqlite3.connect(path, isolation_level=None)
        finder.execute("PRAGMA query_only = ON")
        # Otherwise one damaged row would fail every list that it is in, with an error that quotes it.
        reader.text_factory = finder.text_factory = lambda text: text.decode(errors="replace")
        return cls(claim, writer, reader, finder)

    async def close(self) -> None:
        await self._reader.close()
        self._finder.close()
        self._thread.shutdown()
        self._writer.close()
        self._claim.close()

    async def read(self, query: str, *values: object) -> Sequence[Any]:
        """Rows, as last committed."""
        rows = list(await self._reader.execute_fetchall(query, values))
        await self.turnstile.go_through()
        return rows

    async def look_up(self, query: str, *values: object) -> Any:
        """One row or None, as last committed. The query must go by an index, for it runs on the event loop.

        That costs less than the trip to a thread would, and in WAL mode it does not wait for the writer.
        """
        await self.turnstile.go_through()
        return next(iter(self._finder.execute(query, values).fetchall()), None)

    async def _on_writer(self, work: Callable[[sqlite3.Connection], object]) -> None:
        job = asyncio.get_running_loop().run_in_executor(self._thread, work, self._writer)
        try:
            await asyncio.shield(job)
        except asyncio.CancelledError:
            # The thread carries on, and whoever is next must not read until it has finished.
            await asyncio.wait([job])
            raise

    @asynccontextmanager
    async def writing(self, campaign_id: int | None = None) -> AsyncIterator[Transaction]:
        """One transaction, which is on disk when the block ends, or else undone.

        Each campaign's blocks take turns, as do those for no one campaign. The tables' constraints guard the rest.
        """
        async with self._turns.setdefault(campaign_id, asyncio.Lock()):
            transaction = Transaction()
            yield transaction
            await self._on_writer(transaction.commit)
        await self.turnstile.go_through(Rank.FINISHING)

    async def write(self, query: str, *values: object) -> None:
        """One statement, as a transaction of its own."""
        await self._on_writer(lambda writer: writer.execute(query, values).fetchall())

    async def scrub(self) -> None:
        """Empty the write-ahead log, so that what was deleted is gone from the disk too."""
        await self.write("PRAGMA wal_checkpoint(TRUNCATE)")
