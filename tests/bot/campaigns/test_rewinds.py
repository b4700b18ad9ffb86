import re

from tests.play import all_six, battle_in_ionia, ok, open_battles, position, refused, season, visit


async def rewind(club, button="Rewind", **options):
    return await ok((await club.say(club.referee, "referee rewind", **options)).tap(button))


async def quick_battle(club):
    await ok(club.say(club.referee, "referee quick-battle"))
    return (await club.campaign()).position


async def test_a_rewind_buys_no_new_dice_unless_it_says_so_in_public(club):
    await battle_in_ionia(club)
    first = await quick_battle(club)
    assert re.search(r"quick battle, .*: \d+", (await club.say(club.referee, "referee rewind")).text)
    await rewind(club)
    assert "fall the same way" in club.post("rewound")
    assert await quick_battle(club) == first
    await rewind(club, "throw afresh")
    assert "thrown afresh" in club.post("rewound")
    assert await quick_battle(club) != first


async def test_a_rewind_can_be_undone(club):
    await battle_in_ionia(club)
    await refused(club, club.say(club.referee, "referee undo-rewind"), "no rewind")
    after = await quick_battle(club)
    history = (await club.say(club.guy, "history", season="1")).text
    await rewind(club, before="2")
    assert (await position(club)).phase == "spending" and (await position(club)).turn == 1
    assert not await club.suggest(club.guy, "map", "round", "move round")
    await ok((await club.say(club.referee, "referee undo-rewind")).tap("Undo the rewind"))
    assert await position(club) == after
    assert (await club.say(club.guy, "history", season="1")).text == history


async def test_nothing_is_rewound_unseen(club):
    await club.begin(all_six(club))
    await refused(club, club.say(club.referee, "referee rewind"), "Nothing has happened")
    await visit(club, club.ann)
    preview, panel = await club.say(club.referee, "referee rewind"), await club.say(club.cat, "orders")
    await visit(club, club.bob)
    await refused(club, preview.tap("Rewind"), "More has happened")
    await refused(club, club.say(club.referee, "referee rewind", before="99"), "not a step")
    await rewind(club)
    await refused(club, panel.tap("Pay, replace and finish"), "rewound")
    assert "Filed for move round 1" in await club.say(club.ann, "orders")
    assert club.pinged("check your orders") == {person.id for person in all_six(club).values()}


async def test_a_finished_campaign_reopens_with_a_new_secret(club):
    await club.begin(all_six(club), seasons=1)
    await season(club, all_six(club), Lydia=[("Ly1", "Ionia")])
    await quick_battle(club)
    await rewind(club)
    campaign = await club.campaign()
    assert campaign.record.stage == "running" and await open_battles(club)
    old, new = campaign.record.keys
    assert old.secret in club.transcript() and new.secret not in club.transcript()
    assert new.fingerprint in club.transcript()
