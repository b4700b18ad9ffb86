"""Times the real process: python -m tests.process.timings load|deadlines|mapped-deadlines|length [NUMBER ...]

The numbers are of campaigns, and of orders a second. It reads Linux's /proc.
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

from tests.process.host import hosting, until
from tests.process.script import REFEREE, script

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


def peak_memory(host):
    lines = Path(f"/proc/{host.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def cpu_seconds(host):
    fields = Path(f"/proc/{host.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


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


async def settle(host):
    await host.start()
    await host.all_posted(patience=300)
    host.discord.request_times.clear()


def posting(host, began):
    times = host.discord.request_times
    maps = sum(bool(post.files) for posts in host.discord.posts.values() for post in posts)
    figure(f"{len(times)} posts and edits, {maps} with maps, all made after", time.time() - began, "s")
    busiest = max(bisect_left(times, moment + 1) - place for place, moment in enumerate(times))
    figure("most in any second", busiest, "requests", 50)
    figure("over Discord's limits", host.discord.counts["over the limit"], "requests", 0)


async def load(host, campaigns, a_second=50, seconds=60):
    free, orders, suggestions = list(await seat_many(host, campaigns)), [], []
    await settle(host)
    before = cpu_seconds(host)
    await asyncio.sleep(10)
    figure("idle for 10 s", (cpu_seconds(host) - before) * 10, "% of a core", 1)

    async def order(fortune):
        assert free, "every campaign has an order waiting: the bot has fallen behind"
        table = free.pop(fortune.randrange(len(free)))
        await timed(orders, table.play())
        free.append(table)

    async def suggest(fortune):
        table = fortune.choice(host.tables)
        command, option = fortune.choice([("move", "to"), ("move", "army"), ("army", "army"), ("map", "round")])
        await timed(suggestions, host.ask(table.typing(table.beat.user, command, option)))

    began, before = time.time(), cpu_seconds(host)
    await asyncio.gather(
        *(arrivals(n, lambda: time.time() < began + seconds, f) for n, f in ((a_second, order), (10, suggest)))
    )
    spread("order", orders, 100)
    spread("autocomplete", suggestions, 25)
    figure("busy", (cpu_seconds(host) - before) / seconds * 100, "% of a core")
    await host.all_posted(patience=600)
    posting(host, began)
    figure("peak memory", peak_memory(host), "MB", 250)
    for table in host.tables:
        table.check_books()
        assert table.check_posts() == 0


async def deadlines(host, campaigns, starts=first_half):
    for seed in range(SCRIPTS):
        script(seed)
    due = time.time() + 10 + campaigns / 25
    tables, waits = await seat_many(host, campaigns, due, starts), []
    # These have no deadline near, so their orders go on through the rush.
    free = list(await host.seat([script(number % SCRIPTS) for number in range(20)]))
    await settle(host)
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
    figure("peak memory", peak_memory(host), "MB", 250)
    assert all(any("Time is up" in post.content for post in table.announcements) for table in tables)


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
    await settle(host)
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
    figure("peak memory", peak_memory(host), "MB", 250)
    assert late.check_posts() == 0


TRIALS = {
    "load": load,
    "deadlines": deadlines,
    "mapped-deadlines": partial(deadlines, starts=before_a_map),
    "length": length,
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
