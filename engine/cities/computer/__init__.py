"""The computer player. docs/cities-computer.md says how it thinks, and how well it plays."""

from engine.cities.board import Board
from engine.cities.computer import court, defending, marching
from engine.cities.computer.survey import Survey
from engine.cities.computer.weights import TUNED, Weights
from engine.cities.position import Position
from engine.game import Decision, Order
from engine.mind import Mind


def decide(board: Board, position: Position, decision: Decision, mind: Mind, weights: Weights = TUNED) -> Order:
    """Its dealings with other nations come first, so the answer may be an order that leaves the decision open."""
    if decision.seat is None:
        return decision.default
    survey = Survey(board, position, decision.seat, mind, weights)
    match decision.kind:
        case "muster":
            return court.dealing(survey) or marching.muster(survey)
        case "move":
            return court.dealing(survey) or marching.move(survey)
        case "attacked" | "besieging":
            return defending.answer(survey, decision)
        case "aid" if decision.pick:
            # Having promised a contingent, it sends its best.
            return decision.choices[0]
        case "aid":
            return court.aid(survey, decision)
        case "retreat" | "home":
            return defending.retreat(survey, decision)
    return decision.default
