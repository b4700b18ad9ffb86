"""Going back to an earlier position. Nothing is erased, so a rewind can itself be undone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.campaigns import codec, filing, orders, seats, secrecy
from bot.campaigns.campaign import Actor, Campaign, Stale
from bot.campaigns.clock import deadlines
from bot.campaigns.fighting import battles
from bot.campaigns.record import Chair
from bot.campaigns.rewinding import left_behind
from bot.campaigns.rewinding.effects import effects
from bot.markup import aside, is_heading, person, plain
from bot.store import game_rows
from bot.store.database import Database
from bot.store.game_rows import StepLine
from engine.dice import Throw
from engine.game import Event, GameEnded
from engine.refusal import Refusal
from engine.words import clip, counted

_MOST_TOLD = 10

Teller = Callable[[Sequence[Event]], list[str]]


class Undone(NamedTuple):
    """What a rewind would undo."""

    steps: list[StepLine]
    events: list[Event]
    throws: list[Throw]
    repeatable: Sequence[Throw] = ()
    """The throws that will give the same numbers again."""
    by_step: Sequence[list[Event]] = ()


async def undoable(database: Database, campaign: Campaign) -> list[StepLine]:
    """The latest first. What was done in private is undone only with a public step before it."""
    steps = await game_rows.lineage(database, campaign.id)
    return [step for step in steps if not step.rewind and step.caption != secrecy.UNSEEN]


async def preview(database: Database, campaign: Campaign, first_undone: int) -> Undone:
    steps = [step for step in reversed(await undoable(database, campaign)) if step.number >= first_undone]
    if not steps or steps[0].number != first_undone:
        raise Refusal("That is not a step that can be undone. Pick one from the list.")
    rows = [row for row in await game_rows.steps(database, campaign.id) if row.number >= first_undone]
    rows = [row for row in rows if row.caption != secrecy.UNSEEN]
    stories = [codec.story_of(row.story) for row in rows]
    each = [[codec.event_of(campaign.game, event) for event in story.events] for story in stories]
    each = [[event for event in events if not event.known_to()] for events in each]
    # A finished campaign has published its secret, and gets a new one.
    key = None if campaign.record.stage == "ended" else len(campaign.record.keys) - 1
    of_this_key = [throw for story in stories if story.key == key for throw in story.throws]
    repeatable = [throw for throw in of_this_key if throw.series == of_this_key[0].series]
    by_step = [events for row, events in zip(rows, each, strict=True) if not row.rewind]
    throws = [throw for story in stories for throw in story.throws]
    return Undone(steps, [event for events in each for event in events], throws, repeatable, by_step)


def told(undone: Undone, tell: Teller | None, most: int = _MOST_TOLD) -> list[str]:
    """What happened in each step; or, where none of it was news, its caption."""
    lines = []
    for step, events in zip(undone.steps, undone.by_step, strict=True):
        news = tell([event for event in events if not isinstance(event, GameEnded)]) if tell else []
        lines += [clip(plain(line), 200) for line in news if not is_heading(line)] or [step.caption]
    return lines if len(lines) <= most else [*lines[: most - 1], f"And {len(lines) - most + 1} more."]


def dice_to_come(campaign: Campaign, undone: Undone) -> str:
    """What becomes of the dice that have been seen, unless they are thrown afresh."""
    same, seen = len(undone.repeatable), len(undone.throws)
    if not same:
        return (
            "The dice already seen came from a secret that is no longer used, so all will be thrown afresh."
            if seen
            else ""
        )
    if same < seen:
        return (
            f"Only {same} of the {counted(seen, 'die', 'dice')} already thrown will give the same numbers. "
            "The others came after an earlier “throw afresh”, or from an earlier secret, and may differ."
        )
    if undone.repeatable[0].series != campaign.record.series:
        return "Dice already thrown will fall the same way again, and the later “throw afresh” no longer applies."
    return "Dice already thrown will fall the same way again."


async def _go_to(database: Database, campaign: Campaign, number: int) -> None:
    record, packed = campaign.record, (await game_rows.step(database, campaign.id, number)).position
    assert packed is not None
    campaign.position, campaign.rewound_to = codec.position_of(campaign.game, packed), number
    record.rewinds += 1
    record.proposals, record.last_attended = {}, campaign.turn
    if record.stage == "ended" and campaign.decisions:
        record.stage, record.before_end = record.before_end or "running", None
        campaign.take_new_secret()


def _ask_afresh(campaign: Campaign) -> None:
    """Keep of the future that is being left only what still applies, and would not at once play it again."""
    record = campaign.record
    for seat, chair in record.chairs.items():
        plan = {key: chair.plan[key] for key in filing.to_come(campaign, seat) if key in chair.plan}
        record.chairs[seat] = Chair(
            chair.user,
            chair.reserved_for,
            chair.on_defaults,
            plan=plan,
            stood_in=chair.stood_in,
            last_played=chair.last_played,
        )
    for decision in orders.owed(campaign):
        if decision.seat and campaign.takes_defaults(decision.seat):
            record.chairs[decision.seat].on_defaults = False
    standing = {battles.version_of(battle) for battle in battles.open_battles(campaign)}
    for key in [key for key, table in record.tables.items() if table.fingerprint not in standing]:
        battles.clear_table(campaign, key)
    record.waits = {
        decision.key: wait
        for decision in orders.owed(campaign)
        if (wait := record.waits.get(decision.key)) and wait.due
        if wait.due > (deadlines.start_wait(campaign, decision).due or 0)
    }


def _give_seats_back(campaign: Campaign, steps: list[StepLine]) -> None:
    numbers = {step.number for step in steps}
    for was in reversed(campaign.record.handovers):
        if was.step in numbers:
            campaign.record.chairs[was.seat] = Chair(was.user, was.reserved_for, stood_in=was.stood_in)


def _keep_standing_orders(campaign: Campaign, before: Campaign) -> None:
    """They are a player's latest word, as long as the seat is still that player's."""

    def owner(chair: Chair) -> int | None:
        return chair.reserved_for if chair.stood_in else chair.user

    for seat, chair in campaign.record.chairs.items() if campaign.decisions else ():
        is_same = owner(chair) and owner(chair) == owner(before.record.chairs[seat])
        if is_same and (order := campaign.game.kept_through_rewind(before.position, campaign.position, seat)):
            campaign.apply(order)


def _take_up_play(campaign: Campaign) -> None:
    """The buttons of every earlier post are dead, so all that is awaited is asked again."""
    record = campaign.record
    if record.deserted and record.stage == "paused" and campaign.seated:
        record.stage, record.deserted = "running", False
    campaign.ask_again = set(record.waits)
    campaign.sync_seats()


def _call_players(campaign: Campaign, before: Campaign) -> None:
    """All of them, since calling only those who had filed would show who had."""
    if campaign.decisions:
        plea = "check your orders, for some may have to be given again."
        campaign.announce(f"{' '.join(map(person, campaign.players))}: {plea}", *campaign.players)
        for user in [user for user in before.players if user not in campaign.players]:
            ways = tuple(seats.way_back(campaign, seat) for seat in seats.kept_for(campaign, user))
            campaign.announce(f"{person(user)}: this has left you without a seat.", user, ways=ways)
        campaign.show_position()


def _post(campaign: Campaign, title: str, lines: list[str]) -> None:
    for line in [title, *map(aside, lines)] if lines else []:
        campaign.announce(line)


async def rewind(
    database: Database,
    campaign: Campaign,
    referee: Actor,
    first_undone: int,
    seen_head: int,
    afresh: bool,
    tell: Teller | None = None,
) -> list[str]:
    """Gives its effects besides the position and the dice. On a copy that is not kept, that is its preview."""
    campaign.require_referee(referee)
    campaign.require_started()
    if campaign.head != seen_head:
        raise Stale("More has happened since that preview. Ask for the rewind again.")
    record, before, undone = campaign.record, campaign.copy(), await preview(database, campaign, first_undone)
    later = ", and all that came after" if len(undone.steps) > 1 else ""
    dice = "The dice will be thrown afresh." if afresh else dice_to_come(campaign, undone)
    campaign.announce_act(referee, f"rewound the game, undoing “{undone.steps[0].caption}”{later}. {dice}".strip())
    _post(campaign, "This is undone:", told(undone, tell))
    await left_behind.keep(database, campaign, told(undone, tell))
    record.last_series = max(record.last_series, record.series) + afresh
    if afresh or undone.repeatable:
        record.series = record.last_series if afresh else undone.repeatable[0].series
    await _go_to(database, campaign, undone.steps[0].parent)
    _give_seats_back(campaign, undone.steps)
    _keep_standing_orders(campaign, before)
    _ask_afresh(campaign)
    _take_up_play(campaign)
    changes = await effects(database, before, campaign, "is set aside")
    if record.settings.sealed and any(filing.step_keys(campaign, seat) for seat in campaign.seated):
        changes.append("Everybody's orders are unsealed, and must be sealed again.")
    for line in changes:
        campaign.announce(line)
    _call_players(campaign, before)
    return changes


async def undo_rewind(
    database: Database, campaign: Campaign, referee: Actor, seen_head: int, tell: Teller | None = None
) -> list[str]:
    """Undo the latest rewind that still stands. Gives all that it changes; on a copy, that is its preview."""
    campaign.require_referee(referee)
    if (left := await left_behind.latest(database, campaign)) is None:
        raise Refusal("There is no rewind left to undo." if campaign.record.rewinds else "There has been no rewind.")
    if campaign.head != seen_head:
        raise Stale("More has happened since that preview. Ask again.")
    before, since = campaign.copy(), [step for step in await undoable(database, campaign) if step.number > left.step]
    lost = told(await preview(database, campaign, since[-1].number), tell) if since else []
    campaign.announce_act(referee, "undid the last rewind.")
    await _go_to(database, campaign, left.step)
    left_behind.bring_back(campaign, left)
    _keep_standing_orders(campaign, before)
    _take_up_play(campaign)
    changes = ["This comes back:", *map(aside, left.undone)] if left.undone else []
    changes += ["This was played since the rewind, and is undone:", *map(aside, lost)] if lost else []
    fate = "does not count, for the game is over" if left.before_end else "was made since the rewind, and is lost"
    changes += await effects(database, before, campaign, fate)
    if not left.has_deadlines:
        changes.append("Deadlines start again, for that rewind was made before I kept them.")
    if campaign.record.series != before.record.series and before.record.stage != "ended":
        changes.append("The dice fall as they would have before the rewind.")
    for line in changes:
        campaign.announce(line)
    _call_players(campaign, before)
    return changes


async def take_back(database: Database, campaign: Campaign, actor: Actor, first_undone: int | None = None) -> None:
    """Undo the latest step, or back to this one, with no ceremony: for a game that its players referee."""
    campaign.require_referee(actor)
    steps = [step for step in await undoable(database, campaign) if first_undone in (None, step.number)]
    if not steps:
        raise Refusal("There is nothing to take back.")
    campaign.announce(f"↩️ {actor} took back the last step ({steps[0].caption}).")
    await _go_to(database, campaign, steps[0].parent)
    _ask_afresh(campaign)
    _take_up_play(campaign)
