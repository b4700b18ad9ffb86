"""From a list to a map, in Discord and on the command line. Building takes seconds, so most of these are long."""

import subprocess
import sys
from io import BytesIO

import discord
import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.maps.sheets.layers import BARRIER, borders_of, unpacked
from bot.regions import fairness
from bot.regions.drafting import drafted
from bot.regions.jobs import build_layers
from bot.regions.listing import EXAMPLE, read_list
from bot.regions.seas import _told_apart
from engine.game import GameEnded, Standing
from engine.refusal import Refusal
from engine.scenario_file import read_scenario
from tests.club import Seen
from tests.play import ok, refused
from tools.inspect_region import faults, touching

CHANNEL = "The Narrow Sea, 1066\nEngland: London, Exeter\nNormandy: Rouen, Caen"


@pytest.fixture(autouse=True)
def one_trial_campaign(monkeypatch):
    monkeypatch.setattr(fairness, "MOST_CAMPAIGNS", 1)


async def test_from_the_form_to_a_scenario_by_way_of_a_mistake(club):
    form = await club.say(club.ann, "scenario new")
    refusal = await form.submit(CHANNEL.replace("Normandy:", "Normandy"))
    assert "needs a state, a colon" in refusal
    await club.restart()
    form = await refusal.tap("Edit the list")
    assert "Normandy Rouen, Caen" in str(form.result.modal)
    made = await form.submit(CHANNEL)
    assert "Spring AD 1066: 2 states, 4 provinces" in made
    assert "London and Exeter (United Kingdom)" in made
    assert "in 1 computer campaign: " in made
    assert Image.open(BytesIO(made.files["map.png"])).width == 2000
    scenario = read_scenario(made.files["scenario.toml"])
    assert "English Channel" in " ".join(scenario.provinces["Caen"].borders)
    assert "London" not in scenario.provinces["Rouen"].borders
    assert list(made.buttons) == ["Edit the list"]
    await ok(club.say(club.referee, "campaign create", scenario="sicily"))
    causes = {"open-list": "Manage Server", "edit-list": "lost its files", "use-list|near-east": "referee"}
    for action, cause in causes.items():
        button = discord.ui.Button(label="Forged", custom_id=f"s|0|0|{action}")
        forged = await club.bot.get_channel(club.channel.id).send(view=discord.ui.View(timeout=None).add_item(button))
        await refused(club, Seen(club, forged).tap("Forged", club.ann), cause)


@pytest.mark.long
async def test_a_referee_goes_on_to_a_lobby_and_the_map_survives_an_export(club):
    made = await (await club.say(club.referee, "scenario new")).submit(CHANNEL)
    assert "The Narrow Sea is open" in await made.tap("Open a campaign here")
    await ok(club.say(club.ann, "join", state="Normandy"))
    await ok(club.say(club.referee, "campaign start"))
    elsewhere = club.guild.create_text_channel("elsewhere")
    (export,) = (await club.say(club.ann, "campaign export")).files.items()
    await ok(club.say(club.referee, "campaign import", elsewhere, file=export))
    here, there = [(await club.say(club.ann, "map", channel)).files["map.png"] for channel in (None, elsewhere)]
    assert here == there
    assert Image.open(BytesIO(here)).size == Image.open(BytesIO(made.files["map.png"])).size


@pytest.mark.long
async def test_the_referee_of_an_open_lobby_changes_it_to_the_new_scenario_until_play_begins(club):
    await ok(club.say(club.referee, "campaign create", scenario="sicily", move_time="5h"))
    await ok(club.say(club.ann, "join"))
    made = await (await club.say(club.referee, "scenario new")).submit(CHANNEL)
    changed = await made.tap("Change this lobby to it")
    assert "It is now The Narrow Sea" in changed
    assert "It has no seat for" in changed
    assert "5 hours" in await club.say(club.referee, "campaign settings")
    await ok(club.say(club.ann, "join", state="Normandy"))
    await ok(club.say(club.referee, "campaign start"))
    drawn = (await club.say(club.ann, "map")).files["map.png"]
    assert Image.open(BytesIO(drawn)).size == Image.open(BytesIO(made.files["map.png"])).size
    await refused(club, made.tap("Change this lobby to it"), "Play has begun")


def test_the_halves_of_a_sea_are_not_named_as_other_seas():
    halves = [("Sea of Japan", np.array(point)) for point in ((0, 0), (0, 90))]
    assert not any(name.startswith(("North Sea", "South Sea")) for name, _ in _told_apart(halves, set()))


@pytest.mark.long
def test_the_command_line_prints_a_file_that_checks_and_draws_the_same_map(tmp_path):
    places, file, first, second = (tmp_path / name for name in ("list.txt", "mine.toml", "1.png", "2.png"))
    places.write_text(EXAMPLE)
    made = CliRunner().invoke(app, ["scenario", "new", str(places), "--rules", "near-east", "--out", str(first)])
    assert "Lincoln: United Kingdom" in made.stderr
    file.write_bytes(made.stdout_bytes)
    assert "Britain is sound" in CliRunner().invoke(app, ["scenario", "check", str(file), "--out", str(second)]).stdout
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.long
def test_the_picture_follows_an_umpires_changes_to_the_borders():
    draft = drafted(read_list(CHANNEL))
    assert not list(faults(draft.scenario, draft.layers))
    assert touching(draft.layers) == borders_of(draft.scenario)
    edited = read_scenario(draft.text.replace('borders = ["Exeter", ', 'borders = ["Rouen", ').encode())
    layers = build_layers(edited)
    assert not list(faults(edited, layers))
    london_exeter, london_rouen = (0, 1), (0, 2)
    assert touching(draft.layers) - touching(layers) == {london_exeter}
    assert borders_of(edited) - touching(layers) == {london_rouen}
    before, after = unpacked(draft.layers), unpacked(layers)
    assert (np.asarray(after.areas) == BARRIER).sum() > 1000 > (np.asarray(before.areas) == BARRIER).sum()
    at_sea = np.asarray(before.areas) % 128 > 5
    cream_at_sea = [((np.asarray(each.tones) % 16 == 13) & at_sea).sum() for each in (before, after)]
    assert cream_at_sea[1] > cream_at_sea[0] + 500


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ("Rome, Capua\nB: Xianyang, Linzi", "km apart.* up to 6,000"),
        ("Rome, Veii\nB: Caere, Tarquinii", "are only 7. km apart"),
        ("Oslo, Bergen\nB: Nidaros, Pole (71, 25)", "'Pole' is too near the pole"),
        pytest.param("Rome, Veii\nB: Babylon, Gades", "'Rome' and 'Veii' are too close", marks=pytest.mark.long),
        pytest.param("Rome, Deep (39.5, 12)\nB: Capua, Pisa", "'Deep' is out on the water", marks=pytest.mark.long),
    ],
)
def test_what_cannot_be_drawn_is_refused_by_name(places, cause):
    with pytest.raises(Refusal, match=cause):
        drafted(read_list(f"Title\nA: {places}"))


def test_the_verdict_names_those_who_stand_out():
    def said(*scores):
        standings = tuple(Standing(seat, score, "") for seat, score in zip("ABC", scores, strict=True))
        return " ".join(fairness.verdict(list("ABC"), [GameEnded(standings=standings, winners=("B",))]))

    assert "B 1 (50), C 0 (20), A 0 (5). It seems to favour B. It seems hard on A." in said(5, 50, 20)
    assert "No state stands out" in said(20, 25, 18)


def test_a_state_that_nearly_always_wins_stands_out_however_close_the_scores():
    def said(winners):
        standings = tuple(Standing(seat, 20, "") for seat in "ABCD")
        endings = [GameEnded(standings=standings, winners=(winner,)) for winner in winners]
        return " ".join(fairness.verdict(list("ABCD"), endings))

    assert "It seems to favour A." in said("AAAAAAAAAABB")
    assert "No state stands out" in said("AAAAABBBCCDD")


@pytest.mark.long
def test_neither_the_bot_nor_a_rounds_map_loads_numpy():
    script = """
import sys, bot.client, bot.cli
from bot import maps
from bot.commands.desk import desks
from bot.games.table import rule_set
from engine.scenario_file import shipped
desks()
game = rule_set("near-east").on_scenario(shipped("sicily"))
assert maps.draw(game, game.opening(()), "Round 1")
sys.exit("numpy" in sys.modules or "scipy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
