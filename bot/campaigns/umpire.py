"""What follows every change: play on for those with nobody in their seat, then ask and tell the rest."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.campaigns import codec, filing, orders, secrecy
from bot.campaigns.campaign import Campaign
from bot.campaigns.clock import absence, deadlines, sleepers, stalls
from bot.campaigns.computer import mind_of
from bot.campaigns.fighting import battles, pitched
from bot.campaigns.news import AnyPost, Briefing, Finale, Happened, Item, News, Notice, Prompt, Way
from bot.campaigns.record import Report
from bot.markup import code
from engine.battle import Battle
from engine.game import Decision, GameEnded, Scene, Standing

DESERTED_AFTER = 2
"""Whole turns in which no person did anything."""


def _answer(campaign: Campaign, decision: Decision) -> bool:
    """Answer a decision that no person needs to, and say whether it was one."""
    game, settings = campaign.game, campaign.record.settings
    if battle := decision.battle:
        if pitched.is_agreed(campaign, battle):
            pitched.fight(campaign, battle)
            return True
        always_quick = settings.quick_battles == "always" and not pitched.is_the_rule(campaign, battle)
        unwatched = always_quick or not battles.everyone_in(campaign, battle)
        if unwatched and not battles.table_of(campaign, battle).report:
            battles.fight_quickly(campaign, battle)
            return True
        return False
    assert decision.seat is not None
    chair = campaign.record.chairs[decision.seat]
    if settings.sealed and decision.fileable:
        if filing.unsealed(campaign):
            return False
        for seat, other in campaign.record.chairs.items():
            if not other.user and not campaign.is_minor(seat) and other.sealed_turn != campaign.turn:
                filing.file_for_computer(campaign, seat)
        filing.carry_out(campaign, decision, may_ask=False)
    elif campaign.takes_defaults(decision.seat):
        filing.carry_out(campaign, decision, may_ask=False)
    elif decision.key in chair.plan and not filing.is_put_to_owner(campaign, decision):
        may_ask = chair.user is not None and game.asks_when_overtaken(campaign.position, decision.seat)
        filing.carry_out(campaign, decision, may_ask)
    elif chair.user or game.played_live:
        return False
    elif decision.kind in game.revealed_together and any(map(_is_persons(campaign), campaign.decisions)):
        # The computer answers last, or a referee, who may be playing, could read its answer.
        return False
    elif not campaign.is_minor(decision.seat):
        mind = mind_of(campaign, decision.seat)
        campaign.apply(game.decide(game.view(campaign.position, decision.seat), decision, mind))
    elif decision.pace == "spending" and any(map(_is_persons(campaign), campaign.decisions)):
        # A minor state spends last, so that a referee has time to give it other orders.
        return False
    else:
        campaign.apply(decision.default)
    return True


def _is_persons(campaign: Campaign) -> Callable[[Decision], bool]:
    return lambda decision: decision.seat is None or campaign.record.chairs[decision.seat].user is not None


def answer_one(campaign: Campaign) -> bool:
    return any(_answer(campaign, decision) for decision in campaign.decisions)


def _desertion(campaign: Campaign) -> str:
    if campaign.game.played_live or campaign.game.beside_campaign:
        return ""
    if not campaign.seated:
        return "Nobody has a seat"
    return "Nobody has played for a long time" if campaign.turn - campaign.record.last_attended > DESERTED_AFTER else ""


def _play_on(campaign: Campaign) -> None:
    record = campaign.record
    while record.stage == "running" and campaign.decisions:
        if why := _desertion(campaign):
            record.stage, record.deserted = "paused", True
            task = f"{code('/campaign resume')} goes on, and any player may use it too"
            campaign.call_referees(f"⏸️ {why}, so I have paused the campaign.", task, (stalls.RESUME,))
        elif not answer_one(campaign):
            break


def _recall_report(campaign: Campaign, battle: Battle, report: Report) -> None:
    """Its first post may be in another channel, or have dead buttons."""
    to_confirm = battles.yet_to_agree(campaign, battle, report.agreed_by)
    place = battles.whereabouts(campaign, battle)
    news = f"The result in {place} is reported, and waits to be {'confirmed or ' if to_confirm else ''}approved."
    way = Way(f"The report from {place}", "battle", (battles.version_of(battle),))
    battles.tell(campaign, battle, news, *to_confirm, *campaign.record.referees, ways=(way,))


def _ask(campaign: Campaign) -> tuple[list[Prompt], list[Briefing]]:
    """Start the clock on whatever is newly awaited from a person, and forget what is no longer awaited."""
    record = campaign.record
    pitched.drop_lapsed_plans(campaign)
    battles.lay_tables(campaign)
    old_waits, awaited = record.waits, list(filter(_is_persons(campaign), orders.owed(campaign)))
    record.waits = {d.key: old_waits.get(d.key) or deadlines.start_wait(campaign, d) for d in awaited}
    deadlines.keep_diary(campaign)
    prompts, briefings = [], []
    for decision in awaited:
        key = decision.key
        if (key in old_waits and key not in campaign.ask_again) or record.stage == "paused":
            continue
        if decision.battle and (report := record.tables[key].report):
            _recall_report(campaign, decision.battle, report)
        elif battle := decision.battle:
            # A battle with no campaign has its status for a briefing.
            briefings += [] if campaign.game.beside_campaign else [battles.briefing(campaign, battle)]
            if key not in old_waits:
                absence.call_roll(campaign, battle)
        elif prompt := deadlines.prompt_for(campaign, decision):
            prompts.append(prompt)
    return secrecy.send(campaign, prompts), briefings


def _new_leader(campaign: Campaign, scene: Scene, position: Any) -> Standing | None:
    """The lead is news only in a race for points, and only between turns, when all have had their chance to spend."""
    if not scene.closes_turn or campaign.game.length is None:
        return None
    table, leaders = campaign.game.standings(position), campaign.record.leaders
    leaders.pop(scene.turn, None)
    if len(table) < 2 or table[0].score == table[1].score:
        return None
    leaders[scene.turn] = table[0].seat
    return table[0] if leaders.get(scene.turn - 1) != table[0].seat else None


def _is_routine(campaign: Campaign, awaited_before: set[str]) -> bool:
    """A player has answered a question in the midst of a season, and no battle is on anybody's table."""
    record = campaign.record
    answered = campaign.acting and awaited_before - record.waits.keys()
    mid_season = campaign.game.length and record.waits and not any(scene.closes_turn for scene, _ in campaign.scenes)
    return bool(answered and mid_season and not record.tables)


def _write_up(campaign: Campaign, prompts: list[Prompt], urgent: bool, routine: bool) -> list[AnyPost]:
    """Things that happen together go in one post, and each map closes one.

    What follows a routine answer waits for the next post, unless somebody must be pinged.
    """
    record, step = campaign.record, campaign.head + campaign.has_step
    posts: list[AnyPost] = []
    items: list[Item] = record.unposted
    scene_number = 0
    for entry in campaign.news:
        if isinstance(entry, Scene):
            leader = _new_leader(campaign, *campaign.scenes[scene_number])
            if entry.posted or (entry.closes_turn and (items or leader)):
                scene, dated = (step, scene_number) if entry.posted else None, (entry.turn, entry.title)
                posts.append(News(record.rewinds, tuple(items), scene, dated=dated, new_leader=leader))
                items = []
            scene_number += 1
        elif isinstance(entry, GameEnded):
            if items:
                posts.append(News(record.rewinds, tuple(items)))
            posts.append(Finale(record.rewinds, (Happened(codec.raw(entry)),), record.keys[-1].secret or ""))
            items = []
        else:
            items.append(entry)
    # Somebody filing in secret must not set off a post, even of old news.
    idle = (campaign.mid_turn or not campaign.news) and not any(isinstance(item, Notice) for item in items)
    if routine and not urgent and all(isinstance(item, Happened) and not item.pings for item in items):
        if posts and not campaign.battles_fought:
            posts[-1], prompts = replace(posts[-1], prompts=tuple(prompts)), []
        is_due = any(prompt.ping for prompt in prompts)
    else:
        is_due = bool(prompts or (items and (urgent or not idle)))
    if is_due:
        posts.append(News(record.rewinds, tuple(items), None, tuple(prompts)))
        items = []
    record.unposted = items
    return posts


def _with_headlines(campaign: Campaign, news: list[AnyPost], fought: list[Battle]) -> list[AnyPost]:
    """They close the latest post, and need one of their own only if there is none."""
    if not (headlines := tuple(battles.headline(campaign, battle) for battle in fought)):
        return news
    if news and isinstance(latest := news[-1], News):
        return [*news[:-1], replace(latest, items=latest.items + headlines)]
    return [*news, News(campaign.record.rewinds, headlines)]


def follow_up(campaign: Campaign) -> list[AnyPost]:
    """Bring the campaign to rest, and say what is to be posted."""
    deadlines.keep_clock(campaign)
    _play_on(campaign)
    if campaign.record.stage in ("running", "paused") and not campaign.decisions:
        campaign.record.stage = "ended"
    deadlines.keep_clock(campaign)
    at_rest = campaign.record.stage == "open" or campaign.record.before_end
    known, awaited = list(campaign.record.tables), set(campaign.record.waits)
    prompts, briefings = ([], []) if at_rest else _ask(campaign)
    if campaign.record.before_end and any(isinstance(entry, GameEnded) for entry in campaign.news):
        # Its tables are kept, for the end may be rewound.
        for key in known:
            battles.close_thread(campaign, key)
    stalls.watch(campaign)
    news = _write_up(campaign, prompts, bool(briefings or campaign.posts), not known and _is_routine(campaign, awaited))
    fought = [briefing.battle for briefing in briefings if news or briefing.battle.key not in known]
    news = sleepers.pinged_apart(campaign, _with_headlines(campaign, news, fought))
    return [*campaign.leading, *news, *briefings, *campaign.posts]
