"""Who sits where, and who referees."""

import secrets

from bot.campaigns import battles
from bot.campaigns.campaign import Actor, Campaign
from bot.campaigns.record import Chair
from bot.markup import bold, code, person
from engine.refusal import Refusal
from engine.words import listed

MOST_REFEREES = 10


def empty_seats(campaign: Campaign) -> list[str]:
    return [seat for seat, chair in campaign.record.chairs.items() if not chair.user and not campaign.is_out(seat)]


def free_seats(campaign: Campaign, user: int | None = None) -> list[str]:
    """The empty ones that are not kept for somebody other than this person."""
    return [seat for seat in empty_seats(campaign) if campaign.record.chairs[seat].reserved_for in (None, user)]


def _check_in_game(campaign: Campaign, seat: str) -> None:
    if campaign.is_out(seat):
        raise Refusal(f"{seat} is out of the game, so there is nothing to play.")


def _hand_over(campaign: Campaign, seat: str, user: int | None) -> None:
    """The seat's filed orders are dropped, and whatever it owes is asked afresh."""
    record = campaign.record
    record.chairs[seat] = Chair(user, orders_given=record.chairs[seat].orders_given + 1)
    record.proposals = {owner: risky for owner, risky in record.proposals.items() if risky.seat != seat}
    for decision in campaign.decisions:
        if decision.seat == seat:
            record.waits.pop(decision.key, None)
        elif decision.battle and any(force.seat == seat for force in decision.battle.forces):
            battles.take_over(campaign, decision.battle)
    if record.stage != "open":
        campaign.caption = campaign.caption or f"{seat} changed hands"
        campaign.sync_seats()


def _check_one_each(campaign: Campaign, user: int) -> None:
    if (held := campaign.seats_of(user)) and not campaign.record.settings.several_states:
        raise Refusal(
            f"{person(user)} already plays {held[0]}, and would have to {code('/leave')} it first. "
            f"A referee can allow several states each in {code('/campaign settings')}."
        )


def join(campaign: Campaign, actor: Actor, seat: str | None) -> str:
    """Take a seat. Without a choice it is the one kept for this person, or else drawn by lot."""
    campaign.require_unfinished()
    if campaign.record.stage == "open" and not campaign.record.settings.several_states:
        # Before the start, a second choice is a change of mind.
        for first_choice in campaign.seats_of(actor.user):
            _hand_over(campaign, first_choice, None)
    _check_one_each(campaign, actor.user)
    chairs, free = campaign.record.chairs, free_seats(campaign, actor.user)
    if not free:
        raise Refusal("Every seat is taken or reserved. You can still volunteer to command in battles.")
    by_lot = ""
    if seat is None:
        kept = [seat for seat in free if chairs[seat].reserved_for]
        seat = secrets.choice(kept or [seat for seat in free if not campaign.is_minor(seat)] or free)
        by_lot = "" if kept else ", by lot"
    elif seat not in free:
        _check_in_game(campaign, seat)
        why = "taken" if chairs[seat].user else "reserved"
        raise Refusal(f"{seat} is {why}. You can have {listed(free, 'or')}.")
    if campaign.record.stage != "open" or by_lot:
        campaign.announce(f"{actor} takes {bold(seat)}{by_lot}.")
    _hand_over(campaign, seat, actor.user)
    if campaign.game.beside_campaign and not campaign.is_referee(actor):
        campaign.record.referees.append(actor.user)
    return seat


def leave(campaign: Campaign, actor: Actor, seat: str) -> None:
    campaign.require_unfinished()
    if campaign.record.chairs[seat].user != actor.user:
        raise Refusal(f"You do not play {seat}.")
    if campaign.record.stage != "open":
        campaign.announce(f"{actor} gives up {bold(seat)}, which the computer now runs.")
    _hand_over(campaign, seat, None)


def reseat(campaign: Campaign, referee: Actor, seat: str, user: int | None) -> None:
    """Give a seat to a person, or to the computer."""
    campaign.require_referee(referee)
    campaign.require_unfinished()
    if campaign.record.chairs[seat].user == user:
        raise Refusal(f"{seat} is already run by {person(user) if user else 'the computer'}.")
    if user:
        _check_in_game(campaign, seat)
        _check_one_each(campaign, user)
        campaign.announce_act(referee, f"gave {bold(seat)} to {person(user)}.", user)
    else:
        campaign.announce_act(referee, f"handed {bold(seat)} to the computer.")
    _hand_over(campaign, seat, user)


def reserve(campaign: Campaign, referee: Actor, seat: str, user: int | None) -> None:
    campaign.require_referee(referee)
    campaign.require_unfinished()
    chair = campaign.record.chairs[seat]
    if chair.user:
        raise Refusal(f"{person(chair.user)} plays {seat}. To change that, use {code('/referee seat')}.")
    chair.reserved_for = user
    campaign.announce_act(referee, f"reserved {seat} for {person(user)}." if user else f"opened {seat} to anybody.")


def set_referee(campaign: Campaign, actor: Actor, user: int, appointed: bool) -> None:
    """Anyone with Manage Server may, so that a referee who has vanished stops nothing."""
    if not actor.manages_server:
        campaign.require_referee(actor)
    referees = campaign.record.referees
    if appointed == (user in referees):
        raise Refusal(f"{person(user)} is {'already' if appointed else 'not'} a referee.")
    if not appointed and len(referees) == 1:
        raise Refusal("That is the only referee. Appoint another first.")
    if appointed and len(referees) >= MOST_REFEREES:
        raise Refusal(f"A campaign has at most {MOST_REFEREES} referees. Remove one first.")
    if appointed:
        referees.append(user)
    else:
        referees.remove(user)
    campaign.announce_act(actor, f"{'appointed' if appointed else 'removed'} {person(user)} as a referee.")


def forget(campaign: Campaign, user: int) -> None:
    """Remove every trace of a person's id."""
    record = campaign.record
    for seat, chair in record.chairs.items():
        if chair.reserved_for == user:
            chair.reserved_for = None
        if chair.user == user:
            if campaign.decisions:
                campaign.announce(f"The player of {bold(seat)} has left, and the computer now runs it.")
            _hand_over(campaign, seat, None)
    record.referees = [referee for referee in record.referees if referee != user]
    record.proposals.pop(user, None)
    for table in [*record.tables.values(), *record.cleared_tables.values()]:
        table.veterans = {role: [one for one in users if one != user] for role, users in table.veterans.items()}
        table.drafts.pop(user, None)
        table.stand_ins = {role: stand_in for role, stand_in in table.stand_ins.items() if stand_in != user}
