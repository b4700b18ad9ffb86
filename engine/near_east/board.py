"""The map, and what every rule asks of it: who is whose friend, and is there room."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from engine.army_lists import read_army
from engine.battle import Season
from engine.game import Outcome
from engine.near_east.position import Army, Pair, Position, Setup
from engine.troops import Elements

Play = Outcome[Position]
Stacks = dict[str, list[str]]
"""The state of each army, by area. Whoever has many questions about one position works it out once."""

FAR = 10_000
"""The distance between provinces with no way over land."""


def pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def friends(position: Position, one: str, other: str) -> bool:
    """A state's friends are itself and its allies. Every other state is an enemy."""
    return one == other or pair(one, other) in position.alliances


def sides_fit(states: Sequence[str], friendly: Callable[[str, str], bool]) -> bool:
    """M3: armies of these states make at most two sides, each of at most two friends."""
    if len(states) <= 2:
        return True
    first = [state for state in states if friendly(states[0], state)]
    second = [state for state in states if not friendly(states[0], state)]
    return (
        len(first) <= 2
        and len(second) <= 2
        and all(friendly(*two) for two in combinations(second, 2))
        and not any(friendly(one, other) for one in first for other in second)
    )


def armies_in(position: Position, area: str) -> list[Army]:
    """In the order in which they came. Those lifted off the map to retreat are nowhere."""
    here = [army for army in position.armies.values() if army.area == area and not army.retreat]
    return sorted(here, key=lambda army: army.arrived)


def armies_of(position: Position, state: str) -> list[Army]:
    return [army for army in position.armies.values() if army.state == state]


def provinces_of(position: Position, state: str) -> list[str]:
    return [name for name, holding in position.provinces.items() if holding.holder == state]


def enemies_in(position: Position, area: str, state: str) -> list[Army]:
    return [army for army in armies_in(position, area) if not friends(position, army.state, state)]


def stacks_of(position: Position) -> Stacks:
    stacks: Stacks = {}
    for army in position.armies.values():
        if not army.retreat:
            stacks.setdefault(army.area, []).append(army.state)
    return stacks


def has_room(position: Position, area: str, state: str, stacks: Stacks | None = None) -> bool:
    """M3, for one more army of this state."""
    states = (stacks or stacks_of(position)).get(area, ())
    return len(states) < 2 or sides_fit([*states, state], lambda one, other: friends(position, one, other))


def overcrowded(position: Position, alliances: Iterable[Pair], stacks: Stacks | None = None) -> str | None:
    """An area that would break M3 if these were the alliances."""
    allied = set(alliances)
    for area, states in (stacks or stacks_of(position)).items():
        if len(states) > 2 and not sides_fit(states, lambda one, other: one == other or pair(one, other) in allied):
            return area
    return None


def players(position: Position) -> list[str]:
    """Those still in the game, in seat order."""
    return [state for state, realm in position.realms.items() if realm.player and not realm.out]


class Board:
    """What never changes in a campaign: its scenario and house rules, with look-ups made from them."""

    def __init__(self, setup: Setup) -> None:
        self.scenario = scenario = setup.scenario
        self.house = setup.house
        self.length = setup.house.seasons or scenario.calendar.seasons
        self.neighbours = {name: area.borders for name, area in scenario.areas.items()}
        self.by_land = {
            name: tuple(other for other in borders if other in scenario.provinces)
            for name, borders in self.neighbours.items()
        }
        """The provinces beside each area."""
        self.home_of = {home: name for name, state in scenario.states.items() for home in state.provinces}
        self._distances: dict[str, dict[str, int]] = {}
        self._lists: dict[str, Elements] = {}

    def is_sea(self, area: str) -> bool:
        return area in self.scenario.seas

    def named(self, area: str) -> str:
        """An area as it stands in a sentence: 'Syria', 'the Aegean'."""
        needs_article = self.is_sea(area) and not area.lower().startswith("the ")
        return f"the {area}" if needs_article else area

    def season(self, position: Position) -> Season:
        return self.scenario.calendar.season_of(position.turn)

    def is_winter(self, position: Position) -> bool:
        return self.season(position) == "winter"

    def capital(self, state: str) -> str:
        return self.scenario.states[state].provinces[0]

    def army_list(self, name: str) -> Elements:
        if name not in self._lists:
            self._lists[name] = read_army(self.scenario.lists[name], size=12).elements
        return self._lists[name]

    def distance(self, origin: str, to: str) -> int:
        """In steps over land, whoever holds it."""
        if origin not in self._distances:
            steps, frontier = {origin: 0}, deque([origin])
            while frontier:
                here = frontier.popleft()
                for there in self.by_land[here]:
                    if there not in steps:
                        steps[there] = steps[here] + 1
                        frontier.append(there)
            self._distances[origin] = steps
        return self._distances[origin].get(to, FAR)

    def is_friendly(self, position: Position, area: str, state: str) -> bool:
        """A province held by a friend of this state."""
        return not self.is_sea(area) and friends(position, position.provinces[area].holder, state)

    def is_invading(self, position: Position, area: str, state: str) -> bool:
        """B3: an invader is an army in a province whose holder is not its friend."""
        return not self.is_sea(area) and not self.is_friendly(position, area, state)

    def in_contact(self, position: Position, army: Army) -> bool:
        """It has stopped, and will fight: M4 by land, M5 by sea."""
        enemies = enemies_in(position, army.area, army.state)
        if not self.is_sea(army.area):
            return bool(enemies)
        die = army.sea_dice.get(army.area)
        if die is None or army.fought_at_sea:
            return False
        return any(enemy.sea_dice.get(army.area) == die and not enemy.fought_at_sea for enemy in enemies)

    def contested(self, position: Position, area: str) -> bool:
        return any(self.in_contact(position, army) for army in armies_in(position, area))
