"""Times the real process: python -m tests.process.timings TRIAL [NUMBER ...]

The trials are listed at the end, and the numbers are their arguments. It reads Linux's /proc.
"""

import asyncio
import gc
import os
import statistics
import sys
import tempfile
import time
from bisect import bisect_left
from functools import partial
from pathlib import Path
from random import Random

from tests.process.gauges import PeakMemory, cpu_seconds, memory
from tests.process.host import hosting, until
from tests.process.script import REFEREE, script
from tests.process.uploads import export_of, hostile, uploader

SCRIPTS = 10
shortfalls = []


def figure(name, value, unit, most=None):
    verdict = "" if most is None else f" (at most {most:g}{'' if value <= most else ': FALLS SHORT'})"
    print(f"  {name}: {value:,.{1 if value >= 10 else 2}f} {unit}{verdict}", flush=True)
    if most is not None and value > most:
        shortfalls.append(name)


def spread(name, times, most=None, worst=None):
    times = sorted(times)
    figure(f"{name}, median of {len(times)}", statistics.median(times), "ms")
    figure(f"{name}, p99", times[int(len(times) * 0.99)], "ms", most)
    figure(f"{name}, slowest", times[-1], "ms", worst)


def peak_memory(peak):
    total = peak.finish()
    figure(f"peak memory, bot and workers ({' + '.join(f'{part:.0f}' for part in peak.parts)})", total, "MB", 300)


async def timed(times, asking):
    began = time.perf_counter()
    reply = await asking
    times.append(1000 * (reply.at - began))
    return reply


async def arrivals(a_second, going_on, act):
    """At random moments, and whether or not the earlier ones have been answered."""
    fortune, moment = Random(a_second), time.perf_counter()
    async with asyncio.TaskGroup() as group:
        while going_on():
            moment += fortune.expovariate(a_second)
            await asyncio.sleep(moment - time.perf_counter())
            group.create_task(act(fortune))


def first_half(one):
    return range(1, len(one.beats) // 2 + 1)


def before_a_map(one):
    return [place for place in first_half(one) if any(pictured for _, pictured in one.beats[place].posts)]


async def seat_many(host, campaigns, due=None, starts=first_half):
    scripts, fortune = [script(number % SCRIPTS) for number in range(campaigns)], Random(1)
    tables = await host.seat(scripts, [fortune.choice(starts(one)) for one in scripts], due)
    # The stand-in's own pauses would be counted against the bot.
    gc.freeze()
    host.discord.limits, host.discord.lag = True, 0.05
    return tables


async def settle(host, measure="VmRSS"):
    await host.start()
    await host.all_posted(patience=300)
    host.discord.request_times.clear()
    return PeakMemory(host, measure)


def posting(host, began):
    times = host.discord.request_times
    maps = sum(bool(post.files) for posts in host.discord.posts.values() for post in posts)
    figure(f"{len(times)} posts and edits, {maps} with maps, all made after", time.time() - began, "s")
    busiest = max(bisect_left(times, moment + 1) - place for place, moment in enumerate(times))
    figure("most in any second", busiest, "requests", 50)
    figure("over Discord's limits", host.discord.counts["over the limit"], "requests", 0)


async def busy_play(host, tables, a_second, going_on):
    """The times of orders, and of a fifth as many autocompletes."""
    free, orders, suggestions = list(tables), [], []

    async def order(fortune):
        assert free, "every campaign has an order waiting: the bot has fallen behind"
        table = free.pop(fortune.randrange(len(free)))
        await timed(orders, table.play())
        if len(table.script.beats) - table.played > 1:
            free.append(table)

    async def suggest(fortune):
        table = fortune.choice(tables)
        command, option = fortune.choice([("move", "to"), ("move", "army"), ("army", "army"), ("map", "round")])
        await timed(suggestions, host.ask(table.typing(table.beat.user, command, option)))

    await asyncio.gather(arrivals(a_second, going_on, order), arrivals(a_second / 5, going_on, suggest))
    return orders, suggestions


async def check_play(host, tables, began):
    await host.all_posted(patience=600)
    posting(host, began)
    for table in tables:
        table.check_books()
        assert table.check_posts() == 0


async def load(host, campaigns, a_second=50, seconds=60):
    tables = await seat_many(host, campaigns)
    peak = await settle(host)
    before = cpu_seconds(host)
    await asyncio.sleep(seconds / 6)
    figure(f"idle for {seconds / 6:.0f} s", (cpu_seconds(host) - before) / (seconds / 6) * 100, "% of a core", 1)
    began, before = time.time(), cpu_seconds(host)
    orders, suggestions = await busy_play(host, tables, a_second, lambda: time.time() < began + seconds)
    spread("order", orders, 200)
    spread("autocomplete", suggestions, 100)
    figure("busy", (cpu_seconds(host) - before) / seconds * 100, "% of a core")
    await check_play(host, tables, began)
    peak_memory(peak)


async def chronicle(host, campaigns, a_second=50, seconds=60, seasons=120):
    """Busy play, while a very long campaign's chronicle is asked for again and again."""
    long = script(0, seasons=seasons)
    (finished,) = await host.seat([long], [len(long.beats)])
    tables = await seat_many(host, campaigns)
    peak = await settle(host)
    began, made = time.time(), []

    async def keep_asking():
        while time.time() < began + seconds:
            reply = await timed(made, host.ask_slowly(finished.command(REFEREE, "chronicle"), patience=900))
            assert reply.files == 2, reply
            await asyncio.sleep(6 - made[-1] / 1000)  # A person may ask ten times a minute.

    asking = asyncio.create_task(keep_asking())
    orders, suggestions = await busy_play(host, tables, a_second, lambda: time.time() < began + seconds)
    await asking
    spread("order", orders, worst=1000)
    spread("autocomplete", suggestions, worst=1000)
    figure(f"a {seasons}-season chronicle, slowest of {len(made)}", max(made) / 1000, "s")
    await check_play(host, tables, began)
    peak_memory(peak)


async def uploads(host, a_second=10):
    """Each goes to a bot just started, for memory that one has taken would hide the next one's."""
    one = script(0)
    uploading, *_ = await host.seat([one] * 10, [40] * 10)
    tables, files = await seat_many(host, 50), hostile(await export_of(host, uploading))
    async with uploader(uploading) as upload:
        for channel, (name, (command, attached)) in enumerate(files.items(), uploading.channel + 10_000):
            host.discord.guilds[uploading.guild].append(channel)
            if host.process:
                assert await host.stop() == 0
            peak = await settle(host, "VmHWM")
            await host.ask_slowly(tables[0].command(REFEREE, "map"))
            before, took = sum(memory(host, "VmHWM")), []
            answer = asyncio.create_task(timed(took, host.ask_slowly(upload(channel, command, attached), patience=300)))
            until_at_least = time.time() + 1
            orders, _ = await busy_play(
                host, tables, a_second, lambda a=answer, t=until_at_least: not a.done() or time.time() < t
            )
            print(f"  {name}, after {took[0] / 1000 if took else 0:.1f} s: {(await answer).content[:110]!r}")
            figure(f"  slowest of another server's orders, with {name}", max(orders), "ms", 1000)
            figure(f"  more memory, with {name}", peak.finish() - before, "MB", 150)


async def deadlines(host, campaigns, starts=first_half):
    for seed in range(SCRIPTS):
        script(seed)
    # Time for each status card, with its map, to be posted first.
    due = time.time() + 10 + campaigns / 8
    tables, waits = await seat_many(host, campaigns, due, starts), []
    # These have no deadline near, so their orders go on through the rush.
    free = list(await host.seat([script(number % SCRIPTS) for number in range(20)]))
    peak = await settle(host)
    assert time.time() < due, "the deadlines fell before the bot was ready"
    await asyncio.sleep(due - time.time() - 1)

    async def interact(fortune):
        if fortune.random() < 0.5:
            table = fortune.choice(tables)
            await timed(waits, host.ask(table.command(table.beat.user, "orders")))
        else:
            table = free.pop(fortune.randrange(len(free)))
            await timed(waits, table.play())
            free.append(table)

    async def rush():
        await until(lambda: not host.sql("SELECT 1 FROM campaigns WHERE due <= ? LIMIT 1", due), 300, 0.1)
        figure("all defaults applied after", time.time() - due, "s")
        await host.all_posted(*tables, patience=600)

    rushing = asyncio.create_task(rush())
    await arrivals(10, lambda: not rushing.done(), interact)
    await rushing
    spread("interaction", waits, worst=1000)
    posting(host, due)
    peak_memory(peak)
    assert all(any("Time is up" in post.content for post in table.announcements) for table in tables)


async def panels(host):
    """Each is the first that its campaign has been asked for."""
    tables, times = await seat_many(host, 30), []
    await settle(host)
    for table in tables:
        reply = await timed(times, host.ask_slowly(table.command(table.beat.user, "orders")))
        assert reply.files == 1 and "👉" in reply.content
    spread("a panel with its map", times, worst=1000)


async def length(host):
    """The size of finished campaigns, and the cost of orders at each end of a very long one."""
    sizes = []
    for seed in range(SCRIPTS):
        before = host.path.stat().st_size if sizes else 0
        await host.seat([script(seed)], [len(script(seed).beats)])
        sizes.append(host.path.stat().st_size - before)
    figure(f"largest of {SCRIPTS} finished campaigns", max(sizes) / 1e6, "MB", 2)
    long = script(0, seasons=120)
    assert long.beats[-1].steps[-1].turn == 120
    before, sample = host.path.stat().st_size, 100
    early, late = await host.seat([long, long], [1, len(long.beats) - sample - 1])
    figure(f"120 seasons, {len(long.beats)} orders", (host.path.stat().st_size - before) / 1e6, "MB")
    peak = await settle(host)
    first, last = [], []
    for _ in range(sample):
        for table, times in ((early, first), (late, last)):
            await timed(times, table.play())
            await host.all_posted(table)
    figure(f"its first {sample} orders, median", statistics.median(first), "ms")
    figure(f"its last {sample}, median", statistics.median(last), "ms")
    figure("last to first", statistics.median(last) / statistics.median(first), "times", 2)
    ending = []
    await timed(ending, late.play())
    figure("the very first order, in a process just started", first[0], "ms")
    figure("the very last, which ends the game", ending[0], "ms")
    for name, finishing in (
        ("its chronicle", lambda: host.all_posted(late, patience=600)),
        ("a 12-season chronicle", lambda: host.ask_slowly(host.tables[0].command(REFEREE, "chronicle"))),
    ):
        began = time.perf_counter()
        await finishing()
        figure(name, time.perf_counter() - began, "s")
    peak_memory(peak)
    assert late.check_posts() == 0


TRIALS = {
    "load": load,
    "chronicle": chronicle,
    "uploads": uploads,
    "deadlines": deadlines,
    "mapped-deadlines": partial(deadlines, starts=before_a_map),
    "length": length,
    "panels": panels,
}


def machine_ticks():
    return [int(ticks) for ticks in Path("/proc/stat").read_text().split()[1:9]]


async def main(name, *numbers):
    print(f"  load average at the start: {os.getloadavg()[0]:.2f}")
    before = machine_ticks()
    with tempfile.TemporaryDirectory() as folder:
        async with hosting(folder) as host:
            await TRIALS[name](host, *map(int, numbers))
            assert await host.stop() == 0 and "ERROR" not in host.output
    spent = [now - then for now, then in zip(machine_ticks(), before, strict=True)]
    figure("taken by other virtual machines", 100 * spent[-1] / sum(spent), "% of the CPU")
    sys.exit(f"Falls short: {'; '.join(shortfalls)}" if shortfalls else 0)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
