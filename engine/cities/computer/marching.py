"""Where the computer's army begins the year, against whom, and where it goes."""

from collections.abc import Container
from heapq import nlargest

from engine.cities import going, tributaries
from engine.cities import muster as mustering
from engine.cities.board import SEASONS_A_YEAR, at_war, bound, cities_of, is_besieged, is_besieging, open_to, reach
from engine.cities.computer.survey import Survey
from engine.cities.orders import BreakFree, Declare, March, Sally, Station
from engine.cities.position import INDEPENDENT
from engine.game import Done, Order, clone


def _storms(survey: Survey, path: going.Path, turn: int) -> float:
    stages = len(going.sea_stages(survey.board, path))
    return stages * survey.board.storm_on(turn) / 6 * survey.loss(survey.weights.storm)


def _prospect(survey: Survey, city: str, targets: list[str]) -> float:
    """Of standing in a city, for the attacks that could be made from it later in the year."""
    stages, best = survey.board.figures.stages, 0.0
    near = reach(survey.board, survey.position, survey.nation, city) if survey.seasons_left else {}
    for target in targets:
        turns = 1 if target in near else max(2, -(-survey.board.distance(city, target) // stages))
        if target != city and turns <= survey.seasons_left:
            best = max(
                best, survey.weights.later ** (2 * turns - 1) * survey.attack(target, survey.seasons_left + 1 - turns)
            )
    return best


def _onward(survey: Survey, city: str, targets: Container[str]) -> float:
    """Of the best attack that a city's fall would open the way to."""
    if not survey.seasons_left:
        return 0
    beyond = [other for other in survey.board.routes[city] if other in targets]
    return survey.weights.onward * max(
        [0, *(survey.attack(other, survey.seasons_left) - survey.weights.turn for other in beyond)]
    )


def move(survey: Survey) -> Order:
    board, position, nation, here = survey.board, survey.position, survey.nation, survey.books.at
    if is_besieged(position, nation):
        sallies = not going.why_no_attack(position, nation, here) and survey.rescue(here) + survey.whim("sally") > 0
        return Sally(nation) if sallies else Done(nation)
    passable, throws = open_to(position, nation), survey.seasons_left + 1
    foes = [other for other in board.nations if at_war(position, nation, other)]
    hostile = {INDEPENDENT, *foes} if survey.books.may_attack else set()
    targets = [city for city, holder in position.holders.items() if holder in hostile and city not in position.sieges]
    if is_besieging(position, nation):
        stay = survey.siege(here, throws) + _onward(survey, here, targets)
    else:
        stay = _prospect(survey, here, targets)
    values: dict[Order, float] = {Done(nation): stay + max(0.1, survey.whim("hold"))}
    for city, path in going.marches(board, position, nation).items():
        if city in passable:
            # A whim is no reason to wander, so it only tips the choice between places that are worth something.
            value = _prospect(survey, city, targets) * (1 + survey.whim(city) / 5)
        else:
            value = survey.attack(city, throws) + _onward(survey, city, targets)
            # Nor is it a reason for a hopeless attack.
            value += survey.whim(city) * (value > -survey.weights.turn)
        values[March(nation, city)] = value - _storms(survey, path, position.turn)
    return max(values, key=values.__getitem__)


def muster(survey: Survey) -> Order:
    """The next change to its muster that it wants, and at last `Done`."""
    board, nation = survey.board, survey.nation
    now = mustering.muster_of(board, survey.position, nation)
    break_free = tributaries.may_break_free(survey.position, nation)
    city, wars = _campaign(survey, break_free, now.city if survey.books.muster else "")
    if city != now.city:
        return Station(nation, city)
    if break_free and not now.break_free:
        return BreakFree(nation)
    for other in mustering.foes(board, survey.position, nation, now.break_free):
        if (other in wars) != (other in now.wars):
            return Declare(nation, other, other in wars)
    return Done(nation)


def _campaign(survey: Survey, break_free: bool, picked: str) -> tuple[str, list[str]]:
    """The city with the best prizes in reach, and the nations that hold a good one there or a stage beyond."""
    board, nation, position = survey.board, survey.nation, clone(survey.position)
    for other, books in position.nations.items():
        books.at = board.capitals[other] if books.army and other != nation else ""
    if break_free:
        tributaries.set_overlord(position, nation, "")
    guess = Survey(board, position, nation, survey.mind, survey.weights)
    free = [other for other in board.nations if other != nation and not bound(position, nation, other)]
    hostile = {INDEPENDENT, *free} if position.nations[nation].may_attack else set()

    targets = {city for city, holder in position.holders.items() if holder in hostile}

    def prize(city: str) -> float:
        return guess.attack(city, SEASONS_A_YEAR) + guess.whim(f"war for {city}")

    def promise(city: str) -> float:
        in_reach = reach(board, position, nation, city)
        near, guard = targets.intersection(in_reach), survey.weights.guard * (board.capitals[nation] in in_reach)
        best = nlargest(SEASONS_A_YEAR, (prize(first) + _onward(guess, first, targets) for first in near))
        return (
            sum(max(0, value) * survey.weights.later**place for place, value in enumerate(best))
            + guard
            + guess.whim(city) / 3
        )

    base = picked or max(cities_of(position, nation), key=promise)
    within = sorted(city for city in targets if board.distance(base, city) <= board.figures.stages + 1)
    return base, [position.holders[city] for city in within if prize(city) > survey.weights.war]
