"""Who sits where, and who referees."""

import secrets

from bot.campaigns.campaign import NO_REFEREE, STEP_IN, Actor, Campaign
from bot.campaigns.fighting import battles
from bot.campaigns.news import Way
from bot.campaigns.record import Chair, Handover
from bot.markup import bold, code, person
from engine.battle import ROLES
from engine.game import Seated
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


def hand_over(campaign: Campaign, seat: str, user: int | None, standing_in: bool = False) -> None:
    """The seat's filed orders are dropped, and whatever it owes is asked afresh."""
    record, old = campaign.record, campaign.record.chairs[seat]
    record.chairs[seat] = Chair(
        user, old.user if standing_in else None, stood_in=standing_in, orders_given=old.orders_given + 1
    )
    if standing_in or (old.stood_in and user == old.reserved_for):
        record.chairs[seat].last_played = old.last_played
    record.proposals = {owner: risky for owner, risky in record.proposals.items() if risky.seat != seat}
    for decision in campaign.decisions:
        if decision.seat == seat:
            record.waits.pop(decision.key, None)
        elif decision.battle and any(seat in battles.leading_seats(campaign, decision.battle, role) for role in ROLES):
            battles.take_over(campaign, decision.battle)
    if record.stage != "open" and campaign.decisions and not campaign.game.self_refereed:
        # Always a step, even where the rules do not care who plays, so that it can be rewound.
        campaign.caption = campaign.caption or f"{seat} changed hands"
        record.handovers.append(Handover(campaign.head + 1, seat, old.user, old.reserved_for, old.stood_in))
        campaign.apply(Seated(campaign.claimed))


def stand_in(campaign: Campaign, seat: str) -> None:
    """The computer plays the seat, which is kept for its player."""
    hand_over(campaign, seat, None, standing_in=True)


def kept_for(campaign: Campaign, user: int) -> list[str]:
    """The seats in which the computer is standing in for this person."""
    chairs = campaign.record.chairs
    return [seat for seat in empty_seats(campaign) if chairs[seat].stood_in and chairs[seat].reserved_for == user]


def check_not_stood_in_for(campaign: Campaign, user: int) -> None:
    if kept := kept_for(campaign, user):
        raise Refusal(f"The computer is standing in for you. Take {kept[0]} back first, with {code('/join')}.")


def way_back(campaign: Campaign, seat: str) -> Way:
    return Way(f"Take {seat} back", "return", (list(campaign.record.chairs).index(seat),))


def take_back(campaign: Campaign, actor: Actor, seat: str) -> None:
    if seat not in kept_for(campaign, actor.user):
        yours = campaign.record.chairs[seat].user == actor.user
        raise Refusal(f"You already play {seat}." if yours else f"{seat} is not being kept for you.")
    join(campaign, actor, seat)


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
            hand_over(campaign, first_choice, None)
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
        back = " back" if seat in kept_for(campaign, actor.user) else ""
        campaign.announce(f"{actor} takes {bold(seat)}{back}{by_lot}.")
    hand_over(campaign, seat, actor.user)
    if campaign.game.self_refereed and not campaign.is_referee(actor):
        campaign.record.referees.append(actor.user)
    return seat


def leave(campaign: Campaign, actor: Actor, seat: str) -> None:
    campaign.require_unfinished()
    if campaign.record.chairs[seat].user != actor.user:
        raise Refusal(f"You do not play {seat}.")
    if campaign.record.stage != "open":
        campaign.announce(f"{actor} gives up {bold(seat)}, which the computer now runs.")
    hand_over(campaign, seat, None)


def reseat(campaign: Campaign, referee: Actor, seat: str, user: int | None) -> None:
    """Give a seat to a person, or to the computer."""
    campaign.require_referee(referee)
    campaign.require_unfinished()
    chair = campaign.record.chairs[seat]
    if chair.user == user and not chair.stood_in:
        raise Refusal(f"{seat} is already run by {person(user) if user else 'the computer'}.")
    if user:
        _check_in_game(campaign, seat)
        _check_one_each(campaign, user)
        campaign.announce_act(referee, f"gave {bold(seat)} to {person(user)}.", user)
    else:
        campaign.announce_act(referee, f"handed {bold(seat)} to the computer.")
    hand_over(campaign, seat, user)


def reserve(campaign: Campaign, referee: Actor, seat: str, user: int | None) -> None:
    campaign.require_referee(referee)
    campaign.require_unfinished()
    chair = campaign.record.chairs[seat]
    if chair.user:
        raise Refusal(f"{person(chair.user)} plays {seat}. To change that, use {code('/referee seat')}.")
    if chair.stood_in and user != chair.reserved_for:
        hand_over(campaign, seat, None)
    campaign.record.chairs[seat].reserved_for = user
    campaign.announce_act(referee, f"reserved {seat} for {person(user)}." if user else f"opened {seat} to anybody.")


def arrange(campaign: Campaign, referee: Actor, seat: str, user: int | None) -> None:
    """Before the start: empty a seat, and perhaps reserve it. Only whoever is put out of it needs a post."""
    campaign.require_referee(referee)
    if campaign.record.stage != "open":
        raise Refusal(f"The campaign has started. Use {code('/referee seat')} or {code('/referee reserve')}.")
    if sitting := campaign.record.chairs[seat].user:
        if sitting == user:
            raise Refusal(f"{person(user)} already plays {seat}.")
        campaign.announce_act(referee, f"took {bold(seat)} from {person(sitting)}.", sitting)
    hand_over(campaign, seat, None)
    campaign.record.chairs[seat].reserved_for = user


def set_referee(campaign: Campaign, actor: Actor, user: int, appointed: bool) -> None:
    """Anyone with Manage Server may, and a player where no referee answers, so that a vanished one stops nothing."""
    referees = campaign.record.referees
    stepping_in = appointed and campaign.lacks_referee and actor.user in campaign.players
    if not (actor.manages_server or stepping_in):
        campaign.require_referee(actor)
    if appointed == (user in referees):
        raise Refusal(f"{person(user)} is {'already' if appointed else 'not'} a referee.")
    if not appointed and len(referees) == 1:
        raise Refusal("That is the only referee. Appoint another first.")
    if appointed and len(referees) >= MOST_REFEREES and not stepping_in:
        raise Refusal(f"A campaign has at most {MOST_REFEREES} referees. Remove one first.")
    if stepping_in and user == actor.user:
        told = "".join(f" {person(referee)}" for referee in referees)
        campaign.announce(f"⚖️ {actor} steps in as a referee.{told}", *referees)
    else:
        campaign.announce_act(actor, f"{'appointed' if appointed else 'removed'} {person(user)} as a referee.")
    if appointed:
        referees.append(user)
        campaign.by_referee = True
    else:
        referees.remove(user)


def step_in(campaign: Campaign, actor: Actor) -> None:
    if campaign.is_referee(actor):
        raise Refusal("You are already a referee.")
    if not campaign.lacks_referee:
        raise Refusal(f"A referee has been here since: ask {listed(map(person, campaign.record.referees), 'or')}.")
    if actor.user not in campaign.players and not actor.manages_server:
        raise Refusal(f"Only a player can step in. Take a seat with {code('/join')}.")
    set_referee(campaign, actor, actor.user, appointed=True)


def forget(campaign: Campaign, user: int) -> None:
    """Remove every trace of a person's id."""
    record = campaign.record
    for seat, chair in record.chairs.items():
        if chair.reserved_for == user:
            chair.reserved_for = None
            if chair.stood_in:
                hand_over(campaign, seat, None)
        if chair.user == user:
            if campaign.decisions:
                sequel = "anybody may take that side" if campaign.game.played_live else "the computer now runs it"
                campaign.announce(f"The player of {bold(seat)} has left, and {sequel}.")
            hand_over(campaign, seat, None)
    for handover in record.handovers:
        if user in (handover.user, handover.reserved_for):
            handover.user, handover.reserved_for, handover.stood_in = None, None, False
    if record.referees == [user] and record.stage != "ended" and not campaign.game.self_refereed:
        campaign.announce(f"The referee has left. {NO_REFEREE}", ways=(STEP_IN,))
    record.referees = [referee for referee in record.referees if referee != user]
    record.proposals.pop(user, None)
    for table in [*record.tables.values(), *record.cleared_tables.values()]:
        table.veterans = {role: [one for one in users if one != user] for role, users in table.veterans.items()}
        table.drafts.pop(user, None)
        table.stand_ins = {role: stand_in for role, stand_in in table.stand_ins.items() if stand_in != user}
