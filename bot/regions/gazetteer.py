"""Where places are. Of several with one name, the one that is best known and nearest the rest of the list is taken."""

import difflib
import lzma
import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from statistics import median
from typing import NamedTuple

from bot.regions.listing import Wanted
from bot.regions.spelling import key
from engine.scenario import Degrees
from engine.scenario_check.problems import Problems
from engine.words import listed, quote

EARTH_KM = 6371
_ANCIENT = 7.0
"""An ancient city is as well known as a town of ten million."""
_OBSCURE = 3.5
"""A village of 3,000 may be only the namesake of a place that we lack."""
_SAME_KM, _NEARBY_KM, _COUNTRY_KM, _STRAY_KM, _CONTINENT_KM = 25, 65, 400, 1000, 2500
_COUNTRIES = dict.fromkeys(("england", "scotland", "wales", "britain", "uk"), "unitedkingdom") | dict.fromkeys(
    ("us", "usa", "america"), "unitedstates"
)


class Place(NamedTuple):
    name: str
    site: Degrees
    where: str
    """Its country or, if ancient, a town of today."""
    fame: float
    """The number of noughts in its population, less something if it was found by another name."""
    ancient: bool = False

    def told(self, typed: str, *remarks: str) -> str:
        """'Lincoln: United Kingdom (53.23, -0.54)'."""
        if self.ancient:
            words = ["the ancient one" if key(self.where) == key(self.name) else f"near {self.where}"]
        else:
            words = [self.name] * (key(self.name) != key(typed)) + [self.where] * bool(self.where)
        words += remarks
        return f"{typed}: {', '.join(words)} ({self.site[0]:g}, {self.site[1]:g})".replace(":  (", " (")


class Found(NamedTuple):
    site: Degrees
    guess: str = ""
    """What was taken, if there was any doubt."""
    plainly: str = ""
    """The same in short, if it has namesakes but none that can have been meant."""


def km_between(one: Degrees, other: Degrees) -> float:
    (north, east), (far_north, far_east) = (map(math.radians, site) for site in (one, other))
    half_chord = math.sin((far_north - north) / 2) ** 2
    half_chord += math.cos(north) * math.cos(far_north) * math.sin((far_east - east) / 2) ** 2
    return 2 * EARTH_KM * math.asin(min(1, math.sqrt(half_chord)))


@cache
def towns() -> bytes:
    """One to a line. Searching the text is quicker than indexing it."""
    return b"\n" + lzma.decompress((files("assets") / "earth" / "places.tsv.xz").read_bytes())


@cache
def ancient_places() -> dict[str, list[Place]]:
    places: dict[str, list[Place]] = {}
    for line in (files("assets") / "earth" / "ancient.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            names, latitude, longitude, town = line.split(",")
            for name in names.split("/"):
                place = Place(name, (float(latitude), float(longitude)), town, _ANCIENT, ancient=True)
                places.setdefault(key(name), []).append(place)
    return places


def modern_places(name: str) -> Iterator[Place]:
    wanted = f"|{key(name)}|"
    for own, latitude, longitude, country, people, keys in _towns_with(re.escape(wanted)):
        fame = math.log10(max(int(people), 300)) - (0 if keys.startswith(wanted) else 1.2)
        yield Place(own, (float(latitude), float(longitude)), country, fame)


def _towns_with(pattern: str) -> Iterator[list[str]]:
    text = towns()
    for found in re.finditer(pattern.encode(), text):
        yield text[text.rindex(b"\n", 0, found.start()) + 1 : text.index(b"\n", found.end())].decode().split("\t")


def _namesakes(name: str) -> list[Place]:
    """The best known first, and each place once."""
    distinct: list[Place] = []
    for place in sorted([*ancient_places().get(key(name), ()), *modern_places(name)], key=lambda place: -place.fame):
        if all(km_between(place.site, other.site) > _SAME_KM for other in distinct):
            distinct.append(place)
    return distinct


def _country_of(place: Place) -> str:
    if not place.ancient:
        return place.where
    return min(modern_places(place.where), key=lambda town: km_between(town.site, place.site)).where


def _hinted(name: str, hint: str) -> list[Place]:
    """Those of that name in the hint's country. Failing that, one close to the hint, or else the hint's own place."""
    country, namesakes = _COUNTRIES.get(key(hint), key(hint)), _namesakes(name)
    if places := [place for place in namesakes if key(_country_of(place)) == country]:
        return places
    for named in _namesakes(hint):
        reach = _NEARBY_KM if named.where else _COUNTRY_KM
        near = (place for place in namesakes if km_between(place.site, named.site) < reach)
        places.append(next(near, named)._replace(fame=named.fame))
    return places


def _candidates(wanted: Wanted, problems: Problems) -> list[Place]:
    if wanted.site:
        return [Place(wanted.name, wanted.site, "", _ANCIENT)]
    if places := _hinted(wanted.name, wanted.hint) if wanted.hint else _namesakes(wanted.name):
        return places
    close = listed(_suggestions(wanted.hint or wanted.name), "or")
    cure = f"Did you mean {close}? If not, give" if close else "Give"
    problems.add(
        f"I do not know {quote(wanted.hint or wanted.name)}. "
        f"{cure} its latitude and longitude, or a town nearby, in brackets after it."
    )
    return []


def _suggestions(name: str) -> list[str]:
    """From the ancient cities, and the towns of 10,000 people or more that begin with the same letter."""
    wanted = key(name)
    ancient = {each: places[0].name for each, places in ancient_places().items()}
    modern = {keys.split("|")[1]: own for own, *_, keys in _towns_with(rf"0000\t\|{re.escape(wanted[:1])}")}
    close = (names[each] for names in (ancient, modern) for each in difflib.get_close_matches(wanted, names, 2, 0.78))
    return list(dict.fromkeys(close))


def _fitness(place: Place, others: Sequence[Degrees]) -> float:
    """Being ten times as far from the others outweighs being a thousand times as large."""
    apart = sorted(km_between(place.site, other) for other in others)
    # Nobody means a place that is too close to another to be drawn.
    nearest = apart[0] if apart[0] > min(25, apart[-1] / 70) else _CONTINENT_KM
    return place.fame - 1.7 * (math.log10(apart[len(apart) // 2] + 30) + math.log10(nearest + 30))


def _settled(candidates: Sequence[Sequence[Place]], sides: Sequence[int], around: Degrees) -> tuple[float, list[Place]]:
    """The choice that suits a list centred on a point, and how good it is. A place's own state counts for most."""
    chosen = [
        max(places, key=lambda place: place.fame - 3 * math.log10(km_between(place.site, around) + 100))
        for places in candidates
    ]
    total = 0.0
    for n, places in enumerate(candidates):
        others = [place.site for m, place in enumerate(chosen) if m != n]
        fellows = [place.site for m, place in enumerate(chosen) if m != n and sides[m] == sides[n]] or others
        fitness, chosen[n] = max(((_fitness(p, others) + _fitness(p, fellows)) / 2, p) for p in places)
        total += fitness
    return total, chosen


def find(wanted: Sequence[Wanted], sides: Sequence[int]) -> list[Found]:
    """`sides` numbers each place's state."""
    problems = Problems()
    candidates = [_candidates(each, problems)[:40] for each in wanted]
    problems.refuse_if_any()
    surest = sorted(candidates, key=len)[:3]
    centres = [place.site for places in surest for place in places[:4]]
    _, chosen = max(_settled(candidates, sides, centre) for centre in centres)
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
        rivals = _rivals(place, candidates[n], [other.site for other in chosen[:n] + chosen[n + 1 :]])
        if km > far:
            found.append(Found(place.site, place.told(each.name, f"{km:,.0f} km from any other place")))
        elif place.where and any(rival.where == place.where for rival in rivals):
            found.append(Found(place.site, place.told(each.name, f"{km:,.0f} km from {neighbour}")))
        elif rivals or each.hint or place.fame < _OBSCURE or key(each.name) not in key(place.name):
            found.append(Found(place.site, place.told(each.name)))
        else:
            where = "ancient" if place.ancient else place.where
            found.append(Found(place.site, plainly=f"{each.name} ({where})" * (len(candidates[n]) > 1 and bool(where))))
    return found


def _rivals(place: Place, namesakes: Sequence[Place], others: Sequence[Degrees]) -> list[Place]:
    """Those that may have been meant: about as well known, or nearly as fit for the list."""
    fitness = _fitness(place, others)
    return [
        other
        for other in namesakes
        if other != place and (other.fame > place.fame - 0.5 or _fitness(other, others) > fitness - 1.5)
    ]


def _kept_at_home(place: Place, namesakes: Sequence[Place], others: Sequence[Degrees]) -> Place:
    """An ancient city gives way to a namesake overseas only in a list that is nowhere near it."""
    ancient = [each for each in namesakes if each.ancient]
    if ancient and all(km_between(place.site, each.site) > _CONTINENT_KM for each in ancient):
        near = (each for each in ancient if any(km_between(each.site, other) < _CONTINENT_KM for other in others))
        return next(near, place)
    return place
