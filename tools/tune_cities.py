"""Look for better weights for the Cities computer, by playing: `python -m tools.tune_cities [--rounds N]`.

Each trial plays one seed twice, with all the weights nudged at random one way and then the other. After a round of
trials each weight moves towards the side that did better. It prints the mean of the later rounds.
"""

import argparse
from functools import cache
from math import tanh
from random import Random

import numpy as np

from engine.cities import computer
from engine.cities.computer.weights import TUNED, Weights
from engine.cities.game import Cities
from engine.cities.position import Position
from engine.dice import KeyedDice
from engine.game import Outcome, clone
from engine.mind import Mind
from engine.scenario_file import shipped
from tools.bench_cities import SHIPPED, chosen_at_random

_TRIALS, _PACE = 500, 16
_NUDGE, _LEAST_NUDGE = 0.35, 0.1
"""As a share of a weight, and at the least."""
_CHANCES = {"fading", "fights", "fights_even", "unrelieved", "relief", "pressed", "later"}
_CLOSE = 5
"""Points. A narrow defeat counts for more than a rout, which makes far less noise than counting wins."""


@cache
def _opening(game: Cities) -> Position:
    return game.opening(())


def success(game: Cities, seat: str, weights: Weights, seed: int) -> float:
    """From -1 to 1, against random players who choose alike in the same season whatever has gone before."""
    position, fortune = clone(_opening(game)), cache(Random)
    play = Outcome(position, KeyedDice(f"tuning {seed}"))
    game.run_on(play)
    while decisions := game.awaiting(position):
        decision, order = decisions[0], decisions[0].default
        if decision.seat == seat:
            order = computer.decide(game.board, position, decision, Mind(whim=seed + position.turn), weights)
        elif decision.seat:
            order = chosen_at_random(decision, fortune(f"{seed} {position.turn} {decision.kind} {decision.seat}"))
        game.carry_out(play, order)
        game.run_on(play)
    scores = {row.seat: row.score for row in game.standings(position)}
    return tanh((scores.pop(seat) - max(scores.values())) / _CLOSE)


def tuned(rounds: int) -> Weights:
    games, chance = [Cities.on_scenario(shipped(name)) for name in SHIPPED], np.random.default_rng(0)
    history = [np.array(TUNED)]
    nudges = np.maximum(_NUDGE * history[0], _LEAST_NUDGE)
    most = [1 if name in _CHANCES else np.inf for name in Weights._fields]
    for number in range(rounds):
        slope = np.zeros(len(TUNED))
        for seed in range(number * _TRIALS, (number + 1) * _TRIALS):
            game, signs = games[seed % len(games)], chance.choice([-1, 1], len(TUNED))
            seat = game.board.nations[seed // len(games) % len(game.seats)]
            for way in (signs, -signs):
                weights = Weights(*np.clip(history[-1] + way * nudges, 0, most).tolist())
                slope += way * success(game, seat, weights, seed) / (4 * _TRIALS)
        history.append(np.clip(history[-1] + _PACE * nudges * slope, 0, most))
    return Weights(*np.mean(history[len(history) // 2 :], axis=0).round(2).tolist())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="of 1,000 campaigns, or about a minute each")
    print(tuned(parser.parse_args().rounds))
