"""The Cities campaign, by commands and taps."""

import pytest

from bot import markup
from bot.campaigns.exports import verification
from bot.messages.voices import voice_of
from engine.cities.events import BecameTributary
from engine.cities.game import Cities
from tests.bot.commands.test_rights import copy_of
from tests.club import DAY
from tests.play import awaited, ok, position, refused, report

NATIONS = ("Rome", "Samnites", "Epirus", "Syracuse", "Carthage", "Etruscans")


async def begin(club, **options):
    """Three play, and three take the defaults, so that no computer player disturbs the story."""
    people = (club.ann, club.bob, club.cat, club.dan, club.eve, club.fay)
    await club.begin(dict(zip(NATIONS, people, strict=True)), rules="cities", **options)
    for person in people[3:]:
        await (await club.say(person, "orders")).tap("Take the defaults until")


async def taps(club, person, *labels):
    seen = await club.say(person, "orders")
    for label in labels:
        seen = await seen.tap(label)
    return seen


# Its dice: a storm off Tarentum in the first spring, and two failures at Bovianum.
@pytest.mark.parametrize("dice_seed", [92])
async def test_three_years_to_a_winner(club):
    rome, samnites, epirus = club.ann, club.bob, club.cat
    await begin(club)
    assert club.post("muster for the year by").text.count("muster for the year") == 1
    await ok(taps(club, rome, "Declare war on Samnites", "Move army", "→ Bovianum", "Ready"))
    standing = await taps(club, rome, "Use the usual standing orders", "Standing orders")
    await ok(standing.pick("If my siege is attacked", "Give battle"))
    await ok(taps(club, samnites, "Muster at Canusium", "Diplomacy", "Give leave to Epirus", "My orders", "Ready"))
    await ok(club.say(samnites, "move", to="hold"))
    await ok(taps(club, epirus, "Muster at Apollonia", "Standing orders", "The cheapest"))
    await ok(club.say(epirus, "move", to="tarentum"))
    await ok(club.say(epirus, "done"))
    assert "Rome declared war on Samnites" in club.post("The armies take the field")

    asked = await club.post("answer the attack on Bovianum").tap("My orders", samnites)
    assert "you become a tributary of Rome" in asked and asked.offers("Give battle ⚔️")
    assert "My story" in asked.buttons and "My story" not in asked.options
    await ok(asked.tap("Stay at Canusium"))
    assert "at the siege of Bovianum, needing 5: it held out" in club.transcript()
    assert "A storm struck Epirus" in club.transcript()
    assert "Epirus lost 1 x 2LH, 1 x 2Ps to the storm, leaving 10" in club.transcript()

    await ok(club.say(rome, "move", to="hold"))
    await ok(club.say(epirus, "move", to="hold"))
    ways = await club.suggest(samnites, "move", "to", "bov")
    assert list(ways.values()) == ["Bovianum"] and "%" in next(iter(ways))
    await ok(club.say(samnites, "move", to="Bovianum"))
    assert "Samnites came to relieve Bovianum, besieged by Rome" in club.transcript()
    assert await awaited(club) == {"Epirus": "aid"}
    outwardly = club.transcript(), (await club.say(club.referee, "orders", state="Epirus")).text
    picking = await taps(club, epirus, "Send a contingent to Samnites")
    assert picking.offers("Send none") and "to fight for Samnites" in picking
    assert (club.transcript(), (await club.say(club.referee, "orders", state="Epirus")).text) == outwardly
    await ok(picking.pick("Pick the elements", "El", "4Pk"))
    briefing = club.post("Fight it and report")
    assert "allied contingent from Epirus" in briefing and "makes Samnites a tributary of Rome" in briefing
    assert (
        "2 for the camp" in briefing and "the attacker withdraws" in briefing and "goes to the defender" not in briefing
    )
    assert club.pinged("Fight it and report") == {rome.id, samnites.id}
    await refused(club, club.say(epirus, "report-battle", winner="Rome"), "Only those who fight")

    drawn = await club.say(rome, "report-battle", winner="draw")
    assert "nothing changes hands" in drawn and "Bovianum falls" not in drawn

    await club.restart()
    await ok((await report(club, rome, "Rome", winner_lost="none", loser_lost="4 Ax")).tap("Approve", club.referee))
    assert "A capital falls: Bovianum yielded to Rome" in club.transcript()
    told = await club.say(samnites, "orders")
    assert "Bovianum, your capital, fell to Rome" in told and "Tributary of Rome" in told
    await ok(told.tap("Stay in Bovianum"))
    await ok(taps(club, rome, "Diplomacy", "Do not let Samnites attack"))

    for season in range(3, 10):
        posts = len(club.posts())
        now = await position(club)
        assert now.turn == season
        for person in (rome, samnites, epirus) if now.phase == "muster" else ():
            await ok(club.say(person, "move", to="hold"))
            await ok(club.say(person, "done"))
        # The last to move comes first, as players do who file ahead.
        for nation in reversed([one for one in now.waiting if one in NATIONS[:3]]) if now.phase == "turns" else ():
            await ok(club.say((rome, samnites, epirus)[NATIONS.index(nation)], "done"))
        assert season == 9 or len(club.posts()) - posts <= 3
    assert "Rome 24 (4 cities, 4 prestige, 4 tributary cities)" in club.post("Victory to Rome")
    chronicle = next(post.files["chronicle.html"] for post in club.posts()[-3:] if "chronicle.html" in post.files)
    assert b"A storm caught it at sea" in chronicle and b"had to pay tribute to" in chronicle
    (export,) = (await club.say(club.guy, "campaign export")).files.values()
    verdict = verification.verify(export)
    assert (verdict.replayed, verdict.gaps) == (verdict.steps, ())


async def test_secrets_rights_corrections_and_other_games_commands(club):
    await refused(club, club.say(club.referee, "campaign create", rules="cities", seasons=4), "whole years")
    await refused(club, club.say(club.referee, "campaign create", rules="cities", scenario="sicily"), "rules:near-east")
    await begin(club, seasons=3)
    assert "The campaign lasts 1 year" in club.transcript()

    before = club.transcript(), (await club.say(club.guy, "history")).text
    await ok(taps(club, club.ann, "Muster at Sena", "Declare war on Epirus", "Ready"))
    await ok(taps(club, club.ann, "Diplomacy", "Muster at Hadria"))
    card = await ok(taps(club, club.ann, "Standing orders", "Lift the siege"))
    overseen = await club.say(club.referee, "orders", state="Rome")
    assert "The default is to muster at Rome and declare no war" in overseen and not overseen.offers("Standing orders")
    assert (await club.say(club.guy, "history")).text == before[1] and "Hadria" not in club.transcript()
    (export,) = (await club.say(club.referee, "campaign export")).files.values()
    assert not any(secret in export for secret in (b"Station", b"Declare", b"MusterChanged", b'"lift"', b'"muster":{'))

    shown = card, await taps(club, club.ann, "Diplomacy"), await taps(club, club.ann)
    standing, diplomacy, panel = [await copy_of(club, seen, club.channel) for seen in shown]
    for wrong, reason in ((club.bob, "not yours"), (club.guy, "not yours"), (club.referee, "only the player of Rome")):
        for copy, label in ((standing, "Give battle"), (diplomacy, "Give leave to"), (panel, "Standing orders")):
            await refused(club, copy.tap(label, wrong), reason)
    elsewhere = club.env.create_guild("Other")
    abroad = await copy_of(club, card, elsewhere.create_text_channel("theirs"))
    await refused(club, abroad.tap("Give battle", club.manager("stranger", elsewhere)), "not on this server")

    await refused(club, club.say(club.ann, "pay-upkeep"), "There is no money here")
    await refused(club, club.say(club.ann, "alliance", with_="Epirus"), "tap Diplomacy")
    await refused(club, club.say(club.referee, "referee correct treasury", state="Rome", talents=3), "city, nation")
    rule = await club.say(club.guy, "rules", topic="V1")
    assert "prestige" in rule and "We have not seen the printed rules" in rule

    await club.wait(2 * DAY + 1)
    assert "Time is up for Samnites" in club.transcript() and "Rome 12 at Hadria" in club.transcript()
    await refused(club, club.say(club.ann, "move", to="Syracuse"), "an army goes up to 2")
    assert "Arretium" in await refused(club, club.say(club.ann, "move", to="Arretum"), "Did you mean")
    await ok(club.say(club.referee, "referee correct city", city="issa", holder="Rome"))
    await ok(club.say(club.referee, "referee correct war", nation="Rome", other="Etr", at_war=True))
    await ok(club.say(club.referee, "referee correct nation", nation="Rome", city="Pisae", elements="9", prestige=5))
    assert "besieging Pisae: 9 (3 in reserve)" in await club.say(club.guy, "army", army="Rome")
    await ok((await club.say(club.referee, "referee rewind")).tap("Rewind"))
    assert "in Hadria: 12" in await club.say(club.ann, "army")

    await ok(taps(club, club.bob, "Diplomacy", "Offer homage to Rome", "Yes, go ahead"))
    await ok(taps(club, club.ann, "Accept the homage of Samnites"))
    assert club.post("Samnites agreed to be a tributary of Rome")


def test_an_overlord_is_told_that_its_tributary_is_lost():
    game = Cities.standard()
    lost = BecameTributary("Samnites", "Epirus", conquered=True, former="Rome")
    (told,) = voice_of(game).own_news(lost, "Rome", game.opening(()))
    assert markup.plain(told.line) == "🏳️ Epirus took your tributary, Samnites."
