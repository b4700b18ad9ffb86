"""Which cities are joined, by land or by sea: the shortest routes first, and only those that save a long way round."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.spatial.distance import cdist

from bot.maps.drawing.roads import Route
from bot.regions import grids
from bot.regions.grids import Grid
from bot.regions.projection import gaps
from bot.regions.ways import Country, length

_NEAREST = 9
"""A city is joined only to its so many nearest, unless it would be cut off."""
_MOST_ROUTES = 4
_LONGEST_LANE, _TWO_STAGES = 4, 2
"""Times the usual distance between neighbours."""
_HARBOUR_PIXELS = 30


class _Terms(NamedTuple):
    detour: float
    """A route is made only if the way round is so many times as long."""
    longest_road: float
    """Times the usual distance between neighbours."""
    harbour_km: int


_USUAL = _Terms(1.6, 2.1, 55)
_SHORT_CUT = _Terms(2.4, 4, 110)
"""Or there is no road over Sinai, and no ship from London to Rouen."""


class _Choice(NamedTuple):
    cost: float
    one: int
    other: int
    by_sea: bool


def network(country: Country) -> list[Route]:
    count, usual = len(country.cities), float(np.median(gaps(country.cities)[:, :2]))
    costs, ways, routes = np.zeros((count, count)), list[Grid](), []

    def join(choice: _Choice, way: Grid) -> None:
        _, one, other, by_sea = choice
        costs[one, other] = costs[other, one] = choice.cost
        ways.append(way)
        routes.append(Route(one, other, by_sea, 2 if by_sea and length(way) > _TWO_STAGES * usual else 1))

    def consider(terms: _Terms) -> None:
        for choice in sorted(_choices(country, usual, terms, shortest_path(costs))):
            cost, one, other, by_sea = choice
            if shortest_path(costs, indices=one)[other] > terms.detour * cost and _has_room(costs, one, other):
                way = country.way(one, other, by_sea, ways)
                if not country.crowding(way[None], ways)[0] and _is_sound(country, way, one, other, by_sea):
                    join(choice, way)

    consider(_USUAL)
    while (parts := connected_components(costs))[0] > 1:
        join(*min(_lifelines(country, parts[1], ways), key=lambda line: line[0]))
    consider(_SHORT_CUT)
    return sorted(routes)


def _has_room(costs: Grid, one: int, other: int) -> bool:
    return not costs[one, other] and bool((costs[[one, other]] > 0).sum(axis=1).max() < _MOST_ROUTES)


def _is_sound(country: Country, way: Grid, one: int, other: int, by_sea: bool) -> bool:
    wet, whole = country.wet(way), length(way)
    in_its_element = whole - wet < 0.25 * whole + 95 * country.scale and wet > 0 if by_sea else wet <= 9
    return in_its_element and country.clearance(way, (one, other)) > 58 * country.scale


def _choices(country: Country, usual: float, terms: _Terms, ways_round: Grid) -> Iterator[_Choice]:
    survey, apart = country.survey, cdist(country.cities, country.cities)
    to_sea = grids.distance(survey.waters[::4, ::4] > 0)[survey.seats[:, 1] // 4, survey.seats[:, 0] // 4] * 4
    is_port = to_sea < max(_HARBOUR_PIXELS, terms.harbour_km / survey.frame.km)
    ranks = apart.argsort(axis=1).argsort(axis=1)
    for one, other in combinations(range(len(apart)), 2):
        if ways_round[one, other] <= terms.detour * apart[one, other]:
            continue
        for by_sea, longest, detour in ((False, terms.longest_road, 1.5), (True, _LONGEST_LANE, 1.9)):
            is_near = min(ranks[one, other], ranks[other, one]) <= _NEAREST and apart[one, other] < longest * usual
            if is_near and (is_port[[one, other]].all() if by_sea else country.on_one_land(one, other)):
                way = country.way(one, other, by_sea)
                if length(way) < min(detour * apart[one, other], longest * usual):
                    # Given the choice, an army marches.
                    yield _Choice(length(way) * (1.3 if by_sea else 1), one, other, by_sea)


def _lifelines(country: Country, parts: Grid, ways: list[Grid]) -> Iterator[tuple[_Choice, Grid]]:
    """From the smallest part that is cut off, to the rest. Any that has to cross water is a sea route."""
    lonely = parts == np.bincount(parts).argmin()
    apart = np.where(lonely[:, None] & ~lonely, cdist(country.cities, country.cities), np.inf)
    for cell in apart.argsort(axis=None)[: min(5, np.isfinite(apart).sum())].tolist():
        one, other = sorted(divmod(cell, len(apart)))
        by_sea = not country.on_one_land(one, other) or country.wet(country.way(one, other, False, ways)) > 9
        way = country.way(one, other, by_sea, ways)
        yield _Choice(length(way) * (1 + country.crowding(way[None], ways)[0]), one, other, by_sea), way
