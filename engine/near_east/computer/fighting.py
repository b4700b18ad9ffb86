"""The odds of a fight, taken from the quick battle's, and the choices that turn on them."""

from collections.abc import Sequence
from functools import lru_cache

from engine.game import Decision, Order
from engine.near_east.battles import CONTINGENT
from engine.near_east.board import Board, friends
from engine.near_east.computer.worth import element_worth, province_worth
from engine.near_east.orders import PairOff, Withdraw
from engine.near_east.position import Army, Position
from engine.quick_battle import odds_between
from engine.troops import Elements, best, fielded


def chance(ours: Sequence[Army], theirs: Sequence[Army]) -> float:
    """That our one or two armies are left holding the field against their one or two."""
    return _chance(tuple(army.elements for army in ours), tuple(army.elements for army in theirs))


@lru_cache(maxsize=1024)
def _chance(ours: tuple[Elements, ...], theirs: tuple[Elements, ...]) -> float:
    if len(ours) == len(theirs) == 2:
        # Two battles and perhaps a decider come to about the mean of the two.
        return (odds_between(ours[0], theirs[0]) + odds_between(ours[1], theirs[1])) / 2
    (main, lent), (their_main, their_lent) = _drawn_up(ours), _drawn_up(theirs)
    return odds_between(main, their_main, lent, their_lent)


@lru_cache(maxsize=256)
def _drawn_up(side: tuple[Elements, ...]) -> tuple[Elements, Elements]:
    main, *others = sorted(side, key=len, reverse=True)
    return fielded(main), best([one for army in others for one in army if not one.general], CONTINGENT)


def pair_off(position: Position, state: str, decision: Decision) -> Order:
    (clash,) = (clash for clash in position.clashes if clash.area == decision.subject)
    attackers, defenders = (
        [position.armies[army] for army in side] for side in (clash.sides["attacker"], clash.sides["defender"])
    )
    defending = any(friends(position, state, army.state) for army in defenders)

    def our_chance(order: PairOff) -> float:
        attack = chance(
            sorted(attackers, key=lambda army: army.id != order.attacker),
            sorted(defenders, key=lambda army: army.id != order.defender),
        )
        return 1 - attack if defending else attack

    return max((order for order in decision.choices if isinstance(order, PairOff)), key=our_chance)


def stand_or_withdraw(board: Board, position: Position, decision: Decision) -> Order:
    """A civil war stakes the army against the province."""
    army = position.armies[decision.subject]
    (revolt,) = (revolt for revolt in position.revolts if revolt.province == army.area)
    wins = odds_between(fielded(army.elements), fielded(revolt.rebels))
    province = province_worth(board, position, army.area, position.provinces[army.area].holder)
    if wins * province >= (1 - wins) * army.strength * element_worth(board, position):
        return decision.default
    return next(order for order in decision.choices if isinstance(order, Withdraw))
