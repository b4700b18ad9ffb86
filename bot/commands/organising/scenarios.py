"""/scenario new: from a list of places to a scenario with its map, and on to a lobby.

The list and the scenario are files on the answer, so its buttons outlast a restart, and nothing is stored.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast
from urllib.parse import urlsplit

import discord
from discord import app_commands

from bot.commands.context import Context, Tree, add_commands, add_subcommands, answered
from bot.commands.desk import desk_of
from bot.commands.organising import setup_taps, setups
from bot.commands.organising.campaign import download, require_manager
from bot.commands.taps import add_tap
from bot.delivery.worker import JobFailed
from bot.games import table
from bot.markup import aside, bold, heading
from bot.messages import status
from bot.messages.controls import (
    DIVIDER,
    PICTURES,
    Address,
    Attachment,
    Block,
    Button,
    Field,
    Message,
    Option,
    Shrinking,
)
from bot.regions.jobs import Made, make_scenario
from bot.regions.listing import EXAMPLE, LONGEST_LIST, MOST_BYTES, read_list
from engine import scenario_file
from engine.refusal import Refusal
from engine.words import counted, listed

group = app_commands.Group(name="scenario", description="Make a scenario of your own")

_NO_CAMPAIGN = Address(0, 0)
_LIST, _SCENARIO = "list.txt", "scenario.toml"


def _edit_button(rules: str) -> Button:
    return Button("Edit the list", _NO_CAMPAIGN.id("edit-list", rules))


async def _ask(context: Context, text: str, rules: str) -> None:
    field = Field("Title, date; then State: capital, places", text, long=True, longest=LONGEST_LIST)
    games = [Option(desk_of(name).title, name, chosen=name == rules) for name in table.scenario_rules()]
    game = Field("Which campaign it is for", options=games, required=False)
    await context.ask("A scenario from a list of places", _NO_CAMPAIGN.id("list", rules), [field, game])


@app_commands.command(description="Make a scenario, with its map, from a list of states and their places")
@answered
async def new(context: Context) -> None:
    await _ask(context, EXAMPLE, table.DEFAULT)


async def submit(context: Context, offered: str, text: str, chosen: str) -> None:
    kept, rules = Attachment(f"{text}\n".encode(), _LIST), chosen or offered
    try:
        listing = read_list(text)
        context.spend_effort()
        await context.defer()
        made = await context.slow_work.build(context.actor.guild, make_scenario, listing, rules)
    except (Refusal, JobFailed) as error:
        why = error.reason if isinstance(error, Refusal) else "Something went wrong at my end. My host's log says what."
        lines = [heading("I cannot make that yet"), *why.splitlines()]
        await context.show(Message(lines, [[_edit_button(rules)._replace(style="primary")]], [kept]), replacing=False)
    else:
        await context.show(_card(made, kept, await _next_step(context, rules)))


async def _next_step(context: Context, rules: str) -> Button | None:
    """A lobby's referee may put it in that lobby, and a manager may open one."""
    with suppress(Refusal):
        campaign = await context.load()
        if campaign.record.stage == "open" and campaign.position is None and campaign.is_referee(context.actor):
            return Button("Change this lobby to it", status.address(campaign).id("use-list", rules), "primary")
    if context.actor.manages_server:
        return Button("Open a campaign here", _NO_CAMPAIGN.id("open-list", rules), "primary")
    return None


def _card(made: Made, kept: Attachment, next_step: Button | None) -> Message:
    scenario = made.scenario
    minors = sum(state.minor for state in scenario.states.values())
    sizes = [counted(len(scenario.states) - minors, "state"), *[counted(minors, "independent")] * (minors > 0)]
    sizes += scenario_file.sizes(scenario)
    blocks: list[Block] = [PICTURES, bold("How fair it is"), *made.fairness, DIVIDER, bold("What I guessed")]
    blocks.append(" ".join(made.guesses) + " The file has it all, to change as you like.")
    if made.places:
        blocks.append(
            "I took these places. To put one right, add its country or its latitude and longitude, in brackets."
        )
        blocks.append(Shrinking([aside(place) for place in made.places]))
    if next_step is None:
        blocks.append("Somebody with the Manage Server permission can open a campaign with the file.")
    files = [Attachment(*made.picture)] if made.picture else []
    files += [Attachment(made.text.encode(), _SCENARIO), kept]
    lines = [heading(scenario.name), f"{scenario.calendar.date_of(1)}: {listed(sizes)}."]
    return Message(lines, [[*filter(None, [next_step]), _edit_button(scenario.rules)]], files, blocks=blocks)


def _parts(components: list[Any]) -> Iterator[Any]:
    for component in components:
        yield component
        yield from _parts(getattr(component, "children", []))


def _file(context: Context, name: str) -> discord.Attachment:
    """A card's files are among its components, and not its attachments."""
    message = context.interaction.message
    for part in _parts(message.components if message else []):
        if isinstance(part, discord.FileComponent) and urlsplit(part.media.url).path.endswith(f"/{name}"):
            data = {
                "id": 0,
                "size": part.size or 0,
                "filename": name,
                "url": part.media.url,
                "proxy_url": part.media.url,
            }
            return discord.Attachment(data=cast(Any, data), state=context.interaction._state)
    raise Refusal("That message has lost its files. Make the scenario again.")


async def edit(context: Context, rules: str = table.DEFAULT) -> None:
    data = await download(_file(context, _LIST), MOST_BYTES, "a list is shorter")
    await _ask(context, data.decode().strip(), rules)


async def open_campaign(context: Context, rules: str = table.DEFAULT) -> None:
    require_manager(context)
    file = _file(context, _SCENARIO)
    await context.defer()
    await setups.create(context, {"rules": rules, "scenario_file": file})


async def use_in_lobby(context: Context, rules: str) -> None:
    (await context.load()).require_referee(context.actor)
    await setup_taps.bring_scenario(context, rules, {"scenario_file": _file(context, _SCENARIO)})


def setup(tree: Tree) -> None:
    add_commands(tree, [group])
    add_subcommands(group, new)
    add_tap("list", submit, across_rewinds=True)
    add_tap("edit-list", edit, across_rewinds=True)
    add_tap("use-list", use_in_lobby, across_rewinds=True)
    add_tap("open-list", open_campaign, across_rewinds=True)
