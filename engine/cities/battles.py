"""A battle, and what follows from its result (B1 to B4, K2)."""

from msgspec.structs import replace

from engine.battle import ROLES, Battle, Force, Result, Role, Side, opposite
from engine.cities import armies, sieges
from engine.cities.board import Board, Play, refuges
from engine.cities.events import PrestigeGained
from engine.cities.position import Attack, Position
from engine.troops import Elements, fielded
from engine.words import listed

EXTRA_LOSSES = 2
FOR_GENERAL = FOR_CAMP = 2


def _stake(board: Board, position: Position, attack: Attack, nation: str) -> str:
    city = attack.city
    if board.capitals[nation] == city:
        conqueror = attack.attacker if nation == attack.defender else attack.defender
        return f"{city} falls, which makes {nation} a tributary of {conqueror}"
    ways = refuges(board, position, nation, city)
    fate = f"it retreats to {listed(ways, 'or')}" if ways else "with no retreat it goes to the reserve"
    return f"{fate}, and {city} falls" if position.holders[city] == nation else fate


def _side(board: Board, position: Position, attack: Attack, nation: str) -> Side:
    def force(seat: str, elements: Elements, stake: str = "") -> Force:
        name = position.nations[seat].army_name
        return Force(board.army_id(seat), name, seat, elements, board.starting_army(seat).list, stake)

    main = force(nation, fielded(position.nations[nation].army), _stake(board, position, attack, nation))
    forces = (main, *(force(one.nation, one.elements) for one in attack.contingents if one.to == nation))
    return Side(nation, forces)


def battle_of(board: Board, position: Position, attack: Attack) -> Battle:
    attacker, defender = (_side(board, position, attack, nation) for nation in (attack.attacker, attack.defender))
    turn, city = position.turn, board.scenario.provinces[attack.city]
    key = f"{turn}/{attack.city}/{board.army_id(attack.attacker)}"
    return Battle(key, turn, attack.city, attacker, defender, "land", board.season(turn), city.topography, city.climate)


def _gain_prestige(play: Play, battle: Battle, result: Result, role: Role) -> None:
    def gain(nation: str, **points: int) -> None:
        if any(points.values()):
            books = play.position.nations[nation]
            books.prestige += sum(points.values())
            play.tell(PrestigeGained(nation, books.prestige, **points))

    ours, theirs = battle.side(role), battle.side(opposite(role))
    own, enemy = (sum(len(result.lost.get(force.army, ())) for force in side.forces) for side in (ours, theirs))
    general, camp = FOR_GENERAL * result.lost_general(theirs.main), FOR_CAMP * (opposite(role) in result.camps)
    gain(ours.main.seat, for_losses=max(0, enemy - own), for_general=general, for_camp=camp)
    if role == result.winner and not result.drawn:
        for force in ours.forces[1:]:
            gain(force.seat, for_contingent=1)


def record(board: Board, play: Play, attack: Attack, battle: Battle, result: Result) -> None:
    position, city = play.position, attack.city
    position.attack = replace(attack, stage="aftermath", contingents=())
    winner, loser = battle.side(result.winner).main.seat, battle.side(opposite(result.winner)).main.seat
    for role in ROLES:
        _gain_prestige(play, battle, result, role)
    position.nations[winner].defeats = 0
    position.nations[loser].defeats = 0 if result.drawn else position.nations[loser].defeats + 1
    if not result.drawn:
        if position.holders[city] == loser:
            sieges.fall(board, play, city, winner)
        else:
            armies.end_siege(play, loser, "beaten")
    for role in ROLES:
        main = battle.side(role).main
        position.nations[main.seat].fought = True
        for force in battle.side(role).forces:
            armies.lose(play, force.seat, result.lost.get(force.army, ()), "battle")
        armies.owe(play, main.seat, EXTRA_LOSSES * result.lost_general(main), "general")
        armies.owe(play, main.seat, EXTRA_LOSSES * (role in result.camps), "camp")
    if not (result.drawn and attack.kind == "sally"):
        armies.send_off(position, loser, "retreat")
