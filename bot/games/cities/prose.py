"""The Cities campaign's events as a chronicler would tell them: in the past, and without the dice."""

from collections.abc import Sequence
from itertools import groupby

from bot.games.cities import event_words
from bot.markup import bold
from engine.cities import events as e
from engine.cities.board import Board
from engine.game import Event
from engine.words import counted, listed

_GOINGS: dict[e.Going, str] = {
    "march": "marched",
    "to battle": "hurried",
    "fall back": "fell back",
    "retreat": "retreated",
    "home": "went home",
}


def _of_war(board: Board, event: Event) -> str:
    match event:
        case e.Moved(nation, path, why):
            verb = "sailed" if event_words.sails(board, event) else _GOINGS[why]
            return f"The army of {bold(nation)} {verb} {event_words.way(path)}."
        case e.Sailed() if event.storm:
            return "A storm caught it at sea."
        case e.Lost(nation, _, cause, 0):
            return f"{nation} lost the whole army {event_words.CAUSES[cause]}."
        case e.Lost(nation, elements, cause) if cause != "battle":
            return f"{nation} lost {counted(len(elements), 'element')} {event_words.CAUSES[cause]}."
        case e.Attacked(nation, city, defender, "relief"):
            return f"It had come to raise the siege of {city}."
        case e.Attacked(nation, city, defender, "sally"):
            return f"{bold(nation)} sallied from {city} against {defender}."
        case e.BattleGiven(nation):
            return f"{nation} gave battle."
        case e.ContingentSent(nation, to, elements, called):
            return f"{nation}{', when called,' * called} sent {counted(len(elements), 'element')} to help {to}."
        case e.SiegeBegun(nation, city, army_inside):
            return f"{nation} laid siege to {city}{', and to the army inside it' * army_inside}."
        case e.SiegeThrown(nation, city, die, needed) if die < needed:
            return f"{city} held out against {nation}."
        case e.SiegeEnded(nation, city, why):
            ends = {"winter": f"Winter drove {nation} from the walls of {city}.", "beaten": f"{city} was saved."}
            return ends.get(why, f"{nation} gave up the siege of {city}.")
        case e.CityFell(city, to, _, capital):
            return f"{city}{', the capital,' * capital} fell to {bold(to)}."
        case e.PrestigeGained():
            return f"{event.nation} won {event.points} prestige."
    return ""


def _of_statecraft(event: Event) -> str:
    match event:
        case e.AllAtWar():
            return "The nations went to war."
        case e.WarEnded(one, other):
            return f"So ended the war of {one} and {other}."
        case e.OrderThrown(_, order):
            return f"{order[0]} took the field first."
        case e.LeaveSet(nation, to, given):
            return f"{nation} {'opened' if given else 'shut'} the gates to {to}."
        case e.HomageOffered(nation, to):
            return f"{nation} offered homage to {to}."
        case e.OfferEnded(nation, to, "declined"):
            return f"{to} sent the envoys of {nation} away."
        case e.OfferEnded(nation, to):
            return f"Nothing came of the homage that {nation} had offered {to}."
        case e.BecameTributary(nation, overlord, conquered):
            return f"{bold(nation)} {'had to pay' if conquered else 'agreed to pay'} tribute to {bold(overlord)}."
        case e.WentFree(nation, overlord, broke_free):
            return f"{bold(nation)} {'threw off' if broke_free else 'slipped from'} the yoke of {overlord}."
        case e.Corrected(correction):
            return event_words.corrected(correction)
    return ""


def _sentences(board: Board, run: list[Event]) -> list[str]:
    """Of events that are all of one kind."""
    if musters := [f"{one.nation} at {one.city}" for one in run if isinstance(one, e.Mustered)]:
        return [f"The armies gathered: {listed(musters)}."]
    if filled := [f"{one.nation} to {one.strength}" for one in run if isinstance(one, e.Wintered)]:
        return [f"Over the winter the ranks were filled: {listed(filled)}."]
    if wars := [one for one in run if isinstance(one, e.WarDeclared)]:
        by_nation = groupby(wars, lambda war: war.nation)
        return [f"{bold(nation)} declared war on {listed(war.on for war in own)}." for nation, own in by_nation]
    return [_of_war(board, event) or _of_statecraft(event) for event in run]


def _opens_a_turn(event: Event) -> bool:
    return isinstance(event, e.Wintered) or (isinstance(event, e.Moved) and event.why == "march")


def paragraphs(board: Board, events: Sequence[Event]) -> list[str]:
    """Each march begins one, and so does the winter."""
    written: list[list[str]] = [[]]
    for kind, grouped in groupby(event_words.with_losses_joined(events), type):
        alike = list(grouped)
        for run in ([one] for one in alike) if kind is e.Moved else [alike]:
            if _opens_a_turn(run[0]):
                written.append([])
            written[-1] += filter(None, _sentences(board, run))
    return [" ".join(sentences) for sentences in written if sentences]
