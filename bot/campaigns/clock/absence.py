"""Players who go silent: counting their missed deadlines, and having the computer stand in."""

from bot.campaigns import seats
from bot.campaigns.campaign import Actor, Campaign
from bot.campaigns.fighting import battles
from bot.campaigns.news import Way
from bot.markup import bold, code, moment, person
from engine.battle import ROLES, Battle, Role

VANISHED_AFTER = 3
"""Deadlines missed running, which is a whole season's."""
I_AM_HERE = Way("I am here", "here")


def note_present(campaign: Campaign, actor: Actor) -> None:
    """Whatever a person does shows that they are still there."""
    record = campaign.record
    campaign.by_referee = campaign.is_referee(actor)
    if campaign.position is not None:
        record.last_attended = campaign.turn
    for seat in campaign.seats_of(actor.user):
        record.chairs[seat].missed = 0
    if record.stall:
        record.stall.unanswered = 0


def _others_play_on(campaign: Campaign, user: int) -> bool:
    """When everybody is away the campaign pauses instead, and nobody loses their seat."""
    chairs = campaign.record.chairs
    return any(
        chairs[seat].user != user and not chairs[seat].missed and not campaign.is_out(seat) for seat in campaign.seated
    )


def count_miss(campaign: Campaign, seat: str) -> None:
    chair = campaign.record.chairs[seat]
    chair.missed += 1
    if chair.missed < VANISHED_AFTER or not chair.user or not campaign.decisions or campaign.is_out(seat):
        return
    if campaign.record.settings.stand_in and _others_play_on(campaign, chair.user):
        campaign.announce(
            f"🤖 {bold(seat)} missed {chair.missed} deadlines running, so the computer stands in. "
            f"{person(chair.user)}: the seat is kept for you, and one tap takes it back.",
            chair.user,
            ways=(seats.way_back(campaign, seat),),
        )
        campaign.caption += f"{'; the' if campaign.caption else 'The'} computer stood in for {seat}"
        seats.stand_in(campaign, seat)
    elif chair.missed == VANISHED_AFTER:
        cure = f"{code('/referee seat')} gives it to somebody else, or to the computer"
        campaign.call_referees(f"{seat} missed {VANISHED_AFTER} deadlines running.", cure)


def last_chance(campaign: Campaign, seat: str) -> bool:
    """The next deadline that it misses may bring the computer in."""
    chair = campaign.record.chairs[seat]
    missed_enough = campaign.record.settings.stand_in and chair.missed >= VANISHED_AFTER - 1
    return missed_enough and _others_play_on(campaign, chair.user or 0)


def _own_commanders(campaign: Campaign, battle: Battle, role: Role) -> list[str]:
    """The seats whose players a side depends on. With a proxy, it depends on none."""
    if role in battles.table_of(campaign, battle).stand_ins:
        return []
    return [seat for seat in battles.leading_seats(campaign, battle, role) if campaign.record.chairs[seat].user]


def _doubtful(campaign: Campaign, battle: Battle) -> list[str]:
    chairs, settings = campaign.record.chairs, campaign.record.settings
    if not (settings.stand_in and settings.move and settings.battle):
        return []
    return [
        seat
        for role in ROLES
        for seat in _own_commanders(campaign, battle, role)
        if chairs[seat].missed and _others_play_on(campaign, chairs[seat].user or 0)
    ]


def call_roll(campaign: Campaign, battle: Battle) -> None:
    """A battle has a week, which nobody should wait for a player who is already missing deadlines."""
    settings, wait = campaign.record.settings, campaign.record.waits[battle.key]
    wait.roll_call = None
    if settings.move and (doubtful := _doubtful(campaign, battle)):
        wait.roll_call = settings.deadline(campaign.clock, settings.move)
        if settings.beat and wait.due and wait.due <= wait.roll_call:
            # There is no beat before the battle's own.
            wait.roll_call = None
            return
        reported, place = battles.table_of(campaign, battle).report, battles.whereabouts(campaign, battle)
        task = f"a report from {place} to confirm or dispute" if reported else f"a battle in {place}"
        for seat in doubtful:
            user = campaign.record.chairs[seat].user or 0
            then = "it counts as another"
            if last_chance(campaign, seat):
                then = "the computer stands in" + (
                    "" if reported else ", and the battle may be settled by the dice at once"
                )
            campaign.announce(
                f"🔔 {bold(seat)} {person(user)}: you have {task}, and missed your last deadline. "
                f"Tap {bold(I_AM_HERE.label)} by {moment(wait.roll_call)}, or {then}.",
                user,
                ways=(I_AM_HERE,),
            )


def is_called(campaign: Campaign, user: int) -> bool:
    """A roll call is waiting for this person to show that they are there."""
    waits, held = campaign.record.waits, campaign.seats_of(user)
    called = [
        battle for battle in battles.open_battles(campaign) if battle.key in waits and waits[battle.key].roll_call
    ]
    return any(seat in held for battle in called for seat in _doubtful(campaign, battle))


def close_roll_calls(campaign: Campaign, fought: list[Battle]) -> None:
    """Silence is one missed deadline, however many battles a player has."""
    for seat in dict.fromkeys(seat for battle in fought for seat in _doubtful(campaign, battle)):
        count_miss(campaign, seat)
    for battle in fought:
        if battle.key in campaign.record.waits:
            call_roll(campaign, battle)


def note_unanswered(campaign: Campaign, battle: Battle) -> None:
    """An overdue battle is a missed deadline for a side that has left the other's report or request unanswered."""
    table = battles.table_of(campaign, battle)
    answered = table.report.agreed_by if table.report else table.want_quick
    if not campaign.record.settings.stand_in or not answered or (table.report and table.report.disputed):
        return
    for seat in [seat for role in ROLES if role not in answered for seat in _own_commanders(campaign, battle, role)]:
        count_miss(campaign, seat)
    if battle.key in campaign.record.waits:
        call_roll(campaign, battle)
