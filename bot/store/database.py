"""The open database: reading it, and taking turns to write."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store import files


class Database:
    """One connection that writes, behind one lock, and another that reads.

    Transactions on a shared connection would interleave, and one's rollback would erase another's work.
    """

    def __init__(self, claim: sqlite3.Connection, writer: aiosqlite.Connection, reader: aiosqlite.Connection):
        self._claim, self._writer, self._reader = claim, writer, reader
        self._turn_to_write = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        claim = files.claim(path)
        writer = await aiosqlite.connect(path, isolation_level=None)
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        reader = await aiosqlite.connect(path, isolation_level=None)
        await reader.execute("PRAGMA query_only = ON")
        # Otherwise one damaged row would fail every list that it is in, with an error that quotes it.
        reader.text_factory = lambda text: text.decode(errors="replace")
        return cls(claim, writer, reader)

    async def close(self) -> None:
        async with self._turn_to_write:
            await self._reader.close()
            await self._writer.close()
            self._claim.close()

    async def read(self, query: str, *values: object) -> Sequence[Any]:
        """Rows, as last committed."""
        return list(await self._reader.execute_fetchall(query, values))

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[aiosqlite.Connection]:
        """One transaction, which is on disk when the block ends, or else undone."""
        async with self._turn_to_write:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def write(self, query: str, *values: object) -> None:
        """One statement, as a transaction of its own."""
        async with self._turn_to_write:
            await self._writer.execute_fetchall(query, values)

    async def scrub(self) -> None:
        """Empty the write-ahead log, so that what was deleted is gone from the disk too."""
        async with self._turn_to_write:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
