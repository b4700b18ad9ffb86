"""Plays a case of tests/cases/cities*.toml."""

from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from engine.battle import ROLES, Result
from engine.cities import orders
from engine.cities.board import pair
from engine.cities.game import Cities
from engine.cities.position import HouseRules, Instructions, Setup, Siege
from engine.game import Choose, Done, Fought, clone
from engine.refusal import Refusal
from engine.scenario_file import read_scenario
from engine.troops import Element, cheapest, split, written

SIX_NATIONS = read_scenario((Path(__file__).parents[1] / "cases" / "six-nations.toml").read_bytes())
OPENING = {"turn", "muster", "first", "armies", "holds", "wars", "leave", "overlords", "sieges", "defeats", "standing"}

ORDERS = {
    "done": Done,
    "station": orders.Station,
    "declare": orders.Declare,
    "undeclare": lambda seat, on: orders.Declare(seat, on, False),
    "free": orders.BreakFree,
    "march": orders.March,
    "sally": orders.Sally,
    "battle": lambda seat: orders.Answer(seat, "battle"),
    "stand": lambda seat: orders.Answer(seat, "stand"),
    "lift": lambda seat: orders.Answer(seat, "lift"),
    "fall-back": lambda seat, to: orders.Answer(seat, "fall back", to),
    "aid": orders.Aid,
    "retreat": orders.Retreat,
    "leave": orders.GiveLeave,
    "no-leave": lambda seat, to: orders.GiveLeave(seat, to, False),
    "offer": orders.OfferHomage,
    "withdraw": lambda seat, to: orders.OfferHomage(seat, to, False),
    "accept": orders.AcceptHomage,
    "decline": lambda seat, of: orders.AcceptHomage(seat, of, False),
    "forbid": lambda seat, tributary: orders.SetTerms(seat, tributary, may_attack=False),
    "excuse": lambda seat, tributary: orders.SetTerms(seat, tributary, called=False),
    "usual": orders.Instruct,
}


class ScriptedDice:
    def __init__(self, by_kind):
        self.left = {kind: list(dice) for kind, dice in by_kind.items()}

    def throw(self, purpose):
        dice = self.left.get(purpose.kind.split()[0])
        assert dice, f"the case gives no die for {purpose}"
        return dice.pop(0)


def only(keys, allowed):
    assert not (unknown := set(keys) - set(allowed)), f"unknown keys: {sorted(unknown)}"


def opened(case):
    """The game and position that a case begins with."""
    scenario = replace(SIX_NATIONS, cities=replace(SIX_NATIONS.cities, **case.get("figures", {})))
    game = Cities(Setup(scenario, HouseRules(**case.get("house", {}))))
    position, nations = game.opening(()), list(game.board.nations)
    position.turn, position.phase = case.get("turn", 1), "muster" if case.get("muster") else "turns"
    first = nations.index(case.get("first", "Red"))
    position.waiting = nations[first:] + nations[:first]
    position.order = [] if case.get("muster") else list(position.waiting)
    position.holders |= case.get("holds", {})
    position.wars = [pair(*war.split()) for war in case.get("wars", [])]
    for name, books in position.nations.items():
        city, _, strength = case.get("armies", {}).get(name, books.at).partition(" ")
        books.at = "" if case.get("muster") or city == "off" else city
        books.army, books.reserve = split(books.army, cheapest(books.army, 12 - int(strength or 12)))
        books.overlord, books.defeats = case.get("overlords", {}).get(name, ""), case.get("defeats", {}).get(name, 0)
        books.leave = tuple(guest for host, guest in map(str.split, case.get("leave", [])) if host == name)
        books.instructions = msgspec.convert(case.get("standing", {}).get(name, {}), Instructions)
    for besieger, came_from, throws in map(str.split, case.get("sieges", [])):
        position.sieges[position.nations[besieger].at] = Siege(besieger, came_from, int(throws))
    return game, position


def _result(battle, given):
    only(given, {"winner", "lost", "general", "camp"})
    roles, lost = {battle.side(role).main.seat: role for role in ROLES}, {}
    for force in battle.forces:
        general = [element for element in force.elements if element.general and force.seat in given.get("general", ())]
        lost[force.army] = (
            *general,
            *cheapest(force.elements, given.get("lost", {}).get(force.seat, 0) - len(general)),
        )
    drawn = given["winner"] == "draw"
    camps = tuple(roles[nation] for nation in given.get("camp", ()))
    return Result("defender" if drawn else roles[given["winner"]], lost, camps, drawn)


def _order(game, position, step):
    asked = game.awaiting(position)
    if isinstance(step, dict):
        (decision,) = asked
        return Fought(decision.key, _result(decision.battle, step))
    seat, verb, *rest = step.split()
    if verb == "default":
        return next(decision.default for decision in asked if decision.seat == seat)
    if verb == "best":
        return next(decision.choices[0] for decision in asked if decision.seat == seat)
    if verb == "picks":
        key = next(decision.key for decision in asked if decision.seat == seat and decision.pick)
        return Choose(seat, key, tuple(Element(code.rstrip("*"), code.endswith("*")) for code in rest))
    return ORDERS[verb](seat, *rest)


def _take(game, position, step, dice):
    if step == "rest":
        stage = position.turn, position.phase
        while (position.turn, position.phase) == stage:
            position = game.apply(position, game.awaiting(position)[0].default, dice).position
        return position
    if isinstance(step, str) and step.startswith("!"):
        text, _, reason = step[1:].partition(": ")
        order, before = _order(game, position, text), clone(position)
        with pytest.raises(Refusal) as refusal:
            game.apply(position, order, dice)
        assert reason in str(refusal.value)
        assert position == before
        return position
    return game.apply(position, _order(game, position, step), dice).position


def _found(game, position):
    nations, asked, table = position.nations, game.awaiting(position), game.standings(position)
    battles = [decision.battle for decision in asked if decision.battle]
    return {
        "turn": position.turn,
        "over": not asked,
        "order": position.order,
        "asked": [f"{decision.seat} {decision.kind}" if decision.seat else "battle" for decision in asked],
        "forces": [f"{force.seat} {len(force.elements)}" for battle in battles for force in battle.forces],
        "field": " ".join(f"{battle.season} {battle.topography}" for battle in battles),
        "wars": sorted(" ".join(war) for war in position.wars),
        "offers": [" ".join(offer) for offer in position.offers],
        "sieges": [f"{siege.besieger} {city} {siege.throws}" for city, siege in position.sieges.items()],
        "armies": {name: f"{books.at or 'off'} {len(books.army)}" for name, books in nations.items()},
        "reserve": {name: written(books.reserve) for name, books in nations.items()},
        "holds": position.holders,
        "prestige": {name: books.prestige for name, books in nations.items()},
        "overlords": {name: books.overlord for name, books in nations.items()},
        "defeats": {name: books.defeats for name, books in nations.items()},
        "score": {row.seat: row.score for row in table},
    }


def play(case: dict, folder: Path) -> None:
    only(case, {"rule", "house", "figures", "dice", "play", "expect", *OPENING})
    game, position = opened(case)
    dice = ScriptedDice(case.get("dice", {}))
    game.check(position)
    for step in case["play"]:
        position = _take(game, position, step, dice)
        game.check(position)
    assert not any(dice.left.values()), f"dice were left over: {dice.left}"
    found, expected = _found(game, position), case["expect"]
    only(expected, found)
    for key, value in expected.items():
        assert ({name: found[key][name] for name in value} if isinstance(value, dict) else found[key]) == value, key
