"""Things that happen at the same moment have one outcome."""

import asyncio
import signal
import time

import msgspec

from bot.campaigns import codec
from tests.process import kills
from tests.process.host import until
from tests.process.script import OTHER_REFEREE, REFEREE, script


def successes(replies):
    return sum("✅" in reply.content for reply in replies)


async def test_nothing_is_lost_or_repeated_by_kills(host):
    seen = await kills.trial(host, 3, [script(seed, 120) for seed in range(2)])
    assert seen["orders"] and seen["announcements"]


async def test_double_taps_and_double_deliveries_give_one_order(host):
    (table,) = await host.seat([script(0, 40)])
    await host.start()
    delivered = []
    while not table.finished:
        delivered.append(order := table.next_order())
        again = order if table.beat.action == "/done" else table.next_order()
        replies = await asyncio.gather(host.ask(order), host.ask(again))
        assert again is order or successes(replies) <= 1
        assert "already been done" not in replies[0].content
        table.played += 1
    await host.all_posted()
    assert table.check_posts() == 0 and not host.discord.counts["second replies"]

    await host.stop(signal.SIGKILL)
    await host.start()
    host.discord.replies.clear()
    for order in delivered[-10:]:
        assert "already been done" in (await host.ask(order)).content
    table.check_books()


async def test_two_referees_approve_at_once(host):
    to_a_battle = script(0, quick_battles="when asked")
    (table,) = await host.seat([to_a_battle], [len(to_a_battle.beats)])
    await host.start()
    battle = (await host.ask(table.typing(REFEREE, "report-battle", "battle"))).content.splitlines()[0]
    for fighter in [chair.user for chair in table.record.chairs.values() if chair.user]:
        draft = await host.ask(table.command(fighter, "report-battle", battle=battle, winner="defender"))
        if draft.buttons:
            break
    await host.ask(table.tap(fighter, draft.buttons["Send the report"]))
    (report,) = await until(lambda: [post for post in table.announcements if "Approve" in post.buttons])
    (steps,) = host.sql("SELECT count(*) FROM steps")[0]
    taps = [table.tap(referee, report.buttons["Approve"]) for referee in (REFEREE, OTHER_REFEREE)]
    replies = await asyncio.gather(*map(host.ask, taps))
    await host.all_posted()
    assert successes(replies) == 1 and any("has been settled" in reply.content for reply in replies)
    assert host.sql("SELECT count(*) FROM steps") == [(steps + 1,)]
    assert sum("approved the result" in post.content for post in table.announcements) == 1


async def test_an_order_racing_its_deadline_either_wins_or_is_told_that_it_lost(host):
    one = script(0, 40)
    sole = [n for n, beat in enumerate(one.beats) if len(msgspec.json.decode(beat.record)["waits"]) == 1]
    tables = await host.seat([one] * 12, [next(n + 1 for n in sole if one.beats[n + 1].action == "/done")] * 12)
    await host.start()
    await host.all_posted()
    await until(lambda: "Ready" in host.output)
    record, due = tables[0].record, time.time() + 0.5
    ((key, wait),) = record.waits.items()
    wait.due, wait.remind_at = due, None
    host.sql("UPDATE campaigns SET due = ?, record = ?", due, msgspec.json.encode(record).decode(), mode="rw")
    await host.discord.dispatch("RESUMED", {})

    async def race(table, lateness):
        await asyncio.sleep(due + lateness - time.time())
        tap = table.tap(table.beat.user, f"s|{table.id}|0|usual|{codec.digest(key)}")
        return await host.ask(tap if table.id % 2 else table.next_order())

    replies = await asyncio.gather(*(race(table, (n - 3) / 100) for n, table in enumerate(tables)))
    await host.all_posted()
    for table, reply in zip(tables, replies, strict=True):
        defaults = sum("Time is up" in post.content for post in table.announcements)
        assert successes([reply]) + defaults == 1
        assert defaults == ("Time ran out" in reply.content or "not waiting on you" in reply.content)
        assert host.sql("SELECT count(*) FROM steps WHERE campaign = ?", table.id) == [
            (sum(len(beat.steps) for beat in one.beats[: table.played]) + 1,)
        ]
