"""Our house rule for a battle that nobody can get to the table. docs/computer.md explains the figures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from engine.battle import Battle, Result, Role, Side, opposite
from engine.dice import Dice, Purpose
from engine.troops import TROOP_TYPES, Element, Elements

VERDICT = "quick battle"
"""The kind of the d100 that decides it: the attacker wins on its percentage or less."""
LOSSES = "quick battle losses"
"""The kind of the one other throw, from which all the losses are drawn."""

# Added to each combat factor: light troops make up in speed and going most of what they lack in a fight.
_FOOTING = 6
# The general's +1 is felt in the fights that matter most.
_GENERAL = 2
# A contingent comes late, and under a command of its own.
_CONTINGENT = 0.75
_STEEPNESS = 4

_BREAK_POINT = 4
_GENERAL_FALLS = 1 / 3
_CAMP_FALLS = {"loser": 0.12, "winner": 0.02}
# The loser's losses, counted from its break point, and how often each comes.
_BROKEN = {0: 55, 1: 33, 2: 12}
_LEADERLESS = {-3: 5, -2: 17, -1: 28, 0: 32, 1: 18}


class _Troops(NamedTuple):
    against_foot: float
    against_mounted: float
    mounted_share: float

    def strength_against(self, enemy: "_Troops") -> float:
        return self.against_foot + (self.against_mounted - self.against_foot) * enemy.mounted_share


@lru_cache(maxsize=2048)
def _troops(main: Elements, contingent: Elements) -> _Troops:
    against_foot = against_mounted = mounted = 0.0
    for elements, weight in ((main, 1.0), (contingent, _CONTINGENT)):
        for element in elements:
            troop = TROOP_TYPES[element.kind]
            extra = _FOOTING + _GENERAL * element.general
            against_foot += weight * (troop.against_foot + extra)
            against_mounted += weight * (troop.against_mounted + extra)
            mounted += troop.mounted
    return _Troops(against_foot, against_mounted, mounted / (len(main) + len(contingent) or 1))


def odds_between(
    attacker: Elements, defender: Elements, attacker_contingent: Elements = (), defender_contingent: Elements = ()
) -> float:
    """The attacker's chance, in whole hundredths. It is certain only where one side has no troops."""
    if not (attacker or attacker_contingent):
        return 0.0
    if not (defender or defender_contingent):
        return 1.0
    ours, theirs = _troops(attacker, attacker_contingent), _troops(defender, defender_contingent)
    against = (theirs.strength_against(ours) / ours.strength_against(theirs)) ** _STEEPNESS
    return min(99, max(1, round(100 / (1 + against)))) / 100


def odds(battle: Battle) -> float:
    """The attacker's chance, exactly as it is played."""
    attacker, defender = battle.attacker, battle.defender
    return odds_between(attacker.main.elements, defender.main.elements, _contingent(attacker), _contingent(defender))


def fight(battle: Battle, dice: Dice) -> Result:
    chance = odds(battle)
    verdict = dice.throw(Purpose(battle.turn, VERDICT, battle.key, 1, 100))
    winner: Role = "attacker" if verdict <= round(100 * chance) else "defender"
    if not battle.counts_losses or chance in (0, 1):
        return Result(winner)

    fortune = _fractions(dice.throw(Purpose(battle.turn, LOSSES, battle.key, 1, 1_000_000)))
    loser = opposite(winner)
    winners, losers = battle.side(winner), battle.side(loser)
    beaten = _losses_of_loser(losers, fortune)
    cost = _losses_of_winner(winners, len(beaten), chance if winner == "attacker" else 1 - chance, fortune)
    lost: dict[str, Elements] = {}
    for army, element in beaten + cost:
        lost[army] = (*lost.get(army, ()), element)
    camps = [(loser, _CAMP_FALLS["loser"]), (winner, _CAMP_FALLS["winner"])]
    return Result(winner, lost, tuple(role for role, risk in camps if next(fortune) < risk))


_Casualty = tuple[str, Element]


def _fractions(throw: int) -> Iterator[float]:
    """As many even chances from 0 to 1 as are needed, all fixed by one throw."""
    for index in count():
        yield int.from_bytes(sha256(b"%d|%d" % (throw, index)).digest()[:4], "big") / 2**32


def _contingent(side: Side) -> Elements:
    return tuple(element for force in side.forces[1:] for element in force.elements)


def _break_point(side: Side) -> int:
    """Four elements, or a third of an oversize army."""
    return max(_BREAK_POINT, len(side.main.elements) // 3)


def _rank_and_file(side: Side) -> list[_Casualty]:
    return [(force.army, element) for force in side.forces for element in force.elements if not element.general]


def _losses_of_loser(side: Side, fortune: Iterator[float]) -> list[_Casualty]:
    troops, break_point = _rank_and_file(side), _break_point(side)
    generals = [(force.army, element) for force in side.forces for element in force.elements if element.general]
    # An army too small to reach its break point can only be beaten by killing its general.
    general_falls = next(fortune) < _GENERAL_FALLS or len(troops) < break_point
    fallen = generals[:1] if general_falls else []
    table = _LEADERLESS if fallen else _BROKEN
    number = break_point + list(table)[_draw(list(table.values()), fortune)]
    return fallen + _casualties(troops, number - len(fallen), fortune)


def _losses_of_winner(side: Side, enemy_losses: int, chance: float, fortune: Iterator[float]) -> list[_Casualty]:
    """Fewer than the enemy's and short of its own break point; more for an outsider than for a favourite."""
    troops = _rank_and_file(side)
    standing = sum(len(force.elements) for force in side.forces)
    most = min(enemy_losses, _break_point(side), standing) - 1
    risk = 0.55 + 0.7 * (0.5 - chance)
    return _casualties(troops, sum(next(fortune) < risk for _ in range(most)), fortune)


def _casualties(troops: list[_Casualty], number: int, fortune: Iterator[float]) -> list[_Casualty]:
    """Weaker troops fall more often."""
    frailty = [1 / element.worth for _, element in troops]
    fallen = []
    for _ in range(min(number, len(troops))):
        index = _draw(frailty, fortune)
        del frailty[index]
        fallen.append(troops.pop(index))
    return fallen


def _draw(weights: Sequence[float], fortune: Iterator[float]) -> int:
    point = next(fortune) * sum(weights)
    for index, weight in enumerate(weights):
        point -= weight
        if point < 0:
            return index
    return len(weights) - 1
