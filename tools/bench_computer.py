"""How well the computer plays, and how fair a scenario is: `python -m tools.bench_computer`."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random
from statistics import mean, median

from engine.dice import KeyedDice
from engine.game import BattleEnded, Decision, Event, GameEnded, Order
from engine.near_east.events import Conquered, RevoltCrushed, RevoltSucceeded
from engine.near_east.game import NearEast
from engine.near_east.position import Position, Setup
from engine.scenario_file import shipped

Player = Callable[[Position, Decision], Order]


def pay_and_hold(position: Position, decision: Decision) -> Order:
    return decision.default


def at_random(seed: int) -> Player:
    fortune = Random(seed)
    return lambda position, decision: fortune.choice(decision.choices)


def majors(game: NearEast) -> list[str]:
    return [seat.name for seat in game.seats if not seat.minor]


def campaign(game: NearEast, players: Mapping[str, Player], seed: int) -> list[Event]:
    """Minor states take the defaults, and all battles are quick."""
    dice = KeyedDice(f"bench {seed}")
    outcome = game.start((), dice)
    events = outcome.events
    while decisions := game.awaiting(outcome.position):
        decision = decisions[0]
        order = players.get(decision.seat or "", pay_and_hold)(outcome.position, decision)
        outcome = game.apply(outcome.position, order, dice)
        events += outcome.events
    return events


def shares_of_win(events: list[Event]) -> dict[str, float]:
    (end,) = (event for event in events if isinstance(event, GameEnded))
    return {winner: 1 / len(end.winners) for winner in end.winners}


def against(game: NearEast, opponent: Callable[[int], Player], campaigns: int) -> Iterator[tuple[str, float]]:
    """The computer's seat and its share of the win in each campaign, taking the seats in turn."""
    seats = majors(game)
    for seed in range(campaigns):
        seat = seats[seed % len(seats)]
        players = dict.fromkeys(seats, opponent(seed)) | {seat: game.advise}
        yield seat, shares_of_win(campaign(game, players, seed)).get(seat, 0)


def _report_match(title: str, results: list[tuple[str, float]]) -> None:
    seats = dict.fromkeys(seat for seat, _ in results)
    by_seat = (f"{seat} {mean(won for one, won in results if one == seat):.0%}" for seat in seats)
    print(f"Against {title}: {mean(won for _, won in results):.1%} of {len(results)} ({', '.join(by_seat)})")


def _report_balance(game: NearEast, campaigns: int) -> None:
    wins = dict.fromkeys(majors(game), 0.0)
    happened: Counter[type[Event]] = Counter()
    seconds = []
    for seed in range(campaigns):
        began = time.process_time()
        events = campaign(game, dict.fromkeys(wins, game.advise), seed)
        seconds.append(time.process_time() - began)
        happened.update(map(type, events))
        for winner, share in shares_of_win(events).items():
            wins[winner] += share
    print(f"Wins in {campaigns} all-computer campaigns:")
    for state, won in wins.items():
        print(f"  {state:12}{won / campaigns:6.1%}")
    revolts = happened[RevoltCrushed] + happened[RevoltSucceeded]
    print(
        f"A campaign: {happened[BattleEnded] / campaigns:.1f} battles, "
        f"{happened[Conquered] / campaigns:.1f} conquests, {revolts / campaigns:.1f} revolts; "
        f"{median(seconds):.3f} s of CPU (median), {max(seconds):.3f} s at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="near-east", help="a shipped scenario")
    parser.add_argument("--matches", type=int, default=300, help="campaigns against each kind of opponent")
    parser.add_argument("--campaigns", type=int, default=1000, help="all-computer campaigns")
    options = parser.parse_args()
    game = NearEast(Setup(shipped(options.scenario)))
    if options.matches:
        _report_match("random players", list(against(game, at_random, options.matches)))
        _report_match("pay and hold", list(against(game, lambda seed: pay_and_hold, options.matches)))
    if options.campaigns:
        _report_balance(game, options.campaigns)


if __name__ == "__main__":
    main()
