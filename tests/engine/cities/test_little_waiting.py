"""Six people play through the umpire, and their visits are counted."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.campaigns import filing, orders, umpire
from bot.campaigns.campaign import Actor, Campaign
from bot.campaigns.codec import FORMAT, event_of
from bot.campaigns.record import Chair, DiceKey, Record, Settings
from engine.cities import events
from engine.cities.game import Cities
from engine.cities.orders import ARMY, Instruct, March, PlaceArmy, Sally, SetHolder
from engine.cities.position import USUAL
from engine.dice import fingerprint
from engine.game import BattleEnded, Done
from tests.runners.cities import SIX_NATIONS, opened


def visit(campaign, seat, told):
    """Finish any muster and order the move, both as the computer would."""
    game, actor = campaign.game, Actor(campaign.record.chairs[seat].user, 0)
    if campaign.position.nations[seat].instructions != told:
        orders.give(campaign, actor, Instruct(seat, told))
    while muster := [owed for owed in orders.owed_by(campaign, seat) if owed.kind == "muster"]:
        orders.give(campaign, actor, game.advise(game.view(campaign.position, seat), muster[0]), confirmed=True)
    if rehearsal := game.rehearse(campaign.position, seat):
        (move,) = game.awaiting(rehearsal)
        order = game.advise(rehearsal, move)
        if isinstance(order, March | Sally):
            orders.give_steps(campaign, actor, seat, ARMY, [(move.key, order)], confirmed=True)
        else:
            filing.unfile(campaign, seat, move.key, ARMY)
            orders.give(campaign, actor, Done(seat))
    while umpire.answer_one(campaign):
        pass


def six_people(game, position, secret):
    chairs = {seat.name: Chair(user) for user, seat in enumerate(game.seats, 1)}
    keys = [DiceKey(fingerprint(secret), secret)]
    return Campaign(
        0, 0, 0, game, Record(FORMAT, Settings(quick_battles="always"), chairs, [], "running", keys), position, 0, 0
    )


def play(seed, told=USUAL):
    """Everybody comes once a season, in any order. Gives the history, and the number of further visits."""
    game, chance, further = Cities.on_scenario(SIX_NATIONS), Random(seed), 0
    campaign = six_people(game, None, f"visits {seed}")
    chairs = campaign.record.chairs
    campaign.begin()
    while campaign.decisions:
        turn = campaign.turn
        for seat in chance.sample(list(chairs), len(chairs)):
            if campaign.turn == turn and campaign.decisions:
                visit(campaign, seat, told)
        while campaign.turn == turn and campaign.decisions:
            # Only a filed move that others' moves have made illegal, or an attack, may stop play.
            (decision,) = campaign.decisions
            assert filing.is_put_to_owner(campaign, decision)
            further += 1
            visit(campaign, decision.seat, told)
    return [event_of(game, stored) for stored in campaign.story.events], further


def test_a_season_needs_one_visit_from_each_player_unless_a_filed_move_is_overtaken():
    history, further = play(0)
    assert {BattleEnded, events.SiegeThrown, events.Lost, events.CityFell} <= set(map(type, history))
    assert further < 6


@pytest.mark.parametrize("overtaken", ["ask", "hold"])
@pytest.mark.parametrize(
    ("at", "to", "holds", "meanwhile", "reason"),
    [
        ("Bluegate", "Hub", {}, PlaceArmy("Gold", "Hub"), "Hub is besieged"),
        ("Bluegate", "Hub", {}, SetHolder("Hub", "Red"), "Red may give battle at Hub"),
        ("Hub", "Redgate", {"Hub": "Green", "Bluegate": "Gold"}, SetHolder("Blueford", "Gold"), "it has no retreat"),
    ],
)
def test_an_overtaken_move_is_put_to_its_owner_or_is_a_hold(at, to, holds, meanwhile, reason, overtaken):
    case = {"wars": ["Red Blue"], "leave": ["Green Blue"], "armies": {"Blue": at}, "holds": holds}
    game, position = opened(case | {"standing": {"Blue": {"overtaken": overtaken}}})
    campaign = six_people(game, position, "overtaken")
    orders.give_steps(campaign, Actor(2, 0), "Blue", ARMY, [("1/move/Blue", March("Blue", to))])
    for order in (meanwhile, Done("Red")):
        campaign.apply(order)
    while umpire.answer_one(campaign):
        pass
    assert reason in campaign.record.chairs["Blue"].halt.reason
    assert campaign.position.nations["Blue"].at == at
    assert [asked.seat for asked in campaign.decisions] == ["Blue" if overtaken == "ask" else "Green"]


@pytest.mark.long
def test_few_filed_moves_are_overtaken():
    further = [play(seed)[1] for seed in range(20)]
    print(f"{sum(further)} further visits in 20 campaigns")
    assert sum(further) < 20 * 4
    assert not any(play(seed, replace(USUAL, overtaken="hold"))[1] for seed in range(20))
