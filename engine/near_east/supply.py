"""Supply: U1 and U2."""

from engine.near_east import armies
from engine.near_east.board import Board, Play
from engine.near_east.events import OutOfSupply
from engine.near_east.position import Position


def supplied_areas(board: Board, position: Position, state: str) -> set[str]:
    """U1: where an army of this state is in supply.

    The chain runs through friends' provinces to a home province that the state still holds. The area that
    the army stands in need not be friendly, so supply reaches one step past the end of the chain.
    """
    homes = board.scenario.states[state].provinces
    links = [home for home in homes if position.provinces[home].holder == state]
    reached = set(links)
    for link in links:
        onward = list(board.neighbours[link])
        if board.house.supply_by_sea:
            onward += [shore for sea in onward if board.is_sea(sea) for shore in board.by_land[sea]]
        for area in onward:
            if area not in reached:
                reached.add(area)
                if board.is_friendly(position, area, state):
                    links.append(area)
    return reached


def hunger(seasons: int, winter: bool) -> int:
    """U2: in its n-th season in a row out of supply an army loses n elements, 2n in winter."""
    return 2 * seasons if winter else seasons


def check(board: Board, play: Play) -> None:
    position = play.position
    supplied = {state: supplied_areas(board, position, state) for state in position.realms}
    for army in list(position.armies.values()):
        if army.area in supplied[army.state]:
            army.unsupplied = 0
        else:
            army.unsupplied += 1
            loses = hunger(army.unsupplied, board.is_winter(position))
            play.tell(OutOfSupply(army.banner, army.area, army.unsupplied, min(loses, army.strength)))
            armies.forfeit(play, army, loses)
