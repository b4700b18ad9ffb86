"""Plays a case of tests/cases/piston*.toml."""

from pathlib import Path

import pytest

from engine.battle import ROLES, Result
from engine.game import Fought, clone
from engine.piston.game import Piston
from engine.piston.orders import CorrectElements, CorrectSquare, Move
from engine.piston.position import SIDES, Muster, Setup
from engine.refusal import Refusal

OPENING = {"A": [3, 12, 0], "B": [4, 12, 0]}
BATTLE_KEYS = {"winner", "lost", "camp", "general"}


class ScriptedDice:
    def __init__(self, by_side):
        self.by_side = dict(by_side)

    def throw(self, purpose):
        assert purpose.subject in self.by_side, f"the case gives no die for {purpose}"
        return self.by_side.pop(purpose.subject)


def only(keys, allowed):
    assert not (unknown := set(keys) - set(allowed)), f"unknown keys: {sorted(unknown)}"


def play(case: dict, folder: Path) -> None:
    only(case, {"rule", "A", "B", "cap", "moves", "expect"})
    only(case.get("cap", {}), SIDES)
    game, position = _open({side: case.get(side, OPENING[side]) for side in SIDES}, case.get("cap", {}))
    mover = "A"
    for move in case.get("moves", []):
        only(move, {"to", "dice", "refused", *BATTLE_KEYS})
        for key in ("lost", "camp", "general", "dice"):
            only(move.get(key, ()), SIDES)
        if move.get("refused"):
            before = clone(position)
            with pytest.raises(Refusal):
                _move(game, position, mover, move)
            assert position == before
        else:
            position = _move(game, position, mover, move)
            mover = "B" if mover == "A" else "A"

    found = {side: [army.square, len(army.field), len(army.base)] for side, army in position.armies.items()}
    found["winner"] = " ".join(position.winners)
    expected = case.get("expect", {})
    only(expected, found)
    assert {key: found[key] for key in expected} == expected


def _open(armies, caps):
    musters = []
    for side, (_, field, base) in armies.items():
        cap = {"cap": caps[side]} if side in caps else {}
        # No campaign starts with an empty field, so that is left to a correction.
        musters.append(Muster(field or base, base if field else 0, **cap))
    game, dice = Piston(Setup(*musters)), ScriptedDice({})
    position = _take_defaults(game, game.start(SIDES, dice).position, dice)
    for side in SIDES if armies["A"][0] < position.armies["B"].square else reversed(SIDES):
        square, field, _ = armies[side]
        position = game.apply(position, CorrectSquare(side, square), dice).position
        if not field:
            position = game.apply(position, CorrectElements(side, (), position.armies[side].field), dice).position
    return game, position


def _move(game, position, mover, move):
    dice = ScriptedDice(move.get("dice", {}))
    position = game.apply(position, Move(mover, move["to"]), dice).position
    battles = [decision.battle for decision in game.awaiting(position) if decision.battle]
    assert bool(battles) == bool(BATTLE_KEYS & set(move)), f"{move} and the engine disagree about a battle"
    for battle in battles:
        position = game.apply(position, Fought(battle.key, _result(battle, move)), dice).position
    return _take_defaults(game, position, dice)


def _result(battle, move):
    roles = {battle.side(role).main.seat: role for role in ROLES}
    lost = {}
    for force in battle.forces:
        number, general_fell = move.get("lost", {}).get(force.seat, 0), force.seat in move.get("general", ())
        assert number or not general_fell, "a lost general is counted in `lost`"
        in_order = sorted(force.elements, key=lambda element: element.general != general_fell)
        # Too many are passed on as they are, for the engine to refuse.
        lost[force.army] = tuple(in_order[:number] + in_order[-1:] * (number - len(in_order)))
    return Result(roles[move["winner"]], lost, tuple(roles[side] for side in move.get("camp", ())))


def _take_defaults(game, position, dice):
    while others := [decision for decision in game.awaiting(position) if decision.kind != "move"]:
        position = game.apply(position, others[0].default, dice).position
    return position
