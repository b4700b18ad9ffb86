"""Battles: /report-battle, and the buttons of briefings and reports."""

from collections.abc import Callable
from typing import Literal, cast

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.campaigns import codec
from bot.campaigns.campaign import Campaign, Stale
from bot.campaigns.fighting import battles, pitched, reports
from bot.commands import suggestions
from bot.commands.context import Commands, Context, Tree, add_commands, answered
from bot.commands.results import photographs
from bot.commands.results.losses import with_losses
from bot.commands.results.winners import read_winner
from bot.commands.suggestions import Suggestions, filled_in, suggesting
from bot.commands.taps import add_tap
from bot.messages import battle_panel, battle_text, panel, status
from bot.messages.battle_panel import DRAW
from bot.messages.controls import Button, Field, Message
from engine.battle import ROLES, Battle, Result, Role
from engine.refusal import Refusal
from engine.words import ABOUT, listed, look_up, tidy


def named_battle(context: Context, campaign: Campaign, typed: str | None) -> Battle:
    """By its place or its name; or else this thread's, or the only one that this person has to do with."""
    campaign.require_in_play()
    fought = battles.open_battles(campaign)
    if not fought:
        raise Refusal("No battle is waiting to be fought.")
    if typed is not None:
        exact = [battle for battle in fought if battles.version_of(battle) == typed]
        names = {battle_text.name(battle): battle for battle in fought}
        return exact[0] if exact else look_up(typed, names, "a battle that is waiting")
    if here := battles.of_topic(campaign, context.topic):
        return here
    if context.topic.startswith(battles.TOPICS):
        raise Refusal(
            f"This thread's battle is over. For another, name it: {listed(map(battle_text.name, fought), 'or')}."
        )
    mine = [battle for battle in fought if battles.roles_of(campaign, battle, context.actor.user)] or fought
    if len(mine) > 1:
        raise Refusal(f"Say which battle: {listed(map(battle_text.name, mine), 'or')}.")
    return mine[0]


def side_names(battle: Battle) -> dict[str, Role]:
    names = {force.name: role for role in ROLES for force in battle.side(role).forces}
    names |= {force.army: role for role in ROLES for force in battle.side(role).forces}
    return names | {battle.side(role).name: role for role in ROLES} | {role: role for role in ROLES}


def _named_winner(context: Context, campaign: Campaign, battle: Battle, typed: str) -> str:
    """A role, or DRAW."""
    return read_winner(
        typed, battle, side_names(battle), lambda user: battles.roles_of(campaign, battle, user or context.actor.user)
    )


def _with_winner(draft: Result | None, winner: str) -> Result:
    role = "defender" if winner == DRAW else cast(Role, winner)
    return replace(draft or Result(role), winner=role, drawn=winner == DRAW)


@suggesting
async def sides(context: Context) -> Suggestions:
    battle = named_battle(context, await context.load(), filled_in(context, "battle"))
    return [(f"{battle.side(role).name}{ABOUT}{role}", role) for role in ROLES]


@suggesting
async def winners(context: Context) -> Suggestions:
    battle = named_battle(context, await context.load(), filled_in(context, "battle"))
    return [*((battle.side(role).name, role) for role in ROLES), ("A draw", DRAW)]


async def _start_report(context: Context, campaign: Campaign, battle: Battle) -> None:
    reports.check_may_report(campaign, context.actor, battle)
    await photographs.show_draft(context, campaign, battle)


@app_commands.command(
    name="report-battle", description="Report a battle's result. With no options, a panel leads you through it"
)
@app_commands.rename(winner_lost="winner-lost", loser_lost="loser-lost", camp_lost="camp-lost")
@app_commands.rename(photo_2="photo-2", photo_3="photo-3", photo_4="photo-4")
@app_commands.describe(
    battle="Which, if you have several",
    winner="Who won, or a draw (then the defender's losses go under winner-lost)",
    winner_lost="Such as: 2 Wb, 1 Cv (Gen); or none",
    loser_lost="Such as: 2 Wb, 2 Cv and a Ps; or 3 Sp, general, camp",
    camp_lost="Whose camp was taken",
    note="The story of the battle, for the chronicle",
    photo=photographs.HINT,
    **dict.fromkeys(("photo_2", "photo_3", "photo_4"), photographs.ANOTHER),
)
@app_commands.autocomplete(battle=suggestions.open_battles, winner=winners)
@answered
async def report_battle(
    context: Context,
    battle: str | None = None,
    winner: str | None = None,
    winner_lost: str | None = None,
    loser_lost: str | None = None,
    camp_lost: Literal["loser", "winner", "both"] | None = None,
    note: str | None = None,
    photo: discord.Attachment | None = None,
    photo_2: discord.Attachment | None = None,
    photo_3: discord.Attachment | None = None,
    photo_4: discord.Attachment | None = None,
) -> None:
    uploads = [one for one in (photo, photo_2, photo_3, photo_4) if one]
    typed = winner, winner_lost, loser_lost, camp_lost, note
    if uploads and not any(typed):
        await photographs.add_or_show(context, battle, uploads)
    elif uploads:
        campaign = await context.load()
        fought = named_battle(context, campaign, battle)
        reports.check_may_report(campaign, context.actor, fought)
        await context.defer()
        # The draft is saved first, and a mistake in either it or a file does not lose the other.
        try:
            *_, above = await _type_in(context, battle, *typed)
        except Refusal as refusal:
            above = [f"⚠️ What you typed was not taken. {refusal}"]
        await photographs.add_to_draft(context, fought, uploads, above)
    elif any(typed):
        await photographs.show_draft(context, *await _type_in(context, battle, *typed))
    else:
        campaign = await context.load()
        await _start_report(context, campaign, named_battle(context, campaign, battle))


async def _type_in(
    context: Context,
    battle: str | None,
    winner: str | None,
    winner_lost: str | None,
    loser_lost: str | None,
    camp_lost: Literal["loser", "winner", "both"] | None,
    note: str | None,
) -> tuple[Campaign, Battle, list[str]]:
    """Save a draft, and give what had to be guessed."""
    if winner is None:
        raise Refusal("Say who won, too. A score does not tell me.")
    async with context.changing() as campaign:
        fought = named_battle(context, campaign, battle)
        reports.check_may_report(campaign, context.actor, fought)
        draft = replace(_with_winner(None, _named_winner(context, campaign, fought, winner)), note=tidy(note or ""))
        guesses: list[str] = []
        if fought.counts_losses:
            typed = {"winner": winner_lost, "loser": loser_lost}
            typist = battles.roles_of(campaign, fought, context.actor.user)
            draft, guesses = with_losses(fought, draft, typed, camp_lost, typist)
        elif winner_lost or loser_lost or camp_lost:
            guesses = ["⚠️ Losses on the table do not count in this battle, so I have left them out."]
        reports.save_draft(campaign, context.actor, fought, draft)
    return campaign, fought, guesses


async def show_battle(context: Context, which: str) -> None:
    campaign = await context.load()
    battle = battles.find(campaign, which)
    await context.point_to_thread(campaign, battles.topic_of(battle.key))
    await photographs.show_overview(context, campaign, battle)


async def begin_report(context: Context, which: str) -> None:
    campaign = await context.load()
    await _start_report(context, campaign, battles.find(campaign, which))


async def change_winner(context: Context, which: str) -> None:
    campaign = await context.load()
    await context.show(battle_panel.who_won(campaign, battles.find(campaign, which)))


def _draft(context: Context, campaign: Campaign, battle: Battle, seen: str | None = None) -> Result:
    reports.check_may_report(campaign, context.actor, battle)
    draft = reports.draft_of(campaign, context.actor, battle)
    if draft is None or seen not in (None, codec.digest(draft)):
        raise Stale("That panel is out of date. Open the report again.")
    return draft


async def _revise(context: Context, which: str, change: Callable[[Campaign, Battle], Result]) -> None:
    async with context.changing() as campaign:
        battle = battles.find(campaign, which)
        draft = change(campaign, battle)
        reports.save_draft(campaign, context.actor, battle, draft)
    await photographs.show_draft(context, campaign, battle)


async def set_winner(context: Context, which: str, winner: str) -> None:
    await _revise(context, which, lambda c, battle: _with_winner(reports.draft_of(c, context.actor, battle), winner))


async def set_losses(context: Context, which: str, place: str, *places: str) -> None:
    def change(campaign: Campaign, battle: Battle) -> Result:
        draft, force = _draft(context, campaign, battle), battle.forces[int(place)]
        lost = draft.lost | {force.army: panel.picked(force.elements, places)}
        return replace(draft, lost={army: toll for army, toll in lost.items() if toll})

    await _revise(context, which, change)


async def set_camp(context: Context, which: str, whose: str, lost: str) -> None:
    def change(campaign: Campaign, battle: Battle) -> Result:
        draft = _draft(context, campaign, battle)
        return replace(
            draft, camps=tuple(role for role in ROLES if (lost == "1" if role == whose else role in draft.camps))
        )

    await _revise(context, which, change)


async def ask_for_note(context: Context, which: str) -> None:
    campaign = await context.load()
    note = _draft(context, campaign, battles.find(campaign, which)).note
    field = Field(
        "How did it go?", note, "It goes in the chronicle.", required=False, long=True, longest=reports.LONGEST_NOTE
    )
    await context.ask("The story of the battle", status.address(campaign).id("noted", which), [field])


async def set_note(context: Context, which: str, note: str) -> None:
    await _revise(context, which, lambda c, battle: replace(_draft(context, c, battle), note=tidy(note)))


async def send_report(context: Context, which: str, seen: str) -> None:
    async with context.changing() as campaign:
        battle = battles.find(campaign, which)
        reports.report(campaign, context.actor, battle, _draft(context, campaign, battle, seen))
    await photographs.say(context, campaign, battle, f"✅ Your report of the battle in {battle.place} is sent.")


async def enter_result(context: Context, which: str, seen: str) -> None:
    async with context.changing() as campaign:
        battle = battles.find(campaign, which)
        reports.enter(campaign, context.actor, battle, _draft(context, campaign, battle, seen))
    await context.say(f"✅ The result in {battle.place} stands.")


async def approve(context: Context, which: str, revision: str) -> None:
    async with context.changing() as campaign:
        campaign.require_referee(context.actor)
        battle = battles.find(campaign, which)
        reports.approve(campaign, context.actor, battle, reports.current_report(campaign, battle, int(revision)).result)
    await context.say(f"✅ The result in {battle.place} stands.")


async def ask_for_reason(context: Context, which: str, revision: str) -> None:
    campaign = await context.load()
    campaign.require_referee(context.actor)
    reports.current_report(campaign, battles.find(campaign, which), int(revision))
    field = Field("Why?", hint="This is posted.", required=False, longest=200)
    await context.ask("Reject the report", status.address(campaign).id("rejected", which, revision), [field])


async def reject(context: Context, which: str, revision: str, reason: str) -> None:
    async with context.changing() as campaign:
        reports.reject(campaign, context.actor, battles.find(campaign, which), int(revision), reason)
    await context.say("✅ The report is rejected.")


async def agree(context: Context, which: str, revision: str) -> None:
    async with context.changing() as campaign:
        battle = battles.find(campaign, which)
        reports.respond(campaign, context.actor, battle, int(revision), agrees=True)
    await photographs.say(context, campaign, battle, "✅ You have confirmed the report.")


async def dispute(context: Context, which: str, revision: str) -> None:
    async with context.changing() as campaign:
        reports.respond(campaign, context.actor, battles.find(campaign, which), int(revision), agrees=False)
    await context.say("You have disputed the report, and the referee is told. To give your own version, tap Amend.")


async def show_odds(context: Context, which: str) -> None:
    campaign = await context.load()
    await context.show(battle_panel.odds(campaign, battles.find(campaign, which)))


async def ask_for_quick(context: Context, which: str) -> None:
    async with context.changing() as campaign:
        battle = battles.find(campaign, which)
        pitched.check_is_not_the_rule(campaign, battle)
        fought = battles.ask_for_quick(campaign, context.actor, battle)
    await context.say(
        "✅ The dice have settled it." if fought else "✅ You have asked. The other side has yet to agree."
    )


async def volunteer(context: Context, which: str) -> None:
    async with context.changing() as campaign:
        battle = battles.find(campaign, which)
        battles.volunteer(campaign, context.actor, battle)
    if battles.roles_of(campaign, battle, context.actor.user):
        ruled = pitched.is_the_rule(campaign, battle)
        task = "Tap My plan on the briefing" if ruled else "Arrange the game with your opponent"
        stand_down = Button("Stand down", status.address(campaign).id("volunteer", which))
        await context.show(Message([f"✅ The command is yours. {task}."], [[stand_down]]))
    else:
        await context.say("✅ You have stood down.")


COMMANDS: Commands = [report_battle]


def setup(tree: Tree) -> None:
    add_commands(tree, COMMANDS)
    photographs.setup(tree)
    add_tap("battle", show_battle)
    add_tap("report", begin_report)
    add_tap("winner", change_winner)
    add_tap("won", set_winner)
    add_tap("lost", set_losses)
    add_tap("camp", set_camp)
    add_tap("note", ask_for_note)
    add_tap("noted", set_note)
    add_tap("send", send_report)
    add_tap("enter", enter_result)
    add_tap("approve", approve)
    add_tap("reject", ask_for_reason)
    add_tap("rejected", reject)
    add_tap("agree", agree)
    add_tap("dispute", dispute)
    add_tap("odds", show_odds)
    add_tap("quick", ask_for_quick)
    add_tap("volunteer", volunteer)
