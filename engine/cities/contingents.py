"""Third nations at a battle (K1, and T3's call)."""

from typing import Any

from msgspec.structs import replace

from engine.cities.board import Board, Play, bound, is_besieged, reach
from engine.cities.events import ContingentSent
from engine.cities.orders import Aid
from engine.cities.position import CONTINGENT, Attack, Contingent, Position
from engine.game import Choose, Decision, Pick
from engine.troops import best, cheapest


def may_help(position: Position, attack: Attack, nation: str) -> list[str]:
    sides = ((attack.attacker, attack.defender), (attack.defender, attack.attacker))
    return [friend for friend, foe in sides if not bound(position, nation, foe)]


def can_send(board: Board, position: Position, nation: str, city: str) -> bool:
    books = position.nations[nation]
    busy = books.fought or books.began_siege or is_besieged(position, nation)
    return not busy and len(books.army) > 1 and city in reach(board, position, nation)


def possible(board: Board, position: Position, attack: Attack) -> tuple[Contingent, ...]:
    found = []
    for nation, books in position.nations.items():
        if nation in (attack.attacker, attack.defender) or not can_send(board, position, nation, attack.city):
            continue
        if sides := may_help(position, attack, nation):
            called = books.called and books.overlord in sides
            found.append(Contingent(nation, books.overlord if called else None, called=called))
    return tuple(found)


def promised_to(position: Position, nation: str) -> str:
    assert position.attack
    return next(one.to or "" for one in position.attack.contingents if one.nation == nation)


def _decision(position: Position, attack: Attack, contingent: Contingent) -> Decision:
    """An 'aid' is about the city. It stays open until its elements are picked, so that nothing shows a promise.

    A 'contingent' is one that is called for, and is about the overlord.
    """
    nation, army = contingent.nation, position.nations[contingent.nation].army
    pool = tuple(element for element in army if not element.general)
    pick = Pick(pool, 1, min(CONTINGENT, len(army) - 1))
    if contingent.called and contingent.to:
        key = f"{position.turn}/contingent/{attack.question}/{nation}"
        least = Choose(nation, key, cheapest(pool, 1))
        return Decision(key, "contingent", nation, least, (least,), contingent.to, pick=pick)
    key, none = f"{position.turn}/aid/{attack.question}/{nation}", Aid(nation)
    sides = [Aid(nation, side) for side in may_help(position, attack, nation) if side != contingent.to]
    if not contingent.to:
        return Decision(key, "aid", nation, none, (*sides, none), attack.city)
    choices = (Choose(nation, key, best(pool, pick.most)), *sides, none)
    return Decision(key, "aid", nation, none, choices, attack.city, pick=pick)


def decisions(position: Position, attack: Attack) -> list[Decision]:
    return [_decision(position, attack, one) for one in attack.contingents if not one.settled]


def note(position: Position, attack: Attack, nation: str, **answer: Any) -> None:
    noted = tuple(replace(one, **answer) if one.nation == nation else one for one in attack.contingents)
    position.attack = replace(attack, contingents=noted)


def reveal(play: Play, attack: Attack) -> None:
    sent = tuple(contingent for contingent in attack.contingents if contingent.elements)
    for contingent in sent:
        assert contingent.to
        play.position.nations[contingent.nation].sent_contingent = True
        play.tell(ContingentSent(contingent.nation, contingent.to, contingent.elements, contingent.called))
    play.position.attack = replace(attack, stage="battle", contingents=sent)
