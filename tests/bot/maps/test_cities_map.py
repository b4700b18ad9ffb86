"""The Cities campaign's map: that it shows the rules and the position, and no secret."""

from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from bot import maps
from bot.games.cities.map import CitiesMap
from bot.games.cities.map_pieces import Pieces
from bot.games.cities.map_spots import overlap
from bot.maps.sheets.layers import shipped_layers
from engine.cities.game import Cities
from engine.cities.orders import March
from engine.cities.position import Attack, Contingent, Muster, Siege
from engine.dice import KeyedDice
from engine.refusal import Refusal
from engine.scenario_file import read_scenario, shipped, shipped_names, shipped_text
from tools.inspect_cities import faults, route_faults

ITALY = Cities.on_scenario(shipped("italy"))
BOTH = ["italy", pytest.param("spain", marks=pytest.mark.long)]


def pieces(game, position):
    paths = {nation: books.path for nation, books in position.nations.items()}
    return Pieces(game.board, CitiesMap(game, None).sheet, position, paths)


def sprites(position):
    return [(piece.sprite.tobytes(), piece.centre) for piece in pieces(ITALY, position)]


def at_war():
    position = ITALY.opening(())
    position.phase, position.wars = "turns", [("Epirus", "Rome"), ("Carthage", "Syracuse")]
    nations = position.nations
    nations["Samnites"].overlord = "Epirus"
    nations["Carthage"].at, nations["Carthage"].path = "Syracuse", ("Acragas", "Syracuse")
    position.sieges["Syracuse"] = Siege("Carthage", "Acragas", 1)
    nations["Epirus"].at, nations["Epirus"].path = "Rome", ("Bovianum", "Cumae", "Rome")
    sent = Contingent("Samnites", "Epirus", nations["Samnites"].army[1:4])
    position.attack = Attack(1, "invasion", "Rome", "Epirus", "Rome", "Cumae", "battle", (sent,))
    return position


def check_routes_show(game, backdrop):
    assert not list(route_faults(game, backdrop))


@pytest.mark.parametrize("name", BOTH)
def test_a_shipped_map_shows_each_route_as_what_it_is_and_every_name_clear(name):
    game = Cities.on_scenario(shipped(name))
    assert len(game.seats) == 6
    assert CitiesMap(game, None).sheet.cartouche
    assert not list(faults(game, None))


def test_each_game_has_its_own_shipped_scenarios():
    assert shipped_names("cities") == ["italy", "spain"]
    assert not {"italy", "spain"} & set(shipped_names())


def test_a_siege_a_battle_and_homage_are_drawn_and_told():
    position = at_war()
    drawn, cities = pieces(ITALY, position), CitiesMap(ITALY, None).sheet.cities
    assert drawn.armies["Syracuse"].centre == drawn.sieges[0].centre == cities["Syracuse"]
    assert (len(drawn.arrows), len(drawn.signs)) == (3, 4)
    picture = maps.draw(ITALY, position, "A battle")
    for told in ("Epirus against Rome at Rome", "Syracuse by Carthage (needs 5)", "Homage: Samnites to Epirus"):
        assert told in picture.alt
    assert len(picture.data) < 750_000


def test_musters_and_unrevealed_contingents_are_not_shown():
    painter, position, other = CitiesMap(ITALY, None), at_war(), at_war()
    position.attack = replace(position.attack, stage="contingents")
    other.attack = replace(position.attack, contingents=(Contingent("Samnites"),))
    assert sprites(position) == sprites(other) != sprites(at_war())
    assert painter.describe(position, "") == painter.describe(other, "")

    plain, secret = (ITALY.start((), KeyedDice("muster")).position for _ in range(2))
    secret.nations["Epirus"].muster = Muster("Tarentum", ("Samnites",))
    assert sprites(plain) == sprites(secret)
    assert painter.describe(plain, "") == painter.describe(secret, "")
    assert painter.corner(plain, "Samnites", ()) == painter.corner(secret, "Samnites", ())
    filed = [March("Epirus", "Corcyra")]
    assert "to Corcyra. Armies: Epirus (12) at Tarentum." in painter.describe_corner(secret, "Epirus", filed)
    assert painter.corner(secret, "Epirus", filed) != painter.corner(secret, "Epirus", ())


def test_a_map_with_other_routes_is_not_taken_for_this_one():
    text = shipped_text("italy").replace('  ["Carthage", "Caralis"],\n', "")
    for edited in (text, text.replace("long_sea_routes = [", 'long_sea_routes = [["Carthage", "Caralis"],')):
        game = Cities.on_scenario(read_scenario(edited.encode()))
        assert shipped_layers(game.setup.scenario) is None
        with pytest.raises(Refusal, match="not that of its scenario"):
            maps.check_fit(game, shipped_layers(shipped("italy")))


def test_a_diagram_shows_the_routes():
    check_routes_show(Cities.on_scenario(replace(shipped("sicily"), picture="diagram")), None)


@pytest.mark.long
def test_so_does_the_referees_own_picture():
    scenario = shipped("italy")
    cities = {
        name: replace(city, at=(int(70 * (city.site[1] - 7)), int(80 * (45 - city.site[0]))))
        for name, city in scenario.provinces.items()
    }
    game, file = Cities.on_scenario(replace(scenario, picture="own", provinces=cities)), BytesIO()
    Image.new("RGB", (1000, 800), (90, 160, 90)).save(file, "PNG")
    backdrop = maps.prepare_backdrop(file.getvalue(), game.setup.scenario)
    check_routes_show(game, backdrop)
    assert maps.draw(game, at_war(), "A battle", backdrop).alt == maps.draw(ITALY, at_war(), "A battle").alt


@pytest.mark.long
@pytest.mark.parametrize("name", shipped_names("cities"))
def test_in_a_whole_campaign_no_army_hides_another(name):
    game = Cities.on_scenario(shipped(name))
    dice, chance = KeyedDice("map"), Random(1)
    position = game.start((), dice).position
    while decisions := game.awaiting(position):
        position = game.apply(position, chance.choice(decisions[0].choices or [decisions[0].default]), dice).position
        armies = pieces(game, position).armies
        assert set(armies) == {nation for nation, books in position.nations.items() if books.at}
        assert all(overlap(one.box, other.box) < 700 for one, other in combinations(armies.values(), 2))
