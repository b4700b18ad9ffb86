import pytest

from engine.battle import Result
from engine.dice import KeyedDice
from engine.game import Choose, Fought
from engine.near_east.orders import Move, Pay, Replace
from engine.near_east.position import HouseRules
from engine.refusal import Refusal
from tests.proving_ground import proving_ground

DICE = KeyedDice("house rules")


def play_until(game, position, kind, seat=None):
    """Take the defaults until this is asked."""
    while True:
        decisions = game.awaiting(position)
        for decision in decisions:
            if decision.kind == kind and seat in (None, decision.seat):
                return position, decision
        position = game.apply(position, decisions[0].default, DICE).position


@pytest.mark.parametrize(("house", "strengths"), [(False, [11, 11, 11]), (True, [12, 12, 11])])
def test_supply_across_a_sea(house, strengths):
    game = proving_ground(
        house=HouseRules(supply_by_sea=house),
        armies=["R1 Bluehold", "R2 Greenhold", "G1 Redhold"],
        holds={"Bluehold": "Red"},
    )
    assert [army.strength for army in game.start((), DICE).position.armies.values()] == strengths


@pytest.mark.parametrize("house", [False, True])
def test_no_replacements_while_out_of_supply(house):
    game = proving_ground(house=HouseRules(no_unsupplied_replacements=house), armies=["R1 Bluehold"])
    position, decision = play_until(game, game.start((), DICE).position, "spend", "Red")
    assert (Replace("Red", "Rd1", 1) in decision.choices) != house
    if house:
        with pytest.raises(Refusal, match="out of supply"):
            game.apply(position, Replace("Red", "Rd1", 1), DICE)


@pytest.mark.parametrize(("house", "left"), [(False, 11), (True, 7)])
def test_two_more_elements_for_a_camp_and_two_for_a_general(house, left):
    game = proving_ground(house=HouseRules(extra_losses=house), armies=["R1 Redmarch", "B1 Bluemarch"])
    position, _ = play_until(game, game.start((), DICE).position, "move", "Red")
    position, decision = play_until(
        game, game.apply(position, Move("Red", "Rd1", "Bluemarch"), DICE).position, "battle"
    )
    general = decision.battle.attacker.main.elements[:1]
    position = game.apply(
        position, Fought(decision.key, Result("defender", {"Rd1": general}, ("attacker",))), DICE
    ).position
    assert (position.armies["Rd1"].strength, position.armies["Be1"].strength) == (left, 12)
    assert any(isinstance(decision.default, Choose) for decision in game.awaiting(position)) == house


def test_length_and_starting_treasury():
    game = proving_ground(house=HouseRules(seasons=2, starting_treasury=7))
    position = game.start((), DICE).position
    while decisions := game.awaiting(position):
        position = game.apply(position, decisions[0].default, DICE).position
    assert (position.turn, position.realms["Red"].treasury) == (2, 7 + 2 * 11)


def test_when_money_is_short_it_goes_where_revolt_is_likely():
    debts = {"Redhold": 9, "Redvale": 3, "Redmarch": 2}
    game = proving_ground(armies=["R1 Redvale", "R2 Redvale"], debt=debts)
    position = game.apply(game.start((), DICE).position, Pay("Red", talents=5), DICE).position
    assert {province: position.provinces[province].debt for province in debts} == {
        "Redhold": 10,
        "Redvale": 2,
        "Redmarch": 0,
    }
