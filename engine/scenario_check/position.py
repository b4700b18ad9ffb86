"""That a scenario's position in mid-game could have come about."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from engine.scenario import MidGame, Scenario
from engine.scenario_check.problems import Names, Problems, short

T = TypeVar("T")


def with_position(scenario: Scenario, states: Names, provinces: Names, problems: Problems) -> Scenario:
    given = scenario.position
    if given.turn > scenario.calendar.seasons:
        problems.add(
            f"position.turn is {given.turn}, but the campaign ends after season {scenario.calendar.seasons}. "
            "Lower it, or raise calendar.seasons."
        )
    holds = {
        province: holder
        for province, typed in _keyed(given.holds, provinces, "position.holds", problems).items()
        if (holder := states.find(typed, f"In position.holds, {short(province)} is held by"))
    }
    allies = _pairs(given.allies, states, "position.allies", problems)
    wars = _pairs(given.wars, states, "position.wars", problems)
    for pair in allies:
        for name in pair:
            if scenario.states[name].minor:
                problems.add(f"{short(name)} is a minor state, and those never ally (A1). Take it out of allies.")
        if pair in wars:
            problems.add(f"{short(pair[0])} and {short(pair[1])} are both allies and at war. Choose one.")
    treasury = _keyed(given.treasury, states, "position.treasury", problems)
    debts = dict(given.debt)
    for typed in given.debt:
        if typed in states and typed not in provinces:
            problems.add(f"position.debt has the state {short(typed)}. Give the debt of each province.")
            del debts[typed]
    debt = _keyed(debts, provinces, "position.debt", problems)
    return replace(scenario, position=MidGame(given.turn, holds, treasury, debt, allies, wars))


def check_survivors(scenario: Scenario, problems: Problems) -> None:
    """A state with no province and no army is out (C2)."""
    position = scenario.position
    alive = {army.state for army in scenario.armies} | set(position.holds.values())
    for name, state in scenario.states.items():
        # A state with no homes at all has been complained of already.
        if not state.provinces or any(home not in position.holds for home in state.provinces):
            alive.add(name)
        if name not in alive and any(name in pair for pair in position.allies):
            problems.add(f"{short(name)} has no province and no army, so it is out (C2). Take it out of allies.")
    majors = {name for name, state in scenario.states.items() if not state.minor}
    if len(majors & alive) < 2 <= len(majors):
        problems.add("In this position the game is over (C3). Leave two major states a province or an army.")


def _keyed(table: Mapping[str, T], names: Names, place: str, problems: Problems) -> dict[str, T]:
    found: dict[str, T] = {}
    for typed, value in table.items():
        if name := names.find(typed, f"{place} has"):
            if name in found:
                problems.add(f"{place} gives {short(name)} twice. Keep one of the two.")
            found[name] = value
    return found


def _pairs(
    given: Iterable[tuple[str, str]], states: Names, place: str, problems: Problems
) -> tuple[tuple[str, str], ...]:
    pairs = set()
    for typed in dict.fromkeys(given):
        one, other = (states.find(name, f"{place} has") for name in typed)
        if one and one == other:
            problems.add(f"{place} pairs {short(one)} with itself. Name two states.")
        elif one and other:
            pairs.add((min(one, other), max(one, other)))
    return tuple(sorted(pairs))
