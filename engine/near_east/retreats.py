"""What becomes of the beaten: R1 to R5 by land, and N2 by sea."""

from engine.game import Decision
from engine.near_east import armies
from engine.near_east.board import Board, Play, enemies_in, has_room
from engine.near_east.events import ExtraLosses, Fate, FellBack, StayedAtSea
from engine.near_east.orders import Retreat
from engine.near_east.position import Army, Position
from engine.words import listed

LONG_RETREAT = 4
LOST_AT_SEA = 4


def beat(board: Board, play: Play, army: Army) -> None:
    """The army has lost a battle. It falls back once all are fought."""
    army.beaten, army.owed_step = True, False
    army.falling_back = "sea" if board.is_sea(army.area) else "land"
    if army.falling_back == "sea":
        play.tell(ExtraLosses(army.banner, min(LOST_AT_SEA, army.strength), "sea"))
        armies.forfeit(play, army, LOST_AT_SEA)


def doom(board: Board, position: Position, state: str, province: str, came_from: str) -> Fate | None:
    """R1, R2: an invader is destroyed if it is beaten in winter, or after stepping from a sea."""
    if not board.is_invading(position, province, state):
        return None
    if board.is_winter(position):
        return "winter"
    return "landing" if board.is_sea(came_from) else None


def _first_steps(board: Board, position: Position, army: Army) -> list[str]:
    """R3: back the way it came. R4: failing that, to a neighbouring friendly province with no enemy army."""
    back = army.came_from
    if back and not board.is_sea(back) and not enemies_in(position, back, army.state):
        return [back]
    return [
        province
        for province in board.by_land[army.area]
        if board.is_friendly(position, province, army.state) and not enemies_in(position, province, army.state)
    ]


def _further_steps(board: Board, position: Position, army: Army) -> list[str]:
    """R5: on to the open province nearest its capital. Friendly ones win ties."""
    ranks = {
        province: (
            board.distance(board.capital(army.state), province),
            not board.is_friendly(position, province, army.state),
        )
        for province in board.by_land[army.retreat[-1]]
        if province not in army.retreat and not enemies_in(position, province, army.state)
    }
    return [province for province in ranks if ranks[province] == min(ranks.values())]


def _next_steps(board: Board, position: Position, army: Army) -> list[str]:
    return (_first_steps if len(army.retreat) == 1 else _further_steps)(board, position, army)


def stake(board: Board, position: Position, army: Army) -> str:
    """What defeat will cost this army, as things stand."""
    if board.is_sea(army.area):
        after = "stays at sea" if army.began == army.area else f"returns to {board.named(army.began)} if it can"
        return "it is destroyed" if army.strength <= LOST_AT_SEA else f"it loses 4 elements and {after}"
    if fate := doom(board, position, army.state, army.area, army.came_from):
        return "it is destroyed, as an invader " + ("in winter" if fate == "winter" else "from the sea")
    steps = _first_steps(board, position, army)
    if not steps:
        return "it is destroyed, having nowhere to retreat to"
    full = not any(has_room(position, step, army.state) for step in steps)
    return f"it falls back to {listed(steps, 'or')}" + (", where there is no room, and then on" if full else "")


def _in_initiative_order(position: Position, falling_back: str) -> list[Army]:
    beaten = [army for army in position.armies.values() if army.falling_back == falling_back]
    return sorted(beaten, key=lambda army: (position.initiative.index(army.state), army.arrived))


def lift(board: Board, play: Play) -> None:
    """All the beaten are lifted off the map first, to be put back one at a time."""
    for army in _in_initiative_order(play.position, "land"):
        if fate := doom(board, play.position, army.state, army.area, army.came_from):
            armies.destroy(play, army, fate)
        else:
            army.retreat = [army.area]


def decisions(board: Board, position: Position) -> list[Decision]:
    for army in _in_initiative_order(position, "land")[:1]:
        capital = board.capital(army.state)
        safest_first = sorted(
            _next_steps(board, position, army),
            key=lambda step: (not has_room(position, step, army.state), board.distance(capital, step)),
        )
        steps = tuple(Retreat(army.state, army.id, step) for step in safest_first)
        if steps:
            key = f"{position.turn}/retreat/{army.id}/{position.round}/{len(army.retreat)}"
            return [Decision(key, "retreat", army.state, steps[0], steps, army.id)]
    return []


def _fall_back(play: Play, army: Army, to: str) -> None:
    """This is not a step: the army counts as not having moved."""
    if to == army.area:
        play.tell(StayedAtSea(army.banner, to))
    else:
        play.tell(FellBack(army.banner, army.area, to))
        armies.place(play.position, army, to)
    army.came_from, army.falling_back, army.retreat = "", "", []


def step(play: Play, order: Retreat) -> None:
    """R5: it keeps going until a province has room, and loses 4 elements for each step after the first."""
    army = play.position.armies[order.army]
    loses = LONG_RETREAT * (len(army.retreat) - 1)
    if loses < army.strength:
        if not has_room(play.position, order.to, army.state):
            army.retreat.append(order.to)
            return
        _fall_back(play, army, order.to)
    if loses:
        play.tell(ExtraLosses(army.banner, min(loses, army.strength), "long retreat"))
        armies.forfeit(play, army, loses)


def settle(board: Board, play: Play) -> bool:
    """Say whether every beaten army is back on the map, or destroyed."""
    position = play.position
    for army in _in_initiative_order(position, "land"):
        if _next_steps(board, position, army):
            return False
        armies.destroy(play, army, "no refuge" if len(army.retreat) == 1 else "into the sea")
    # N2: after the land retreats, back to where it began the season, if there is room and no enemy.
    for army in _in_initiative_order(position, "sea"):
        port_open = has_room(position, army.began, army.state) and not enemies_in(position, army.began, army.state)
        _fall_back(play, army, army.began if port_open else army.area)
    return True
