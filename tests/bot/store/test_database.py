import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import books, hosting, outbox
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


async def test_a_look_up_neither_waits_for_a_writer_nor_sees_its_work(database, tmp_path):
    await hosting.set_fact(database, "name", "old")
    with closing(sqlite3.connect(tmp_path / "satrap.db", isolation_level=None)) as writer:
        writer.executescript("BEGIN EXCLUSIVE; UPDATE facts SET value = 'new'")
        assert await database.look_up("SELECT value FROM facts") == ("old",)
        writer.execute("COMMIT")
    assert await database.look_up("SELECT value FROM facts") == ("new",)


@pytest.mark.parametrize("find", [books.campaign, books.campaign_of_channel, books.id_of_channel, outbox.next_post])
async def test_what_is_looked_up_on_the_event_loop_goes_by_an_index(database, find):
    steps = []

    async def explain(query, *values):
        steps.extend(row[-1] for row in await database.read(f"EXPLAIN QUERY PLAN {query}", *values))

    database.look_up = explain
    await find(database, 1)
    assert steps and not [step for step in steps if step.startswith("SCAN") or "AUTOMATIC" in step]
