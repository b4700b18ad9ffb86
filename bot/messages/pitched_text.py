"""Pitched battles on a campaign's briefings, panels and posts."""

from typing import Protocol

from bot.campaigns import codec
from bot.campaigns.campaign import Campaign
from bot.campaigns.fighting import battles, pitched
from bot.campaigns.news import PitchedReport
from bot.games import table
from bot.maps.picture import Picture
from bot.markup import aside, bold
from bot.messages.battle_text import side_name
from bot.messages.controls import Address, Button, Message, Style
from engine.battle import Battle
from engine.game import BattlePitched
from engine.pitched_battle.field import Field
from engine.words import listed


class Reporter(Protocol):
    """Tells and draws a pitched battle, in any game. Its pictures are for a worker to draw."""

    def card(self, at: Address, campaign: Campaign, report: PitchedReport) -> Message: ...

    def field_line(self, battle: Battle, field: Field) -> str: ...

    def story(self, event: BattlePitched) -> list[str]: ...

    def pictures(self, event: BattlePitched) -> list[Picture]: ...

    def still(self, event: BattlePitched) -> Picture | None: ...


def reporter() -> Reporter:
    found: Reporter = table.part(table.PITCHED_REPORTER)
    return found


def plan_buttons(at: Address, campaign: Campaign, battle: Battle) -> list[Button]:
    """For a briefing."""
    card = at.id("pitch", battles.version_of(battle))
    if pitched.is_the_rule(campaign, battle):
        return [Button("My plan", card, "primary")]
    return [Button("Pitched battle", card)] if pitched.is_on_offer(campaign, battle) else []


def who_has_sealed(campaign: Campaign, battle: Battle) -> str:
    return listed(side_name(battle, role) for role in pitched.sealed(campaign, battle))


def ground(campaign: Campaign, battle: Battle, drawn: str) -> str:
    """For a battle that must be pitched, where nobody lays out or chooses the terrain."""
    season = f"{battle.season.title()}. " if battle.season else ""
    return f"{season}{reporter().field_line(battle, pitched.field(campaign, battle))} {drawn}"


def briefing_lines(campaign: Campaign, battle: Battle, by_when: str) -> list[str]:
    done = [f"🔒 A plan is sealed for {who}."] if (who := who_has_sealed(campaign, battle)) else []
    if pitched.is_the_rule(campaign, battle):
        otherwise = [aside("Otherwise the computer chooses yours.")] if by_when else []
        return [*done, f"⏳ {bold('A pitched battle:')} seal your plan{by_when}.", *otherwise]
    if not pitched.is_on_offer(campaign, battle):
        return []
    offer = "No table? Seal a plan each, and it is fought here as a pitched battle."
    if by_when and pitched.comes_at_deadline(campaign, battle):
        offer += " So it is at the deadline, with the computer's plan for whoever has none."
    return [aside(offer), *done]


def owes_plan(campaign: Campaign, battle: Battle, user: int) -> bool:
    asked = pitched.is_the_rule(campaign, battle) or pitched.sealed(campaign, battle)
    return (
        bool(asked) and pitched.is_on_offer(campaign, battle) and user in pitched.yet_to_seal(campaign, battle).values()
    )


def panel_buttons(at: Address, campaign: Campaign, battle: Battle, user: int) -> list[Button]:
    """For its commander."""
    if not (pitched.is_on_offer(campaign, battle) and pitched.roles_of(campaign, battle, user)):
        return []
    is_afoot = pitched.is_the_rule(campaign, battle) or pitched.sealed(campaign, battle)
    label = f"{'My plan' if is_afoot else 'Pitched battle'}: {battles.whereabouts(campaign, battle)}"
    style: Style = "primary" if owes_plan(campaign, battle, user) else "secondary"
    return [Button(label, at.id("pitch", battles.version_of(battle)), style)]


def report_id(at: Address, step: int, battle: Battle, page: object = "report") -> str:
    return at.id("pitched", step, codec.digest(battle.key), page)


def report_button(at: Address, step: int, battle: Battle) -> Button:
    return Button(f"Report: {battle.place}", report_id(at, step, battle))
