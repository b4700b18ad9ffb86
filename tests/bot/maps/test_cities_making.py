"""From a list of places to a Cities scenario. Building takes seconds, so these are long."""

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.games.cities.map_making import built, drafted
from bot.regions import fairness
from bot.regions.listing import read_list
from engine.cities.game import Cities
from engine.cities.routes import LAND, SEA, routes_of
from engine.scenario_file import read_scenario
from tests.bot.maps.test_cities_map import check_routes_show
from tests.play import ok

CHANNEL = "The Narrow Sea, 1066\nEngland: London, Exeter\nNormandy: Rouen, Caen\nIndependent: Jersey (49.21, -2.13)"


@pytest.fixture(autouse=True)
def one_trial_campaign(monkeypatch):
    monkeypatch.setattr(fairness, "MOST_CAMPAIGNS", 1)


@pytest.mark.long
def test_water_is_crossed_only_by_sea_and_the_picture_follows_an_umpires_edits():
    draft = drafted(read_list(CHANNEL))
    routes = routes_of(draft.scenario)
    roads = {frozenset((city, to)) for city in routes for to, route in routes[city].items() if route == LAND}
    assert roads == {frozenset(("London", "Exeter")), frozenset(("Rouen", "Caen"))}
    assert routes["Jersey"]["Exeter"] == SEA
    check_routes_show(Cities.on_scenario(draft.scenario), draft.layers)

    text = draft.text.replace('borders = ["Exeter"]', "").replace("[\n", '[["London", "Exeter"],\n', 1)
    edited = read_scenario(text.encode())
    assert routes_of(edited)["London"]["Exeter"] == SEA
    check_routes_show(Cities.on_scenario(edited), built(edited))


@pytest.mark.long
def test_a_long_road_is_made_if_the_way_round_is_far_longer():
    places = """Outremer, 1187
    Jerusalem: Jerusalem, Acre, Kerak, Tyre
    Ayyubids: Cairo, Damascus, Aleppo, Alexandria
    Antioch: Antioch, Tripoli, Latakia
    Rum: Konya, Sivas, Kayseri
    Independent: Cyprus, Mosul, Aqaba, Tarsus"""
    routes = routes_of(drafted(read_list(places)).scenario)
    assert routes["Cairo"]["Aqaba"] == LAND


@pytest.mark.long
def test_the_command_line_prints_a_file_that_checks_and_draws_the_same_map(tmp_path):
    places, file, first, second = (tmp_path / name for name in ("list.txt", "mine.toml", "1.png", "2.png"))
    places.write_text(CHANNEL)
    made = CliRunner().invoke(app, ["scenario", "new", str(places), "--rules", "cities", "--out", str(first)])
    assert "in 1 computer campaign" in made.stderr
    file.write_bytes(made.stdout_bytes)
    checked = CliRunner().invoke(app, ["scenario", "check", str(file), "--out", str(second)])
    assert "is sound: 3 states and 5 cities." in checked.stdout
    assert first.read_bytes() == second.read_bytes()

    file.write_text(made.stdout.replace("[provinces.Jersey]", "[provinces.Jersey]\nborders = ['Exeter']"))
    assert "joined twice" in CliRunner().invoke(app, ["scenario", "check", str(file)]).stderr


@pytest.mark.long
async def test_from_the_form_to_a_campaign_on_its_map(club):
    mistake = await (await club.say(club.referee, "scenario new")).submit("Britain", ["cities"])
    await club.restart()
    made = await (await mistake.tap("Edit the list")).submit(CHANNEL)
    assert "2 states, 1 independent and 5 cities" in made
    assert "The Narrow Sea is open" in await made.tap("Open a campaign here")
    await ok(club.say(club.ann, "join", state="Normandy"))
    await ok(club.say(club.referee, "campaign start"))
    assert (await club.campaign()).game.rules == "cities"
    assert (await club.say(club.ann, "map")).files["map.png"]
