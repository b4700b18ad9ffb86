"""The campaign's clock: reminders, defaults, grace, pauses and extensions."""

from msgspec.structs import replace

from bot.campaigns import filing, orders, secrecy
from bot.campaigns.campaign import Actor, Campaign
from bot.campaigns.clock import absence, dates, reminders, stalls
from bot.campaigns.clock.durations import HOUR, MINUTE, spoken
from bot.campaigns.fighting import battles, pitched
from bot.campaigns.news import News, Notice, Prompt
from bot.campaigns.record import Record, Settings, Wait
from bot.markup import code, moment, person
from bot.store.destinations import ToPerson
from engine.battle import Battle
from engine.game import Decision
from engine.refusal import Refusal
from engine.words import clip, listed

GRACE = 12 * HOUR
VANISHED_AFTER = absence.VANISHED_AFTER
TOO_LATE = 15 * MINUTE
"""A deadline noticed later than this passed while the bot was down or asleep."""


def _due(campaign: Campaign, start: float, seconds: float) -> float:
    """While the clock stands nobody knows which beat it will be, so that is left until it goes on."""
    if campaign.record.clock_stopped_at is not None:
        return start + seconds
    return campaign.record.settings.deadline(start, seconds)


def start_wait(campaign: Campaign, decision: Decision) -> Wait:
    """The one reminder comes with a quarter of the time left."""
    if not (limit := campaign.record.settings.limit(decision.pace)):
        return Wait()
    due = _due(campaign, campaign.clock, limit)
    return Wait(due, due - (due - campaign.clock) / 4)


def next_alarm(record: Record) -> float | None:
    times = [record.stall.post_at] if record.stall and not record.unreachable else []
    if record.clock_stopped_at is None:
        for key, wait in record.waits.items():
            times += [wait.remind_at, wait.roll_call, wait.due, *wait.early.values()]
            if (date := record.dates.get(key)) and not record.tables[key].report:
                times += [date.remind_at, *date.early.values()]
    return min(filter(None, times), default=None)


def retime(campaign: Campaign, decision: Decision, raised: bool) -> None:
    """Apply a new limit or beat from now. Raising a limit cuts nobody short, and nothing takes back an extension."""
    old, new = campaign.record.waits[decision.key], start_wait(campaign, decision)
    if not ((raised or old.extended) and old.due and new.due and old.due > new.due):
        campaign.record.waits[decision.key] = replace(new, roll_call=old.roll_call, extended=old.extended)
        campaign.ask_again.add(decision.key)
    elif campaign.record.clock_stopped_at is None and (due := campaign.record.settings.on_beat_from(old.due)) > old.due:
        postpone(old, due - old.due)
        campaign.ask_again.add(decision.key)


def follow_settings(campaign: Campaign, old: Settings) -> None:
    new = campaign.record.settings
    new_beat = bool(new.beat) and (old.beat, old.zone) != (new.beat, new.zone)
    for decision in orders.owed(campaign):
        was, now = old.limit(decision.pace), new.limit(decision.pace)
        if (wait := campaign.record.waits.get(decision.key)) and (was != now or (new_beat and wait.due)):
            retime(campaign, decision, raised=bool(was and now and now > was))


def postpone(wait: Wait, seconds: float) -> None:
    wait.due = wait.due and wait.due + seconds
    wait.roll_call = wait.roll_call and wait.roll_call + seconds
    wait.remind_at = wait.remind_at and wait.remind_at + seconds
    wait.undated = wait.undated and wait.undated + seconds


def _keep_to_beat(campaign: Campaign, wait: Wait) -> None:
    """Whatever has moved a deadline off the beat, the time that it has left is treated as the time allowed."""
    settings, now = campaign.record.settings, campaign.now
    if wait.due and wait.due > now and (due := settings.deadline(now, wait.due - now)) != wait.due:
        wait.due, wait.remind_at = due, wait.remind_at and due - (due - now) / 4
    if wait.roll_call and wait.roll_call > now:
        wait.roll_call = settings.deadline(now, wait.roll_call - now)


def keep_clock(campaign: Campaign) -> None:
    """The clock stands while the campaign is paused, cut short or out of reach; no time is lost by it."""
    record = campaign.record
    if record.stage == "paused" or record.unreachable or record.before_end:
        record.clock_stopped_at = campaign.clock
    elif record.clock_stopped_at is not None:
        for wait in record.waits.values():
            postpone(wait, campaign.now - record.clock_stopped_at)
        record.clock_stopped_at = None
    if record.settings.beat and record.clock_stopped_at is None:
        for wait in record.waits.values():
            _keep_to_beat(campaign, wait)


def keep_diary(campaign: Campaign) -> None:
    """Once it is known what is awaited: make room for battles' dates, and fit reminders to people's hours."""
    dates.keep(campaign)
    for decision in orders.owed(campaign):
        if wait := campaign.record.waits.get(decision.key):
            reminders.plan(campaign, wait, awaited(campaign, decision))


def prompt_for(campaign: Campaign, decision: Decision) -> Prompt | None:
    user = campaign.record.chairs[decision.seat].user if decision.seat else None
    if decision.seat is None or user is None:
        return None
    due = None if campaign.record.stage == "paused" else campaign.record.waits[decision.key].due
    return Prompt(decision.key, decision.kind, decision.seat, decision.subject, user, due, user != campaign.acting)


def _apply_default(campaign: Campaign, key: str, forced: bool) -> str | None:
    """Gives the seat that it was applied to, unless that is a secret."""
    # An earlier default may have settled this decision too, or changed what its default is.
    for decision in orders.owed(campaign):
        if decision.key == key and decision.seat:
            campaign.record.chairs[decision.seat].timed_out_at = campaign.now
            filing.fall_back_on_default(campaign, decision, forced)
            return None if decision.known_to else decision.seat
    return None


def _pitch_overdue(campaign: Campaign, battle: Battle) -> None:
    late = pitched.yet_to_seal(campaign, battle)
    silent = [seat for role in late for seat in campaign.seats_of(late[role]) if seat in battle.side(role).seats]
    # Where it is only a last resort, nobody owed a plan.
    owed = pitched.is_the_rule(campaign, battle)
    # With no campaign, the report comes first and says it all.
    if not campaign.game.beside_campaign:
        campaign.announce(
            f"⏰ Time is up in {battles.whereabouts(campaign, battle)}, so it is a pitched battle, "
            f"with the computer's plan for {listed(dict.fromkeys(map(person, late.values())))}."
        )
    pitched.fight(campaign, battle)
    for seat in dict.fromkeys(silent) if owed else ():
        absence.count_miss(campaign, seat)


def _battle_is_overdue(campaign: Campaign, key: str, wait: Wait) -> None:
    for battle in battles.open_battles(campaign):
        if battle.key != key:
            continue
        reported = battles.table_of(campaign, battle).report is not None
        if pitched.comes_at_deadline(campaign, battle):
            _pitch_overdue(campaign, battle)
            return
        if campaign.record.settings.quick_battles == "when overdue" and not reported:
            campaign.announce(
                f"⏰ The battle in {battles.whereabouts(campaign, battle)} has not been fought, so the dice settle it."
            )
            battles.fight_quickly(campaign, battle)
            return
        wait.due, wait.overdue, wait.undated = None, True, wait.undated or wait.due
        tools = ["pitched-battle"] * pitched.is_on_offer(campaign, battle) + ["quick-battle", "proxy", "extend"]
        ways = listed((code(f"/referee {tool}") for tool in tools), "or")
        todo = f"its result awaits your {code('/referee approve')}" if reported else f"you can use {ways}"
        campaign.call_referees(f"⏰ The battle in {battles.whereabouts(campaign, battle)} is overdue.", todo)
        absence.note_unanswered(campaign, battle)


def recall_overdue(campaign: Campaign) -> None:
    """Have the unreported battles that were left to the referee fall due again, if the settings now settle them."""
    by_dice = campaign.record.settings.quick_battles == "when overdue"
    for battle in battles.open_battles(campaign):
        wait = campaign.record.waits.get(battle.key)
        if not (wait and wait.overdue) or battles.table_of(campaign, battle).report:
            continue
        if pitched.is_the_rule(campaign, battle):
            # Its commanders have yet to be asked for plans.
            battles.time_afresh(campaign, battle)
        elif by_dice or pitched.comes_at_deadline(campaign, battle):
            wait.due, wait.overdue = campaign.clock, False


def awaited(campaign: Campaign, decision: Decision) -> list[int]:
    """The people who can answer a decision."""
    if battle := decision.battle:
        if report := battles.table_of(campaign, battle).report:
            to_confirm = [] if report.disputed else battles.yet_to_agree(campaign, battle, report.agreed_by)
            return list(dict.fromkeys(to_confirm + campaign.record.referees))
        if pitched.is_the_rule(campaign, battle):
            return list(dict.fromkeys(pitched.yet_to_seal(campaign, battle).values()))
        return battles.everyone_in(campaign, battle)
    user = campaign.record.chairs[decision.seat or ""].user
    return [user] if user else []


def _reminder(campaign: Campaign, prompts: list[Prompt]) -> News:
    warnings = tuple(
        Notice(
            f"The player of {seat} has been missing deadlines. If this one is missed too, the computer can stand in."
        )
        for seat in dict.fromkeys(prompt.seat for prompt in prompts)
        if absence.last_chance(campaign, seat)
    )
    return News(campaign.record.rewinds, warnings, prompts=tuple(prompts), reminder=True)


def _remind(campaign: Campaign, decisions: list[Decision]) -> None:
    prompts: dict[int | None, list[Prompt]] = {}
    secret: list[tuple[Decision, Prompt]] = []
    for decision in decisions:
        wait = campaign.record.waits[decision.key]
        if not (users := reminders.take_due(campaign, wait, awaited(campaign, decision))):
            continue
        if battle := decision.battle:
            reported = battles.table_of(campaign, battle).report is not None
            todo = "has a result to be approved" if reported else "is to be fought and reported"
            ruled, comes = pitched.is_the_rule(campaign, battle), pitched.comes_at_deadline(campaign, battle)
            todo = "needs your plan" if ruled else todo
            text = f"The battle in {battles.whereabouts(campaign, battle)} {todo} {moment(wait.due or 0, 'R')}."
            if comes:
                text += f" Otherwise {'' if ruled else 'it is pitched, and '}the computer plans for whoever has not."
            ways = pitched.ways_to_plan(campaign, battle) if comes else ()
            reminders.remind_of_battle(campaign, battle, text, users, ways)
        elif prompt := prompt_for(campaign, decision):
            direct = prompt.user if reminders.is_direct(campaign, prompt.user) else None
            if not decision.known_to:
                prompts.setdefault(direct, []).append(prompt)
            elif direct:
                text = f"Your panel has a question, to be answered {moment(wait.due or 0, 'R')}."
                reminders.send_direct(campaign, direct, text)
            else:
                secret.append((decision, prompt))
    secrecy.remind(campaign, secret, prompts.get(None, []))
    for user, theirs in prompts.items():
        if user is None:
            campaign.posts.append(_reminder(campaign, theirs))
        else:
            campaign.addressed.append((ToPerson(user), _reminder(campaign, theirs)))


def ring(campaign: Campaign, up_since: float) -> None:
    """Act on whatever has fallen due. The times are read afresh, so an order that came first has won."""
    waits, now = campaign.record.waits, campaign.now
    if not campaign.record.unreachable:
        stalls.ring(campaign, up_since)
    if campaign.record.clock_stopped_at is not None:
        return
    waiting = [(d, waits[d.key]) for d in orders.owed(campaign) if d.key in waits]
    away_until = max(up_since, now - TOO_LATE)
    missed = [(d, wait) for d, wait in waiting if wait.due and wait.due < away_until]
    for decision, wait in missed:
        wait.due = _due(campaign, now, min(GRACE, campaign.record.settings.limit(decision.pace) or GRACE))
        wait.remind_at, wait.early, wait.reminded = now, {}, []
    if secrecy.public(decision for decision, _ in missed):
        campaign.announce("A deadline passed while I was away, so there is more time.")
    expired = [(d, wait) for d, wait in waiting if wait.due and wait.due <= now]
    _remind(campaign, [d for d, wait in waiting if now < (wait.due or 0)])
    dates.ring(campaign)
    if late := dict.fromkeys(d.seat or f"the battle in {d.subject}" for d, _ in expired if not d.known_to):
        campaign.caption = clip(f"Time up for {listed(late)}", 100)
    timed_out = []
    for decision, wait in expired:
        wait.remind_at = wait.roll_call = None
        if decision.battle:
            _battle_is_overdue(campaign, decision.key, wait)
        else:
            timed_out.append(_apply_default(campaign, decision.key, forced=False))
    # Several things that fall due together are one deadline.
    for seat in filter(None, dict.fromkeys(timed_out)):
        absence.count_miss(campaign, seat)
    _ring_roll_calls(campaign, away_until)


def _ring_roll_calls(campaign: Campaign, away_until: float) -> None:
    unanswered = []
    for battle in battles.open_battles(campaign):
        called_by = campaign.record.waits.get(battle.key, Wait()).roll_call
        if called_by and called_by < away_until:
            absence.call_roll(campaign, battle)
        elif called_by and called_by <= campaign.now:
            unanswered.append(battle)
    absence.close_roll_calls(campaign, unanswered)


def force(campaign: Campaign, referee: Actor, with_battles: bool) -> None:
    """Apply now the defaults of everything that people are being waited on for."""
    campaign.require_referee(referee)
    campaign.require_running()
    awaited = [d for d in orders.owed(campaign) if d.key in campaign.record.waits]
    unreported = [d.battle for d in awaited if d.battle and not battles.table_of(campaign, d.battle).report]
    if not any(d.seat for d in awaited) and not (with_battles and unreported):
        raise Refusal(
            f"Only battles are awaited. Approve those reported with {code('/referee approve')}; "
            f"{code('/referee force battles:True')} has the dice settle the rest."
        )
    campaign.announce_act(referee, "forced play on.")
    for decision in awaited:
        _apply_default(campaign, decision.key, forced=True)
    for battle in unreported if with_battles else []:
        if any(battle.key == decision.key for decision in campaign.decisions):
            (pitched.fight if pitched.comes_at_deadline(campaign, battle) else battles.fight_quickly)(campaign, battle)


def extend(campaign: Campaign, referee: Actor, seconds: int, seat: str | None) -> None:
    campaign.require_referee(referee)
    campaign.require_in_play()
    waits = campaign.record.waits
    running = [
        d
        for d in orders.owed(campaign)
        if d.key in waits
        and (waits[d.key].due or waits[d.key].overdue)
        and (seat in (None, d.seat) or (d.battle and any(force.seat == seat for force in d.battle.forces)))
    ]
    if not (secrecy.public(running) if seat else running):
        whose = f" for {seat}, as far as I may say. Name nobody to extend them all" if seat else ""
        raise Refusal(f"No deadline is running{whose}.")
    told: dict[float, list[int]] = {}
    for decision in running:
        wait = waits[decision.key]
        wait.due = _due(campaign, wait.due or campaign.clock, seconds)
        wait.overdue, wait.extended, wait.undated, wait.reminded = False, True, None, []
        left = wait.due - campaign.clock
        wait.remind_at = wait.due - min(left, campaign.record.settings.limit(decision.pace) or left) / 4
        wait.roll_call = wait.roll_call and wait.roll_call + seconds
        if decision.known_to:
            campaign.ask_again.add(decision.key)
        else:
            told.setdefault(wait.due, []).extend(awaited(campaign, decision))
    rounded = ", rounded to the beat" if campaign.record.settings.beat else ""
    campaign.announce_act(referee, f"gave {seat or 'everybody'} {spoken(seconds)} more{rounded}.")
    for due, users in told.items():
        until = f"until {moment(due)} ({moment(due, 'R')})"
        if campaign.record.clock_stopped_at is not None:
            until = f"{spoken(due - campaign.clock)} once play goes on"
        campaign.announce(f"⏳ {' '.join(map(person, dict.fromkeys(users)))}: you have {until}.", *users)
