"""Looking at a campaign: /status, /map, /standings, /history and /chronicle."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from discord import app_commands

from bot.campaigns import history
from bot.campaigns.campaign import Campaign
from bot.campaigns.news import Defaulted
from bot.commands import suggestions
from bot.commands.context import (
    Commands,
    Context,
    Tree,
    add_commands,
    answered,
    named_seat,
    numbered_seat,
)
from bot.commands.suggestions import Suggestions, suggesting
from bot.commands.taps import add_tap
from bot.games.table import has_map
from bot.markup import aside, bold, code, heading, is_heading
from bot.messages import announcements, digest, rendering, status
from bot.messages.controls import Button, Message
from bot.messages.voice import Voice, table
from bot.messages.voices import voice_of
from bot.store import game_rows
from bot.store.game_rows import SceneLine
from engine.game import Event
from engine.refusal import Refusal
from engine.words import look_up

_ALL = "-"
_PAGE = 3000
"""Characters."""


@app_commands.command(name="status", description="Who owes what, and by when")
@answered
async def status_command(context: Context) -> None:
    await context.find_any_game()
    await context.show(status.status(await context.load()))


async def _scenes(context: Context, campaign: Campaign) -> dict[str, SceneLine]:
    voice, lines = voice_of(campaign.game), await game_rows.scene_lines(context.database, campaign.id)
    return {f"{voice.date(line.turn)}: {line.title}": line for line in reversed(lines)}


@suggesting
async def rounds(context: Context) -> Suggestions:
    return [(name, name[:100]) for name in await _scenes(context, await context.load())]


async def _show_map(context: Context, past: str | None) -> None:
    campaign, slow_work = await context.load(), context.slow_work
    if not has_map(campaign.game):
        raise Refusal("This game has no map.")
    line = look_up(past, await _scenes(context, campaign), "a past round") if past else None
    context.spend_effort()
    await context.defer()
    if line:
        await context.show(
            Message(files=await slow_work.scene(campaign.id, campaign.game, line.step, line.number, "requests"))
        )
        return
    position = campaign.game.opening(campaign.seated) if campaign.position is None else campaign.position
    await context.show(
        Message(files=await slow_work.picture(campaign, campaign.game.view(position, None), "As things stand"))
    )


@app_commands.command(name="map", description="The map as it stands, or after any past round")
@app_commands.rename(past="round")
@app_commands.describe(past="A past round")
@app_commands.autocomplete(past=rounds)
@answered
async def map_command(context: Context, past: str | None = None) -> None:
    await _show_map(context, past)


async def map_button(context: Context) -> None:
    await _show_map(context, None)


@app_commands.command(description="The scores as they stand, with a chart of the campaign so far")
@answered
async def standings(context: Context) -> None:
    campaign = await context.load()
    campaign.require_past()
    context.spend_effort()
    await context.defer()
    title = heading(f"Standings: {voice_of(campaign.game).when(campaign.position)}")
    lines = [title, *table(campaign.game.standings(campaign.position))]
    await context.show(Message(lines, files=await context.slow_work.chart(campaign)))


def _dates(campaign: Campaign) -> dict[str, int]:
    campaign.require_past()
    voice = voice_of(campaign.game)
    return {voice.date(turn): turn for turn in range(campaign.turn, history.first_turn(campaign.game) - 1, -1)}


@suggesting
async def seasons(context: Context) -> Suggestions:
    await context.find_any_game()
    return _dates(await context.load())


def _told(voice: Voice[Any], entries: Sequence[history.Happening | Defaulted]) -> list[str]:
    lines = []
    for _, grouped in groupby(entries, lambda entry: isinstance(entry, Event)):
        run = list(grouped)
        lines += [aside(note) for note in run if isinstance(note, str)]
        lines += voice.tell([event for event in run if isinstance(event, Event)])
    return [line for line in lines if not is_heading(line)]


def _story(
    context: Context, campaign: Campaign, seat: str, entries: Sequence[history.Happening | Defaulted]
) -> list[str]:
    """What happened to a seat, with its ledger. What was private is for its own player."""
    voice, is_own = voice_of(campaign.game), campaign.record.chairs[seat].user == context.actor.user

    def in_anothers(event: Event) -> bool:
        return any(voice.ledger(event, other) for other in campaign.record.chairs)

    lines = []
    for entry in entries:
        if isinstance(entry, Event) and (booked := voice.ledger(entry, seat)):
            lines.append(booked)
        elif is_own:
            lines += [told.line for told in digest.concerning(voice, campaign.position, seat, entry)]
        elif isinstance(entry, Event) and voice.own_news(entry, seat, campaign.position) and not in_anothers(entry):
            lines += _told(voice, [entry])
    return lines


def _paged(
    title: str, lines: list[str], page: int, id_of: Callable[[int], str], more: Sequence[Button] = ()
) -> Message:
    """Page -1 is the last."""
    pages = rendering.paginate(lines or ["Nothing to show."], _PAGE)
    page = min(page, len(pages) - 1) % len(pages)
    buttons = [Button("◀ Back", id_of(page - 1))] if page else []
    buttons += [Button("More ▶", id_of(page + 1), "primary")] if pages[page + 1 :] else []
    return Message([heading(title), *pages[page]], [[*buttons, *more]], accent=announcements.NEWS)


async def _show_history(context: Context, campaign: Campaign, turn: int | None, seat: str | None, page: int) -> None:
    """A turn's events; or a seat's story, for one turn or for all."""
    voice, turns = voice_of(campaign.game), await history.in_full(context.database, campaign)
    lines: list[str] = []
    for number, entries in turns.items():
        if turn not in (None, number):
            continue
        if seat:
            story = _story(context, campaign, seat, entries)
            lines += [bold(voice.date(number)), *story] if story else []
        else:
            lines += _told(voice, entries)
    at, whose = status.address(campaign), status.seat_number(campaign, seat) if seat else _ALL
    others = [other for other in ((turn - 1, turn + 1) if turn else ()) if other in turns]
    buttons = [Button(voice.date(other), at.id("history", other, whose, 0)) for other in others]
    if campaign.seats_of(context.actor.user):
        buttons.append(announcements.orders_button(at, campaign.game)._replace(style="secondary"))
    title = f"The story of {seat}" if seat else voice.date(turn or campaign.turn)
    await context.show(_paged(title, lines, page, partial(at.id, "history", turn or _ALL, whose), buttons))


async def show_details(context: Context, *arguments: str) -> None:
    """All that a post left out, and all that it said: its events, from the first to the last."""
    campaign, (first_step, first, last_step, last, page) = await context.load(), map(int, arguments)
    events = await history.between(context.database, campaign, (first_step, first), (last_step, last))
    lines = _told(voice_of(campaign.game), [event for event in events if event.announced])
    assert context.address
    if context.address.rewinds != campaign.record.rewinds:
        lines.insert(0, "⚠️ The game has been rewound since, which may have undone this.")
    await context.show(_paged("In full", lines, page, partial(context.address.id, "details", *arguments[:-1])))


@app_commands.command(name="history", description="What happened in a season; or one state's story, with its ledger")
@app_commands.describe(season="Which season or turn; by default this one", state="Show this state's story and ledger")
@app_commands.autocomplete(season=seasons, state=suggestions.any_seat)
@answered
async def history_command(context: Context, season: str | None = None, state: str | None = None) -> None:
    await context.find_any_game()
    campaign = await context.load()
    dates = _dates(campaign)
    numbers = {str(number): number for number in dates.values()}
    turn = (numbers.get(season.strip()) or look_up(season, dates, "a season of this campaign")) if season else None
    seat = named_seat(campaign, state) if state else None
    await _show_history(context, campaign, turn if turn or seat else campaign.turn, seat, 0)


async def turn_history(context: Context, turn: str, seat: str, page: str) -> None:
    campaign = await context.load()
    whose = None if seat == _ALL else numbered_seat(campaign, seat)
    await _show_history(context, campaign, None if turn == _ALL else int(turn), whose, int(page))


@app_commands.command(description="The campaign's story so far, as a page to keep and an animated map")
@answered
async def chronicle(context: Context) -> None:
    campaign = await context.load()
    campaign.require_past()
    if not has_map(campaign.game):
        raise Refusal(f"A game with no map has no chronicle. {code('/history')} tells its story.")
    context.spend_effort()
    await context.defer()
    files = await context.slow_work.chronicle(campaign)
    await context.show(Message(["The chronicle. Download the page, and open it in any browser."], files=files))


COMMANDS: Commands = [status_command, map_command, standings, history_command, chronicle]


def setup(tree: Tree) -> None:
    add_commands(tree, COMMANDS)
    add_tap("map", map_button, across_rewinds=True)
    add_tap("history", turn_history, across_rewinds=True)
    add_tap("details", show_details, across_rewinds=True)
