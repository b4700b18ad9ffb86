"""The opening of a year: stations, wars, breaking free and the order of play (Y2, Y3, T4)."""

from itertools import combinations, count

from msgspec.structs import replace

from engine.cities import tributaries
from engine.cities.board import Board, Play, above, below, bound, check_city, check_other, cities_of, pair
from engine.cities.events import AllAtWar, MusterChanged, Mustered, OrderThrown, WarDeclared
from engine.cities.orders import BreakFree, Declare, Station
from engine.cities.position import Muster, Position
from engine.dice import Purpose
from engine.game import Decision, Done, Order
from engine.refusal import Refusal


def foes(board: Board, position: Position, nation: str, break_free: bool) -> list[str]:
    """Those on whom it may declare war."""
    barred = [nation, *below(position, nation), *(() if break_free else above(position, nation))]
    return [] if board.house.all_at_war else [other for other in board.nations if other not in barred]


def muster_of(board: Board, position: Position, nation: str) -> Muster:
    """What it has said, or else the default, without anything that has since become impossible."""
    books, capital = position.nations[nation], board.capitals[nation]
    said = books.muster or Muster(capital, books.declared)
    free = said.break_free and tributaries.may_break_free(position, nation)
    wars = tuple(other for other in foes(board, position, nation, free) if other in said.wars)
    return Muster(said.city if position.holders[said.city] == nation else capital, wars, free)


def decision(board: Board, position: Position, nation: str) -> Decision:
    now, done = muster_of(board, position, nation), Done(nation)
    choices: list[Order] = [Station(nation, city) for city in cities_of(position, nation) if city != now.city]
    choices += [Declare(nation, foe, foe not in now.wars) for foe in foes(board, position, nation, now.break_free)]
    if tributaries.may_break_free(position, nation):
        choices.append(BreakFree(nation, not now.break_free))
    return Decision(f"{position.turn}/muster/{nation}", "muster", nation, done, (*choices, done), pace="spending")


def change(board: Board, play: Play, order: Station | Declare | BreakFree) -> None:
    """Even a nation that is ready may, until all are."""
    position, nation = play.position, order.seat
    if position.phase != "muster":
        raise Refusal("That is done only as a year opens.", "T4" if isinstance(order, BreakFree) else "Y2")
    books, now = position.nations[nation], muster_of(board, position, nation)
    if isinstance(order, Station):
        check_city(position, order.city)
        if position.holders[order.city] != nation:
            raise Refusal(f"{order.city} is not held by {nation}. Pick a city of your own.", "Y2")
        books.muster = replace(now, city=order.city)
    elif isinstance(order, Declare):
        check_other(position, nation, order.on)
        if board.house.all_at_war:
            raise Refusal("In this campaign all are at war, but for those who give each other leave.", "Y2")
        if order.war and order.on not in foes(board, position, nation, now.break_free):
            raise Refusal(f"{nation} cannot be at war with {order.on}, for one is above the other.", "T3")
        others = tuple(other for other in now.wars if other != order.on)
        books.muster = replace(now, wars=others + (order.on,) * order.war)
    elif not books.overlord:
        raise Refusal(f"There is no overlord for {nation} to break free of.", "T4")
    elif not tributaries.may_break_free(position, nation):
        raise Refusal(
            f"{nation} can break free only if the army of {books.overlord} has lost its last two battles.", "T4"
        )
    else:
        books.muster = replace(now, break_free=order.free)
    books.muster = muster_of(board, position, nation)
    play.tell(MusterChanged(nation, books.muster))


def go_to_war(position: Position, one: str, other: str) -> None:
    if pair(one, other) not in position.wars:
        position.wars.append(pair(one, other))
    for host, guest in ((one, other), (other, one)):
        position.nations[host].leave = tuple(name for name in position.nations[host].leave if name != guest)


def reveal(board: Board, play: Play, musters: dict[str, Muster]) -> None:
    position = play.position
    for nation, muster in musters.items():
        books = position.nations[nation]
        books.muster, books.declared = None, muster.wars
        if muster.break_free:
            tributaries.free(play, nation, broke_free=True)
        if books.army:
            books.at = muster.city
            play.tell(Mustered(nation, muster.city, len(books.army)))
    for nation, muster in musters.items():
        for foe in muster.wars:
            go_to_war(position, nation, foe)
            play.tell(WarDeclared(nation, foe))
    if board.house.all_at_war:
        free = [two for two in combinations(board.nations, 2) if not bound(position, *two)]
        friends = [(a, b) for a, b in free if a in position.nations[b].leave and b in position.nations[a].leave]
        for two in free:
            if two not in friends:
                go_to_war(position, *two)
        play.tell(AllAtWar(tuple(friends)))


def throw_for_order(board: Board, play: Play) -> None:
    position, tied, rounds = play.position, list(board.nations), []
    for attempt in count(1):
        throws = {nation: play.dice.throw(Purpose(position.turn, "order", nation, attempt)) for nation in tied}
        rounds.append(throws)
        tied = [nation for nation in tied if throws[nation] == max(throws.values())]
        if len(tied) == 1:
            break
    first = board.nations.index(tied[0])
    position.order = [*board.nations[first:], *board.nations[:first]]
    play.tell(OrderThrown(tuple(rounds), tuple(position.order)))
