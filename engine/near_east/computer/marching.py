"""Which army moves next: the step, alone or with a second army, that adds most to the map's worth."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from engine.game import Decision, Order
from engine.near_east import movement
from engine.near_east.board import Board
from engine.near_east.computer.survey import Survey
from engine.near_east.orders import Move
from engine.near_east.position import Army, Position

# In talents. For less than this an army stays where it is, instead of wandering.
_WORTH_A_MARCH = 0.5
# Much can happen before a second step.
_SECOND_STEP = 0.7


class _March(NamedTuple):
    army: Army
    first_step: Move
    approach: str
    """The area from which it enters its goal."""


def next_move(board: Board, position: Position, state: str, decision: Decision) -> Order:
    survey = Survey(board, position, state)
    goals = _goals(survey, [order for order in decision.choices if isinstance(order, Move)])
    standing: dict[str, float] = {}
    costs: dict[tuple[str, ...], float] = {}

    def as_it_stands(area: str) -> float:
        if area not in standing:
            standing[area] = survey.value(area, survey.ours.get(area, []), {})
        return standing[area]

    def cost_of_leaving(armies: list[Army], goal: str) -> float:
        area, ids = armies[0].area, tuple(army.id for army in armies)
        if armies[-1].area != area:
            return sum(cost_of_leaving([army], goal) for army in armies)
        if ids not in costs:
            staying = [army for army in survey.ours[area] if army.id not in ids]
            costs[ids] = as_it_stands(area) - survey.value(area, staying, {})
        return costs[ids] * (1 if area in survey.theirs else survey.danger_left(area, pinned=goal))

    chosen, most = decision.default, _WORTH_A_MARCH
    for goal, marches in goals.items():
        for party in _parties(survey, goal, marches):
            armies = [march.army for march in party]
            approaches = {march.army.id: march.approach for march in party}
            gain = survey.value(goal, [*survey.ours.get(goal, ()), *armies], approaches) - as_it_stands(goal)
            if any(march.first_step.to != goal for march in party):
                gain *= _SECOND_STEP
            gain -= cost_of_leaving(armies, goal)
            if gain > most:
                chosen, most = party[0].first_step, gain
    return chosen


def _goals(survey: Survey, steps: list[Move]) -> dict[str, list[_March]]:
    """Where each army could end the season, and by which first step."""
    board, position = survey.board, survey.position
    ways: dict[str, dict[str, _March]] = {}
    for step in steps:
        army = position.armies[step.army]
        ways.setdefault(step.to, {})[army.id] = _March(army, step, army.area)
    if position.round < movement.rounds(board, position):
        # By land if possible, for a landing is perilous.
        for step in sorted(steps, key=lambda step: board.is_sea(step.to)):
            if step.to not in survey.theirs:
                army = position.armies[step.army]
                for goal in board.by_land[step.to]:
                    if goal != army.area and (goal in ways or survey.has_room(goal, 1)):
                        ways.setdefault(goal, {}).setdefault(army.id, _March(army, step, step.to))
    return {goal: list(marches.values()) for goal, marches in ways.items()}


def _parties(survey: Survey, goal: str, marches: list[_March]) -> Iterator[tuple[_March, ...]]:
    """Each army alone and, where there is a fight to be had, each two of them."""
    for march in marches:
        yield (march,)
    if len(marches) > 1 and goal in survey.theirs and survey.has_room(goal, 2):
        yield from combinations(marches, 2)
