"""Battles that wait to be fought: who commands in them, and quick battles."""

from collections.abc import Sequence

from bot.campaigns import codec
from bot.campaigns.campaign import Actor, Campaign, Stale
from bot.campaigns.news import AnyPost, Briefing, News, Notice, QuickAsked, Way
from bot.campaigns.record import Table
from bot.markup import bold, channel, code, person
from bot.store.destinations import ToTopic
from engine.battle import ROLES, Battle, Role, opposite
from engine.game import BattleEnded, FightQuickly
from engine.refusal import Refusal

TOPICS = "battle/"
_CLEARED_TABLES_KEPT = 20


def open_battles(campaign: Campaign) -> list[Battle]:
    return [decision.battle for decision in campaign.decisions if decision.battle]


def version_of(battle: Battle) -> str:
    """Changes when a report of the battle could no longer stand: not with a name, or the way home."""
    return codec.digest((battle.key, [(force.army, force.elements) for force in battle.forces]))


def find(campaign: Campaign, wanted: str) -> Battle:
    for battle in open_battles(campaign):
        if version_of(battle) == wanted:
            return battle
    raise Stale("That battle has been settled, or has changed since.")


def table_of(campaign: Campaign, battle: Battle) -> Table:
    """If the battle has changed, or has come round again, only its people carry over."""
    record, current = campaign.record, version_of(battle)
    table = record.tables.get(battle.key)
    if table and table.fingerprint == current:
        return table
    earlier = table or record.cleared_tables.get(battle.key) or Table(current)
    return Table(current, earlier.stand_ins, earlier.veterans, to_be_pitched=earlier.to_be_pitched)


def topic_of(key: str) -> str:
    return TOPICS + key


def of_topic(campaign: Campaign, topic: str) -> Battle | None:
    return next((battle for battle in open_battles(campaign) if topic_of(battle.key) == topic), None)


def thread_of(battle: Battle, is_opening: bool = False) -> ToTopic:
    """Named for its seats, since an army can be renamed."""
    sides = "civil war" if battle.kind == "civil war" else f"{battle.attacker.main.seat} v {battle.defender.main.seat}"
    return ToTopic(topic_of(battle.key), f"{battle.place}: {sides}", is_opening=is_opening)


def post(campaign: Campaign, battle: Battle, what: AnyPost) -> None:
    """In the battle's thread; or, where there can be none, in the channel."""
    if campaign.game.beside_campaign:
        campaign.posts.append(what)
    else:
        campaign.addressed.append((thread_of(battle), what))


def tell(campaign: Campaign, battle: Battle, text: str, *pings: int, ways: tuple[Way, ...] = ()) -> None:
    """A notice for the battle's thread. It should name the battle, for it may go to the channel instead."""
    post(campaign, battle, News(campaign.record.rewinds, (Notice(text, pings, ways),)))


def briefing(campaign: Campaign, battle: Battle) -> Briefing:
    wait, users = campaign.record.waits.get(battle.key), {role: commanders(campaign, battle, role) for role in ROLES}
    return Briefing(campaign.record.rewinds, battle, users, wait.due if wait else None)


def headline(campaign: Campaign, battle: Battle) -> Notice:
    """All that the channel hears of a battle until it is over."""
    attacker, defender = battle.attacker.name, battle.defender.name
    fight = f"{attacker} faces a civil war" if battle.kind == "civil war" else f"{attacker} against {defender}"
    way = Way(f"⚔️ {whereabouts(campaign, battle)}", "battle", (version_of(battle),))
    return Notice(f"⚔️ {bold(battle.place)}: {fight}.", ways=(way,))


def close_thread(campaign: Campaign, key: str) -> None:
    word = "The campaign no longer waits for this battle"
    for event in (codec.event_of(campaign.game, stored) for stored in campaign.story.events):
        if isinstance(event, BattleEnded) and event.battle.key == key:
            winner = bold(event.battle.side(event.result.winner).main.name)
            word = f"It is over, and {winner} {'held the field' if event.result.drawn else 'won'}"
    notice = Notice(f"🏁 {word}. See {channel(campaign.channel)}.")
    campaign.addressed.append((ToTopic(topic_of(key), instead=""), News(campaign.record.rewinds, (notice,))))


def clear_table(campaign: Campaign, key: str) -> None:
    record = campaign.record
    table = record.tables.pop(key)
    record.cleared_tables[key] = Table(table.fingerprint, table.stand_ins, table.veterans)
    record.cleared_tables = dict(list(record.cleared_tables.items())[-_CLEARED_TABLES_KEPT:])
    if not of_topic(campaign, topic_of(key)):
        close_thread(campaign, key)


def whereabouts(campaign: Campaign, battle: Battle) -> str:
    """Its place; with its armies too, if another battle is waiting there."""
    shared = any(other.place == battle.place and other.key != battle.key for other in open_battles(campaign))
    return f"{battle.place} ({battle.attacker.main.name} v {battle.defender.main.name})" if shared else battle.place


def time_afresh(campaign: Campaign, battle: Battle) -> None:
    """There is something new to wait for, so the battle gets at least its full time, and is briefed again."""
    wait, limit = campaign.record.waits.get(battle.key), campaign.record.settings.battle
    if wait and (wait.overdue or (limit and (wait.due or 0) < campaign.clock + limit)):
        del campaign.record.waits[battle.key]


def allow_an_answer(campaign: Campaign, battle: Battle) -> None:
    """Silence at a battle's deadline can count as a miss, so a report or a request gets a move's time first."""
    wait, settings = campaign.record.waits.get(battle.key), campaign.record.settings
    if wait and wait.due and settings.stand_in and settings.move and settings.battle:
        wait.due = max(wait.due, campaign.clock + min(settings.move, settings.battle))


def take_over(campaign: Campaign, battle: Battle) -> None:
    """A side has changed hands."""
    table = table_of(campaign, battle)
    table.want_quick = []
    campaign.ask_again.add(battle.key)
    if not table.report:
        time_afresh(campaign, battle)


def lay_tables(campaign: Campaign) -> None:
    """Give each open battle a table, and clear the rest away."""
    record, fought = campaign.record, open_battles(campaign)
    for key in record.tables.keys() - {battle.key for battle in fought}:
        clear_table(campaign, key)
    for battle in fought:
        old, table = record.tables.get(battle.key), table_of(campaign, battle)
        record.tables[battle.key] = table
        for role in ROLES:
            table.veterans[role] = list(
                dict.fromkeys(table.veterans.get(role, []) + commanders(campaign, battle, role))
            )
        if old and old is not table:
            campaign.ask_again.add(battle.key)
            if old.report:
                tell(
                    campaign,
                    battle,
                    f"The armies in {battle.place} have changed, so the report of that battle is void.",
                )
                time_afresh(campaign, battle)


def disturbed(campaign: Campaign, before: Sequence[Battle]) -> list[Battle]:
    """Those whose armies have changed. One with a contingent is then no longer open, for it must be arranged again."""
    standing, tables = set(map(version_of, open_battles(campaign))), campaign.record.tables
    return [battle for battle in before if battle.key in tables and tables[battle.key].fingerprint not in standing]


def check_reports_stand(campaign: Campaign, before: Sequence[Battle] = ()) -> None:
    """After a player's order: nobody may change an army from under a report."""
    for battle in disturbed(campaign, before or open_battles(campaign)):
        if campaign.record.tables[battle.key].report:
            raise Refusal(f"The battle in {battle.place} has been reported, so its armies must stay as they are.")


def leading_seats(campaign: Campaign, battle: Battle, role: Role) -> tuple[str, ...]:
    """Those whose players speak for a side."""
    side = battle.side(role)
    return side.seats if campaign.game.contingents_command else (side.main.seat,)


def commanders(campaign: Campaign, battle: Battle, role: Role) -> list[int]:
    """The people who speak for a side: any volunteer or proxy, and its leading seats' players."""
    users = [table_of(campaign, battle).stand_ins.get(role)]
    users += [campaign.record.chairs[seat].user for seat in leading_seats(campaign, battle, role)]
    return [user for user in dict.fromkeys(users) if user]


def everyone_in(campaign: Campaign, battle: Battle) -> list[int]:
    return list(dict.fromkeys(user for role in ROLES for user in commanders(campaign, battle, role)))


def yet_to_agree(campaign: Campaign, battle: Battle, agreed: list[Role]) -> list[int]:
    return [user for role in ROLES if role not in agreed for user in commanders(campaign, battle, role)]


def roles_of(campaign: Campaign, battle: Battle, user: int) -> list[Role]:
    return [role for role in ROLES if user in commanders(campaign, battle, role)]


def roles_ever(campaign: Campaign, battle: Battle, user: int) -> list[Role]:
    """The sides on which this person commands, has commanded, or has a contingent."""
    veterans, now = table_of(campaign, battle).veterans, roles_of(campaign, battle, user)
    now += [role for role in ROLES if set(battle.side(role).seats) & set(campaign.seats_of(user))]
    return [role for role in ROLES if role in now or user in veterans.get(role, [])]


def own_roles(campaign: Campaign, actor: Actor, battle: Battle) -> list[Role]:
    campaign.require_running()
    if roles := roles_of(campaign, battle, actor.user):
        return roles
    raise Refusal(f"You are not fighting the battle in {battle.place}.")


def volunteer(campaign: Campaign, actor: Actor, battle: Battle) -> None:
    """Command a side that has no person; or, tapped again, stand down."""
    campaign.require_running()
    table = table_of(campaign, battle)
    for role, stand_in in list(table.stand_ins.items()):
        if stand_in == actor.user:
            del table.stand_ins[role]
            tell(campaign, battle, f"{actor} no longer commands {battle.side(role).main.name} in {battle.place}.")
            return
    if roles_of(campaign, battle, actor.user):
        raise Refusal("You are already in this battle, and nobody commands both sides.")
    unled = [role for role in ROLES if not commanders(campaign, battle, role)]
    if not unled:
        raise Refusal(f"Both sides have a commander. A referee can name a proxy with {code('/referee proxy')}.")
    role = unled[0]
    if opposite(role) in roles_ever(campaign, battle, actor.user):
        raise Refusal("You have been on the other side in this battle.")
    table.stand_ins[role], table.want_quick = actor.user, []
    # Only a newcomer brings new time, or standing down and up again would put the battle off for ever.
    if not table.report and actor.user not in table.veterans.get(role, []):
        time_afresh(campaign, battle)
    news = f"{actor} will command {bold(battle.side(role).main.name)} in {battle.place}."
    tell(campaign, battle, news, *commanders(campaign, battle, opposite(role)))


def name_proxy(campaign: Campaign, referee: Actor, battle: Battle, role: Role, user: int) -> None:
    campaign.require_referee(referee)
    if user in commanders(campaign, battle, opposite(role)):
        raise Refusal(f"{person(user)} is on the other side in that battle.")
    table_of(campaign, battle).stand_ins[role] = user
    take_over(campaign, battle)
    act = f"named {person(user)} to command {bold(battle.side(role).main.name)} in {battle.place}."
    campaign.announce_act(referee, act, user)


def fight_quickly(campaign: Campaign, battle: Battle) -> None:
    campaign.caption = campaign.caption or f"Quick battle in {whereabouts(campaign, battle)}"
    campaign.apply(FightQuickly(battle.key))


def _check_unreported(table: Table) -> None:
    if table.report:
        raise Refusal("A result has been reported. A referee must reject it first.")


def ask_for_quick(campaign: Campaign, actor: Actor, battle: Battle) -> bool:
    """Say whether it has been fought, which it is once every side with a person on it has asked."""
    roles, table = own_roles(campaign, actor, battle), table_of(campaign, battle)
    _check_unreported(table)
    if set(roles) <= set(table.want_quick) and len(everyone_in(campaign, battle)) > 1:
        raise Refusal("You have already asked. The other side has yet to agree.")
    table.want_quick += roles
    to_agree = yet_to_agree(campaign, battle, table.want_quick)
    if to_agree:
        allow_an_answer(campaign, battle)
        campaign.posts.append(QuickAsked(campaign.record.rewinds, battle, actor.user, tuple(to_agree)))
    else:
        fight_quickly(campaign, battle)
    return not to_agree


def order_quick(campaign: Campaign, referee: Actor, battle: Battle) -> None:
    campaign.require_referee(referee)
    _check_unreported(table_of(campaign, battle))
    campaign.announce_act(referee, f"ordered a quick battle in {whereabouts(campaign, battle)}.")
    fight_quickly(campaign, battle)
