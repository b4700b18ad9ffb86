"""The three times that a player picks elements: for the base, as extra losses, and as replacements."""

from engine.game import Choose, Decision, Outcome, Pick
from engine.piston.battles import take_extra_losses
from engine.piston.muster import leave_at_base
from engine.piston.position import Position
from engine.piston.replacements import replace
from engine.refusal import Refusal
from engine.troops import Elements, best, cheapest, written

_RULES = {"muster": "P9", "extra losses": "P6", "replacements": "P7"}
_EFFECTS = {"muster": leave_at_base, "extra losses": take_extra_losses, "replacements": replace}


def pick(position: Position, side: str) -> Pick:
    army = position.armies[side]
    pool = army.base if position.phase == "replacements" else army.field
    if position.phase == "muster":
        pool = tuple(element for element in pool if not element.general)
    # The referee may have corrected the army since the number was fixed.
    number = min(army.to_pick, len(pool))
    return Pick(pool, number, number)


def default(position: Position, side: str) -> Elements:
    choice = pick(position, side)
    return (best if position.phase == "replacements" else cheapest)(choice.pool, choice.most)


def decision(position: Position, side: str) -> Decision:
    kind = "reserves" if position.phase == "muster" else position.phase
    key = f"{kind.replace(' ', '-')}-{position.turn}-{position.mover}-{side}"
    usual = Choose(side, key, default(position, side))
    return Decision(key, kind, side, usual, (usual,), position.armies[side].name, pick=pick(position, side))


def choose(outcome: Outcome[Position], order: Choose) -> None:
    position = outcome.position
    if not position.armies[order.seat].to_pick or order.decision != decision(position, order.seat).key:
        raise Refusal("That pick is not open.")
    choice = pick(position, order.seat)
    choice.check(order.elements, _RULES[position.phase])
    if any(element not in choice.pool for element in order.elements):
        raise Refusal(f"Pick from {written(choice.pool)}.", _RULES[position.phase])
    carry_out(outcome, order.seat, order.elements)


def carry_out(outcome: Outcome[Position], side: str, elements: Elements) -> None:
    outcome.position.armies[side].to_pick = 0
    if elements:
        _EFFECTS[outcome.position.phase](outcome, side, elements)
