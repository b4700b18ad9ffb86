"""That a scenario's army lists can be read, and its starting armies could stand where they do."""

from msgspec.structs import replace

from engine.army_lists import read_army, read_elements
from engine.near_east.board import pair, sides_fit
from engine.refusal import Refusal
from engine.scenario import FULL_ARMY, Scenario, StartingArmy
from engine.scenario_check.position import check_survivors
from engine.scenario_check.problems import Names, Problems, short
from engine.troops import Elements, cheapest, written
from engine.words import clip, fold, quote

STOCK_LIST = "Local levy"
STOCK_ELEMENTS = "1 x 3Cv (Gen), 2 x 3Cv, 4 x 4Sp, 2 x 3Bw, 1 x 3Ax, 2 x 2Ps"
_IF_DEPLETED = " Give its full twelve, and under lost those that it is short of."


def with_lists(scenario: Scenario, names: Names, problems: Problems) -> Scenario:
    """A province with no list raises what the rest of its state does or, failing that, the stock list."""
    lists = {name: written(_twelve(text, f"The list {short(name)}", problems)) for name, text in scenario.lists.items()}
    raised = {
        name: names.find_all(province.lists, f"{short(name)} raises") for name, province in scenario.provinces.items()
    }
    for state in scenario.states.values():
        usual = next((raised[home] for home in state.provinces if raised[home]), ())
        for home in state.provinces:
            raised[home] = raised[home] or usual
    stock = next((name for name in lists if fold(name) == fold(STOCK_LIST)), STOCK_LIST)
    if not all(raised.values()):
        lists.setdefault(stock, STOCK_ELEMENTS)
    provinces = {
        name: replace(province, lists=raised[name] or (stock,)) for name, province in scenario.provinces.items()
    }
    return replace(scenario, lists=lists, provinces=provinces)


def with_armies(scenario: Scenario, states: Names, areas: Names, problems: Problems) -> Scenario:
    Names(problems, (army.name for army in scenario.armies if army.name.strip()), "an army", "armies")
    lists = Names(problems, scenario.lists, "an army list", "[lists]")
    armies = []
    for number, army in enumerate(scenario.armies, 1):
        place = f"Army no. {number}" + (f" ({short(army.name)})" if army.name.strip() else "")
        state = states.find(army.state, f"{place} belongs to")
        area = areas.find(army.area, f"{place} stands in")
        army_list = lists.find(army.list, f"{place} uses") if army.list.strip() else ""
        if state is None or area is None or army_list is None or not scenario.states[state].provinces:
            continue
        homes = scenario.states[state].provinces
        army_list = army_list or scenario.provinces[area if area in homes else homes[0]].lists[0]
        army = replace(army, state=state, area=area, name=problems.text(army.name, "The name of an army"))
        armies.append(_with_elements(replace(army, list=army_list), scenario, place, problems))
    scenario = replace(scenario, armies=tuple(armies))
    _check_room(scenario, problems)
    check_survivors(scenario, problems)
    return scenario


def _check_room(scenario: Scenario, problems: Problems) -> None:
    stacks: dict[str, list[str]] = {}
    for army in scenario.armies:
        stacks.setdefault(army.area, []).append(army.state)
    for area, states in stacks.items():
        if not sides_fit(states, lambda one, other: one == other or pair(one, other) in scenario.position.allies):
            problems.add(
                f"{short(area)} has no room for its {len(states)} armies (M3). "
                "Leave at most two sides there, of at most two armies each."
            )


def _with_elements(army: StartingArmy, scenario: Scenario, place: str, problems: Problems) -> StartingArmy:
    own = army.elements.strip()
    text = own or scenario.lists[army.list]
    # A list that cannot be read has been complained of already.
    full = () if not own and text == written(()) else _twelve(text, place, problems, _IF_DEPLETED)
    lost: Elements = ()
    if full and army.lost.strip():
        try:
            picked = read_elements(army.lost, full)
            lost = cheapest(full, picked) if isinstance(picked, int) else picked
        except Refusal as refusal:
            problems.add(f"{place} has lost {quote(army.lost)}: {clip(refusal.reason, 200)}")
        if len(lost) == FULL_ARMY:
            problems.add(f"{place} has lost all its elements (U3). Leave it one, or take it out.")
    return replace(army, elements=written(full) if own else "", lost=written(lost) if lost else "")


def _twelve(text: str, place: str, problems: Problems, if_short: str = "") -> Elements:
    try:
        return read_army(text, size=FULL_ARMY).elements
    except Refusal as refusal:
        problems.add(f"{place}: {clip(refusal.reason, 200)}{if_short * ('must have' in refusal.reason)}")
        return ()
