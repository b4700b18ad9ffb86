"""Homage (T1 to T4) and leave."""

from engine.cities import armies
from engine.cities.board import Board, Play, above, at_war, bound, check_no_attack, check_other
from engine.cities.events import BecameTributary, HomageOffered, LeaveSet, OfferEnded, TermsSet, WarEnded, WentFree
from engine.cities.orders import AcceptHomage, GiveLeave, OfferHomage, SetTerms
from engine.cities.position import Position
from engine.game import Order
from engine.refusal import Refusal

DEFEATS_TO_BREAK_FREE = 2
_NO_OFFER = "No offer of homage from {} to {} stands."


def set_overlord(position: Position, nation: str, overlord: str) -> None:
    books = position.nations[nation]
    books.overlord, books.may_attack, books.called = overlord, True, True


def free(play: Play, nation: str, broke_free: bool) -> None:
    play.tell(WentFree(nation, play.position.nations[nation].overlord, broke_free))
    set_overlord(play.position, nation, "")


def conquer(play: Play, nation: str, conqueror: str) -> None:
    """T2, T4."""
    former = play.position.nations[nation].overlord
    set_overlord(play.position, nation, conqueror)
    play.tell(BecameTributary(nation, conqueror, conquered=True, former=former))
    for other, books in play.position.nations.items():
        if books.overlord == nation:
            free(play, other, broke_free=False)
    make_peace(play)


def make_peace(play: Play) -> None:
    """T3, E3: end the wars that can no longer be, and the sieges that have no war."""
    position = play.position
    for war in [war for war in position.wars if bound(position, *war)]:
        position.wars.remove(war)
        play.tell(WarEnded(*war))
    for city, holder in position.holders.items():
        if (siege := position.sieges.get(city)) and holder and not at_war(position, holder, siege.besieger):
            armies.end_siege(play, siege.besieger, "peace")
            if holder != siege.besieger:
                armies.send_off(position, siege.besieger, "home")


def may_break_free(position: Position, nation: str) -> bool:
    overlord = position.nations[nation].overlord
    return bool(overlord) and position.nations[overlord].defeats >= DEFEATS_TO_BREAK_FREE


def why_no_homage(board: Board, position: Position, nation: str, to: str) -> str:
    if overlord := position.nations[nation].overlord:
        return f"The overlord of {nation} is {overlord} already."
    if nation in above(position, to):
        return f"Being below {nation}, {to} cannot be the overlord."
    if position.turn == board.length:
        return "No homage is offered or accepted in the campaign's last season."
    return ""


def drop_lapsed_offers(board: Board, play: Play) -> None:
    position = play.position
    for offer in [offer for offer in position.offers if why_no_homage(board, position, *offer)]:
        position.offers.remove(offer)
        play.tell(OfferEnded(*offer, "lapsed"))


def offer(board: Board, play: Play, order: OfferHomage) -> None:
    position, made = play.position, (order.seat, order.to)
    check_other(position, *made)
    check_no_attack(position, "T1")
    if order.offered == (made in position.offers):
        stands = "An offer of homage from {} to {} stands already." if order.offered else _NO_OFFER
        raise Refusal(stands.format(*made), "T1")
    if not order.offered:
        position.offers.remove(made)
        play.tell(OfferEnded(*made, "withdrawn"))
    elif reason := why_no_homage(board, position, *made):
        raise Refusal(reason, "T1")
    else:
        position.offers.append(made)
        play.tell(HomageOffered(*made))


def accept(play: Play, order: AcceptHomage) -> None:
    position, made = play.position, (order.of, order.seat)
    check_other(position, order.seat, order.of)
    check_no_attack(position, "T1")
    if made not in position.offers:
        raise Refusal(_NO_OFFER.format(*made), "T1")
    position.offers.remove(made)
    if order.accepted:
        set_overlord(position, *made)
        play.tell(BecameTributary(*made, conquered=False))
        make_peace(play)
    else:
        play.tell(OfferEnded(*made, "declined"))


def set_terms(play: Play, order: SetTerms) -> None:
    position = play.position
    check_other(position, order.seat, order.tributary)
    check_no_attack(position, "T3")
    books = position.nations[order.tributary]
    if books.overlord != order.seat:
        raise Refusal(f"The overlord of {order.tributary} is not {order.seat}.", "T3")
    if (books.may_attack, books.called) == (order.may_attack, order.called):
        raise Refusal(f"Those are the terms for {order.tributary} already.", "T3")
    books.may_attack, books.called = order.may_attack, order.called
    play.tell(TermsSet(order.seat, order.tributary, order.may_attack, order.called))


def give_leave(play: Play, order: GiveLeave) -> None:
    position, nation = play.position, order.seat
    books = position.nations[nation]
    check_other(position, nation, order.to)
    check_no_attack(position)
    if order.to in above(position, nation):
        raise Refusal(f"Being above {nation}, {order.to} must always have leave.")
    if order.given and at_war(position, nation, order.to):
        raise Refusal(f"{nation} and {order.to} are at war, so no leave can be given this year.")
    if order.given == (order.to in books.leave):
        raise Refusal(f"Leave is {'already' if order.given else 'not'} given by {nation} to {order.to}.")
    books.leave = tuple(other for other in position.nations if (other in books.leave) != (other == order.to))
    play.tell(LeaveSet(nation, order.to, order.given))


def optional(board: Board, position: Position, nation: str) -> list[Order]:
    if position.attack:
        return []
    orders: list[Order] = []
    lords, leave = above(position, nation), position.nations[nation].leave
    for other, books in position.nations.items():
        if other == nation:
            continue
        if (other, nation) in position.offers:
            orders += [AcceptHomage(nation, other), AcceptHomage(nation, other, accepted=False)]
        if not why_no_homage(board, position, nation, other):
            orders.append(OfferHomage(nation, other, (nation, other) not in position.offers))
        if other not in lords and not at_war(position, nation, other):
            orders.append(GiveLeave(nation, other, other not in leave))
        if books.overlord == nation:
            orders.append(SetTerms(nation, other, not books.may_attack, books.called))
            orders.append(SetTerms(nation, other, books.may_attack, not books.called))
    return orders
