"""A battle's thread, and play going on without one."""

import sqlite3

import pytest

from bot.store import threads
from tests.club import DAY, HOUR
from tests.play import all_six, ok, report, season

TROUBLE = "🧵"


@pytest.fixture(autouse=True)
def long_back_offs(monkeypatch):
    """simcord sits out in real time any wait of under a minute."""
    monkeypatch.setattr("bot.delivery.herald.FIRST_BACK_OFF", 100)


def said_in(club, place):
    return "\n".join(post.text for post in club.posts(place) if post.message.channel.id == place.id)


def requests(club, ending):
    return sum(request.path.endswith(ending) for request in club.env.http_requests)


async def battle(club):
    """Two people, in the Piston."""
    await club.begin({"A": club.ann, "B": club.bob}, rules="piston")
    await ok(club.say(club.referee, "referee force"))
    await club.wait(HOUR)
    await ok(club.say(club.ann, "move", to="4"))


async def test_a_battle_is_arranged_in_its_thread_and_its_result_told_in_the_channel(club):
    await club.begin(all_six(club))
    await season(club, all_six(club), Lydia=[("Ly1", "Ionia"), ("Ly2", "Armenia")])
    briefing, (thread, _) = club.post("Battle in Armenia"), sorted(club.threads(), key=lambda thread: thread.name)
    assert "Say which battle" in await club.say(club.ann, "report-battle")
    assert "Report: Armenia" in await club.say(club.ann, "report-battle", thread)
    assert thread.name == "⚔️ Armenia: Lydia v Media · Spring 550 BC" and briefing.message.channel.id == thread.id
    assert club.pinged("Battle in Armenia") == {club.ann.id, club.bob.id}
    overview = await club.post("Armenia: Lydia against Media").tap("Armenia", club.cat)
    assert overview.private and overview.offers("Report the result") and f"<#{thread.id}>" in overview

    await ok((await briefing.tap("Quick battle", club.ann)).tap("Ask for a quick battle"))
    await club.wait(6 * DAY)
    reported = await report(club, club.ann, "Lydia", battle="Armenia", loser_lost="4 Cv")
    assert club.pinged("📜 Report") == {club.bob.id, club.referee.id}
    await ok(reported.tap("Confirm", club.bob))
    await ok(reported.tap("Approve", club.referee))
    there, here = said_in(club, thread), said_in(club, club.channel)
    for words in ("asks for a quick battle", "📜 Report", "confirms the result"):
        assert words in there and words not in here
    assert "Lydia beat Media" in here and "Gordion Host won" in club.posts(thread)[-1]
    assert "This thread's battle is over" in await club.say(club.ann, "report-battle", thread)


async def test_the_old_invite_is_told_once_and_gets_threads_with_the_permission(club):
    await club.allow_threads(False)
    await battle(club)
    await ok((await club.post("Battle in").tap("Quick battle", club.ann)).tap("Ask for a quick battle"))
    await club.restart()
    await ok(club.say(club.referee, "campaign pause"))
    await ok(club.say(club.referee, "campaign resume"))
    assert club.transcript().count(TROUBLE) == 1 and "Create Public Threads" in club.post(TROUBLE)
    assert not requests(club, "/threads") and not (await club.campaign()).record.clock_stopped_at

    await club.allow_threads(True)
    await report(club, club.ann, "attacker")
    briefing, reported = club.posts(club.threads()[0])
    assert briefing.offers("Report the result") and "📜 Report" in reported
    await ok((await club.say(club.referee, "campaign end")).tap("End the campaign"))
    assert "no longer waits" in club.posts(club.threads()[0])[-1]


@pytest.mark.long
async def test_threads_that_keep_failing_lose_no_post_and_stop_no_clock(club):
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    await battle(club)
    await club.wait(HOUR)
    assert club.post("Battle in").message.channel.id == club.channel.id
    club.env.backend.faults.clear()
    await ok(club.say(club.ann, "envoy", state="B"))
    (thread,) = club.threads()
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    club.env.inject_error("DELETE", "/channels/*/thread-members/*", status=503, times=None)
    await ok(club.say(club.referee, "referee seat", state="B", player=club.cat))
    await club.wait(HOUR)
    assert not (await club.campaign()).record.clock_stopped_at and not await club.database.read("SELECT 1 FROM posts")
    club.env.backend.faults.clear()
    await ok(club.say(club.ann, "envoy", state="B", message="Only for you"))
    members = club.env.backend.get_channel(thread.id).thread_members
    assert club.post("Only for you", thread) and club.cat.id in members and club.bob.id not in members


async def test_a_thread_that_is_refused_locked_or_deleted_is_named_once_and_left_alone(club):
    async def brief_again():
        await ok(club.say(club.referee, "campaign pause"))
        await ok(club.say(club.referee, "campaign resume"))
        return club.post("Battle in").message.channel.id

    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await battle(club)
    assert await brief_again() == club.channel.id and requests(club, "/threads") == 1
    club.env.backend.faults.clear()
    await club.wait(HOUR + 1)
    place = await brief_again()
    (thread,) = club.threads()
    assert place == thread.id

    for locked, place in [(True, club.channel), (True, club.channel), (False, thread)]:
        club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": locked, "archived": locked})
        await club.env.settle()
        assert await brief_again() == place.id

    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    before = requests(club, str(thread.id))
    assert [await brief_again(), await brief_again()] == [club.channel.id] * 2
    assert requests(club, str(thread.id)) == before + 1 and not club.threads()
    named = [post.text for post in club.posts() if TROUBLE in post]
    assert len(named) == 3 and all(map(str.__contains__, named, ("too many", "locked", "deleted")))
    assert not (await club.campaign()).record.clock_stopped_at


async def test_a_crash_doubles_no_thread_and_a_move_opens_another(club, monkeypatch):
    save = threads.save

    async def lose_the_answer(database, row):
        if row.thread:
            raise sqlite3.OperationalError("disk I/O error")
        await save(database, row)

    monkeypatch.setattr(threads, "save", lose_the_answer)
    await battle(club)
    assert not club.posts(club.threads()[0])
    monkeypatch.setattr(threads, "save", save)
    await club.restart()
    (thread,) = club.threads()
    assert [post.offers("Report the result") for post in club.posts(thread)] == [True]

    elsewhere = club.guild.create_text_channel("elsewhere")
    await ok(club.say(club.referee, "campaign move", elsewhere, game="1"))
    assert club.post("Battle in", club.threads(elsewhere)[0])
    assert "Who won?" in await club.say(club.ann, "report-battle", thread)

    club.env.backend.create_thread(elsewhere.id, "den", club.referee.id, type=12)
    await club.env.settle()
    den = elsewhere.threads[-1]
    await ok(club.say(club.referee, "campaign move", den, game="1"))
    assert club.post("Battle in", den) and "not in an ordinary text channel" in club.post(TROUBLE, den)
    await (await club.say(club.referee, "campaign delete", den)).tap("Delete")
    assert not await club.database.read("SELECT 1 FROM threads UNION SELECT 1 FROM thread_troubles")
