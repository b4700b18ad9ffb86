"""Times the map over a campaign that the computer plays: python -m tools.bench_map"""

import statistics
import sys
import time
from collections.abc import Iterator
from typing import Any

from bot.maps import draw
from engine.dice import KeyedDice
from engine.game import Game, Scene
from engine.near_east.game import NearEast
from engine.near_east.position import Setup
from engine.scenario_file import shipped

MEDIAN_MS, MOST_BYTES = 60, 750_000


def scenes(game: Game[Any], seed: str) -> Iterator[tuple[Any, str]]:
    """Each position worth a picture, with its title."""
    dice = KeyedDice(seed)
    minors = [seat.name for seat in game.seats if seat.minor]
    outcome = game.start([], dice)
    while True:
        titles = [event.title for event in outcome.events if isinstance(event, Scene)]
        yield from zip(outcome.scenes, titles, strict=True)
        if not (decisions := game.awaiting(outcome.position)):
            return
        decision = decisions[0]
        order = decision.default if decision.seat in minors else game.advise(outcome.position, decision)
        outcome = game.apply(outcome.position, order, dice)


def main() -> None:
    game = NearEast(Setup(shipped("near-east")))
    times, sizes = [], []
    for position, title in scenes(game, "bench"):
        began = time.perf_counter()
        picture = draw(game, position, title)
        times.append(1000 * (time.perf_counter() - began))
        assert picture is not None
        sizes.append(len(picture.data))
    print(
        f"{len(times)} maps: median {statistics.median(times):.0f} ms, first {times[0]:.0f} ms, "
        f"largest {max(sizes) / 1000:.0f} kB (at most {MEDIAN_MS} ms and {MOST_BYTES // 1000} kB)"
    )
    sys.exit(statistics.median(times) > MEDIAN_MS or max(sizes) > MOST_BYTES)


if __name__ == "__main__":
    main()
