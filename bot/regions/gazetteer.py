"""The places, ancient and modern, that a name may mean."""

import difflib
import lzma
import math
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.regions.listing import Wanted
from bot.regions.spelling import in_latin, key
from engine.scenario import Degrees
from engine.scenario_check.problems import Problems
from engine.words import listed, quote

EARTH_KM = 6371
_ANCIENT, _TOWN = 7.0, 4.0
"""An ancient city is as well known as a town of ten million."""
_ALIKE = 0.76
_SAME_KM, _NEARBY_KM, _COUNTRY_KM = 25, 65, 400
_COUNTRIES = dict.fromkeys(("england", "scotland", "wales", "britain", "uk"), "unitedkingdom") | dict.fromkeys(
    ("us", "usa", "america"), "unitedstates"
)
_LANDS_KM = {"wales": 130, "scotland": 300}
"""How far each reaches from its middle, for GeoNames has only the United Kingdom."""


class Place(NamedTuple):
    name: str
    site: Degrees
    where: str
    """Its country or, if ancient, a town of today."""
    fame: float
    """The number of noughts in its population, less something if it was found by another name."""
    ancient: bool = False
    on_loan: bool = False
    """It is the place that was named in brackets, for want of any of that name there."""

    def told(self, typed: str, *remarks: str) -> str:
        """'Lincoln: United Kingdom (53.23, -0.54)'."""
        if self.ancient:
            words = ["the ancient one" if key(self.where) == key(self.name) else f"near {self.where}"]
            words += [_country_of(self)]
        else:
            words = [self.name] * (key(self.name) != key(typed) and not self.on_loan) + [self.where]
        if self.on_loan:
            words.insert(
                0, f"put at {self.name}" if self.where else f"I know none in {self.name}, so put in its middle"
            )
        words = list(filter(None, words)) or ["the land of that name"]
        words += remarks
        return f"{typed}: {', '.join(words)} ({self.site[0]:g}, {self.site[1]:g})"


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
                places.setdefault(in_latin(name), []).append(place)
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
    ancient, modern = ancient_places().get(in_latin(name), []), list(modern_places(name))
    if any(town.fame >= _TOWN and key(town.name) == key(name) for town in modern):  # Lucca is not Lukka.
        ancient = [place for place in ancient if key(place.name) == key(name)]
    for place in sorted(ancient + modern, key=lambda place: -place.fame):
        if all(km_between(place.site, other.site) > _SAME_KM for other in distinct):
            distinct.append(place)
    return distinct


def _country_of(place: Place) -> str:
    if not place.ancient:
        return place.where
    return min(modern_places(place.where), key=lambda town: km_between(town.site, place.site)).where


@cache
def _middle_of(land: str) -> Degrees:
    return _namesakes(land)[0].site


def _within_reach(place: Place, land: str) -> bool:
    land_km = _LANDS_KM.get(key(land))
    return not land_km or km_between(place.site, _middle_of(key(land))) < land_km


def lies_in(place: Place, country: str) -> bool:
    return key(_country_of(place)) == _COUNTRIES.get(key(country), key(country)) and _within_reach(place, country)


def _hinted(name: str, hint: str) -> list[Place]:
    """Those of that name in the hint's country. Failing that, one close to the hint, or else the hint's own place."""
    namesakes = [place for place in _namesakes(name) if _within_reach(place, hint)]
    if places := [place for place in namesakes if lies_in(place, hint)]:
        return places
    for named in _namesakes(hint):
        reach = _NEARBY_KM if named.where else _COUNTRY_KM
        near = (place for place in namesakes if km_between(place.site, named.site) < reach)
        places.append(next(near, named._replace(on_loan=True))._replace(fame=named.fame))
    return places


def candidates_for(wanted: Wanted, problems: Problems) -> list[Place]:
    if wanted.site:
        return [Place(wanted.name, wanted.site, "", _ANCIENT)]
    if places := _hinted(wanted.name, wanted.hint) if wanted.hint else _namesakes(wanted.name):
        return places
    close = listed(_suggestions(wanted.hint or wanted.name), "or")
    doubt = f"Did you mean {close}?" if close else "Is a comma missing?" * (" " in wanted.name and not wanted.hint)
    cure = f"{doubt} If not, give" if doubt else "Give"
    problems.add(
        f"I do not know {quote(wanted.hint or wanted.name)}. "
        f"{cure} its latitude and longitude, or a town nearby, in brackets after it."
    )
    return []


def _suggestions(name: str) -> list[str]:
    """From the ancient cities, and the towns of 10,000 people or more that begin with the same letter."""
    wanted = key(name)
    modern = {keys.split("|")[1]: own for own, *_, keys in _towns_with(rf"0000\t\|{re.escape(wanted[:1])}")}
    close = [modern[each] for each in difflib.get_close_matches(wanted, modern, 2, _ALIKE)]
    return list(dict.fromkeys([*(place.name for place in ancients_like(name)), *close]))


def ancients_like(name: str) -> list[Place]:
    close = difflib.get_close_matches(in_latin(name), ancient_places(), 2, _ALIKE)
    return [place for each in close for place in ancient_places()[each]]
