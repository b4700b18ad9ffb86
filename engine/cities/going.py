"""A nation's own turn: marches, storms and supply (Y4, G1 to G4)."""

from itertools import pairwise

from engine.cities import armies, attacks, sieges
from engine.cities.board import Board, Play, at_war, bound, check_city, is_besieged, is_besieging, open_to
from engine.cities.events import Held, Moved, Sailed
from engine.cities.orders import March, Sally
from engine.cities.position import Position
from engine.dice import Purpose
from engine.game import Decision, Done, Order
from engine.refusal import Refusal
from engine.words import counted

Path = tuple[str, ...]
"""From where the army stands."""


def sea_stages(board: Board, path: Path) -> list[str]:
    """The city that each is bound for."""
    routes = [(to, board.routes[origin][to]) for origin, to in pairwise(path)]
    return [to for to, route in routes if route.by_sea for _ in range(route.stages)]


def paths(board: Board, position: Position, nation: str, via: str = "") -> dict[str, Path]:
    """G1, G2, E3: the best way to each city that it could come to, whether or not it may enter."""
    start, passable, most = position.nations[nation].at, open_to(position, nation), board.figures.stages
    way_back = position.sieges[start].came_from if is_besieging(position, nation) else None
    found: dict[str, tuple[int, int, Path]] = {}
    frontier: dict[tuple[str, int, bool], tuple[int, Path]] = {(start, 0, not via): (0, (start,))}
    while frontier:
        reached, frontier = frontier, {}
        for (here, stages, passed), (by_sea, path) in reached.items():
            for to, route in board.routes[here].items():
                past_the_city = here == start and way_back not in (None, to) and to not in passable
                if stages + route.stages > most or to in path or past_the_city:
                    continue
                way = (by_sea + route.by_sea * route.stages, stages + route.stages, (*path, to))
                if passed:
                    found[to] = min(way, found.get(to, way))
                if to in passable and way[1] < most:
                    state, onward = (to, way[1], passed or to == via), (way[0], way[2])
                    frontier[state] = min(onward, frontier.get(state, onward))
    return {city: found[city][2] for city in board.routes if city in found}


def why_no_attack(position: Position, nation: str, city: str) -> Refusal | None:
    """For a city that is not open to it."""
    books, holder = position.nations[nation], position.holders[city]
    if holder != nation:
        if city in position.sieges:
            return Refusal(f"{city} is besieged, so only its holder may enter.", "G2")
        if holder and bound(position, nation, holder):
            return Refusal(f"{nation} cannot attack {city}, nor enter it without the leave of {holder}.", "T3")
        if holder and not at_war(position, nation, holder):
            return Refusal(f"{city} is held by {holder}, neither at war with {nation} nor giving leave.", "G2")
        if not books.may_attack:
            return Refusal(f"{nation} cannot attack without the consent of {books.overlord}.", "T3")
    if books.sent_contingent:
        return Refusal(f"{nation} sent a contingent this season, and so cannot attack.", "K2")
    return None


def marches(board: Board, position: Position, nation: str) -> dict[str, Path]:
    """Those that it may make."""
    if is_besieged(position, nation):
        return {}
    passable = open_to(position, nation)
    return {
        city: path
        for city, path in paths(board, position, nation).items()
        if city in passable or not why_no_attack(position, nation, city)
    }


def key_of(turn: int, nation: str) -> str:
    return f"{turn}/move/{nation}"


def decision(board: Board, position: Position) -> Decision:
    nation = position.waiting[0]
    city = position.nations[nation].at
    choices: list[Order] = [March(nation, to) for to in marches(board, position, nation)]
    if is_besieged(position, nation) and not why_no_attack(position, nation, city):
        choices.append(Sally(nation))
    stay = Done(nation)
    return Decision(key_of(position.turn, nation), "move", nation, stay, (*choices, stay), city, fileable=True)


def path_of(board: Board, position: Position, order: March) -> Path:
    """Or a refusal."""
    nation, start = order.seat, position.nations[order.seat].at
    for city in (order.to, order.via or order.to):
        check_city(position, city)
    if is_besieged(position, nation):
        raise Refusal(f"The army is besieged in {start}, and cannot leave without a battle. It may sally.", "A3")
    if order.to == start:
        raise Refusal(f"The army is at {start} already.", "G1")
    if path := paths(board, position, nation, order.via).get(order.to):
        if order.to not in open_to(position, nation) and (refusal := why_no_attack(position, nation, order.to)):
            raise refusal
        return path
    stages, most = board.distance(start, order.to), board.figures.stages
    if stages > most:
        raise Refusal(f"{order.to} is {stages} stages from {start}, and an army goes up to {most}.", "G1")
    if order.via:
        by = f"through {order.via} in {counted(most, 'stage')}"
        raise Refusal(f"No open way leads from {start} to {order.to} {by}.", "G2")
    if is_besieging(position, nation) and stages == 1:
        raise Refusal(f"A besieger cannot march on past {start}: it must first go back, or to an open city.", "E3")
    raise Refusal(f"Every way from {start} to {order.to} is through a city that is not open to {nation}.", "G2")


def march(board: Board, play: Play, order: March) -> None:
    position, nation = play.position, order.seat
    books, path = position.nations[nation], path_of(board, position, order)
    hostile = order.to not in open_to(position, nation)
    armies.end_siege(play, nation, "left")
    play.tell(Moved(nation, path))
    books.at, books.path = order.to, path
    if position.rehearsing:
        return
    _dice_for_storms(board, play, nation, path)
    if hostile and books.army:
        attacks.begin(play, nation, "relief" if position.holders[order.to] == nation else "invasion", path[-2])


def _dice_for_storms(board: Board, play: Play, nation: str, path: Path) -> None:
    turn, books = play.position.turn, play.position.nations[nation]
    for stage, to in enumerate(sea_stages(board, path) if board.storm_on(turn) else (), 1):
        die = play.dice.throw(Purpose(turn, "storm", nation, stage))
        storm = play.dice.throw(Purpose(turn, "storm losses", nation, stage)) if die <= board.storm_on(turn) else 0
        play.tell(Sailed(nation, to, stage, die, storm))
        if 0 < storm < books.strength:
            armies.owe(play, nation, 1, "storm", mounted=True)
            storm -= 1
        armies.owe(play, nation, storm, "storm")
        if not books.army:
            return


def sally(play: Play, nation: str) -> None:
    position = play.position
    if not is_besieged(position, nation):
        raise Refusal("Only a besieged army can sally.", "A3")
    if refusal := why_no_attack(position, nation, position.nations[nation].at):
        raise refusal
    if not position.rehearsing:
        attacks.begin(play, nation, "sally", "")


def stay(board: Board, play: Play, nation: str) -> None:
    position = play.position
    if not is_besieging(position, nation):
        play.tell(Held(nation, position.nations[nation].at))
    elif not position.rehearsing:
        sieges.throw(board, play, position.nations[nation].at)


def is_supplied(board: Board, position: Position, nation: str, city: str) -> bool:
    """G4, for an army in or before this city."""
    passable = open_to(position, nation)
    beside = (other for other, route in board.routes[city].items() if route.stages == 1)
    return position.holders[city] == nation or city in passable or not passable.isdisjoint(beside)
