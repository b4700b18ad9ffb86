"""Who fights whom, by land (B1 to B4) and by sea (N1)."""

from engine.battle import ROLES, Battle, Force, Result, Role, Side, opposite
from engine.game import Choose, Decision, Pick, battle_decision
from engine.near_east import alliances, armies, retreats
from engine.near_east.board import Board, Play, armies_in, friends, stacks_of
from engine.near_east.orders import NameMain, PairOff
from engine.near_east.position import Army, Bout, Clash, Position
from engine.troops import Elements, best, fielded

CONTINGENT = 3


def _meetings(board: Board, position: Position) -> list[list[Army]]:
    """The armies in contact, by province or, at sea, by the number that they threw (M5)."""
    meetings: dict[tuple[str, int], list[Army]] = {}
    shared = {area for area, states in stacks_of(position).items() if len(set(states)) > 1}
    for area in filter(shared.__contains__, board.neighbours):
        here = armies_in(position, area)
        if board.is_sea(area) or not any(army.falling_back for army in here):
            for army in here:
                if board.in_contact(position, army):
                    meetings.setdefault((area, army.sea_dice.get(area, 0)), []).append(army)
    return list(meetings.values())


def _clash(board: Board, position: Position, met: list[Army]) -> Clash:
    area = met[0].area
    first = [army for army in met if friends(position, army.state, met[0].state)]
    second = [army for army in met if army not in first]

    def claim(side: list[Army]) -> tuple[bool, bool]:
        """B3: the holder's own army defends; failing that a friend's; failing that the side there first."""
        holder = position.provinces[area].holder
        return any(army.state == holder for army in side), any(friends(position, a.state, holder) for a in side)

    defenders, attackers = first, second
    if not board.is_sea(area) and claim(second) > claim(first):
        defenders, attackers = second, first
    sides: dict[Role, list[str]] = {"attacker": [a.id for a in attackers], "defender": [a.id for a in defenders]}
    clash = Clash(f"{position.turn}/{area}/{'+'.join(sorted(army.id for army in met))}", area, sides)
    if board.is_sea(area) or len(met) < 4:
        clash.bouts = [Bout({role: list(sides[role]) for role in ROLES})]
    return clash


def has_begun(clash: Clash) -> bool:
    return any(bout.winner for bout in clash.bouts)


def join_battle(board: Board, position: Position, changed: str = "") -> None:
    """Set up a clash wherever enemies are in contact.

    Those already set up stand, unless a referee has since changed who is in them, or an army's elements.
    """
    begun = [clash for clash in position.clashes if has_begun(clash)]
    standing = {clash.key: clash for clash in position.clashes}
    position.clashes = begun
    for met in _meetings(board, position):
        if all(clash.area != met[0].area for clash in begun):
            fresh = _clash(board, position, met)
            old = standing.get(fresh.key)
            same = old and old.sides == fresh.sides and all(army.id != changed for army in met)
            position.clashes = [*position.clashes, old if old and same else fresh]


def _speaker(position: Position, clash: Clash, role: Role) -> str:
    """B3: where a side of two states must choose, the state whose army was there first chooses."""
    return position.armies[clash.sides[role][0]].state


def _pairing(position: Position, clash: Clash) -> Decision:
    """B2: the holder pairs them off, unless it is an enemy of both sides."""
    chooser = position.provinces[clash.area].holder
    if not any(friends(position, army.state, chooser) for army in armies_in(position, clash.area)):
        chooser = _speaker(position, clash, "defender")
    pairings = tuple(PairOff(chooser, clash.sides["attacker"][0], other) for other in clash.sides["defender"])
    return Decision(f"{clash.key}/pair", "pair", chooser, pairings[0], pairings, clash.area)


def _preparation(position: Position, clash: Clash, bout: Bout, role: Role) -> Decision | None:
    """B1: a side of two names its main army, and the other lends up to three elements, never the general."""
    side = [position.armies[army] for army in bout.armies[role]]
    if len(side) == 1 or role in bout.contingents:
        return None
    if role not in bout.main_named:
        chooser = _speaker(position, clash, role)
        names = tuple(NameMain(chooser, army.id) for army in sorted(side, key=lambda army: -army.strength))
        return Decision(f"{clash.key}/{role}/main", "main", chooser, names[0], names, clash.area)
    lender, key = side[1], f"{clash.key}/{role}/contingent"
    pool = tuple(element for element in lender.elements if not element.general)
    pick = Pick(pool, 0, min(CONTINGENT, len(pool)))
    default = Choose(lender.state, key, best(pool, pick.most))
    return Decision(key, "contingent", lender.state, default, (default,), lender.id, pick=pick)


def _side(board: Board, position: Position, bout: Bout, role: Role) -> Side:
    forces = []
    for place, army in enumerate(position.armies[army] for army in bout.armies[role]):
        army_list = army.army_list
        if board.is_sea(army.area) and (naval := board.scenario.states[army.state].naval_list):
            army_list = f"naval list {naval}"
        elements = bout.contingents[role] if place else fielded(army.elements)
        stake = retreats.stake(board, position, army)
        forces.append(Force(army.id, army.name, army.state, elements, army_list, stake))
    return Side(" and ".join(dict.fromkeys(force.seat for force in forces)), tuple(forces))


def _key(clash: Clash, bout: Bout) -> str:
    return f"{clash.key}/{clash.bouts.index(bout) + 1}"


def _battle(board: Board, position: Position, clash: Clash, bout: Bout) -> Battle:
    attacker, defender = (_side(board, position, bout, role) for role in ROLES)
    heading = (_key(clash, bout), position.turn, clash.area, attacker, defender)
    if board.is_sea(clash.area):
        return Battle(*heading, "sea", board.season(position))
    province = board.scenario.provinces[clash.area]
    return Battle(*heading, "land", board.season(position), province.topography, province.climate)


def decisions(board: Board, position: Position) -> list[Decision]:
    asked = []
    for clash in position.clashes:
        if not clash.bouts:
            asked.append(_pairing(position, clash))
        for bout in clash.bouts:
            if bout.winner or any(position.armies[a].to_lose for role in ROLES for a in bout.armies[role]):
                continue
            preparing = [step for role in ROLES if (step := _preparation(position, clash, bout, role))]
            asked += preparing or [battle_decision(_battle(board, position, clash, bout))]
    return asked


def _side_of(position: Position, army: str) -> tuple[Clash, Role]:
    return next((clash, role) for clash in position.clashes for role in ROLES if army in clash.sides[role])


def name_main(position: Position, order: NameMain) -> None:
    clash, role = _side_of(position, order.army)
    clash.bouts[0].armies[role].sort(key=lambda army: army != order.army)
    clash.bouts[0].main_named.append(role)


def lend(position: Position, lender: str, elements: Elements) -> None:
    clash, role = _side_of(position, lender)
    clash.bouts[0].contingents[role] = elements


def pair_off(position: Position, order: PairOff) -> None:
    clash, _ = _side_of(position, order.attacker)
    chosen = (order.attacker, order.defender)
    clash.bouts = [
        Bout({role: [army for army in clash.sides[role] if (army in chosen) == named] for role in ROLES})
        for named in (True, False)
    ]


def record(board: Board, play: Play, battle: Battle, result: Result) -> None:
    """B1, B4: each army bears its own losses, and a side shares the victory or the defeat."""
    position = play.position
    clash, bout = next((c, b) for c in position.clashes for b in c.bouts if _key(c, b) == battle.key)
    bout.winner = result.winner
    for attacker in battle.attacker.seats:
        for defender in battle.defender.seats:
            alliances.go_to_war(position, attacker, defender)
    for role in ROLES:
        for force in battle.side(role).forces:
            army = position.armies[force.army]
            if battle.counts_losses:
                camp = role in result.camps and force is battle.side(role).main
                armies.bear_losses(board, play, army, result.lost.get(army.id, ()), camp)
            else:
                army.fought_at_sea = True
            if role == opposite(result.winner) and armies.survives(play, army):
                retreats.beat(board, play, army)
    if all(bout.winner for bout in clash.bouts):
        _decide(position, clash)


def _decide(position: Position, clash: Clash) -> None:
    """B2: if each side has won one, the two winners fight a third, provided that both have elements left."""
    winners = {bout.winner: bout.armies[bout.winner] for bout in clash.bouts if bout.winner}
    if len(clash.bouts) == len(winners) == 2 and all(army in position.armies for (army,) in winners.values()):
        clash.bouts.append(Bout({role: list(winners[role]) for role in ROLES}))
    else:
        position.clashes.remove(clash)
