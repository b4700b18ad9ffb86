"""How well the computer plays the Cities campaign, and how fair a scenario is: `python -m tools.bench_cities`."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from statistics import mean, median

from engine.cities import events
from engine.cities.game import Cities
from engine.cities.position import Position
from engine.dice import KeyedDice
from engine.game import BattleEnded, Decision, Event, GameEnded, Order
from engine.mind import Level, Mind, whim_of
from engine.scenario_file import read_scenario, shipped, shipped_names

Player = Callable[[Position, Decision], Order]
Kind = Callable[[Cities, int], Player]
"""Makes the player for the campaign with this seed."""

SHIPPED = shipped_names(Cities.rules)
_NO_LIMIT = float("inf")


def by_default(game: Cities, seed: int) -> Player:
    return lambda position, decision: decision.default


def at_random(game: Cities, seed: int) -> Player:
    fortune = Random(seed)
    return lambda position, decision: chosen_at_random(decision, fortune)


def chosen_at_random(decision: Decision, fortune: Random) -> Order:
    """But it does not back out of a contingent that it has promised."""
    return fortune.choice(decision.choices[:1] if decision.pick else decision.choices)


def computer(level: Level) -> Kind:
    def play(game: Cities, seed: int, position: Position, decision: Decision) -> Order:
        seat = decision.seat or ""
        mind = Mind(level, whim_of(f"bench {seed}", position.turn, seat))
        return game.decide(game.view(position, seat), decision, mind)

    return lambda game, seed: lambda position, decision: play(game, seed, position, decision)


def campaign(game: Cities, players: Mapping[str, Player], seed: int) -> list[Event]:
    """All battles are quick."""
    dice = KeyedDice(f"bench {seed}")
    outcome = game.start((), dice)
    history = outcome.events
    while decisions := game.awaiting(outcome.position):
        decision = decisions[0]
        order = players[decision.seat](outcome.position, decision) if decision.seat else decision.default
        outcome = game.apply(outcome.position, order, dice)
        history += outcome.events
    return history


def shares_of_win(history: list[Event]) -> dict[str, float]:
    (end,) = (event for event in history if isinstance(event, GameEnded))
    return {winner: 1 / len(end.winners) for winner in end.winners}


def wins_against(game: Cities, one: Kind, others: Kind, campaigns: int) -> dict[str, list[float]]:
    """One player's shares of the win, by seat. It takes the seats in turn."""
    nations = game.board.nations
    wins: dict[str, list[float]] = {}
    for seed in range(campaigns):
        seat = nations[seed % len(nations)]
        players = dict.fromkeys(nations, others(game, seed)) | {seat: one(game, seed)}
        wins.setdefault(seat, []).append(shares_of_win(campaign(game, players, seed)).get(seat, 0))
    return wins


def deeds(history: list[Event]) -> Counter[str]:
    found: Counter[str] = Counter()
    for event in history:
        match event:
            case BattleEnded():
                found["battles"] += 1
            case events.SiegeBegun():
                found["sieges"] += 1
            case events.Attacked(kind="relief" | "sally"):
                found["reliefs and sallies"] += 1
            case events.ContingentSent():
                found["contingents"] += 1
            case events.Sailed(storm=storm) if storm:
                found["storms"] += 1
            case events.BecameTributary(conquered=conquered):
                found.update(["tributaries"] if conquered else ["tributaries", "submissions"])
    return found


MATCHES: dict[str, tuple[str, Kind, Kind, float]] = {
    "random": ("Normal, against random players", computer("normal"), at_random, 0.7),
    "defaults": ("Normal, against the defaults", computer("normal"), by_default, 0.7),
    "easy": ("Normal, against easy", computer("normal"), computer("easy"), 0),
    "hard": ("Hard, against normal", computer("hard"), computer("normal"), 0),
}
PARTS = [*MATCHES, "all"]


class Bench:
    def __init__(self, game: Cities, campaigns: int) -> None:
        self.game, self.campaigns = game, campaigns
        self.missed: list[str] = []

    def row(self, title: str, figure: float, least: float = 0, most: float = _NO_LIMIT, form: str = ".1%") -> None:
        limits = [f"at least {least:{form}}"] * (least > 0) + [f"at most {most:{form}}"] * (most < _NO_LIMIT)
        line = f"{title}: {figure:{form}}" + (f" ({' and '.join(limits)})" if limits else "")
        if not least <= figure <= most:
            self.missed.append(f"{self.game.title}: {line.strip()}")
        print(line, flush=True)

    def match(self, title: str, one: Kind, others: Kind, least: float) -> None:
        wins = wins_against(self.game, one, others, self.campaigns)
        self.row(f"{title}, wins", sum(map(sum, wins.values())) / self.campaigns, least)
        print("  " + ", ".join(f"as {seat} {mean(shares):.0%}" for seat, shares in wins.items()))

    def all_computers(self) -> None:
        game, nations = self.game, self.game.board.nations
        wins, done, seconds = dict.fromkeys(nations, 0.0), [], []
        for seed in range(self.campaigns):
            began = time.process_time()
            history = campaign(game, dict.fromkeys(nations, computer("normal")(game, seed)), seed)
            seconds.append(time.process_time() - began)
            done.append(deeds(history))
            for winner, share in shares_of_win(history).items():
                wins[winner] += share
        print("All computers:")
        for nation, won in wins.items():
            self.row(f"  {nation} wins", won / self.campaigns, 0.06, 0.35)
        battles = [found["battles"] for found in done]
        self.row(f"  battles in a campaign, from {min(battles)} to {max(battles)}", mean(battles), 5, 30, ".1f")
        self.row(
            "  campaigns with sieges and tributaries", mean(bool(f["sieges"] * f["tributaries"]) for f in done), 0.5
        )
        for deed in ("sieges", "reliefs and sallies", "contingents", "storms", "tributaries", "submissions"):
            self.row(f"  {deed} in a campaign", mean(found[deed] for found in done), form=".2f")
        self.row("  seconds of CPU for a campaign, median", median(seconds), form=".2f")
        self.row("  and the longest", max(seconds), most=5, form=".2f")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SHIPPED, help="shipped scenarios, or .toml files")
    parser.add_argument("--campaigns", type=int, default=300, help="for each row")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="some of the rows")
    options, missed = parser.parse_args(), []
    for name in options.scenarios:
        scenario = read_scenario(Path(name).read_bytes()) if name.endswith(".toml") else shipped(name)
        bench = Bench(Cities.on_scenario(scenario), options.campaigns)
        print(f"{scenario.name}, {options.campaigns} campaigns for each row")
        for part in options.only:
            bench.all_computers() if part == "all" else bench.match(*MATCHES[part])
        missed += bench.missed
    if missed:
        sys.exit("\n".join(["Missed:", *missed]))


if __name__ == "__main__":
    main()
