"""A referee's changes to the position, and a player's to an army's name and troops."""

from engine.audit import require
from engine.cities import armies, muster, tributaries
from engine.cities.board import (
    Board,
    Play,
    above,
    at_war,
    bound,
    check_city,
    check_nation,
    check_no_attack,
    check_other,
    is_besieging,
    open_to,
    pair,
)
from engine.cities.events import Corrected, Refitted
from engine.cities.orders import (
    AnyCorrection,
    PlaceArmy,
    Refit,
    SetElements,
    SetHolder,
    SetOverlord,
    SetPrestige,
    SetWar,
)
from engine.cities.position import Position, Siege
from engine.refusal import Refusal
from engine.scenario import FULL_ARMY
from engine.scenario_check.problems import LONGEST_NAME
from engine.troops import cheapest, split
from engine.words import fold, tidy

MOST_PRESTIGE = 9999
MOST_THROWS = 6


def _check_troops_free(position: Position, nation: str) -> None:
    if position.nations[nation].losses:
        raise Refusal(f"{nation} must first pick the elements to give up.")
    if position.attack and any(one.nation == nation for one in position.attack.contingents):
        check_no_attack(position)


def refit(play: Play, order: Refit) -> None:
    position, name = play.position, tidy(order.name)
    books = position.nations[order.seat]
    require(name or order.elements, "Give the army a name, or its twelve elements.")
    require(len(name) <= LONGEST_NAME, f"An army's name may have up to {LONGEST_NAME} characters.")
    for other in position.nations.values():
        require(other is books or fold(other.army_name) != fold(name), f"Another army is called {name} already.")
    if order.elements:
        _check_troops_free(position, order.seat)
        require(len(order.elements) == FULL_ARMY, f"Give all {FULL_ARMY} elements, with those in the reserve.")
        require(sum(element.general for element in order.elements) == 1, "Exactly one element must be the general.")
        # The reserve keeps what it had, as far as the new twelve allow, so that a refit undoes no loss.
        army, kept = list(order.elements), []
        for lost in books.reserve:
            if same := [one for one in army if one == lost or (one.general and lost.general)]:
                army.remove(same[0])
                kept.append(same[0])
        books.army, others = split(army, cheapest(army, len(books.reserve) - len(kept)))
        books.reserve = (*kept, *others)
    books.army_name = name or books.army_name
    play.tell(Refitted(order.seat, books.army_name, order.elements))


def correct(board: Board, play: Play, order: AnyCorrection) -> None:
    position = play.position
    play.tell(Corrected(order))
    if not isinstance(order, SetPrestige | SetElements):
        check_no_attack(position)
    match order:
        case SetHolder():
            _set_holder(board, position, order)
        case PlaceArmy():
            _place_army(board, play, order)
        case SetElements():
            _set_elements(play, order)
        case SetPrestige(nation, prestige):
            check_nation(position, nation)
            require(0 <= prestige <= MOST_PRESTIGE, f"Prestige is from 0 to {MOST_PRESTIGE}.")
            position.nations[nation].prestige = prestige
        case SetOverlord(nation, overlord):
            check_nation(position, nation)
            if overlord:
                check_other(position, nation, overlord)
                if nation in above(position, overlord):
                    raise Refusal(f"Being below {nation}, {overlord} cannot be the overlord.", "T1")
            tributaries.set_overlord(position, nation, overlord)
        case SetWar():
            _set_war(position, order)
    tributaries.make_peace(play)


def _set_holder(board: Board, position: Position, order: SetHolder) -> None:
    check_city(position, order.city)
    if order.nation:
        check_nation(position, order.nation)
    if order.city in board.capitals.values():
        raise Refusal(f"{order.city} is a capital, which never changes hands. Give its nation an overlord.", "T2")
    position.holders[order.city] = order.nation


def _place_army(board: Board, play: Play, order: PlaceArmy) -> None:
    position, nation, city = play.position, order.nation, order.city
    check_nation(position, nation)
    check_city(position, city)
    books, holder = position.nations[nation], position.holders[city]
    require(position.phase == "turns", "The armies are off the map until every nation has mustered.")
    require(books.army, f"The army of {nation} has no elements. Give it some first.")
    require(0 <= order.throws <= MOST_THROWS, f"A siege has had from 0 to {MOST_THROWS} throws.")
    own_siege = position.sieges.pop(city) if books.at == city and is_besieging(position, nation) else None
    armies.end_siege(play, nation, "left")
    if holder != nation and city not in open_to(position, nation):
        require(city not in position.sieges, f"{city} is besieged by another army.")
        require(
            not holder or at_war(position, nation, holder), f"There is neither leave nor a war for {nation} at {city}."
        )
        ways = sorted(board.routes[city], key=lambda other: position.holders[other] != nation)
        position.sieges[city] = Siege(nation, own_siege.came_from if own_siege else ways[0], order.throws)
    else:
        require(not order.throws, f"{nation} would not be besieging {city}, so leave the throws out.")
    books.at, books.leaving, books.path = city, None, ()


def _set_elements(play: Play, order: SetElements) -> None:
    position = play.position
    check_nation(position, order.nation)
    _check_troops_free(position, order.nation)
    books = position.nations[order.nation]
    books.reserve, books.army = split(books.army + books.reserve, order.elements)
    if not books.army:
        check_no_attack(position)
        armies.leave_map(play, order.nation)


def _set_war(position: Position, order: SetWar) -> None:
    check_nation(position, order.one)
    check_other(position, order.one, order.other)
    require(position.phase == "turns", "There are no wars until every nation has mustered.")
    if not order.war:
        position.wars = [war for war in position.wars if war != pair(order.one, order.other)]
    elif bound(position, order.one, order.other):
        raise Refusal(f"{order.one} cannot be at war with {order.other}, for one is above the other.", "T3")
    else:
        muster.go_to_war(position, order.one, order.other)
