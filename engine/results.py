"""Settling a battle, by a result from the table or by the dice, alike in every rule set."""

from typing import Any

from engine import quick_battle
from engine.battle import Battle, Result, check_result
from engine.game import BattleEnded, Decision, FightQuickly, Fought, Outcome
from engine.refusal import Refusal


def settle_battle(
    outcome: Outcome[Any], awaited: list[Decision], order: Fought | FightQuickly
) -> tuple[Battle, Result]:
    """Find the battle, and tell how it ended. What follows from that is the rule set's business."""
    battle = next((decision.battle for decision in awaited if decision.key == order.battle), None)
    if battle is None:
        raise Refusal("That battle is not waiting for a result.")
    if isinstance(order, FightQuickly):
        result = quick_battle.fight(battle, outcome.dice)
    elif battle.counts_losses:
        result = order.result
    else:
        result = Result(order.result.winner, drawn=order.result.drawn, note=order.result.note)
    check_result(battle, result)
    outcome.tell(BattleEnded(battle, result, quick=isinstance(order, FightQuickly)))
    return battle, result
