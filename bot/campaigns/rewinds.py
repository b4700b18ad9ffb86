"""Going back to an earlier position. Nothing is erased, so a rewind can itself be undone."""

from typing import NamedTuple

from bot.campaigns import battles, codec, filing
from bot.campaigns.campaign import Actor, Campaign, Stale
from bot.campaigns.record import Chair, Papers
from bot.markup import person
from bot.store import books
from bot.store.books import StepLine
from bot.store.database import Database
from engine.dice import Throw
from engine.game import Event
from engine.refusal import Refusal


class Undone(NamedTuple):
    """What a rewind would undo."""

    steps: list[StepLine]
    events: list[Event]
    throws: list[Throw]


async def undoable(database: Database, campaign: Campaign) -> list[StepLine]:
    """The latest first."""
    return [step for step in await books.lineage(database, campaign.id) if not step.rewind]


async def preview(database: Database, campaign: Campaign, first_undone: int) -> Undone:
    steps = [step for step in reversed(await undoable(database, campaign)) if step.number >= first_undone]
    if not steps or steps[0].number != first_undone:
        raise Refusal("That is not a step that can be undone. Pick one from the list.")
    stories = [
        codec.story_of(row.story) for row in await books.steps(database, campaign.id) if row.number >= first_undone
    ]
    events = [codec.event_of(campaign.game, event) for story in stories for event in story.events]
    return Undone(steps, events, [throw for story in stories for throw in story.throws])


async def _return_to(database: Database, campaign: Campaign, number: int) -> None:
    """Reports and deadlines belonged to the future that is being left. Filed orders stay if their turn is near."""
    record, packed = campaign.record, (await books.step(database, campaign.id, number)).position
    assert packed is not None
    campaign.position, campaign.rewound_to = codec.position_of(campaign.game, packed), number
    record.rewinds += 1
    record.waits, record.proposals, record.unposted = {}, {}, []
    for key in list(record.tables):
        battles.clear_table(campaign, key)
    for seat, chair in record.chairs.items():
        plan = {key: chair.plan[key] for key in filing.to_come(campaign, seat) if key in chair.plan}
        record.chairs[seat] = Chair(chair.user, chair.reserved_for, chair.on_defaults, plan=plan)
    record.last_attended = campaign.turn
    if not campaign.decisions:
        campaign.announce("The game is over, as it was before the rewind.")
    elif record.stage == "ended":
        # The old secret has been published.
        record.stage = "running"
        campaign.take_new_secret()
    campaign.sync_seats()


async def _leap(database: Database, campaign: Campaign, number: int) -> None:
    """Go to another step, keeping what is needed to come back."""
    record = campaign.record
    papers = {seat: Papers(chair.plan, chair.sealed_turn, chair.halt) for seat, chair in record.chairs.items()}
    record.reports_before_rewind = {key: table.report for key, table in record.tables.items() if table.report}
    record.rewound_from = campaign.head
    await _return_to(database, campaign, number)
    for seat, chair in record.chairs.items():
        chair.before_rewind = papers[seat]


def _call_players(campaign: Campaign) -> None:
    """All of them, since calling only those who had filed would show who had."""
    if campaign.decisions:
        players = list(dict.fromkeys(chair.user for chair in campaign.record.chairs.values() if chair.user))
        plea = "check your orders, for some may have to be given again."
        campaign.announce(f"{' '.join(map(person, players))}: {plea}", *players)
        campaign.show_position()


async def rewind(
    database: Database, campaign: Campaign, referee: Actor, first_undone: int, seen_head: int, afresh: bool
) -> None:
    campaign.require_referee(referee)
    campaign.require_started()
    if campaign.head != seen_head:
        raise Stale("More has happened since that preview. Ask for the rewind again.")
    undone = await preview(database, campaign, first_undone)
    dice = "The dice will be thrown afresh." if afresh else "Dice already thrown will fall the same way again."
    later = ", and all that came after" if len(undone.steps) > 1 else ""
    act = f"rewound the game, undoing “{undone.steps[0].caption}”{later}."
    campaign.announce_act(referee, f"{act} {dice}" if undone.throws or afresh else act)
    campaign.record.series += afresh
    await _leap(database, campaign, undone.steps[0].parent)
    _call_players(campaign)


async def undo_rewind(database: Database, campaign: Campaign, referee: Actor, seen_head: int) -> None:
    campaign.require_referee(referee)
    if not campaign.record.rewound_from:
        raise Refusal("There has been no rewind to undo.")
    if campaign.head != seen_head:
        raise Stale("More has happened since that preview. Ask again.")
    campaign.announce_act(referee, "undid the last rewind.")
    record = campaign.record
    papers = {seat: chair.before_rewind for seat, chair in record.chairs.items()}
    reports = record.reports_before_rewind
    await _leap(database, campaign, record.rewound_from)
    for seat, chair in record.chairs.items():
        if kept := papers[seat]:
            # What has been filed since the rewind is the player's later word.
            chair.plan, chair.sealed_turn, chair.halt = kept.plan | chair.plan, kept.sealed_turn, kept.halt
    for battle in battles.open_battles(campaign):
        record.tables[battle.key] = battles.table_of(campaign, battle)
        record.tables[battle.key].report = reports.get(battle.key)
    _call_players(campaign)


async def take_back(database: Database, campaign: Campaign, actor: Actor) -> None:
    """Undo the latest step with no ceremony, as players may in a game that they referee themselves."""
    campaign.require_referee(actor)
    steps = await undoable(database, campaign)
    if not steps:
        raise Refusal("There is nothing to take back.")
    campaign.announce(f"↩️ {actor} took back the last step ({steps[0].caption}).")
    await _return_to(database, campaign, steps[0].parent)
