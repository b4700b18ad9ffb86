"""Maps made from lists: python -m tools.bench_regions [PART ...] [--first N] [--count N]"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from bot.games import table
from bot.maps import draw
from bot.regions.fairness import played_out
from bot.regions.listing import read_list
from engine.game import Game
from engine.near_east.game import NearEast
from engine.refusal import Refusal
from engine.scenario_file import read_scenario, shipped, shipped_names
from tools.bench_map import scenes
from tools.random_lists import random_list

MOST_SECONDS = {20: 10, 60: 30}
MOST_MEGABYTES, MOST_DATA_MEGABYTES = 500, 15
MOST_TIMES_AS_LONG = 1.5
MOST_REFUSED = 1 / 20
FAIR_SHARES = 1 / 3, 2.2

_ASSETS = Path(__file__).parents[1] / "assets"


def _regions() -> list[str]:
    return [name for name in shipped_names() if shipped(name).picture == "region"]


def _build_and_draw(text: str) -> None:
    """In a new process, as a worker is, and counting all its time. Linux gives the memory in kilobytes."""
    from bot.regions.drafting import drafted

    draft = drafted(read_list(text))
    game = NearEast.on_scenario(draft.scenario)
    draw(game, game.opening(()), "The opening position", draft.layers)
    status = Path("/proc/self/status").read_text()
    usage = resource.getrusage(resource.RUSAGE_SELF)
    print(json.dumps([usage.ru_utime + usage.ru_stime, int(status.split("VmHWM:")[1].split()[0]) / 1000]))


def building(options: argparse.Namespace) -> bool:
    passed = True
    for places, most in MOST_SECONDS.items():
        command = [sys.executable, "-m", "tools.bench_regions", "--once"]
        lists = [random_list(seed, places) for seed in range(6)]
        runs = [json.loads(subprocess.check_output(command, input=text.encode())) for text in lists]
        seconds, megabytes = zip(*runs, strict=True)
        print(
            f"  {places} places, on each continent: median {statistics.median(seconds):.1f} s, "
            f"slowest {max(seconds):.1f} s (at most {most}); {max(megabytes):.0f} MB (at most {MOST_MEGABYTES})"
        )
        passed &= max(seconds) <= most and max(megabytes) <= MOST_MEGABYTES
    size = sum(file.stat().st_size for file in [*_ASSETS.glob("earth/*"), *_ASSETS.glob("maps/*.layers")]) / 1e6
    print(f"  the data, with the shipped maps: {size:.1f} MB (at most {MOST_DATA_MEGABYTES})")
    return passed and size <= MOST_DATA_MEGABYTES


def _median_ms(game: Game[Any], positions: list[tuple[Any, str]], layers: bytes | None) -> float:
    times = []
    for position, title in positions:
        began = time.process_time()
        draw(game, position, title, layers)
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def rounds(options: argparse.Namespace) -> bool:
    """Every map of a campaign, in turn with the Near East's, three times."""
    near_east = NearEast.standard()
    theirs, ratios = list(scenes(near_east, "bench")), []
    for name in _regions():
        game, layers = NearEast.on_scenario(shipped(name)), (_ASSETS / "maps" / f"{name}.layers").read_bytes()
        ours = list(scenes(game, "bench"))
        pairs = [(_median_ms(game, ours, layers), _median_ms(near_east, theirs, None)) for _ in range(3)]
        ratios.append(statistics.median(one / other for one, other in pairs))
        print(f"  a round's map of {name}: {ratios[-1]:.2f} times the Near East's (at most {MOST_TIMES_AS_LONG})")
    return max(ratios) <= MOST_TIMES_AS_LONG


def _try_lists(options: argparse.Namespace, rules: str, faults: Callable[[Any, bytes], Iterable[str]]) -> bool:
    """The easy computer plays them, for it is the quickest."""
    mapmaker = table.part(table.GAMES[rules].mapmaker)
    count, refused, faulty = options.count or 200, 0, 0
    for seed in range(options.first, options.first + count):
        print(f"  list {seed}", end="\r", file=sys.stderr)
        try:
            draft = mapmaker.drafted(read_list(random_list(seed)))
        except Refusal as refusal:
            print(f"  list {seed} is refused: {refusal}", flush=True)
            refused += 1
            continue
        game = table.rule_set(rules).on_scenario(read_scenario(draft.text.encode()))
        played_out(game, seed, "easy")
        if found := list(faults(game, draft.layers)):
            print(f"  list {seed}: {'; '.join(found)}", flush=True)
            faulty += 1
    print(f"  {count} lists: {refused} refused (at most {MOST_REFUSED * count:.0f}); {faulty} with a fault in the map")
    return not faulty and refused <= MOST_REFUSED * count


def lists(options: argparse.Namespace) -> bool:
    from tools.inspect_region import faults

    return _try_lists(options, NearEast.rules, lambda game, layers: faults(game.setup.scenario, layers))


def cities(options: argparse.Namespace) -> bool:
    """The same lists, for the Cities campaign."""
    from tools.inspect_cities import faults

    return _try_lists(options, "cities", faults)


def balance(options: argparse.Namespace) -> bool:
    count, passed = options.count or 300, True
    for name in options.scenario or _regions():
        game, wins = NearEast.on_scenario(shipped(name)), Counter[str]()
        for seed in range(options.first, options.first + count):
            winners = played_out(game, seed).winners
            wins.update(dict.fromkeys(winners, 1 / len(winners)))
        states = [seat.name for seat in game.seats if not seat.minor]
        shares = {state: wins[state] * len(states) / count for state in states}
        told = ", ".join(f"{state} {share:.2f}" for state, share in shares.items())
        print(f"  {name}, even shares of {count} campaigns (from 0.33 to 2.2): {told}", flush=True)
        passed &= all(FAIR_SHARES[0] <= share <= FAIR_SHARES[1] for share in shares.values())
    return passed


PARTS: dict[str, Callable[[argparse.Namespace], bool]] = {
    part.__name__: part for part in (building, rounds, lists, cities, balance)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--first", type=int, default=0, help="the first seed of the lists or campaigns")
    parser.add_argument("--count", type=int, help="how many of them")
    parser.add_argument("--scenario", action="append", help="the balance of only this one")
    parser.add_argument("--once", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part called {unknown.pop()}; try {', '.join(PARTS)}")
    if options.once:
        _build_and_draw(sys.stdin.buffer.read().decode())
    else:
        sys.exit(0 if all([PARTS[name](options) for name in options.parts or PARTS]) else 1)  # noqa: C419


if __name__ == "__main__":
    main()
