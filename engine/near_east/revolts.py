"""Civil wars: V4 to V7."""

from engine.battle import Battle, Force, Result, Side
from engine.game import Decision, battle_decision
from engine.near_east import armies, economy, unrest
from engine.near_east.board import Board, Play, armies_in, enemies_in, friends, has_room
from engine.near_east.events import RevoltCrushed, RevoltSucceeded, Withdrew
from engine.near_east.orders import FaceRebels, Withdraw
from engine.near_east.position import Army, Position, Revolt
from engine.troops import cheapest, fielded, split

REBELS = "rebels"
"""The rebel army's id in a battle."""


def _rebel_list(board: Board, province: str) -> str:
    return board.scenario.provinces[province].lists[0]


def break_out(board: Board, play: Play) -> None:
    """V1: all provinces roll, and all leaders are chosen, before any revolt is settled."""
    position = play.position
    for province, holding in position.provinces.items():
        if holding.debt and unrest.possible_leaders(position, province) and unrest.rises(play, province):
            leader = unrest.choose_leader(board, play, province)
            # V4, V6: the holder's friends oppose the rebels, but the leader's own armies stand aside.
            opposing = [
                army.id
                for army in armies_in(position, province)
                if friends(position, army.state, holding.holder) and army.state != leader
            ]
            rebels = board.army_list(_rebel_list(board, province))
            position.revolts.append(Revolt(province, leader, rebels, opposing))
            position.revolted.append(province)


def _refuges(board: Board, position: Position, army: Army) -> list[str]:
    """V6: neighbouring friendly provinces with room, no enemy army and no revolt this season."""
    return [
        province
        for province in board.by_land[army.area]
        if board.is_friendly(position, province, army.state)
        and has_room(position, province, army.state)
        and not enemies_in(position, province, army.state)
        and province not in position.revolted
    ]


def _may_yet_withdraw(revolt: Revolt) -> bool:
    return bool(revolt.waiting or (revolt.facing and not revolt.committed))


def _battle(board: Board, position: Position, revolt: Revolt) -> Battle:
    army, province = position.armies[revolt.facing], board.scenario.provinces[revolt.province]
    falls = "" if revolt.waiting else f", and {revolt.province} goes to {revolt.leader}"
    loyal = Force(army.id, army.name, army.state, fielded(army.elements), army.army_list, f"it is destroyed{falls}")
    name, army_list = f"Rebels of {revolt.province}", _rebel_list(board, revolt.province)
    rebels = Force(REBELS, name, revolt.leader, fielded(revolt.rebels), army_list, "the revolt is over")
    return Battle(
        f"{position.turn}/civil war/{revolt.province}/{revolt.battles + 1}",
        position.turn,
        revolt.province,
        Side(army.state, (loyal,)),
        Side(f"{revolt.leader}'s rebels", (rebels,)),
        "civil war",
        board.season(position),
        province.topography,
        province.climate,
    )


def decisions(board: Board, position: Position) -> list[Decision]:
    asked = []
    # Revolts take effect in the map's order, so an earlier one has first call on the room to withdraw to.
    earlier_may_withdraw = False
    for revolt in position.revolts:
        key = f"{position.turn}/revolt/{revolt.province}/{len(revolt.waiting)}"
        if revolt.committed:
            if not position.armies[revolt.facing].to_lose:
                asked.append(battle_decision(_battle(board, position, revolt)))
        elif revolt.facing:
            if not earlier_may_withdraw:
                army = position.armies[revolt.facing]
                fight = FaceRebels(army.state, army.id)
                leave = [Withdraw(army.state, army.id, to) for to in _refuges(board, position, army)]
                asked.append(Decision(f"{key}/stand", "stand", army.state, fight, (fight, *leave), army.id))
        elif revolt.waiting:
            holder = position.provinces[revolt.province].holder
            strongest = sorted(revolt.waiting, key=lambda army: -position.armies[army].strength)
            sends = tuple(FaceRebels(holder, army) for army in strongest)
            asked.append(Decision(f"{key}/send", "send", holder, sends[0], sends, revolt.province))
        earlier_may_withdraw = earlier_may_withdraw or _may_yet_withdraw(revolt)
    return asked


def _revolt_in(position: Position, province: str) -> Revolt:
    return next(revolt for revolt in position.revolts if revolt.province == province)


def answer(play: Play, order: FaceRebels | Withdraw) -> None:
    """V6: the holder says which army goes next; each after the first fights or withdraws."""
    army = play.position.armies[order.army]
    revolt = _revolt_in(play.position, army.area)
    if isinstance(order, Withdraw):
        play.tell(Withdrew(army.banner, army.area, order.to))
        armies.place(play.position, army, order.to)
        revolt.facing = ""
    elif revolt.facing:
        revolt.committed = True
    else:
        revolt.waiting.remove(army.id)
        revolt.facing, revolt.committed = army.id, revolt.battles == 0


def record(board: Board, play: Play, battle: Battle, result: Result) -> None:
    """V5: the loser is destroyed. Rebels with no elements left have lost, whoever won on the table (V4)."""
    revolt = _revolt_in(play.position, battle.place)
    army = play.position.armies[revolt.facing]
    armies.bear_losses(board, play, army, result.lost.get(army.id, ()), "attacker" in result.camps)
    revolt.rebels = split(revolt.rebels, result.lost.get(REBELS, ()))[0]
    extra = armies.extra_losses(board, camp=False, general=result.lost_general(battle.defender.main))
    revolt.rebels = split(revolt.rebels, cheapest(revolt.rebels, extra))[0]
    revolt.facing, revolt.committed, revolt.battles = "", False, revolt.battles + 1
    if result.winner == "attacker" or not revolt.rebels:
        revolt.crushed, revolt.waiting = True, []
        play.tell(RevoltCrushed(revolt.province))
    elif armies.survives(play, army):
        armies.destroy(play, army, "civil war")


def settle(board: Board, play: Play) -> bool:
    """V7, once all are fought: the leader takes the province, and the rebel army if there is room."""
    position = play.position
    if any(revolt.facing or revolt.waiting for revolt in position.revolts):
        return False
    for revolt in position.revolts:
        if not revolt.crushed:
            province, leader = revolt.province, revolt.leader
            loser, banner = position.provinces[province].holder, None
            economy.hand_over(position, province, leader)
            position.provinces[province].barren = True
            if has_room(position, province, leader):
                army_list = _rebel_list(board, province)
                banner = armies.enlist(board, position, leader, province, army_list).banner
            play.tell(RevoltSucceeded(province, leader, loser, banner))
    position.revolts = []
    return True
