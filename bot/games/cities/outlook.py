"""How a nation stands: its army, its cities, its wars and its homage."""

from bot.games.cities.event_words import terms
from bot.markup import aside, bold
from engine.cities import muster, sieges
from engine.cities.board import Board, at_war, cities_of, gives_leave, is_besieged, is_besieging
from engine.cities.position import Position
from engine.words import counted, listed


def _whereabouts(board: Board, position: Position, nation: str) -> str:
    books = position.nations[nation]
    if position.phase == "muster":
        return "mustering"
    if not books.at:
        return "off the map"
    if is_besieging(position, nation):
        return f"besieging {books.at}"
    if is_besieged(position, nation):
        return f"besieged in {books.at}"
    return f"{'in' if position.holders[books.at] == nation else 'at'} {books.at}"


def army(board: Board, position: Position, nation: str) -> str:
    books = position.nations[nation]
    flags = [f"{len(books.reserve)} in reserve"] if books.reserve else []
    flags += [f"{owed} to give up"] if (owed := len(books.army) - books.strength) else []
    summary = f"{books.army_name}, {_whereabouts(board, position, nation)}: {bold(str(len(books.army)))}"
    return f"{summary} ({', '.join(flags)})" if flags else summary


def siege(board: Board, position: Position, city: str) -> str:
    return (
        f"{city} is besieged by {position.sieges[city].besieger}, and falls on {sieges.needed(board, position, city)}+"
    )


def plans(board: Board, position: Position, nation: str) -> str:
    """For the muster. To somebody who may not know them, these are the default."""
    said = muster.muster_of(board, position, nation)
    deeds = [f"muster at {bold(said.city)}"]
    deeds += [f"break free of {position.nations[nation].overlord}"] if said.break_free else []
    if not board.house.all_at_war:
        deeds.append(f"declare war on {listed(map(bold, said.wars))}" if said.wars else "declare no war")
    return f"🔒 {'You will' if position.nations[nation].muster else 'The default is to'} {listed(deeds)}."


def enemies(position: Position, nation: str) -> list[str]:
    return [other for other in position.nations if at_war(position, nation, other)]


def homage(position: Position, nation: str) -> list[str]:
    """Sentences."""
    books = position.nations[nation]
    words = [f"Tributary of {books.overlord}{'' if books.may_attack else ', and forbidden to attack'}."]
    words = words if books.overlord else []
    if own := [other for other, theirs in position.nations.items() if theirs.overlord == nation]:
        words.append(f"Overlord of {listed(own)}.")
    words += [f"{by} offered you homage." for by, to in position.offers if to == nation]
    return words + [f"You have offered homage to {to}." for by, to in position.offers if by == nation]


def facts(board: Board, position: Position, nation: str) -> list[str]:
    books, cities = position.nations[nation], cities_of(position, nation)
    lines = [f"🏛️ {', '.join(cities)}"]
    if position.phase == "turns":
        foes = enemies(position, nation)
        lines.append(
            f"🔥 At war with {listed(foes)}." if foes else "🕊️ At peace this year: only free cities can be attacked."
        )
    if words := homage(position, nation):
        lines.append(f"🙇 {' '.join(words)}")
    lines += [f"🏰 {siege(board, position, city)}." for city in position.sieges if city in cities]
    if is_besieging(position, nation):
        lines.append(f"🏰 To hold is to carry on the siege, needing {sieges.needed(board, position, books.at)}.")
    if books.sent_contingent:
        lines.append("🤝 The army has sent a contingent, so it cannot attack this season.")
    return lines + ([plans(board, position, nation)] if position.phase == "muster" else [])


def relations(position: Position, nation: str) -> list[str]:
    """A line for each other nation."""
    lines, books = [], position.nations[nation]
    for other, theirs in position.nations.items():
        if other == nation:
            continue
        ties = ["at war"] if at_war(position, nation, other) else []
        if books.overlord == other:
            ties.append(f"your overlord: you {terms(books.may_attack, books.called)}")
        elif theirs.overlord == nation:
            ties.append(f"your tributary, which {terms(theirs.may_attack, theirs.called)}")
        elif theirs.overlord:
            ties.append(f"tributary of {theirs.overlord}")
        ties += ["offered you homage"] if (other, nation) in position.offers else []
        ties += ["you offered homage"] if (nation, other) in position.offers else []
        ties += ["open to your army"] if gives_leave(position, other, nation) else []
        ties += ["may enter your cities"] if gives_leave(position, nation, other) else []
        lines.append(f"{bold(other)}: {'; '.join(ties) or 'no ties'}")
    return lines


def _yet_to_move(position: Position) -> list[str]:
    return [nation for nation in position.waiting[position.step != "move" :] if position.nations[nation].at]


def overview(board: Board, position: Position) -> list[str]:
    lines = [f"{nation}: tributary of {books.overlord}" for nation, books in position.nations.items() if books.overlord]
    if position.phase == "turns":
        lines += [siege(board, position, city) for city in position.sieges]
        if board.house.all_at_war:
            lines.append(counted(len(position.wars), "war"))
        elif position.wars:
            lines.append(f"Wars: {', '.join(' v '.join(war) for war in position.wars)}")
        lines.append(f"Order of play: {', '.join(position.order)}")
        lines += [f"Yet to move: {', '.join(late)}"] if (late := _yet_to_move(position)) else []
    return [aside(f"{line}.") for line in lines]


def unfair_to_end(position: Position) -> list[str]:
    if position.phase != "turns":
        return []
    lines = [f"The attack at {position.attack.city} is not settled."] if position.attack else []
    lines += [f"{city} is besieged by {one.besieger}, but has not fallen." for city, one in position.sieges.items()]
    late = _yet_to_move(position)
    if late and position.waiting != position.order:
        lines.append(f"Yet to move this season: {listed(late)}.")
    return lines
