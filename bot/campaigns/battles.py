"""From a battle's briefing to its approved result."""

from bot.campaigns import codec
from bot.campaigns.campaign import Actor, Campaign, Stale
from bot.campaigns.posts import Happened, QuickAsked, Reported
from bot.campaigns.record import Report, Table
from bot.markup import bold, code, person
from engine.battle import ROLES, Battle, Result, Role, opposite
from engine.game import BattleEnded, Event, FightQuickly, Fought, GameEnded, Scene
from engine.refusal import Refusal
from engine.words import tidy

LONGEST_NOTE = 1000
_CLEARED_TABLES_KEPT = 20


def open_battles(campaign: Campaign) -> list[Battle]:
    return [decision.battle for decision in campaign.decisions if decision.battle]


def fingerprint(battle: Battle) -> str:
    """Changes when a report of the battle could no longer stand: not with a name, or the way home."""
    return codec.digest((battle.key, [(force.army, force.elements) for force in battle.forces]))


def find(campaign: Campaign, wanted: str) -> Battle:
    for battle in open_battles(campaign):
        if fingerprint(battle) == wanted:
            return battle
    raise Stale("That battle has been settled, or has changed since.")


def table_of(campaign: Campaign, battle: Battle) -> Table:
    """If the battle has changed, or has come round again, only its people carry over."""
    record, current = campaign.record, fingerprint(battle)
    table = record.tables.get(battle.key)
    if table and table.fingerprint == current:
        return table
    earlier = table or record.cleared_tables.get(battle.key) or Table(current)
    return Table(current, earlier.stand_ins, earlier.veterans)


def clear_table(campaign: Campaign, key: str) -> None:
    record = campaign.record
    table = record.tables.pop(key)
    record.cleared_tables[key] = Table(table.fingerprint, table.stand_ins, table.veterans)
    record.cleared_tables = dict(list(record.cleared_tables.items())[-_CLEARED_TABLES_KEPT:])


def _time_afresh(campaign: Campaign, battle: Battle) -> None:
    """A battle whose clock ran out while a report stood needs a new deadline once that report is gone."""
    if (wait := campaign.record.waits.get(battle.key)) and wait.overdue:
        del campaign.record.waits[battle.key]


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
                campaign.announce(f"The armies in {battle.place} have changed, so the report of that battle is void.")
                _time_afresh(campaign, battle)


def check_reports_stand(campaign: Campaign) -> None:
    """After a player's order: nobody may change an army from under a report."""
    for battle in open_battles(campaign):
        table = campaign.record.tables.get(battle.key)
        if table and table.report and table.fingerprint != fingerprint(battle):
            raise Refusal(f"The battle in {battle.place} has been reported, so its armies must stay as they are.")


def commanders(campaign: Campaign, battle: Battle, role: Role) -> list[int]:
    """The people who speak for a side: any volunteer or proxy, and its states' players."""
    users = [table_of(campaign, battle).stand_ins.get(role)]
    users += [campaign.record.chairs[seat].user for seat in battle.side(role).seats]
    return [user for user in dict.fromkeys(users) if user]


def everyone_in(campaign: Campaign, battle: Battle) -> list[int]:
    return list(dict.fromkeys(user for role in ROLES for user in commanders(campaign, battle, role)))


def roles_of(campaign: Campaign, battle: Battle, user: int) -> list[Role]:
    return [role for role in ROLES if user in commanders(campaign, battle, role)]


def _roles_ever(campaign: Campaign, battle: Battle, user: int) -> list[Role]:
    veterans, now = table_of(campaign, battle).veterans, roles_of(campaign, battle, user)
    return [role for role in ROLES if role in now or user in veterans.get(role, [])]


def check_may_report(campaign: Campaign, actor: Actor, battle: Battle) -> None:
    if campaign.is_referee(actor):
        campaign.require_in_play()
    elif roles_of(campaign, battle, actor.user):
        campaign.require_running()
    else:
        raise Refusal(f"Only those who fight the battle in {battle.place}, or a referee, can report it.")


def _own_roles(campaign: Campaign, actor: Actor, battle: Battle) -> list[Role]:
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
            campaign.announce(f"{actor} no longer commands {battle.side(role).name} in {battle.place}.")
            return
    if roles_of(campaign, battle, actor.user):
        raise Refusal("You are already in this battle, and nobody commands both sides.")
    unled = [role for role in ROLES if not commanders(campaign, battle, role)]
    if not unled:
        raise Refusal(f"Both sides have a commander. A referee can name a proxy with {code('/referee proxy')}.")
    role = unled[0]
    if opposite(role) in _roles_ever(campaign, battle, actor.user):
        raise Refusal("You have been on the other side in this battle.")
    table.stand_ins[role], table.want_quick = actor.user, []
    news = f"{actor} will command {bold(battle.side(role).main.name)} in {battle.place}."
    campaign.announce(news, *commanders(campaign, battle, opposite(role)))


def name_proxy(campaign: Campaign, referee: Actor, battle: Battle, role: Role, user: int) -> None:
    campaign.require_referee(referee)
    if user in commanders(campaign, battle, opposite(role)):
        raise Refusal(f"{person(user)} is on the other side in that battle.")
    table_of(campaign, battle).stand_ins[role] = user
    act = f"named {person(user)} to command {bold(battle.side(role).main.name)} in {battle.place}."
    campaign.announce_act(referee, act, user)


def fight_quickly(campaign: Campaign, battle: Battle) -> None:
    campaign.caption = campaign.caption or f"Quick battle in {battle.place}"
    campaign.apply(FightQuickly(battle.key))


def _check_unreported(table: Table) -> None:
    if table.report:
        raise Refusal("A result has been reported. A referee must reject it first.")


def ask_for_quick(campaign: Campaign, actor: Actor, battle: Battle) -> bool:
    """Say whether it has been fought, which it is once every side with a person on it has asked."""
    roles, table = _own_roles(campaign, actor, battle), table_of(campaign, battle)
    _check_unreported(table)
    if set(roles) <= set(table.want_quick) and len(everyone_in(campaign, battle)) > 1:
        raise Refusal("You have already asked. The other side has yet to agree.")
    table.want_quick += roles
    to_agree = [u for role in ROLES if role not in table.want_quick for u in commanders(campaign, battle, role)]
    if to_agree:
        campaign.posts.append(QuickAsked(campaign.record.rewinds, battle, actor.user, tuple(to_agree)))
    else:
        fight_quickly(campaign, battle)
    return not to_agree


def order_quick(campaign: Campaign, referee: Actor, battle: Battle) -> None:
    campaign.require_referee(referee)
    _check_unreported(table_of(campaign, battle))
    campaign.announce_act(referee, f"ordered a quick battle in {battle.place}.")
    fight_quickly(campaign, battle)


def draft_of(campaign: Campaign, actor: Actor, battle: Battle) -> Result | None:
    """What this person has entered so far. An amendment starts from the report that it amends."""
    table = table_of(campaign, battle)
    return table.drafts.get(actor.user) or (table.report.result if table.report else None)


def save_draft(campaign: Campaign, actor: Actor, battle: Battle, draft: Result) -> None:
    check_may_report(campaign, actor, battle)
    if len(draft.note) > LONGEST_NOTE or draft.note != tidy(draft.note):
        raise Refusal(f"A note can have up to {LONGEST_NOTE} characters.")
    campaign.game.preview(campaign.position, Fought(battle.key, draft))
    table_of(campaign, battle).drafts[actor.user] = draft


def consequences(campaign: Campaign, battle: Battle, result: Result) -> list[Event]:
    """What would follow from a result, as far as the next die or decision, or the end of the turn."""
    follows: list[Event] = []
    events = campaign.game.preview(campaign.position, Fought(battle.key, result))
    for event in events:
        if isinstance(event, Scene) and event.closes_turn:
            return follows + [ending for ending in events if isinstance(ending, GameEnded)]
        if not isinstance(event, BattleEnded | Scene):
            follows.append(event)
    return follows


def _unagreed(campaign: Campaign, battle: Battle, agreed_by: list[Role]) -> list[int]:
    return [user for role in ROLES if role not in agreed_by for user in commanders(campaign, battle, role)]


def report(campaign: Campaign, actor: Actor, battle: Battle, result: Result) -> None:
    """Put a result before the opponent and the referees. It replaces any earlier report."""
    save_draft(campaign, actor, battle, result)
    record, table = campaign.record, table_of(campaign, battle)
    if table.report and table.report.result == result:
        raise Refusal("That is the report that already stands. If it is the other side's, confirm it.")
    record.revisions += 1
    table.report = Report(result, record.revisions, roles_of(campaign, battle, actor.user))
    table.drafts, table.want_quick = {}, []
    follows = tuple(Happened(codec.raw(event)) for event in consequences(campaign, battle, result))
    to_confirm = tuple(_unagreed(campaign, battle, table.report.agreed_by))
    to_approve = () if record.settings.accept_confirmed and to_confirm else tuple(record.referees)
    campaign.posts.append(
        Reported(record.rewinds, battle, result, record.revisions, actor.user, follows, to_confirm, to_approve)
    )


def current_report(campaign: Campaign, battle: Battle, revision: int) -> Report:
    current = table_of(campaign, battle).report
    if current is None or current.revision != revision:
        raise Stale("That report has since been rejected or replaced.")
    return current


def _settle(campaign: Campaign, battle: Battle, result: Result) -> None:
    campaign.caption = f"The result in {battle.place}"
    campaign.apply(Fought(battle.key, result))


def _accept_if_agreed(campaign: Campaign, battle: Battle, current: Report) -> bool:
    agreed = campaign.record.settings.accept_confirmed and set(current.agreed_by) == set(ROLES)
    if agreed:
        campaign.announce(f"Both sides confirm the result in {battle.place}, so it stands.")
        _settle(campaign, battle, current.result)
    return agreed


def respond(campaign: Campaign, actor: Actor, battle: Battle, revision: int, agrees: bool) -> None:
    """Confirm or dispute the other side's report."""
    roles, current = _own_roles(campaign, actor, battle), current_report(campaign, battle, revision)
    referees = campaign.record.referees
    if set(roles) <= set(current.agreed_by):
        raise Refusal("Your side already stands by this report. To change it, report the battle again.")
    if set(_roles_ever(campaign, battle, actor.user)) & set(current.agreed_by):
        raise Refusal("You have been on the side that made this report, so it is for others to answer.")
    if not agrees and current.disputed:
        raise Refusal("It is already disputed. You can report the battle as you saw it.")
    current.disputed = not agrees
    if not agrees:
        pleas = " ".join(map(person, referees))
        campaign.announce(f"{actor} disputes the result in {battle.place}. {pleas}: amend or reject it.", *referees)
        return
    current.agreed_by += [role for role in roles if role not in current.agreed_by]
    if not _accept_if_agreed(campaign, battle, current):
        # A referee who fought could not approve until now.
        waiting = [user for user in referees if user != actor.user and roles_of(campaign, battle, user)]
        call = "".join(f" {person(user)} can now approve it." for user in waiting)
        campaign.announce(f"{actor} confirms the result in {battle.place}.{call}", *waiting)


def bar_to_approval(campaign: Campaign, referee: Actor, battle: Battle, result: Result) -> Refusal | None:
    """A referee who fought needs the opponent's word or another referee, unless it fought the computer."""
    roles, current = _roles_ever(campaign, battle, referee.user), table_of(campaign, battle).report
    agreed_by = current.agreed_by if current and current.result == result else []
    if roles and (opponents := _unagreed(campaign, battle, [*roles, *agreed_by])):
        return Refusal(
            f"You fought this battle, so {person(opponents[0])} must confirm it, or another referee approve."
        )
    return None


def approve(campaign: Campaign, referee: Actor, battle: Battle, result: Result) -> None:
    """The result is the one reported, or the referee's own."""
    campaign.require_referee(referee)
    if bar := bar_to_approval(campaign, referee, battle, result):
        raise bar
    current = table_of(campaign, battle).report
    how = "entered" if current is None else "approved" if current.result == result else "amended and approved"
    campaign.announce_act(referee, f"{how} the result in {battle.place}.")
    _settle(campaign, battle, result)


def reject(campaign: Campaign, referee: Actor, battle: Battle, revision: int, reason: str) -> None:
    campaign.require_referee(referee)
    current_report(campaign, battle, revision)
    table_of(campaign, battle).report = None
    _time_afresh(campaign, battle)
    fighters, why = everyone_in(campaign, battle), f": “{tidy(reason)}”" if tidy(reason) else "."
    again = " ".join([*map(person, fighters), "Please report it again."])
    campaign.announce_act(referee, f"rejected the result in {battle.place}{why} {again}", *fighters)
