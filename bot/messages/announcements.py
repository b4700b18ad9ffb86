"""The channel's posts, put into words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.campaigns import codec
from bot.campaigns.campaign import Campaign
from bot.campaigns.fighting import battles, pitched
from bot.campaigns.filing import SEAL
from bot.campaigns.news import (
    AnyPost,
    Briefing,
    Defaulted,
    Finale,
    Happened,
    Item,
    News,
    Notice,
    PitchedReport,
    Prompt,
    QuickAsked,
    Reported,
)
from bot.games.table import has_map
from bot.markup import aside, bold, code, heading, is_heading, moment, person
from bot.messages import album_panel, battle_text, date_text, digest, pitched_text, settings_text
from bot.messages.controls import DIVIDER, PICTURES, Address, Block, Button, Menu, Message, Row, Shrinking, button_rows
from bot.messages.voice import Told, Voice, Weight
from bot.messages.voices import voice_class, voice_of, voices
from engine.battle import ROLES, Battle, Result, Role, opposite
from engine.game import BattlePitched, Game, GameEnded
from engine.words import listed

MOST_LINES = 20
_SHORT_POST = 10
_FEWEST_LINES = 5
"""Of news, however many notices go with it."""
NEWS, BATTLE, REPORT, VICTORY = 0xC9A227, 0xB23A2E, 0x3D8B5F, 0xFFD700
"""The colours of cards."""
_MOST_KEYS = 14
"""As many decisions as one button's id can name."""
_MOST_ANSWERED = 6
"""Questions with their own buttons in one post. Any more are answered from the panel."""


def task(voice: Voice[Any], kind: str, subject: str) -> str:
    return "file your moves and seal them" if kind == SEAL else voice.asks[kind].format(subject)


default = digest.default


def orders_button(at: Address, game: Game[Any]) -> Button:
    voice = voice_class(game.rules)
    return Button(voice.panel_button, at.id(voice.panel_action), "primary")


def map_button(at: Address, game: Game[Any]) -> list[Button]:
    return [Button("Map", at.id("map"))] if has_map(game) else []


def told(voice: Voice[Any], items: Sequence[Item]) -> list[str]:
    lines: list[str] = []
    for is_event, run in groupby(items, lambda item: isinstance(item, Happened)):
        if is_event:
            lines += voice.tell([codec.event_of(voice.game, item.event) for item in run if isinstance(item, Happened)])
            continue
        for item in run:
            if isinstance(item, Notice):
                lines.append(item.text)
            elif isinstance(item, Defaulted):
                lines.append(digest.defaulted(voice, item))
    return lines


def by_when(due: float | None) -> str:
    return f" by {moment(due)} ({moment(due, 'R')})" if due else ""


def _asked(voice: Voice[Any], prompts: Sequence[Prompt], reminder: bool) -> list[str]:
    """Those who owe the same thing by the same time share a line."""
    alike: dict[tuple[str, str, float | None], list[Prompt]] = {}
    for prompt in prompts:
        alike.setdefault((prompt.kind, prompt.subject, prompt.due), []).append(prompt)
    lines = []
    for (kind, subject, due), same in alike.items():
        who = ", ".join(f"{bold(prompt.seat)} {person(prompt.user)}" for prompt in same)
        otherwise = f" Otherwise {default(voice, kind)}." if reminder else ""
        lines.append(f"{'🔔' if reminder else '⏳'} {who}: {task(voice, kind, subject)}{by_when(due)}.{otherwise}")
    return lines


def _answer_buttons(at: Address, voice: Voice[Any], prompts: Sequence[Prompt]) -> list[Button]:
    """A question with answers of its own has a button for each. All the others share one for their defaults."""
    answers = {prompt: voice.answers(prompt.kind, prompt.seat, prompt.subject) for prompt in prompts}
    buttons = []
    if usual := [prompt for prompt in prompts if not answers[prompt]]:
        keys = "".join(codec.digest(prompt.key) for prompt in usual[:_MOST_KEYS])
        names = {voice.default_buttons.get(prompt.kind) for prompt in usual}
        buttons.append(Button((len(names) == 1 and names.pop()) or "Take the default", at.id("usual", keys)))
    for prompt in [prompt for prompt in prompts if answers[prompt]][:_MOST_ANSWERED]:
        for label, order in answers[prompt]:
            text = f"{label.text}: {label.note}" if len(prompts) > 1 else label.text
            buttons.append(Button(text, at.id("usual", codec.digest(prompt.key), codec.digest(order)), label.style))
    return buttons


def _calls(item: Item) -> bool:
    """It has a button for somebody to tap, so it goes with the prompts."""
    return isinstance(item, Notice) and bool(item.ways)


def _weighed(voice: Voice[Any], post: News) -> list[Told]:
    weighed = [Told(heading(f"{voice.date(post.dated[0])} · {post.dated[1]}"), Weight.TITLE)] if post.dated else []
    for is_event, run in groupby(post.items, lambda item: isinstance(item, Happened)):
        if is_event:
            weighed += voice.news([codec.event_of(voice.game, one.event) for one in run if isinstance(one, Happened)])
        else:
            weighed += [Told(line, Weight.NOTICE) for line in told(voice, [one for one in run if not _calls(one)])]
    if leader := post.new_leader:
        weighed.append(Told(f"👑 {bold(leader.seat)} in the lead, with {leader.score} points.", Weight.HEADLINE))
    return weighed


def _story(voice: Voice[Any], post: News, room: int) -> list[Told]:
    if voice.game.played_live or not all(item.at for item in post.items if isinstance(item, Happened)):
        return [Told(line) for line in told(voice, [item for item in post.items if not _calls(item)])]
    weighed = _weighed(voice, post)
    if sum(one.weight <= Weight.DETAIL for one in weighed) > _SHORT_POST:
        weighed = [one for one in weighed if one.weight is not Weight.DETAIL]
    must_stay = sum(one.weight <= Weight.NOTICE for one in weighed)
    notices = sum(one.weight is Weight.NOTICE for one in weighed)
    fitting = set(digest.weightiest(weighed, room if must_stay <= room else max(room - notices, _FEWEST_LINES)))
    return [one for place, one in enumerate(weighed) if place in fitting or one.weight is Weight.NOTICE]


def _above_and_below(story: list[Told]) -> tuple[list[str], list[str]]:
    """A post with a title has its headlines above its map, and the rest below. Any other keeps its order."""
    headlines = sorted((one for one in story if one.weight <= Weight.HEADLINE), key=lambda one: one.weight)
    if not headlines or headlines[0].weight is not Weight.TITLE:
        return [one.line for one in story], []
    return [one.line for one in headlines], [one.line for one in story if one.weight > Weight.HEADLINE]


def _news(at: Address, voice: Voice[Any], post: News) -> Message:
    pings = [user for item in post.items if isinstance(item, Notice | Happened) for user in item.pings]
    asked = told(voice, list(filter(_calls, post.items))) + _asked(voice, post.prompts, post.reminder)
    above, below = _above_and_below(_story(voice, post, MOST_LINES - len(asked) - 1))
    lines = above + below
    events = [codec.event_of(voice.game, item.event) for item in post.items if isinstance(item, Happened)]
    has_more = any(line not in lines and not is_heading(line) for line in voice.tell(events))
    buttons = [orders_button(at, voice.game)]
    if post.prompts and not voice.game.played_live:
        buttons += _answer_buttons(at, voice, post.prompts)
    ways = dict.fromkeys(way for item in post.items if isinstance(item, Notice) for way in item.ways)
    buttons += [Button(way.label, at.id(way.action, *way.arguments), "success") for way in ways]
    for item in post.items:
        event = codec.event_of(voice.game, item.event) if isinstance(item, Happened) and item.at else None
        if isinstance(event, BattlePitched) and isinstance(item, Happened) and item.at:
            buttons.append(pitched_text.report_button(at, item.at[0], event.battle))
    if has_more and (places := [item.at for item in post.items if isinstance(item, Happened) and item.at]):
        buttons.append(Button("Details", at.id("details", *places[0], *places[-1], 0)))
    # Discord pings only those whom the text names.
    if unnamed := [
        name for name in map(person, dict.fromkeys(pings)) if not any(name in line for line in lines + asked)
    ]:
        asked.append(aside(" ".join(["For", *unnamed])))
    pings += [prompt.user for prompt in post.prompts if prompt.ping]
    accent = NEWS if any(isinstance(item, Happened) for item in post.items) or post.dated else None
    return Message(above, button_rows(buttons), [], pings, accent, [PICTURES, *below, DIVIDER, *asked])


def battle_buttons(at: Address, campaign: Campaign, battle: Battle, unled: bool) -> list[Button]:
    which = battles.version_of(battle)
    buttons = [
        Button("Report the result", at.id("report", which), "primary"),
        date_text.button(at, campaign, battle),
        *pitched_text.plan_buttons(at, campaign, battle),
        Button("Quick battle", at.id("odds", which)),
    ]
    volunteer = [Button("Volunteer", at.id("volunteer", which))] if unled else []
    if pitched.is_the_rule(campaign, battle):
        return pitched_text.plan_buttons(at, campaign, battle) + volunteer
    offers = (voice.offer_for(battle, campaign.record.settings.table_rules) for voice in voices())
    return buttons + volunteer + [Button(label, at.id(action, which)) for label, action in filter(None, offers)]


def briefing(
    at: Address, campaign: Campaign, battle: Battle, users: dict[Role, list[int]], due: float | None
) -> Message:
    commanders = {
        role: listed(map(person, users[role])) or "with no commander: anybody may volunteer" for role in ROLES
    }
    blocks: list[Block] = []
    for role in ROLES:
        blocks += [DIVIDER, *battle_text.army(battle, role, commanders[role])]
    blocks += [DIVIDER, *voice_of(campaign.game).stakes(battle)]
    blocks += date_text.lines(campaign, battle)
    if not pitched.is_the_rule(campaign, battle):
        blocks += [f"⏳ Fight it and report{by_when(due)}.", aside(f"As a quick battle: {battle_text.odds(battle)}.")]
    blocks += pitched_text.briefing_lines(campaign, battle, by_when(due))
    buttons = battle_buttons(at, campaign, battle, unled=not all(users.values()))
    drawn, is_pitched = voice_of(campaign.game).drawn or battle_text.DRAW_RULE, pitched.is_the_rule(campaign, battle)
    ground = pitched_text.ground(campaign, battle, drawn) if is_pitched else battle_text.ground(battle, drawn)
    lines = [heading(f"⚔️ {battle_text.full_title(battle)}"), ground]
    return Message(lines, button_rows(buttons), [], [user for role in ROLES for user in users[role]], BATTLE, blocks)


def will_follow(battle: Battle, result: Result, events: Sequence[str], drawn: str = "") -> list[str]:
    """While retreats wait for other battles, or for a choice, what is at stake is all that can be said."""
    beaten = battle.side(opposite(result.winner)).forces
    stakes = [f"Defeat for {force.name}: as things stand, {force.stake}." for force in beaten if force.stake]
    stakes = [drawn] if drawn and result.drawn else stakes
    lead = "If it is approved, the record will read:" if events else "If it is approved:"
    return [bold(lead), *map(aside, events or stakes)]


def report_rows(at: Address, battle: Battle, revision: int, confirmable: bool) -> list[Row]:
    which = (battles.version_of(battle), revision)
    answers = [Button("Confirm", at.id("agree", *which), "primary"), Button("Dispute", at.id("dispute", *which))]
    verdicts = [
        Button("Approve", at.id("approve", *which), "success"),
        Button("Amend", at.id("report", which[0])),
        Button("Reject", at.id("reject", *which), "danger"),
        album_panel.button(at, battle),
    ]
    return [answers, verdicts] if confirmable else [verdicts]


def _reported(at: Address, voice: Voice[Any], post: Reported) -> Message:
    battle, result = post.battle, post.result
    lines = [
        heading(f"📜 Report: {battle_text.full_title(battle)}"),
        f"{person(post.by)} reports that {'it was ' if result.drawn else ''}{battle_text.verdict(battle, result)}.",
        *battle_text.losses(battle, result),
    ]
    blocks: list[Block] = [
        PICTURES,
        DIVIDER,
        Shrinking(will_follow(battle, result, told(voice, post.follows), voice.drawn)),
        DIVIDER,
    ]
    if post.to_confirm:
        blocks.append(f"{listed(map(person, post.to_confirm))}: confirm or dispute it.")
    if post.to_approve:
        blocks.append(f"{listed(map(person, post.to_approve), 'or')}: nothing changes until a referee approves.")
    rows = report_rows(at, battle, post.revision, bool(post.to_confirm))
    pings = [user for user in (*post.to_confirm, *post.to_approve) if user != post.by]
    return Message(lines, rows, [], pings, REPORT, blocks)


def _finale(campaign: Campaign, voice: Voice[Any], post: Finale) -> list[str]:
    players = {seat: person(chair.user) for seat, chair in campaign.record.chairs.items() if chair.user}
    lines = []
    for item in post.items:
        event = codec.event_of(voice.game, item.event) if isinstance(item, Happened) else None
        if isinstance(event, GameEnded):
            lines += voice.finale(campaign.position, event, players)
        else:
            lines += told(voice, [item])
    return lines


def written_up(campaign: Campaign, post: AnyPost) -> Message:
    """Without its pictures. From every post, one tap leads to what has happened to its reader, and what they owe."""
    at = Address(campaign.id, post.rewinds)
    message, panel = _put_into_words(at, campaign, post), orders_button(at, campaign.game)
    # A game with a card of its own has nothing to show on it once it is over.
    is_spent = isinstance(post, PitchedReport | Finale) and panel.id != at.id("panel")
    if not (is_spent or any(panel in row for row in message.rows)):
        last = message.rows.pop() if message.rows and not isinstance(message.rows[-1], Menu) else []
        message.rows += button_rows(
            [*(one for one in last if isinstance(one, Button)), panel._replace(style="secondary")]
        )
    return message


def _put_into_words(at: Address, campaign: Campaign, post: AnyPost) -> Message:
    voice = voice_of(campaign.game)
    match post:
        case News():
            return _news(at, voice, post)
        case Briefing():
            return briefing(at, campaign, post.battle, post.commanders, post.due)
        case Reported():
            return _reported(at, voice, post)
        case PitchedReport():
            return pitched_text.reporter().card(at, campaign, post)
        case QuickAsked():
            plea = (
                f"{person(post.by)} asks for a quick battle in {post.battle.name}, at {battle_text.odds(post.battle)}."
            )
            agree = Button("Agree, and throw the dice", at.id("quick", battles.version_of(post.battle)), "danger")
            lines = [f"{plea} {listed(map(person, post.to_agree))}: do you agree?"]
            return Message(lines, [[agree]], pings=post.to_agree, accent=BATTLE)
        case Finale():
            secret = aside(f"The dice secret was {code(post.secret)}")
            return Message(_finale(campaign, voice, post), accent=VICTORY, blocks=[PICTURES, secret])
    players = [f"{bold(seat)} {person(chair.user)}" for seat, chair in campaign.record.chairs.items() if chair.user]
    lines = [heading(f"{campaign.game.title} begins"), ", ".join(players)]
    return Message(lines, accent=NEWS, blocks=[DIVIDER, *settings_text.describe(campaign)])
