import asyncio
import sqlite3

import pytest

from bot.store import hosting
from bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "satrap.db")
    yield database
    await database.close()


async def test_a_failed_transaction_undoes_its_own_work_and_no_others(database):
    async def note(number):
        async with database.writing(number) as writer:
            writer.add("INSERT INTO facts VALUES (?, 'first')", f"{number} a")
            await asyncio.sleep(0)
            writer.add("INSERT INTO facts VALUES (?, ?)", f"{number} b", None if number % 2 else "second")

    outcomes = await asyncio.gather(*map(note, range(4)), return_exceptions=True)
    assert [isinstance(outcome, sqlite3.IntegrityError) for outcome in outcomes] == [False, True, False, True]
    assert await database.read("SELECT name FROM facts ORDER BY name") == [("0 a",), ("0 b",), ("2 a",), ("2 b",)]


async def test_one_campaigns_changes_take_turns_and_hold_up_no_other(database):
    async def count_up():
        async with database.writing(1) as writer:
            writer.add("REPLACE INTO facts VALUES ('count', ?)", int(await hosting.fact(database, "count") or 0) + 1)

    await asyncio.gather(*(count_up() for _ in range(20)))
    assert await hosting.fact(database, "count") == "20"
    async with asyncio.timeout(30), database.writing(2):
        await count_up()
    assert await hosting.fact(database, "count") == "21"
