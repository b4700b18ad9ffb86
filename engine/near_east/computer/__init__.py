"""The computer player. It remembers nothing and throws no dice: docs/computer.md says how it thinks."""

from engine.game import Decision, Order
from engine.near_east.board import Board
from engine.near_east.computer import council, fighting, marching
from engine.near_east.position import Position


def advise(board: Board, position: Position, decision: Decision) -> Order:
    """Always one of the decision's own choices."""
    state = decision.seat
    if state is None or len(decision.choices) == 1:
        return decision.default
    match decision.kind:
        case "spend":
            return council.spend(board, position, state, decision)
        case "offer":
            return council.answer_offer(board, position, state, decision)
        case "move":
            return marching.next_move(board, position, state, decision)
        case "pair":
            return fighting.pair_off(position, state, decision)
        case "stand":
            return fighting.stand_or_withdraw(board, position, decision)
    # The other defaults are sound: lead with the strongest, lend the best, fall back towards home.
    return decision.default
