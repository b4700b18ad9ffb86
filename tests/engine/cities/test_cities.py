"""What the cases cannot say: maps, secrets, filing, corrections, files and the computer."""

import pytest
from msgspec.structs import replace

from engine.battle import Result
from engine.cities import events, orders
from engine.cities.audit import CitiesAudit
from engine.cities.game import Cities
from engine.cities.position import Instructions, Loss, Siege
from engine.cities.routes import LAND, LONG_SEA, SEA
from engine.dice import KeyedDice
from engine.game import BattlePitched, Done, EndNow, FightPitched, Fought, GameEnded, clone
from engine.refusal import Refusal
from engine.scenario_file import read_scenario
from engine.troops import Element
from tests.runners.cities import SIX_NATIONS, opened
from tools import bench_cities

DICE = KeyedDice("cities")
ISLANDS = """
name = "Islands"
[states]
West = { provinces = ["A", "B"] }
East = { provinces = ["D", "E"] }
Free = { provinces = ["C"], minor = true }
[provinces]
A = { borders = ["B", "Near"], at = [0, 0] }
B = { borders = ["Near"], at = [10, 0] }
C = { borders = ["Near"], at = [20, 0] }
D = { borders = ["Near"], at = [31, 0] }
E = { borders = ["Far"], at = [90, 0] }
[seas]
Near = { borders = ["Far"] }
Far = {}
"""
AT_WAR = {"wars": ["Red Blue"], "armies": {"Green": "Bluegate"}, "leave": ["Blue Green"]}
TO_BATTLE = orders.March("Red", "Blueford"), orders.Answer("Blue", "battle")


def on_map(text):
    return Cities.on_scenario(read_scenario(text.encode()))


def after(game, position, *given):
    for order in given:
        position = game.apply(position, order, DICE).position
    return position


def test_cities_and_routes_are_read_from_provinces_and_seas():
    game = on_map(ISLANDS)
    routes = {
        one + other: route for one, ways in game.board.routes.items() for other, route in ways.items() if one < other
    }
    assert routes == {"AB": LAND, "BC": SEA, "CD": SEA, "AD": SEA, "DE": LONG_SEA}
    assert game.board.capitals == {"West": "A", "East": "D"}
    assert game.opening(()).holders["C"] == ""
    assert [game.board.date_of(turn) for turn in (1, 3, 4)] == ["Spring 550 BC", "Autumn 550 BC", "Spring 549 BC"]


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ('[cities]\nsea_routes = [["b", "C"], ["C", "D"]]', "No route leads from A to E"),
        ('[cities]\nsea_routes = [["B", "Atlantis"]]', "'Atlantis', which is not a city"),
        ('[cities]\nsea_routes = [["B", "A"]]', "joined twice"),
        ('[cities]\nlong_sea_routes = [["B", "B"]]', "to itself"),
        ('[cities]\nsea_routes = ["B", "C"]', "two names"),
        ("[cities]\nstages = 1", "long sea routes"),
        ("[cities]\nsiege = 0", "from 1 to 8"),
        ("[cities]\nyaers = 2", "years"),
        ("[position]\nturn = 2", "first spring"),
        ('[position]\nholds = { A = "East" }', "A is a capital"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_reason(more, reason):
    with pytest.raises(Refusal, match=reason):
        on_map(ISLANDS + more)


def test_musters_and_standing_orders_are_secret():
    game, start = opened({"muster": True})
    secrets = orders.Station("Red", "Redgate"), orders.Declare("Red", "Blue"), orders.Instruct("Red")
    for order in secrets:
        assert game.known_to(start, order) == ("Red",)
        assert [event.known_to() for event in game.apply(start, order, DICE).events] == [("Red",)]
    position = after(game, start, *secrets, Done("Red"))
    assert game.view(position, "Red") == position
    assert game.view(position, "Blue") == game.view(position, None) == after(game, start, Done("Red"))
    assert game.portable(position) == start


def test_a_preview_does_not_show_the_enemys_standing_orders():
    game, asks = opened(AT_WAR)
    fights = after(game, asks, orders.Instruct("Blue", Instructions("battle")))
    assert game.preview(fights, TO_BATTLE[0]) == game.preview(asks, TO_BATTLE[0])
    asks = after(game, asks, *TO_BATTLE, orders.Aid("Green"))
    camp_lost = Fought(game.awaiting(asks)[0].key, Result("attacker", camps=("defender",)))
    assert game.preview(after(game, asks, orders.Instruct("Blue")), camp_lost) == game.preview(asks, camp_lost)


def test_contingents_are_secret_until_all_have_answered():
    game, position = opened(AT_WAR | {"armies": {"Green": "Bluegate", "Black": "Bluehold"}})
    position = after(game, position, orders.GiveLeave("Blue", "Black"), *TO_BATTLE)
    none, some = (after(game, position, orders.Aid("Green", to)) for to in ("", "Red"))
    asked, picking = game.awaiting(position)[0], game.awaiting(some)[0]
    assert (picking.key, picking.kind, picking.default) == (asked.key, asked.kind, asked.default)
    assert game.known_to(some, picking.choices[0]) == ("Green",)
    assert game.view(some, "Black") == game.view(position, "Black")
    assert after(game, some, picking.default) == none
    sent = after(game, some, picking.choices[0])
    assert game.view(sent, "Black") == game.view(none, "Black")
    assert game.portable(some) == game.portable(sent) == position


def test_an_order_to_send_none_does_not_pick_a_contingent_that_was_promised():
    game, position = opened(AT_WAR | {"armies": {"Green": "Bluegate"}})
    position = after(game, position, *TO_BATTLE, orders.Aid("Green", "Red"), orders.Instruct("Green"))
    assert [(asked.seat, asked.pick.most) for asked in game.awaiting(position)] == [("Green", 3)]


def test_four_contingents_can_join_a_pitched_battle():
    guests = dict.fromkeys(["Green", "Gold", "Grey", "Black"], "Bluehold")
    standing = {guest: {"aid": ["Blue"]} for guest in guests}
    game, position = opened(AT_WAR | {"armies": guests, "leave": [f"Blue {g}" for g in guests], "standing": standing})
    position = after(game, position, *TO_BATTLE)
    (decision,) = game.awaiting(position)
    assert [len(force.elements) for force in decision.battle.defender.forces] == [12, 3, 3, 3, 3]
    outcome = game.apply(position, FightPitched(decision.key), DICE)
    assert isinstance(outcome.events[0], BattlePitched)
    game.check(outcome.position)


def test_a_move_can_be_filed_in_the_muster_and_lapses_with_the_turn():
    game, position = opened({"muster": True})
    attack = orders.March("Red", "Blueford")
    assert attack not in game.awaiting(game.rehearse(position, "Red"))[0].choices
    declared = after(game, position, orders.Declare("Red", "Blue"))
    assert attack in game.awaiting(game.rehearse(declared, "Red"))[0].choices
    assert game.rehearse(declared, "Blue") == game.rehearse(position, "Blue")

    game, position = opened(AT_WAR)
    filed = ("1/move/Blue", orders.March("Blue", "Hub"))
    assert not game.lapsed(position, *filed)
    position = after(game, position, *TO_BATTLE)
    assert "lost its turn" in game.lapsed(position, *filed)
    with pytest.raises(Refusal, match="lost it by marching out"):
        after(game, position, filed[1])
    assert game.rehearse(position, "Blue") is game.rehearse(position, "Red") is None


def test_risks():
    game, position = opened({"first": "Blue", "wars": ["Blue Grey"]})
    assert game.risks(position, orders.March("Blue", "Bluegate")) == []
    found = game.risks(position, orders.March("Blue", "Greyhold"))
    assert [risk.kind for risk in found] == ["storm", "battle", "supply"]
    game, position = opened({"wars": ["Red Blue"], "armies": {"Red": "Greenford"}, "leave": ["Green Red"]})
    assert [risk.kind for risk in game.risks(position, orders.March("Red", "Bluegate"))] == ["battle", "cut off"]
    shut_in = {"first": "Blue", "wars": ["Red Blue"], "holds": {"Isle": "Blue"}, "sieges": ["Red Redford 1"]}
    game, position = opened(shut_in | {"armies": {"Red": "Isle", "Blue": "Isle"}})
    assert [risk.kind for risk in game.risks(position, orders.Sally("Blue"))] == ["battle", "cut off"]
    game, position = opened(shut_in | {"armies": {"Red": "Bluehold", "Blue": "Bluehold"}})
    (risk,) = game.risks(position, orders.Sally("Blue"))
    assert "you become a tributary" in risk.warning


def test_corrections_bring_their_consequences():
    game, position = opened({})
    with pytest.raises(Refusal, match="neither leave nor a war"):
        after(game, position, orders.PlaceArmy("Red", "Blueford"))
    besieging = after(game, position, orders.SetWar("Red", "Blue", True), orders.PlaceArmy("Red", "Blueford", 2))
    assert besieging.sieges == {"Blueford": Siege("Red", "Redgate", 2)}
    for correction, city in (
        (orders.SetWar("Blue", "Red", False), "Redgate"),
        (orders.SetOverlord("Blue", "Red"), "Redgate"),
        (orders.SetHolder("Blueford", "Red"), "Blueford"),
        (orders.SetElements("Red", ()), ""),
    ):
        corrected = after(game, besieging, correction)
        assert (corrected.sieges, corrected.nations["Red"].at) == ({}, city)
    for wrong, reason in (
        ([orders.SetHolder("Redhold", "Blue")], "capital"),
        ([orders.SetOverlord("Red", "Blue"), orders.SetOverlord("Blue", "Red")], "below"),
        ([orders.SetElements("Red", (Element("El"),))], "cannot be taken"),
        ([orders.SetPrestige("Red", -1)], "from 0"),
        ([orders.PlaceArmy("Red", "Redgate", 2)], "would not be besieging"),
    ):
        with pytest.raises(Refusal, match=reason):
            after(game, position, *wrong)


def test_a_refit_undoes_no_loss():
    game, position = opened({"armies": {"Red": "Redhold 9"}})
    twelve = (Element("Kn", general=True), *[Element("4Bd")] * 9, Element("2Ps"), Element("3Ax"))
    books = after(game, position, orders.Refit("Red", " The  Legion ", twelve)).nations["Red"]
    assert (books.army_name, [str(one) for one in books.reserve]) == ("The Legion", ["2Ps", "3Ax", "4Bd"])
    with pytest.raises(Refusal, match="all 12"):
        after(game, position, orders.Refit("Red", "", twelve[1:]))


def test_nobody_wins_when_all_tie():
    game, position = opened({})
    assert game.apply(position, EndNow(), DICE).events[-1].winners == ()
    position = after(game, position, orders.SetPrestige("Red", 1), orders.SetPrestige("Gold", 1))
    assert game.apply(position, EndNow(), DICE).events[-1].winners == ("Red", "Gold")


@pytest.mark.parametrize(
    ("nation", "changes"),
    [
        ("Red", {"reserve": (Element("Kn"),)}),
        ("Red", {"at": "Atlantis"}),
        ("Gold", {"at": "Greyhold"}),
        ("Gold", {"overlord": "Gold"}),
        ("Red", {"overlord": "Blue"}),
        ("Red", {"leave": ("Blue",)}),
        ("Gold", {"losses": (Loss(9, "siege", 1),)}),
        ("Blue", {"at": "Bluehold"}),
        (None, {"turn": 10}),
        (None, {"waiting": []}),
        (None, {"wars": []}),
        (None, {"phase": "muster"}),
        (None, {"sieges": {"Hub": Siege("Gold", "Goldgate")}}),
    ],
)
def test_an_impossible_position_is_refused(nation, changes):
    game, position = opened(AT_WAR)
    position = after(game, position, *TO_BATTLE)
    game.check(position)
    for field, value in changes.items():
        setattr(position.nations[nation] if nation else position, field, value)
    with pytest.raises(Refusal):
        game.check(position)


def test_the_computer_plays_a_whole_game_whose_history_cannot_be_forged():
    game = Cities.on_scenario(SIX_NATIONS)
    history = bench_cities.campaign(
        game, dict.fromkeys(game.board.nations, bench_cities.computer("normal")(game, 1)), 1
    )
    assert {"battles", "sieges", "contingents", "tributaries"} <= bench_cities.deeds(history).keys()
    assert isinstance(history[-1], GameEnded)
    forgeries = {
        events.SiegeThrown: lambda event: replace(event, die=event.die % 6 + 1),
        events.OrderThrown: lambda event: replace(event, order=event.order[::-1]),
        events.PrestigeGained: lambda event: replace(event, total=event.total + 1),
        events.CityFell: lambda event: replace(event, to="Atlantis"),
    }
    audit, dice = CitiesAudit(game), KeyedDice("bench 1")
    for event in history:
        if forge := forgeries.pop(type(event), None):
            with pytest.raises(Refusal):
                audit.read(forge(event), dice)
        audit.read(event, dice)
    assert not forgeries
    with pytest.raises(Refusal, match="history"):
        audit.check_books(replace(game.opening(()), turn=audit.turn))


def advice(case, *given):
    game, position = opened(case)
    position = after(game, clone(position), *given)
    decision = game.awaiting(position)[0]
    return game.advise(game.view(position, decision.seat), decision)


def test_the_computer_relieves_submits_accepts_and_sends_help():
    def siege(red, blue):
        return {
            "first": "Blue",
            "wars": ["Red Blue"],
            "sieges": ["Red Redgate 1"],
            "armies": {"Red": red, "Blue": blue},
        }

    assert advice(siege("Blueford 7", "Bluehold")) == orders.March("Blue", "Blueford")
    assert advice(siege("Blueford 7", "Blueford")) == orders.Sally("Blue")
    hopeless = siege("Bluehold", "Bluehold 6") | {"sieges": ["Red Blueford 1"]}
    assert advice(hopeless) == orders.OfferHomage("Blue", "Red")
    assert advice({}, orders.OfferHomage("Gold", "Red")) == orders.AcceptHomage("Red", "Gold")
    moved = AT_WAR | {"first": "Green", "armies": {"Green": "Bluegate", "Red": "Redhold 9"}}
    turns = [Done(nation) for nation in ("Green", "Gold", "Grey", "Black")]
    assert advice(moved, *turns, *TO_BATTLE) == orders.Aid("Green", "Blue")
    assert advice(AT_WAR | {"armies": {"Blue": "Bluehold 4"}}, TO_BATTLE[0]) == orders.Answer("Blue", "stand")
