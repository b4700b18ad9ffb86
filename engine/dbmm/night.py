"""D9, D11 and D13: the moon, night attacks, and when the battle starts."""

from engine.dbmm.position import Plan
from engine.dbmm.tables import HOUR


def deployed_by_night(plan: Plan) -> bool:
    return plan.ground.daylight.light(plan.deployed) == "night"


def may_attack(plan: Plan) -> bool:
    return deployed_by_night(plan) and plan.ground.season != "winter"


def next_sunrise(plan: Plan) -> int:
    daylight = plan.ground.daylight
    return daylight.coming_midnight(plan.deployed) + daylight.sunrise


def attack_time(plan: Plan) -> int:
    if plan.ground.season == "summer":
        return plan.deployed
    daylight = plan.ground.daylight
    return max(plan.deployed, daylight.coming_midnight(plan.deployed) + daylight.dawn - HOUR)


def start(plan: Plan) -> int:
    if not deployed_by_night(plan):
        return plan.deployed + plan.delay
    return (attack_time(plan) if plan.night_attack else next_sunrise(plan)) + plan.delay


def side_of_bound(plan: Plan, number: int) -> str:
    """The first bound is number 1."""
    first_to_deploy_moves = (number % 2 == 1) != plan.night_attack
    return plan.deploys_first if first_to_deploy_moves else plan.deploys_second


def moon_is_up(die: int, invader_bounds_begun: int, invader_bounds_finished: int) -> bool:
    """Only the invader's night bounds are counted."""
    if die % 2 == 0:
        return invader_bounds_finished <= die
    return die > 1 and invader_bounds_begun > die
