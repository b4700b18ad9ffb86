"""The referee's corrections."""

from engine.game import Outcome
from engine.piston.events import ElementsCorrected, SquareCorrected
from engine.piston.muster import check_elements
from engine.piston.orders import CorrectElements, CorrectSquare
from engine.piston.position import FORWARD, SQUARES, Position, enemy
from engine.refusal import Refusal


def correct(outcome: Outcome[Position], order: CorrectSquare | CorrectElements) -> None:
    position = outcome.position
    if position.phase == "muster":
        raise Refusal("An army can be corrected once both have been brought.")
    army, foe = position.armies[order.side], position.armies[enemy(order.side)]
    if isinstance(order, CorrectElements):
        check_elements(order.field + order.base)
        army.field, army.base = order.field, order.base
        outcome.tell(ElementsCorrected(order.side, army.name, order.field, order.base))
        return
    if position.phase == "battle":
        raise Refusal("The armies are in battle. Settle it first, or rewind the move that began it.")
    if order.square not in SQUARES:
        raise Refusal("The squares are numbered 1 to 6.", "P1")
    if (foe.square - order.square) * FORWARD[order.side] <= 0:
        raise Refusal(f"{army.name} must stay on the near side of {foe.name}, in square {foe.square}.", "P3")
    army.square = order.square
    outcome.tell(SquareCorrected(order.side, army.name, order.square))
