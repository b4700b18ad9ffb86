from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.battle import Battle, Force, Side, check_result, opposite
from engine.dice import KeyedDice
from engine.quick_battle import VERDICT, fight, odds, odds_between
from engine.troops import TROOP_TYPES, Element, fielded


def army(code="Sp", size=12):
    return fielded((Element(code),) * size)


def battle(attacker, defender, contingent=(), kind="land", key="b"):
    forces = (Force("A1", "First", "A", attacker),)
    if contingent:
        forces += (Force("A2", "Second", "A", contingent),)
    return Battle(key, 3, "Syria", Side("A", forces), Side("D", (Force("D1", "Third", "D", defender),)), kind)


def losses(fought, result, role):
    return [element for force in fought.side(role).forces for element in result.lost.get(force.army, ())]


class Verdict(KeyedDice):
    def __init__(self, number):
        super().__init__("verdict")
        self.number = number

    def throw(self, purpose):
        return self.number if purpose.kind == VERDICT else super().throw(purpose)


def test_equal_armies_lose_what_they_do_on_the_table():
    fought = battle(army(), army())
    results = [fight(fought, KeyedDice(str(number))) for number in range(10_000)]
    beaten = [losses(fought, result, opposite(result.winner)) for result in results]
    assert mean(len(losses(fought, result, result.winner)) for result in results) == pytest.approx(1.5, abs=0.1)
    assert mean(map(len, beaten)) == pytest.approx(4.2, abs=0.1)
    assert mean(any(element.general for element in lost) for lost in beaten) == pytest.approx(1 / 3, abs=0.02)
    assert mean(result.winner == "attacker" for result in results) == pytest.approx(0.5, abs=0.02)
    assert 0.05 < mean(opposite(result.winner) in result.camps for result in results) < 0.2


@pytest.mark.parametrize(
    "fought",
    [
        battle(army(), army()),
        battle(army("Bd"), army("Ps", 9)),
        battle(army("Bw", 7), army("Kn"), kind="sea"),
        battle(army("Cv"), army("Pk"), (Element("LH"),) * 3),
        battle(army(size=24), army(size=1)),
        battle((), army()),
        battle(army(), ()),
    ],
)
def test_the_odds_shown_are_the_odds_played(fought):
    wins = sum(fight(fought, Verdict(number)).winner == "attacker" for number in range(1, 101))
    assert wins / 100 == odds(fought)


def test_the_verdict_is_a_d100_thrown_first_and_only_one_throw_follows():
    dice = KeyedDice("secret")
    fight(battle(army(), army()), dice)
    first, _ = dice.thrown
    assert (first.purpose.turn, first.purpose.kind, first.purpose.subject, first.purpose.sides) == (
        3,
        VERDICT,
        "b",
        100,
    )


def test_strength_troop_types_generals_and_contingents_all_count():
    assert odds_between(army(), army()) == 0.5
    by_size = [odds_between(army(size=size), army()) for size in range(4, 13)]
    assert by_size == sorted(set(by_size))
    assert odds_between(army("Bw"), army("Cv")) > 0.5 > odds_between(army("Bw"), army("Ax"))
    assert odds_between(army(), (Element("Sp"),) * 12) > 0.5
    assert 0.5 < odds_between(army(), army(), (Element("Sp"),) * 3) < odds_between(army(size=15), army())


def test_an_army_of_nothing_loses_without_a_blow():
    assert odds_between((), ()) == 0
    result = fight(battle(army(), ()), KeyedDice("secret"))
    assert (result.winner, result.lost, result.camps) == ("attacker", {}, ())


def test_a_sea_battle_has_no_losses():
    result = fight(battle(army(), army(), kind="sea"), KeyedDice("secret"))
    assert (result.lost, result.camps) == ({}, ())


def elements(least, most):
    return st.lists(st.sampled_from(sorted(TROOP_TYPES)).map(Element), min_size=least, max_size=most).map(tuple)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(elements(1, 24), elements(1, 24), elements(0, 3), st.integers())
def test_every_result_is_one_that_dba_could_give(attacker, defender, contingent, seed):
    fought = battle(fielded(attacker), fielded(defender), contingent)
    result = fight(fought, KeyedDice(str(seed)))
    check_result(fought, result)
    beaten, cost = losses(fought, result, opposite(result.winner)), losses(fought, result, result.winner)
    assert len(beaten) >= 4 or any(element.general for element in beaten)
    assert len(cost) < len(beaten)
    assert not any(element.general for element in cost)
