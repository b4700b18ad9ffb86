"""The status message: who sits where, and who owes what by when."""

from bot.campaigns import orders, seats, secrecy
from bot.campaigns.campaign import STEP_IN, Campaign
from bot.campaigns.fighting import battles, pitched
from bot.campaigns.news import Way
from bot.campaigns.record import Chair, Wait
from bot.markup import aside, bold, heading, moment, person
from bot.messages import announcements, battle_text, date_text, lobby, pitched_text
from bot.messages.addresses import address as address
from bot.messages.controls import PICTURES, Button, Message, Shrinking, button_rows
from bot.messages.voice import table
from bot.messages.voices import voice_of
from engine.battle import Battle
from engine.words import clip, listed

_LONGEST_NAME = 24
"""So that fourteen seats fit one message."""


def seat_number(campaign: Campaign, seat: str) -> int:
    """What stands for a seat in an id, since its name may be long."""
    return list(campaign.record.chairs).index(seat)


def _button(campaign: Campaign, way: Way) -> Button:
    return Button(way.label, address(campaign).id(way.action, *way.arguments), "success")


def seatless(campaign: Campaign, user: int) -> Message:
    """For somebody who asks for their orders, and has no seat."""
    if campaign.record.stage != "ended" and (kept := seats.kept_for(campaign, user)):
        buttons = [_button(campaign, seats.way_back(campaign, seat)) for seat in kept]
        return Message([f"The computer is standing in for you in {listed(kept)}."], button_rows(buttons))
    menu = lobby.seat_menu(campaign) if campaign.record.stage != "ended" else []
    return Message(["You have no seat in this game." + (" You can take one:" if menu else "")], menu)


def _referees(campaign: Campaign) -> str:
    return f"Referee: {listed(map(person, campaign.record.referees)) or 'none'}"


def deadline(campaign: Campaign, wait: Wait | None) -> str:
    if wait is None or campaign.record.clock_stopped_at is not None:
        return ""
    return ", overdue" if wait.overdue else f", due {moment(wait.due, 'R')}" if wait.due else ""


def battle_state(campaign: Campaign, battle: Battle) -> str:
    report = battles.table_of(campaign, battle).report
    if pitched.is_the_rule(campaign, battle):
        late = dict.fromkeys(pitched.yet_to_seal(campaign, battle).values())
        return f"a pitched battle, waiting for a plan from {listed(map(person, late))}"
    if report is None:
        sealed = f" (a plan is sealed for {who})" if (who := pitched_text.who_has_sealed(campaign, battle)) else ""
        return f"to be fought by {listed(map(person, battles.everyone_in(campaign, battle)))}{sealed}"
    state = "disputed" if report.disputed else "confirmed" if len(report.agreed_by) > 1 else "reported"
    confirming = campaign.record.settings.accept_confirmed and state == "reported"
    with_whom = "with the referee" if campaign.record.referees else "waiting for somebody to step in as referee"
    return f"{state}, and {'waiting to be confirmed or approved' if confirming else with_whom}"


def _awaited(campaign: Campaign) -> list[str]:
    """Those who owe the same thing by the same time share a line."""
    record, voice = campaign.record, voice_of(campaign.game)
    owing: dict[str, list[str]] = {}
    fights = []
    if wait := secrecy.hold_up(campaign):
        return [f"⏳ Play waits for an answer to be given in private{deadline(campaign, wait)}"]
    for decision in secrecy.public(orders.owed(campaign)):
        wait = record.waits.get(decision.key)
        if wait and decision.battle:
            state = battle_state(campaign, decision.battle) + date_text.brief(campaign, decision.battle)
            fights.append(f"⚔️ {battle_text.name(decision.battle)}, {state}{deadline(campaign, wait)}")
        elif wait and decision.seat and (user := record.chairs[decision.seat].user):
            task = announcements.task(voice, decision.kind, decision.subject) + deadline(campaign, wait)
            owing.setdefault(task, []).append(f"{bold(clip(decision.seat, _LONGEST_NAME))} {person(user)}")
    return [f"⏳ {', '.join(who)}: {task}" for task, who in owing.items()] + fights


def _player(chair: Chair) -> str:
    if chair.stood_in:
        return f"{person(chair.reserved_for or 0)} (the computer is standing in)"
    return person(chair.user or 0) + (" (on defaults)" if chair.on_defaults else "")


def status(campaign: Campaign) -> Message:
    record, game, voice = campaign.record, campaign.game, voice_of(campaign.game)
    if record.stage == "open":
        return lobby.card(campaign)
    position = game.view(campaign.position, None)
    lines = [heading(f"📋 {game.title}: {voice.when(position)}")]
    if record.stage == "ended":
        lines += [*voice.overview(position), *table(game.standings(position))]
        return Message(lines, accent=announcements.VICTORY)
    if record.stage == "paused":
        lines.append(f"⏸️ {bold('Paused.')} The clock has stopped.")
    lines += _awaited(campaign)
    below = voice.overview(position)
    if not game.self_refereed:
        players = [f"{clip(seat, _LONGEST_NAME)} {_player(record.chairs[seat])}" for seat in campaign.claimed]
        below.append(aside(" · ".join([*players, _referees(campaign)])))
    buttons = [announcements.orders_button(address(campaign), game), *announcements.map_button(address(campaign), game)]
    if campaign.lacks_referee and not game.self_refereed:
        buttons.append(_button(campaign, STEP_IN))
    return Message(lines, [buttons], accent=announcements.NEWS, blocks=[PICTURES, Shrinking(below)])
