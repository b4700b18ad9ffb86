"""Where the Cities campaign meets filed orders, corrections and seats that change hands."""

from bot.campaigns import seats
from bot.campaigns.exports import verification
from bot.messages.voices import voice_of
from engine.cities.position import USUAL, Instructions
from tests.bot.commands.test_envoys import members
from tests.bot.games.test_cities import begin, taps
from tests.play import awaited, ok, position, refused, report


async def test_a_beaten_army_is_asked_again_and_standing_orders_leave_with_their_player(club):
    rome, samnites, epirus = club.ann, club.bob, club.cat
    await begin(club)
    await ok(club.say(club.referee, "referee correct city", city="Cumae", holder="Samnites"))
    await ok(club.say(club.referee, "referee correct city", city="Canusium", holder="Rome"))
    await ok(taps(club, rome, "Use the usual", "Declare war on Samnites"))
    filed = await ok(club.say(rome, "move", to="Cumae", then="cumae"))
    assert "Samnites musters in secret, and may give battle" in filed and "army inside, it needs 6" in filed
    await ok(taps(club, samnites, "Use the usual", "Muster at Cumae", "Declare war on Rome"))
    await ok(club.say(samnites, "move", to="Canusium"))
    for person in (rome, samnites, epirus):
        await ok(club.say(person, "done"))

    await ok((await report(club, rome, "Rome", winner_lost="none", loser_lost="4 Ax")).tap("Approve", club.referee))
    assert await awaited(club) == {"Samnites": "move"}
    asked = await club.say(samnites, "orders")
    assert "lost a battle this season, and would attack with 8 elements" in asked
    await ok(club.say(samnites, "move", to="hold"))

    await ok(club.say(club.referee, "referee correct nation", nation="Rome", city="Croton", throws=1))
    await ok(club.say(club.referee, "referee correct nation", nation="Rome", throws=2))
    await ok(club.say(club.referee, "referee correct nation", nation="Rome", city="Croton", prestige=1))
    assert (await position(club)).sieges["Croton"].throws == 2
    campaign = await club.campaign()
    assert voice_of(campaign.game).holding(campaign.position, "Rome") == "It carries on the siege of Croton, needing 3"

    async with club.bot.services.campaigns.changing((await club.campaign()).id) as campaign:
        seats.stand_in(campaign, "Rome")
    overseen = await club.say(club.referee, "orders", state="Rome")
    await refused(club, overseen.tap("Standing orders"), "only the player of Rome")
    await (await club.say(samnites, "leave")).tap("Give it up")
    nations = (await position(club)).nations
    assert (nations["Rome"].instructions, nations["Samnites"].instructions) == (USUAL, Instructions())


async def test_a_referee_is_not_offered_the_pick_of_a_called_contingent(club):
    await begin(club)
    await ok(club.say(club.referee, "referee correct nation", nation="Epirus", overlord="Samnites"))
    await ok(taps(club, club.bob, "Use the usual", "Diplomacy", "Give leave to Epirus", "My orders", "Ready"))
    await ok(taps(club, club.ann, "Declare war on Samnites", "Move army", "→ Bovianum", "Ready"))
    await ok(taps(club, club.cat, "Muster at Tarentum", "Ready"))
    assert await awaited(club) == {"Epirus": "contingent"}
    overseen = await club.say(club.referee, "orders", state="Epirus")
    assert "Only its player can pick" in overseen and not overseen.offers("2Ps")
    assert (await club.say(club.cat, "orders")).offers("2Ps")


async def test_the_computer_musters_last_so_that_a_playing_referee_cannot_read_it(club):
    await club.begin({"Rome": club.referee}, rules="cities")
    assert "The default is to muster at Bovianum" in await club.say(club.referee, "orders", state="Samnites")
    assert not any(books.muster for books in (await position(club)).nations.values())
    assert await awaited(club) == {"Rome": "muster"} and "Samnites: muster" not in club.transcript()
    await ok(club.say(club.referee, "done"))
    assert "declared war" in club.post("The armies take the field")


async def test_standing_orders_outlast_a_rewind_and_a_contingent_gives_no_command(club):
    rome, samnites, epirus = club.ann, club.bob, club.cat
    await begin(club)
    await ok(taps(club, samnites, "Diplomacy", "Give leave to Epirus", "My orders", "Ready"))
    await ok(taps(club, epirus, "Standing orders", "Help Samnites", "My orders", "Muster at Tarentum", "Ready"))
    await ok(taps(club, rome, "Declare war on Samnites", "Move army", "→ Bovianum", "Ready"))
    assert "has answered" in await taps(club, samnites, "Standing orders", "Give battle")
    await ok(taps(club, rome, "Standing orders", "Foot first"))

    async def told():
        nations = (await position(club)).nations
        return nations["Samnites"].instructions.attacked, nations["Rome"].instructions.losses

    await ok((await club.say(club.referee, "referee rewind")).tap("Rewind"))
    assert await told() == ("battle", "foot") and await awaited(club) == {"Samnites": "attacked"}
    (export,) = (await club.say(club.guy, "campaign export")).files.values()
    assert not any(secret in export for secret in (b"Instruct", b'"foot"', b"1/answer"))
    await ok(taps(club, rome, "Standing orders", "Mounted first"))
    await ok((await club.say(club.referee, "referee undo-rewind")).tap("Undo"))
    assert await told() == ("battle", "mounted")

    briefing = club.post("Fight it and report")
    await refused(club, (await briefing.tap("Quick battle", epirus)).tap("Ask for"), "You are not fighting")
    await ok(club.say(club.referee, "referee seat", state="Rome"))
    await refused(club, club.post("Fight it and report").tap("Volunteer", epirus), "on the other side")
    await ok(club.say(club.referee, "referee seat", state="Samnites"))
    assert "Battle in Bovianum" in club.post("A quick battle, at odds")
    await (await club.say(club.referee, "campaign end")).tap("End")
    (export,) = (await club.say(club.guy, "campaign export")).files.values()
    verdict = verification.verify(export)
    assert (verdict.replayed, verdict.gaps) == (verdict.steps, ())


async def test_envoys_go_during_a_muster_and_their_thread_follows_a_seat_through_a_rewind(club):
    await begin(club)
    page = await taps(club, club.ann, "Envoys")
    await ok((await page.pick("Send an envoy", "Samnites")).submit("Let us fall on Epirus"))
    (thread,) = club.threads()
    assert thread.name == "Envoys: Rome and Samnites" and members(club, thread) == {"ann", "bob"}
    assert club.pinged("fall on Epirus") == {club.bob.id} and "fall on Epirus" not in club.transcript()
    assert "fall on Epirus" not in await club.say(club.cat, "envoy")
    await refused(club, club.say(club.ann, "envoy", state="Cumae"), "Cumae")

    await ok(club.say(club.bob, "done", thread))
    assert set(await awaited(club)) == {"Rome", "Epirus"}
    await (await club.say(club.dan, "leave")).tap("Give it up")
    await ok(club.say(club.referee, "referee seat", state="Samnites", player=club.dan))
    assert members(club, thread) == {"ann", "dan"}
    await ok((await club.say(club.referee, "referee rewind")).tap("Rewind"))
    assert members(club, thread) == {"ann", "bob"}
