"""What things are worth to the final score, in talents."""

from engine.near_east import economy
from engine.near_east.board import Board, players
from engine.near_east.position import Position

# Not every season's income that is still to come is counted, for provinces change hands.
_TENURE = 0.8


def seasons_to_come(board: Board, position: Position) -> int:
    return board.length - position.turn


def province_worth(board: Board, position: Position, province: str, state: str) -> float:
    value = board.scenario.provinces[province].value
    profit = value - economy.upkeep(board, province, state)
    return value + _TENURE * profit * seasons_to_come(board, position)


def element_worth(board: Board, position: Position) -> float:
    """The talent that would replace it, until the end is too near for that to matter."""
    return min(1.0, seasons_to_come(board, position) / 2)


def prospects(board: Board, position: Position) -> dict[str, float]:
    """The score that each player is heading for."""
    scores = {state: float(position.realms[state].treasury) for state in players(position)}
    for province, holding in position.provinces.items():
        if holding.holder in scores:
            scores[holding.holder] += province_worth(board, position, province, holding.holder)
    return scores
