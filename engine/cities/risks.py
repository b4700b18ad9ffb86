"""What a player should know before giving an order."""

from engine.cities import attacks, going, sieges
from engine.cities.board import Board, is_besieging, open_to, refuges
from engine.cities.orders import AcceptHomage, Aid, Answer, March, OfferHomage, Sally
from engine.cities.position import Position
from engine.game import Order, Risk, clone
from engine.words import counted


def of_order(board: Board, position: Position, order: Order) -> list[Risk]:
    match order:
        case March():
            return _of_march(board, position, order)
        case Sally(nation):
            return _of_rescue(board, position, nation, position.nations[nation].at)
        case Answer(nation, "lift") if not refuges(board, position, nation):
            return [Risk("cut off", "With no city of its own in reach, the whole army would go to the reserve (B3).")]
        case Aid(nation, to) if to and nation in position.waiting:
            return [Risk("contingent", "After sending a contingent you cannot attack this season (K2).", grave=False)]
        case OfferHomage(_, to, True):
            terms = f"If that is accepted, your cities score for {to} too, and you cannot leave at will (T3, T4)."
            return [Risk("homage", terms)]
        case AcceptHomage(nation, other, True) if is_besieging(position, nation):
            city = position.nations[nation].at
            if position.holders[city] == other:
                return [Risk("homage", f"That ends your siege of {city}, and your army goes home (E3).")]
    return []


def _if_cut_off(board: Board, position: Position, nation: str, city: str) -> list[Risk]:
    """T2 lets an army that is beaten at its own capital stay there."""
    warning = f"From {city} it has no retreat: a defeat would cost the whole army (B3)."
    is_safe = city == board.capitals[nation] or refuges(board, position, nation, city)
    return [] if is_safe else [Risk("cut off", warning, halts=True)]


def _of_rescue(board: Board, position: Position, nation: str, city: str) -> list[Risk]:
    besieger = position.sieges[city].besieger
    strength = counted(position.nations[besieger].strength, "element")
    stake = " and you become a tributary (B2, T2)" if city == board.capitals[nation] else " (B2)"
    battle = Risk("battle", f"{besieger} may give battle with {strength}. If you lose, {city} falls{stake}.", False)
    return [battle, *_if_cut_off(board, position, nation, city)]


def _of_march(board: Board, position: Position, order: March) -> list[Risk]:
    nation, city, risks = order.seat, order.to, []
    path, holder = going.path_of(board, position, order), position.holders[order.to]
    if is_besieging(position, nation):
        risks.append(Risk("siege", f"That gives up the siege of {path[0]} (E3)."))
    if (stages := len(going.sea_stages(board, path))) and (storm := board.storm_on(position.turn)):
        chance = f"{counted(stages, 'stage')} by sea, with {storm} in 6 for a storm{' on each' * (stages > 1)}"
        risks.append(Risk("storm", f"That is {chance}. A storm costs 1 to 6 elements (G3).", grave=False))
    if city in open_to(position, nation):
        return risks
    if (books := position.nations[nation]).fought and books.defeats:
        beaten = f"The army has lost a battle this season, and would attack with {counted(books.strength, 'element')}."
        risks.append(Risk("beaten", beaten, grave=False, halts=True))
    there = clone(position)
    there.sieges.pop(path[0], None)
    if holder == nation:
        return risks + _of_rescue(board, there, nation, city)
    siege = f"A siege needs {sieges.needed(board, position, city)} or more at first, and each failure costs an element."
    if holder and not position.order:
        # In a rehearsal during the muster.
        unseen = f"The army of {holder} musters in secret, and may give battle at {city}."
        inside = f"With its army inside, it needs {board.figures.siege_with_army}."
        risks.append(Risk("battle", f"{unseen} {siege} {inside}", grave=False))
    elif holder and attacks.can_give_battle(board, position, holder, city):
        strength = counted(position.nations[holder].strength, "element")
        risks.append(Risk("battle", f"{holder} may give battle at {city} with {strength}. {siege}", grave=False))
    else:
        # A filed attack does not stop for its owner whenever the holder comes near; but does if a free city is taken.
        risks.append(Risk("battle" if holder else "free city", f"That attacks {city}. {siege}", grave=False))
    risks += _if_cut_off(board, there, nation, city) if holder else []
    if not going.is_supplied(board, there, nation, city):
        risks.append(Risk("supply", f"A siege of {city} would be out of supply: an element a turn (G4)."))
    return risks
