"""Of several places with one name, the one that is best known and nearest the rest of the list is taken."""

import math
import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from bot.regions.gazetteer import Place, ancient_places, ancients_like, candidates_for, km_between, lies_in
from bot.regions.listing import Wanted
from bot.regions.spelling import in_latin, key
from engine.scenario import Degrees
from engine.scenario_check.problems import Problems
from engine.words import quote

_OBSCURE = 3.5
"""A village of 3,000 may be only the namesake of a place that we lack."""
_STRAY_KM, _CONTINENT_KM = 1000, 2500


class Found(NamedTuple):
    site: Degrees
    guess: str = ""
    """What was taken, if there was any doubt."""
    plainly: str = ""
    """Its country, or that it is ancient, if it has namesakes but none that can have been meant."""
    suspect: bool = False
    """It may well be in the wrong place."""


def _check_spelling(wanted: Wanted, place: Place, others: Sequence[Degrees], problems: Problems) -> None:
    """Babilon is one of the names of a town in New York, and Nineva of a village in Wisconsin."""
    if wanted.site or wanted.hint or place.ancient or (place.fame >= _OBSCURE and key(place.name) == key(wanted.name)):
        return

    def away(each: Place) -> float:
        return median(km_between(each.site, other) for other in others)

    if away(place) > _STRAY_KM and (
        meant := [one for one in ancients_like(wanted.name) if 3 * away(one) < away(place)]
    ):
        problems.add(
            f"I know {quote(wanted.name)} only far from the rest, in {place.where or place.name}. "
            f"Did you mean {meant[0].name}? If not, give its country in brackets after it."
        )


def _has_room(place: Place, others: Sequence[Degrees]) -> bool:
    """Nobody means a place that is too close to another to be drawn, such as a suburb of one."""
    apart = [km_between(place.site, other) for other in others]
    return min(apart) > min(25, max(apart) / 50)


def _fitness(place: Place, others: Sequence[Degrees], has_room: bool, among_km: float = 0) -> float:
    """Being ten times as far from the others outweighs being a thousand times as large, until it is among them."""
    apart = sorted(km_between(place.site, other) for other in others)
    nearest = max(apart[0], among_km) if has_room else _CONTINENT_KM
    return place.fame - 1.7 * (math.log10(apart[len(apart) // 2] + 30) + math.log10(nearest + 30))


def _best_around(places: Sequence[Place], centre: Degrees) -> Place:
    return max(places, key=lambda place: place.fame - 3 * math.log10(km_between(place.site, centre) + 100))


def _homeland(state: str) -> Degrees | None:
    """Where its own name puts it: Egypt, for the New Kingdom Egyptians."""
    stems = (re.sub(f"{ending}$", "", key(word)) for word in state.split() for ending in ("", "ians?", "ns?"))
    lands = (ancient_places().get(in_latin(stem), []) for stem in stems)
    return next((land[0].site for land in lands if len(land) == 1), None)


def _settled(
    candidates: Sequence[Sequence[Place]], states: Sequence[str], around: Degrees
) -> tuple[float, list[Place]]:
    """The choice that suits a list centred on a point, and how good it is. A place's own state counts for most."""
    chosen = [_best_around(places, around) for places in candidates]
    sites = [place.site for place in chosen]
    among_km = 2 * median(sorted(km_between(site, other) for other in sites)[1] for site in sites)

    def fitness(n: int, place: Place, choice: Sequence[Place], home: Degrees | None) -> float:
        others = [other.site for m, other in enumerate(choice) if m != n]
        fellows = [other.site for m, other in enumerate(choice) if m != n and states[m] == states[n]]
        from_home = 3.5 * math.log10(1 + min(km_between(place.site, home), _CONTINENT_KM) / 300) if home else 0
        # People list a state's places district by district.
        beside = [choice[m].site for m in (n - 1, n + 1) if 0 <= m < len(choice) and states[m] == states[n]]
        from_beside = 1.5 * math.log10(1 + min((km_between(place.site, site) for site in beside), default=0) / 300)
        has_room = _has_room(place, others)
        among_all = _fitness(place, others, has_room, among_km)
        among_own = _fitness(place, fellows, has_room) if fellows else place.fame if home else among_all
        return (among_all + 3 * among_own) / 4 - from_home - from_beside

    total = 0.0
    for state in dict.fromkeys(states):
        own, home = [n for n, each in enumerate(states) if each == state], _homeland(state)
        # Its places are moved together first, or Thebes and Abydos would keep each other out of Egypt.
        centres = [chosen[n].site for n in sorted(own, key=lambda n: len(candidates[n]))[:4]]
        choices = [
            [_best_around(candidates[n], centre) if n in own else place for n, place in enumerate(chosen)]
            for centre in centres
        ]
        _, chosen = max((sum(fitness(n, each[n], each, home) for n in own), each) for each in (chosen, *choices))
        for n in own:
            best, chosen[n] = max((fitness(n, place, chosen, home), place) for place in candidates[n])
            total += best
    return total, chosen


def find(wanted: Sequence[Wanted], states: Sequence[str]) -> list[Found]:
    """`states` names each place's own."""
    problems = Problems()
    candidates = [candidates_for(each, problems)[:40] for each in wanted]
    problems.refuse_if_any()
    surest = sorted(candidates, key=len)[:3]
    centres = [place.site for places in surest for place in places[:4]]
    _, chosen = max(_settled(candidates, states, centre) for centre in centres)
    chosen = [
        _kept_at_home(chosen[n], places, [other.site for other in chosen[:n] + chosen[n + 1 :]])
        for n, places in enumerate(candidates)
    ]
    nearest = [
        min((km_between(place.site, other.site), wanted[m].name) for m, other in enumerate(chosen) if m != n)
        for n, place in enumerate(chosen)
    ]
    far = max(_STRAY_KM, 4 * median(km for km, _ in nearest))
    found = []
    for n, (each, place, (km, neighbour)) in enumerate(zip(wanted, chosen, nearest, strict=True)):
        others = [other.site for other in chosen[:n] + chosen[n + 1 :]]
        _check_spelling(each, place, others, problems)
        rivals = _rivals(place, candidates[n], others)
        if n and states[n - 1] == states[n] and not each.site and lies_in(chosen[n - 1], each.name):
            town = wanted[n - 1].name
            doubt = f"It is a place of its own. If it only says where {town} is, write {town} ({each.name})."
            found.append(Found(place.site, f"{place.told(each.name)}. {doubt}", suspect=True))
        elif km > far:
            found.append(Found(place.site, place.told(each.name, f"{km:,.0f} km from any other place"), suspect=True))
        elif place.on_loan:
            found.append(Found(place.site, place.told(each.name), suspect=not place.where))
        elif place.where and any(rival.where == place.where for rival in rivals):
            found.append(Found(place.site, place.told(each.name, f"{km:,.0f} km from {neighbour}")))
        elif rivals or each.hint or place.fame < _OBSCURE or not _is_called(place, each.name):
            found.append(Found(place.site, place.told(each.name)))
        else:
            where = "ancient" if place.ancient else place.where
            found.append(Found(place.site, plainly=where * (len(candidates[n]) > 1)))
    problems.refuse_if_any()
    return found


def _is_called(place: Place, typed: str) -> bool:
    return key(typed) in key(place.name) or in_latin(typed) == in_latin(place.name)


def _rivals(place: Place, namesakes: Sequence[Place], others: Sequence[Degrees]) -> list[Place]:
    """Those that may have been meant: about as well known, or nearly as fit for the list."""
    fitness = {each: _fitness(each, others, _has_room(each, others)) for each in (place, *namesakes)}
    return [
        other
        for other in namesakes
        if other != place and (other.fame > place.fame - 0.5 or fitness[other] > fitness[place] - 1.5)
    ]


def _kept_at_home(place: Place, namesakes: Sequence[Place], others: Sequence[Degrees]) -> Place:
    """An ancient city gives way to a namesake overseas only in a list that is nowhere near it."""
    ancient = [each for each in namesakes if each.ancient]
    if ancient and all(km_between(place.site, each.site) > _CONTINENT_KM for each in ancient):
        near = (each for each in ancient if any(km_between(each.site, other) < _CONTINENT_KM for other in others))
        return next(near, place)
    return place
