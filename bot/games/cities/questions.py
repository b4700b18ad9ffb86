"""The Cities campaign's questions and choices, in words."""

from bot.games.cities import prospects
from bot.games.cities.event_words import CAUSES
from bot.messages.voice import Label
from engine.cities import contingents, orders, sieges
from engine.cities.board import Board, is_besieged, is_besieging, refuges
from engine.cities.position import CONTINGENT, USUAL, Attack, Position
from engine.game import Choose, Decision, Done, Order
from engine.troops import written
from engine.words import counted, listed

WARS, STATION = "Declare war, or take it back", "Muster in another city"
LEAVE, HOMAGE, TERMS = "Give or withdraw leave", "Offer homage", "Set a tributary's terms"


def _defeat(board: Board, position: Position, attack: Attack) -> str:
    """For the defender."""
    nation, city = attack.defender, attack.city
    if board.capitals[nation] == city:
        return f"you become a tributary of {attack.attacker}"
    fate = "you retreat" if refuges(board, position, nation, city) else "your whole army goes to the reserve"
    return f"{city} falls and {fate}" if attack.kind == "invasion" else fate


def _under_attack(board: Board, position: Position, attack: Attack) -> str:
    nation, city = attack.defender, attack.city
    books, theirs = position.nations[nation], position.nations[attack.attacker].strength
    deed = {"invasion": "attacked", "relief": "came to relieve", "sally": "sallied from"}[attack.kind]
    words = [f"{attack.attacker} {deed} {city}, with {theirs} against your {books.strength}."]
    words.append(f"If you fight and lose, {_defeat(board, position, attack)}.")
    if attack.kind == "invasion":
        inside = ", and would take your army too" if books.at == city else ""
        words.append(f"A siege needs {sieges.needed(board, position, city)} at first{inside}.")
        if books.at != city:
            costs = ["your turn"] * (nation in position.waiting) + ["your siege"] * is_besieging(position, nation)
            words += [f"Marching out costs {listed(costs)}."] if costs else []
    return " ".join(words)


def _turn(position: Position, nation: str) -> str:
    if is_besieged(position, nation):
        return "Your turn: sally, or stand the siege."
    return f"Your turn: move, or {'carry on the siege' if is_besieging(position, nation) else 'hold'}."


def explain(board: Board, position: Position, decision: Decision) -> str:
    nation, attack, most = decision.seat or "", position.attack, decision.pick.most if decision.pick else 0
    match decision.kind:
        case "muster":
            choose = "Pick your city" if board.house.all_at_war else "Pick your city and your wars"
            return f"{choose} for the year, in secret. You can file your spring move too. Then tap Ready."
        case "attacked" | "besieging" if attack:
            return _under_attack(board, position, attack)
        case "aid" if decision.pick:
            friend = contingents.promised_to(position, nation)
            return f"Pick up to {counted(most, 'element')} to fight for {friend}. Until you do, none is sent."
        case "aid" if attack:
            odds = prospects.chance(position, attack.attacker, attack.defender)
            sides = f"Battle at {attack.city}: {attack.attacker} {odds}%, {attack.defender} {100 - odds}%."
            cost = ", but you could not attack this season" if nation in position.waiting else ""
            return f"{sides} Send up to {CONTINGENT} elements? On the winning side you would gain 1 prestige{cost}."
        case "contingent" if not decision.pick:
            return f"{decision.subject} called {nation} to battle. Only its player can pick the contingent."
        case "contingent":
            return f"Your overlord, {decision.subject}, called you to battle. Pick up to {counted(most, 'element')}."
        case "losses":
            loss = position.nations[nation].losses[0]
            first = " The first to go is mounted, if any is." if loss.mounted else ""
            return f"Your army loses {counted(most, 'element')} {CAUSES[loss.cause]}.{first} Which?"
        case "retreat":
            return f"Where does your army retreat to, from {decision.subject}?"
        case "home":
            return f"Your army cannot stay at {decision.subject}. Where does it go?"
    return _turn(position, nation)


def _done(position: Position, nation: str) -> Label:
    if position.phase == "muster":
        return Label("Ready", style="success")
    city = position.nations[nation].at
    if is_besieging(position, nation):
        return Label(f"Carry on the siege of {city}", style="success")
    return Label(f"{'Stand the siege of' if is_besieged(position, nation) else 'Hold at'} {city}", style="success")


def holding(board: Board, position: Position, nation: str) -> str:
    city = position.nations[nation].at
    if is_besieging(position, nation):
        return f"It carries on the siege of {city}, needing {sieges.needed(board, position, city)}"
    return f"It {'stands the siege of' if is_besieged(position, nation) else 'stays at'} {city}"


def _answer(position: Position, order: orders.Answer) -> Label:
    attack, at = position.attack, position.nations[order.seat].at
    if order.how == "battle":
        odds = f" ⚔️ {prospects.defenders_chance(position, attack)}%" if attack else ""
        return Label(f"Give battle{odds}", style="danger")
    if order.how == "stand":
        return Label("Stand a siege" if attack and attack.city == at else f"Stay at {at}", style="primary")
    if order.how == "lift":
        return Label("Lift the siege", style="primary")
    return Label(f"Fall back to {order.to}", "The city is left to be besieged", "Fall back")


def _in_the_field(board: Board, position: Position, order: Order) -> Label | None:
    match order:
        case Done(nation):
            return _done(position, nation)
        case orders.March(_, to, via):
            text = f"{prospects.verb(position, order)} {to}{f' via {via}' if via else ''}"
            return Label(text, prospects.note(board, position, order), "Move the army")
        case orders.Sally():
            return Label("Sally", "If you lose, the city falls", "Move the army")
        case orders.Answer():
            return _answer(position, order)
        case orders.Aid(_, to):
            return Label(f"Send a contingent to {to}", style="primary") if to else Label("Send none")
        case orders.Retreat(nation, to):
            return Label(f"{'Stay in' if to == position.nations[nation].at else 'Go to'} {to}", style="primary")
        case Choose(_, key, elements):
            return Label(f"{'Give up' if '/losses/' in key else 'Send'} {written(elements)}")
    return None


def _neighbours(board: Board, position: Position, city: str) -> str:
    beside = (position.holders[other] or "a free city" for other in board.routes[city])
    others = [holder for holder in dict.fromkeys(beside) if holder != position.holders[city]]
    return f"Next to {listed(others)}" if others else "Among your own cities"


def _foe(board: Board, position: Position, nation: str, other: str) -> str:
    own, theirs = ([city for city, holder in position.holders.items() if holder == one] for one in (nation, other))
    apart = min(board.distance(here, there) for here in own for there in theirs)
    facts = [counted(len(theirs), "city", "cities"), f"army of {position.nations[other].strength}"]
    return " · ".join([*facts, f"{counted(apart, 'stage')} away"])


def _in_council(board: Board, position: Position, order: Order) -> Label | None:
    match order:
        case orders.Station(_, city):
            return Label(f"Muster at {city}", _neighbours(board, position, city), STATION)
        case orders.Declare(nation, on, war):
            return Label(f"Declare {'' if war else 'no '}war on {on}", _foe(board, position, nation, on), WARS)
        case orders.BreakFree(nation, free):
            return Label(f"{'Break free of' if free else 'Stay loyal to'} {position.nations[nation].overlord}")
        case orders.Instruct(_, instructions):
            return Label("Use the usual standing orders" if instructions == USUAL else "Standing orders changed")
        case orders.GiveLeave(_, to, given):
            note = "Its army may pass through your cities, and draw supply" if given else "Its army must leave them"
            return Label(f"{'Give leave to' if given else 'Withdraw leave from'} {to}", note, LEAVE)
        case orders.OfferHomage(_, to, offered):
            return Label(f"{'Offer homage to' if offered else 'Withdraw your offer of homage to'} {to}", menu=HOMAGE)
        case orders.AcceptHomage(_, of, accepted):
            return Label(f"Accept the homage of {of}", style="success") if accepted else Label(f"Decline {of}")
        case orders.SetTerms(_, tributary, may_attack, called):
            if may_attack != position.nations[tributary].may_attack:
                return Label(f"{'Let' if may_attack else 'Do not let'} {tributary} attack", menu=TERMS)
            return Label(f"{'Call' if called else 'Do not call'} {tributary} to your battles", menu=TERMS)
        case orders.Refit(nation, name, elements):
            twelve = written(elements) if elements else "the same elements"
            return Label(f"{name or position.nations[nation].army_name}: {twelve}")
    return None


def label(board: Board, position: Position, order: Order) -> Label | None:
    return _in_the_field(board, position, order) or _in_council(board, position, order)


def step(board: Board, position: Position, order: orders.March | orders.Sally) -> Label:
    """The position may be from after the march, when it is on file."""
    if isinstance(order, orders.March):
        mark = prospects.mark(board, position, order.seat, order.to)
        return Label(
            f"→ {order.to}{f' via {order.via}' if order.via else ''}{mark}", prospects.note(board, position, order)
        )
    mark = prospects.mark(board, position, order.seat, city) if (city := position.nations[order.seat].at) else ""
    return Label(f"Sally{mark}", "If you lose, the city falls")
