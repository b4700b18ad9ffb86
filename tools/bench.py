"""The long trials and every timing: python -m tools.bench [--against CHECKOUT] [--rounds N] [PART ...]"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parents[1]
SIMULATE_SECONDS = 5


def _module(*arguments: str) -> Callable[[Path], bool]:
    """Each has a process of its own, so that none is measured with another's caches or garbage."""
    return lambda root: subprocess.run([sys.executable, "-m", *arguments], cwd=root).returncode == 0


def _seconds_to_simulate(campaigns: int, seed: int, environment: dict[str, str]) -> float:
    command = [str(Path(sys.executable).with_name("satrap")), "simulate", f"--seed={seed}", f"--campaigns={campaigns}"]
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=environment)
    return time.perf_counter() - began


def _simulate(root: Path) -> bool:
    with tempfile.TemporaryDirectory() as bytecode:
        # An installed copy has its bytecode, so an untimed run compiles ours.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        environment["PYTHONPATH"] = str(root)
        _seconds_to_simulate(1, 0, environment)
        alone = statistics.median(_seconds_to_simulate(1, seed, environment) for seed in range(1, 12))
        together = _seconds_to_simulate(20, 1, environment) / 20
    print(f"  a campaign, as one of 20 in a process: {together:.2f} s (at most {SIMULATE_SECONDS})")
    print(f"  in a process of its own, median of 11: {alone:.2f} s")
    return together <= SIMULATE_SECONDS


PARTS = {
    "load-100": _module("tests.process.timings", "load", "100"),
    "load-1000": _module("tests.process.timings", "load", "1000"),
    "half-load-1000": _module("tests.process.timings", "load", "1000", "25"),
    "chronicle-1000": _module("tests.process.timings", "chronicle", "1000"),
    "uploads": _module("tests.process.timings", "uploads"),
    "photographs": _module("tests.process.photographs"),
    "deadlines-100": _module("tests.process.timings", "deadlines", "100"),
    "deadlines-1000": _module("tests.process.timings", "deadlines", "1000"),
    "mapped-deadlines-1000": _module("tests.process.timings", "mapped-deadlines", "1000"),
    "length": _module("tests.process.timings", "length"),
    "panels": _module("tests.process.timings", "panels"),
    "map": _module("tools.bench_map"),
    "regions": _module("tools.bench_regions"),
    "simulate": _simulate,
    "kills": _module("tests.process.kills", "200"),
    "computer": _module("tools.bench_computer"),
    "cities": _module("tools.bench_cities"),
    "quick-battles": _module("tools.bench_quick_battles"),
    "pitched-battles": _module("tools.bench_pitched_battles"),
    "more-seeds": _module("pytest", "-q", "-n", "auto", "-m", "long"),
}
_OURS_ONLY = {"map", "more-seeds"}
"""One makes a comparison of its own, and the other measures nothing."""


def _run_on(checkout: Path, name: str) -> None:
    """Our trials, on its product."""
    with tempfile.TemporaryDirectory() as root:
        for source, folders in ((checkout, ("assets", "bot", "engine")), (HERE, ("tests", "tools"))):
            for folder in folders:
                Path(root, folder).symlink_to(source.resolve() / folder)
        PARTS[name](Path(root))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="run each part on that one first, unjudged")
    parser.add_argument("--rounds", type=int, default=1, metavar="N", help="how many times to run each part")
    options = parser.parse_args()
    names = options.parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}; try {', '.join(PARTS)}")
    if options.against and not (options.against / "bot" / "cli.py").exists():
        parser.error(f"{options.against} is not a checkout of Satrap")
    failed = []
    for name in names:
        for _ in range(options.rounds):
            if options.against and name not in _OURS_ONLY:
                print(f"{name}, on {options.against}:", flush=True)
                _run_on(options.against, name)
            print(f"{name}:", flush=True)
            if not PARTS[name](HERE):
                failed.append(name)
    sys.exit(f"Failed or fell short: {', '.join(dict.fromkeys(failed))}" if failed else 0)


if __name__ == "__main__":
    main()
