"""Plays a case of tests/cases/dbmm*.toml."""

from pathlib import Path

from engine.dbmm.events import BattleReady, BoundBegan
from engine.dbmm.game import Dbmm
from engine.dbmm.orders import Adjust, AlertCamp, AttackByNight, Declare, PickSeason, PlayBound
from engine.dbmm.position import Setup
from engine.dbmm.tables import on_the_clock
from engine.game import Done
from tests.runners.piston import only

SIDES = ("x", "y")


class ScriptedDice:
    def __init__(self, case):
        deployment = case.get("deployment_dice", [])
        self.throws = {
            "aggression": case.get("aggression_dice", []),
            "deployment": deployment[:1],
            "hour": deployment[1:],
        }

    def throw(self, purpose):
        throws = self.throws[purpose.kind]
        assert purpose.attempt <= len(throws), f"the case gives no die for {purpose}"
        return throws[purpose.attempt - 1][SIDES.index(purpose.subject)]


def play(case: dict, folder: Path) -> None:
    only(case, {"rule", *SIDES, "aggression_dice", "deployment_dice", "attack", "bounds", "expect"})
    for side in SIDES:
        only(case[side], {"aggression", "climate", "season", "wall", "adjust"})
    found, expected = facts(events_of(case)), case.get("expect", {})
    only(expected, found)
    assert {key: found[key] for key in expected} == expected


def events_of(case):
    game, dice = Dbmm(Setup(SIDES)), ScriptedDice(case)
    position, events = game.start(SIDES, dice).position, []

    def give(order):
        outcome = game.apply(position, order, dice)
        events.extend(outcome.events)
        return outcome.position

    while (decision := game.awaiting(position)[0]).kind != "battle":
        position = give(_answer(case, decision))
    for pips in case.get("bounds", []):
        (decision,) = game.awaiting(position)
        # Dice for a side that is offered none are the players' word that its camp has been alerted.
        if pips and decision.choices == (PlayBound(decision.seat, ()),):
            position = give(AlertCamp(decision.seat))
        position = give(PlayBound(decision.seat, tuple(pips)))
    events.append(game.awaiting(position)[0])
    return events


def _answer(case, decision):
    seat, side = decision.seat, case[decision.seat]
    return {
        "armies": Declare(seat, "", side["aggression"], side["climate"], side.get("wall")),
        "seasons": PickSeason(seat, side["season"]),
        "terrain": Done(seat),
        "adjustments": Adjust(seat, side.get("adjust", 0)),
        "night attack": AttackByNight(seat, case.get("attack", False)),
        "deployment": Done(seat),
    }[decision.kind]


def facts(events):
    """What `expect` may ask about, from the events and the decision that follows them."""
    (ready,) = (event for event in events if isinstance(event, BattleReady))
    bounds = [event for event in events if isinstance(event, BoundBegan)]
    plan, now = ready.plan, bounds[-1].now if bounds else ready.conditions
    return {
        "invader": plan.ground.invader,
        "season": plan.ground.season,
        "facing": plan.ground.facing,
        "deploys_first": plan.deploys_first,
        "weather_score": plan.weather_score,
        "deployed": on_the_clock(plan.deployed),
        "start": on_the_clock(ready.conditions.time),
        "first_bound": (bounds[0] if bounds else events[-1]).seat,
        "time": on_the_clock(now.time),
        "wind": str(now.wind),
        "falling": now.falling or "none",
        "mud": now.mud,
        "visibility": now.visibility or 0,
    }
