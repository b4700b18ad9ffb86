"""From a list of places to an ordinary scenario file, and its map."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.regions import namesakes
from bot.regions.building import Region
from bot.regions.colours import coloured
from bot.regions.listing import Listing, Side
from bot.regions.seas import chosen_seas
from bot.regions.survey import surveyed
from bot.regions.terrain import terrains
from engine.battle import Topography
from engine.scenario import Calendar, Degrees, Scenario
from engine.scenario_file import read_scenario
from engine.words import listed

_CAPITAL, _OTHER = 6, 4
ARMIES: dict[Topography, tuple[str, str]] = {
    "arable": ("Plainsmen", "1 x 3Cv (Gen), 2 x 3Cv, 5 x 4Sp, 2 x 3Bw, 2 x 2Ps"),
    "littoral": ("Coastlanders", "1 x 3Cv (Gen), 1 x 3Cv, 6 x 4Sp, 2 x 3Ax, 2 x 2Ps"),
    "hilly": ("Hillmen", "1 x 3Cv (Gen), 1 x 3Cv, 3 x 4Sp, 5 x 3Ax, 2 x 2Ps"),
    "forest": ("Woodlanders", "1 x 3Cv (Gen), 1 x 3Cv, 3 x 4Sp, 5 x 4Wb, 2 x 2Ps"),
    "steppe": ("Horsemen", "1 x 3Cv (Gen), 4 x 3Cv, 5 x 2LH, 2 x 3Bw"),
    "dry": ("Desert host", "1 x 3Cv (Gen), 2 x 3Cv, 2 x 2LH, 4 x 4Sp, 2 x 3Bw, 1 x 2Ps"),
    "tropical": ("Jungle host", "1 x 4Bd (Gen), 3 x 4Bd, 3 x 3Ax, 3 x 3Bw, 2 x 2Ps"),
}
GUESS = "Each province has an army, and is worth 4 talents, or 6 if it is a major state's capital."


class Draft(NamedTuple):
    text: str
    scenario: Scenario
    layers: bytes
    guesses: list[str]
    """Of the places that were in doubt, which was taken."""


class Placed(NamedTuple):
    sides: list[Side]
    """The major states first."""
    homes: list[int]
    """For each place, the number of its side."""
    sites: dict[str, Degrees]
    guesses: list[str]


def placed(listing: Listing) -> Placed:
    sides = sorted(listing.sides, key=lambda side: side.minor)
    wanted = [place for side in sides for place in side.places]
    homes = [n for n, side in enumerate(sides) for _ in side.places]
    found = namesakes.find(wanted, [sides[home].name for home in homes])
    sites = {place.name: each.site for place, each in zip(wanted, found, strict=True)}
    guesses = [each.guess for each in sorted(found, key=lambda each: not each.suspect) if each.guess]
    plain: dict[str, list[str]] = {}
    for name, each in zip(sites, found, strict=True):
        if each.plainly:
            plain.setdefault(each.plainly, []).append(name)
    if plain:
        guesses.append("Hardly in doubt: " + "; ".join(f"{listed(names)} ({where})" for where, names in plain.items()))
    return Placed(sides, homes, sites, guesses)


def built(scenario: Scenario) -> bytes:
    return Region.of(scenario).layers(scenario)


def drafted(listing: Listing) -> Draft:
    sides, homes, sites, guesses = placed(listing)
    survey = surveyed(sites)
    seas = chosen_seas(survey)
    region = Region(survey, seas)
    text = "\n".join(_lines(listing, sides, homes, sites | seas, region)) + "\n"
    scenario = read_scenario(text.encode())
    return Draft(text, scenario, region.layers(scenario), guesses)


def toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def toml_key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z]+", name) else toml(name)


def _lines(
    listing: Listing, sides: Sequence[Side], homes: Sequence[int], sites: dict[str, Degrees], region: Region
) -> Iterator[str]:
    names, calendar = list(sites), listing.calendar or Calendar()
    borders, terrain = sorted(region.outlines.natural_borders(region.survey)), terrains(region.survey)
    neighbours = {(homes[a], homes[b]) for a, b in borders if b < len(homes) and homes[a] != homes[b]}
    colours = coloured(sum(not side.minor for side in sides), len(sides), neighbours)
    armies = []
    for n, side in enumerate(sides):
        ((usual, _),) = Counter(kind for home, (kind, _) in zip(homes, terrain, strict=True) if home == n).most_common(
            1
        )
        armies.append((f"{side.name} army", side.army) if side.army else ARMIES[usual])

    yield "# Made from a list of places. Values, terrain and any army that was not given are guesses."
    yield from ("format = 1", f"name = {toml(listing.title)}", 'picture = "region"', "", "armies = [")
    for home, name in zip(homes, names, strict=False):
        yield f"  {{ state = {toml(sides[home].name)}, area = {toml(name)} }},"
    yield from ("]", "", "[calendar]", f"year = {calendar.year}", f'era = "{calendar.era}"')
    yield from (f'season = "{calendar.season}"', f"seasons = {calendar.seasons}", "", "[states]")
    for side, colour in zip(sides, colours, strict=True):
        provinces, minor = toml([place.name for place in side.places]), ", minor = true" * side.minor
        yield f'{toml_key(side.name)} = {{ provinces = {provinces}, colour = "{colour}"{minor} }}'
    yield from ("", "[lists]", *(f"{toml_key(name)} = {toml(elements)}" for name, elements in dict(armies).items()))
    yield from ("", "# Add a border, and the map shows a crossing. Take one out, and it shows a barrier.")
    for n, name in enumerate(names):
        yield from [""] * (n > 0)
        yield f"[{'provinces' if n < len(homes) else 'seas'}.{toml_key(name)}]"
        yield f"site = {toml(sites[name])}"
        if n < len(homes):
            side = sides[homes[n]]
            is_capital = side.places[0].name == name
            yield f"value = {_CAPITAL if is_capital and not side.minor else _OTHER}"
            yield from (f'topography = "{terrain[n][0]}"', f'climate = "{terrain[n][1]}"')
            yield from [f"lists = {toml([armies[homes[n]][0]])}"] * is_capital
        if later := [names[other] for one, other in borders if one == n]:
            yield f"borders = {toml(later)}"
