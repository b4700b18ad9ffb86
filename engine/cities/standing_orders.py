"""Answering for a nation that need not be asked (Y5), and keeping its secrets."""

from msgspec.structs import replace

from engine.cities import contingents, year
from engine.cities.armies import is_mounted
from engine.cities.board import Board, Play, check_other
from engine.cities.events import Instructed
from engine.cities.orders import Aid, Answer, Instruct, Retreat
from engine.cities.position import CONTINGENT, Contingent, Instructions, Position
from engine.game import Choose, Decision, Order, clone
from engine.refusal import Refusal
from engine.troops import best


def instruct(board: Board, play: Play, order: Instruct) -> None:
    given = order.instructions
    for other in given.aid or ():
        check_other(play.position, order.seat, other)
    if not 1 <= given.aid_size <= CONTINGENT:
        raise Refusal(f"A contingent has 1 to {CONTINGENT} elements.", "K1")
    given = replace(given, aid=given.aid and tuple(dict.fromkeys(given.aid)))
    asked = year.questions(board, play.position) if order.from_next else ()
    books = play.position.nations[order.seat]
    books.instructions, books.by_hand = given, tuple(one.key for one in asked if one.seat == order.seat)
    play.tell(Instructed(order.seat, given))


def drop_unseated(position: Position, seats: tuple[str, ...]) -> None:
    """Or the computer would go on obeying a player who has left."""
    for nation, books in position.nations.items():
        if nation not in seats:
            books.instructions = Instructions()


def answer(board: Board, position: Position, decision: Decision) -> Order | None:
    """The only possible answer, or the one that a standing order gives."""
    nation, pick = decision.seat, decision.pick
    assert nation is not None
    if pick.forced if pick else len(decision.choices) == 1:
        return decision.choices[0]
    if decision.key in position.nations[nation].by_hand:
        return None
    told = position.nations[nation].instructions
    match decision.kind:
        case "attacked" | "besieging" if (how := getattr(told, decision.kind)) != "ask":
            wanted = (choice for choice in decision.choices if isinstance(choice, Answer) and choice.how == how)
            # An army that was to fall back is not one to offer battle.
            return next(wanted, Answer(nation, "stand") if how == "fall back" else decision.default)
        case "aid" | "contingent" if pick and told.aid is not None:
            if contingents.promised_to(position, nation) not in told.aid:
                # One that was promised by hand, and not called for, is picked by hand.
                return None if decision.kind == "aid" else decision.default
            return Choose(nation, decision.key, best(pick.pool, min(told.aid_size, pick.most)))
        case "aid" if told.aid is not None:
            return next((Aid(nation, to) for to in told.aid if Aid(nation, to) in decision.choices), decision.default)
        case "losses" if pick and told.losses != "ask":
            spared = {"foot": True, "mounted": False}.get(told.losses)
            in_order = sorted(pick.pool, key=lambda one: (one.general, is_mounted(one) == spared, one.worth))
            return Choose(nation, decision.key, tuple(in_order[: pick.most]))
        case "retreat" | "home" if told.retreat == "capital":
            ways = (choice for choice in decision.choices if isinstance(choice, Retreat))
            return min(ways, key=lambda way: board.distance(board.capitals[nation], way.to))
        case "retreat" | "home" if told.retreat == "nearest":
            return decision.default
    return None


def view(position: Position, seat: str | None, ask_again: bool = False) -> Position:
    """Others seem to have no standing orders, the default muster, and to send no contingent but a called one."""
    seen = clone(position)
    for nation, books in seen.nations.items():
        if nation != seat:
            books.instructions, books.by_hand, books.muster = Instructions(), (), None
    if ask_again and seen.phase == "muster":
        seen.waiting = list(seen.nations)

    def outwardly(contingent: Contingent) -> Contingent:
        if contingent.nation == seat or contingent.to is None:
            return contingent
        if not contingent.called:
            return Contingent(contingent.nation, None if ask_again or not contingent.settled else "")
        if ask_again or not contingent.elements:
            return replace(contingent, elements=())
        return Contingent(contingent.nation, "", called=True)

    if seen.attack and seen.attack.stage == "contingents":
        seen.attack = replace(seen.attack, contingents=tuple(map(outwardly, seen.attack.contingents)))
    return seen
