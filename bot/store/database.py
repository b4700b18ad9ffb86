"""The SQLite file: opening it safely, migrating it, copying it, and taking turns to write."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store import schema


class UnusableDatabase(Exception):
    """With the cause and the cure, in words for the host."""


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _version(path: Path) -> int:
    """How many migrations the file has had. It is only read."""
    if not path.exists():
        return 0
    with closing(_read_only(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if tables and owner != schema.APPLICATION_ID:
        raise UnusableDatabase(f"{path} is another program's database. Set SATRAP_DATABASE to a file of our own.")
    return int(version)


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy of the database, which may be in use. Nothing is overwritten."""
    if not path.exists():
        raise UnusableDatabase(f"There is no database at {path}. Is SATRAP_DATABASE set as it is for the bot?")
    if copy.exists():
        raise UnusableDatabase(f"{copy} already exists. Give a new name for the copy.")
    unfinished = copy.with_name(f"{copy.name}.unfinished")
    try:
        unfinished.unlink(missing_ok=True)
        with closing(_read_only(path)) as connection:
            connection.execute("VACUUM INTO ?", (str(unfinished),))
        unfinished.chmod(0o600)
        unfinished.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(f"Could not copy {path} to {copy}: {error}.") from error


def _claim(path: Path) -> sqlite3.Connection:
    """An exclusive lock on a file beside the database, which the system lets go however the process ends."""
    lock = sqlite3.connect(path.resolve().with_name(f"{path.resolve().name}.lock"), timeout=0)
    try:
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise UnusableDatabase(f"Another Satrap is already running on {path}. Stop that one first.") from None
    return lock


def _migrate(path: Path) -> None:
    version, latest = _version(path), len(schema.MIGRATIONS)
    if version > latest:
        raise UnusableDatabase(f"{path} was written by a newer Satrap, and has been left alone. Upgrade Satrap.")
    if 0 < version < latest:
        copy = path.with_name(f"{path.name}.before-version-{latest}")
        copy.unlink(missing_ok=True)
        back_up(path, copy)
    # It holds the dice secrets, so it is for the host's eyes alone.
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(schema.MIGRATIONS[version:], version + 1):
            marks = f"PRAGMA user_version = {number}; PRAGMA application_id = {schema.APPLICATION_ID};"
            connection.executescript(f"BEGIN; {script}; {marks} COMMIT;")


class Database:
    """One connection that writes, behind one lock, and another that reads.

    Transactions on a shared connection would interleave, and one's rollback would erase another's work.
    """

    def __init__(self, claim: sqlite3.Connection, writer: aiosqlite.Connection, reader: aiosqlite.Connection):
        self._claim, self._writer, self._reader = claim, writer, reader
        self._turn_to_write = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            claim = _claim(path)
            try:
                _migrate(path)
            except BaseException:
                claim.close()
                raise
        except (sqlite3.Error, OSError) as error:
            raise UnusableDatabase(f"Could not open {path}: {error}.") from error
        writer = await aiosqlite.connect(path, isolation_level=None)
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        reader = await aiosqlite.connect(path, isolation_level=None)
        await reader.execute("PRAGMA query_only = ON")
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

    async def scrub(self) -> None:
        """Empty the write-ahead log, so that what was deleted is gone from the disk too."""
        async with self._turn_to_write:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
