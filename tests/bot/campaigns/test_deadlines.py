import pytest

from tests.club import DAY, HOUR
from tests.play import all_six, awaited, battle_in_ionia, ok, open_battles, position, refused, report, season, visit


async def due_in(club):
    campaign = await club.campaign()
    return {round((wait.due - club.now) / HOUR, 3) for wait in campaign.record.waits.values()}


async def test_one_reminder_and_then_an_announced_default(club):
    await club.begin(all_six(club))
    await season(club, {state: person for state, person in all_six(club).items() if state != "Egypt"})
    await club.wait(47 * HOUR)
    assert club.transcript().count("🔔") == 1
    assert club.pinged("🔔") == {club.fay.id}
    assert await awaited(club) == {"Egypt": "spend"}
    await club.wait(HOUR)
    assert "Time is up for Egypt: it pays its upkeep" in club.transcript()
    assert (await position(club)).realms["Egypt"].treasury == 8
    assert await awaited(club) == {"Egypt": "move"}


async def test_an_order_that_just_misses_its_deadline_does_not_answer_the_next_decision(club):
    await club.begin(all_six(club))
    await season(club, {state: person for state, person in all_six(club).items() if state != "Egypt"})
    prompt, panel = club.post("season 1 of"), await club.say(club.fay, "orders")
    await club.wait(48 * HOUR)
    await refused(club, club.say(club.fay, "done"), "Time ran out a moment ago")
    await refused(club, panel.tap("Done spending"), "Nothing was done")
    await refused(club, prompt.tap("Pay upkeep and finish", club.fay), "not waiting on you")
    await club.wait(10)
    await ok(club.say(club.fay, "done"))


async def test_without_deadlines_nothing_happens(club):
    await club.begin({"Lydia": club.ann}, spending_time="none")
    posts = len(club.posts())
    await club.wait(100 * DAY)
    assert len(club.posts()) == posts
    await ok(club.say(club.ann, "pay-upkeep"))


async def test_a_pause_stops_the_clock_and_orders(club):
    await club.begin({"Lydia": club.ann})
    await club.wait(10 * HOUR)
    await ok(club.say(club.referee, "campaign pause"))
    await refused(club, club.say(club.ann, "pay-upkeep"), "paused")
    await club.wait(30 * DAY)
    await ok(club.say(club.referee, "campaign resume"))
    assert await due_in(club) == {38}
    assert club.pinged("resumed") == {club.ann.id}
    assert "Time is up" not in club.transcript()


async def test_extending_for_one_state_or_for_all(club):
    await club.begin({"Lydia": club.ann, "Egypt": club.bob})
    await ok(club.say(club.referee, "referee extend", by="1d 12h", state="egypt"))
    assert await due_in(club) == {48, 84}
    await ok(club.say(club.referee, "referee extend", by="1 week"))
    assert await due_in(club) == {216, 252}
    assert "gave Egypt 1 day 12 hours more" in club.transcript()
    await refused(club, club.say(club.referee, "referee extend", by="12"), "has no unit")
    await refused(club, club.say(club.referee, "referee extend", by="2h", state="Media"), "No deadline is running")


async def test_a_new_time_limit_applies_at_once(club):
    await club.begin({"Lydia": club.ann})
    await ok(club.say(club.ann, "pay-upkeep"))
    assert "3 hours for spending" in await club.say(club.referee, "campaign settings", spending_time="3h")
    assert await due_in(club) == {3} and club.pinged("changed the settings") == {club.ann.id}


@pytest.mark.parametrize(("down_for", "hours_left"), [(47 * HOUR, 1), (48 * HOUR + 60, 12), (90 * DAY, 12)])
async def test_a_deadline_missed_while_the_bot_was_down_gets_grace(club, down_for, hours_left):
    await club.begin({"Lydia": club.ann})
    await club.restart(down_for)
    assert await due_in(club) == {hours_left}
    assert ("while I was away" in club.transcript()) == (hours_left == 12)
    assert "Time is up" not in club.transcript()
    await club.wait(hours_left * HOUR)
    assert "Time is up for Lydia" in club.transcript()


async def test_seasons_turn_by_themselves_until_the_campaign_is_deserted(club):
    await club.begin(all_six(club))
    await season(club, all_six(club))
    await club.wait(200 * DAY)
    campaign = await club.campaign()
    assert (campaign.record.stage, campaign.turn) == ("paused", 4)
    assert club.pinged("Nobody has played") == {club.referee.id}
    await ok(club.say(club.referee, "campaign resume"))
    assert await due_in(club) == {48}


async def test_standing_defaults_spare_others_the_wait_but_do_not_run_the_campaign_away(club):
    await club.begin(all_six(club))
    for person in all_six(club).values():
        await (await club.say(person, "orders")).tap("Take the defaults until further notice")
    campaign = await club.campaign()
    assert (campaign.record.stage, campaign.turn) == ("running", 2)
    await (await club.say(club.ann, "orders")).tap("Stop taking the defaults")
    assert await awaited(club) == {"Lydia": "spend"}


async def test_when_the_last_person_leaves_the_campaign_pauses_at_once(club):
    await club.begin({"Lydia": club.ann})
    before = await position(club)
    await ok((await club.say(club.ann, "leave")).tap("Give it up"))
    assert await position(club) == before and club.pinged("Nobody has a seat") == {club.referee.id}
    await refused(club, club.say(club.referee, "campaign resume"), "Nobody has a seat")
    await ok(club.say(club.ann, "join", state="Lydia"))
    await ok(club.say(club.referee, "campaign resume"))


async def test_an_overdue_battle_goes_to_the_referee(club):
    await battle_in_ionia(club)
    await club.wait(30 * DAY)
    assert club.transcript().count("is overdue") == 1
    assert club.pinged("is overdue") == {club.referee.id}
    assert "overdue" in await club.say(club.guy, "status")
    await ok(club.say(club.referee, "referee extend", by="2 days"))
    assert await due_in(club) == {48}
    await ok(club.say(club.referee, "referee quick-battle"))
    assert "A quick battle, at odds of" in club.transcript() and not await open_battles(club)


async def test_an_unapproved_result_never_approves_itself_nor_gives_way_to_the_dice(club):
    await battle_in_ionia(club, quick_battles="when overdue", accept_confirmed=True)
    await report(club, club.ann, "Lydia")
    await club.wait(60 * DAY)
    assert len(await open_battles(club)) == 1
    assert "its result awaits" in club.post("is overdue")
    await ok((await club.post("📜 Report").tap("Reject", club.referee)).submit(""))
    await club.wait(7 * DAY)
    assert "so the dice settle it" in club.transcript()


async def test_forcing_play_on(club):
    await club.begin(all_six(club))
    await visit(club, club.ann, ("Ly1", "Ionia"))
    await ok(club.say(club.referee, "referee force"))
    assert club.transcript().count("Play goes on without") == 5
    while not await open_battles(club):
        await ok(club.say(club.referee, "referee force"))
    await refused(club, club.say(club.referee, "referee force"), "Only battles are awaited")
    await ok(club.say(club.referee, "referee force", battles=True))
    assert (await position(club)).turn == 2


@pytest.mark.parametrize("days", [6.9, 30])
@pytest.mark.parametrize(
    ("command", "options"), [("referee proxy", {"side": "Lydia"}), ("referee seat", {"state": "Lydia"})]
)
async def test_a_new_commander_gets_a_battles_full_time(club, command, options, days):
    await battle_in_ionia(club)
    await club.wait(days * DAY)
    await ok(club.say(club.referee, command, player=club.guy, **options))
    assert await due_in(club) == {7 * 24}
    assert club.guy.id in club.pinged("Battle in Ionia")


async def test_settling_overdue_battles_by_dice_applies_to_one_that_is_overdue_already(club):
    await battle_in_ionia(club)
    await club.wait(30 * DAY)
    await club.say(club.referee, "campaign settings", quick_battles="when overdue")
    await club.wait(1)
    assert "so the dice settle it" in club.transcript()


async def test_the_referee_is_told_once_of_a_player_who_misses_a_whole_season(club):
    await club.begin(all_six(club), stand_in=False)
    others = {state: person for state, person in all_six(club).items() if state != "Egypt"}
    for _ in range(2):
        await season(club, others)
        await club.wait(4 * DAY + 60)
    assert (await position(club)).turn == 3
    assert club.transcript().count("Egypt missed 3 deadlines running") == 1
    assert club.referee.id in club.pinged("missed 3")
