import pytest
from msgspec import Struct, structs

from engine.dice import KeyedDice
from engine.game import clone
from engine.near_east.game import NearEast
from engine.near_east.position import Setup
from engine.scenario_file import shipped


def changeable_parts(value):
    if isinstance(value, list | dict | set) or (isinstance(value, Struct) and not value.__struct_config__.frozen):
        yield id(value)
    if isinstance(value, Struct | dict | list | tuple):
        inner = structs.astuple(value) if isinstance(value, Struct) else value
        for part in inner.values() if isinstance(inner, dict) else inner:
            yield from changeable_parts(part)


def check_copy(original):
    copy = clone(original)
    assert copy == original
    assert not set(changeable_parts(copy)) & set(changeable_parts(original))


class Purse(Struct):
    talents: int


class Chest(Struct, frozen=True):
    purses: list[Purse]


class Hoard(Struct):
    maybe: Purse | None
    in_a_tuple: tuple[Purse, ...]
    in_a_frozen_struct: Chest
    nested: dict[str, list[Purse]]
    of_another_kind: set[str]


HOARD = Hoard(Purse(1), (Purse(2),), Chest([Purse(3)]), {"a": [Purse(4)]}, {"b"})


@pytest.mark.parametrize("original", [HOARD, HOARD.in_a_frozen_struct])
def test_a_copy_shares_nothing_that_can_change(original):
    check_copy(original)


def test_nor_does_a_position_at_any_point_of_two_seasons():
    game, dice, phases = NearEast(Setup(shipped("near-east"))), KeyedDice("copies"), set()
    position = game.start([], dice).position
    while position.turn < 3:
        check_copy(position)
        phases.add(position.phase)
        position = game.apply(position, game.advise(position, game.awaiting(position)[0]), dice).position
    assert phases >= {"spending", "movement", "battles"}
