"""The order of a season, from initiative to conquest."""

from collections.abc import Collection

from engine.army_lists import read_army, read_elements
from engine.game import Decision, Scene
from engine.near_east import armies, battles, conquest, economy, movement, retreats, revolts, spending, supply
from engine.near_east.board import Board, Play, pair
from engine.near_east.events import OpeningBalance
from engine.near_east.position import LANDING_ROUND, Holding, Position, Realm
from engine.scenario import FULL_ARMY
from engine.troops import cheapest, split


def opening(board: Board, seated: Collection[str]) -> Position:
    scenario, given = board.scenario, board.scenario.position
    realms = {
        name: Realm(not state.minor or name in seated, given.treasury.get(name, 0) + board.house.starting_treasury)
        for name, state in scenario.states.items()
    }
    position = Position(given.turn, realms, {name: Holding(board.home_of[name]) for name in scenario.provinces})
    for province, holder in given.holds.items():
        economy.hand_over(position, province, holder)
    for province, debt in given.debt.items():
        position.provinces[province].debt = debt
    position.alliances = [pair(*states) for states in given.allies]
    position.wars = [pair(*states) for states in given.wars]
    for start in scenario.armies:
        army = armies.enlist(board, position, start.state, start.area, start.list, start.name)
        army.unsupplied = start.unsupplied
        if start.elements:
            army.elements = read_army(start.elements, FULL_ARMY).elements
        if start.lost:
            lost = read_elements(start.lost, army.elements)
            army.elements, army.lost = split(
                army.elements, cheapest(army.elements, lost) if isinstance(lost, int) else lost
            )
    return position


def _open_season(board: Board, play: Play) -> None:
    position = play.position
    position.phase, position.round, position.steps = "spending", 0, []
    position.revolted, position.conquered = [], []
    for army in position.armies.values():
        army.began, army.came_from, army.moved_in_round, army.sea_dice = army.area, "", 0, {}
        army.owed_step = army.fought_at_sea = army.beaten = False
    for realm in position.realms.values():
        realm.done_spending = realm.out
    movement.throw_for_initiative(play)
    supply.check(board, play)
    economy.collect(board, play)


def _close_season(board: Board, play: Play) -> None:
    position = play.position
    position.steps = []
    conquest.conquer(play)
    last = conquest.is_last_season(board, position)
    play.show(Scene(position.turn, "End of the season", last or bool(position.conquered), closes_turn=True))
    if last:
        conquest.end_game(board, play)
    else:
        position.turn += 1
        _open_season(board, play)


def _after_retreats(board: Board, play: Play) -> None:
    position = play.position
    battles.join_battle(board, position)
    if position.clashes:
        # Only a referee's correction can have brought enemies together since the battles.
        position.phase = "battles"
    elif position.round != LANDING_ROUND and any(army.owed_step for army in position.armies.values()):
        movement.open_round(play, LANDING_ROUND)
    else:
        _close_season(board, play)


def advance(board: Board, play: Play) -> bool:
    """Go on to the next phase, and say so, if nothing in this one is left to decide."""
    position = play.position
    match position.phase:
        case "opening":
            for state, realm in position.realms.items():
                if realm.treasury:
                    play.tell(OpeningBalance(state, realm.treasury, realm.treasury))
            play.show(Scene(position.turn, "The opening position"))
            _open_season(board, play)
        case "spending" if spending.settle(board, play):
            position.phase = "revolts"
            revolts.break_out(board, play)
        case "revolts" if revolts.settle(board, play):
            movement.open_movement(board, play)
        case "movement" if movement.settle(board, play):
            position.phase = "over" if position.rehearsing else "battles"
            battles.join_battle(board, position)
        case "battles" if not position.clashes:
            position.phase = "retreats"
            retreats.lift(board, play)
        case "retreats" if retreats.settle(board, play):
            _after_retreats(board, play)
        case _:
            return False
    return True


def decisions(board: Board, position: Position) -> list[Decision]:
    phases = {
        "spending": spending.decisions,
        "revolts": revolts.decisions,
        "movement": movement.decisions,
        "battles": battles.decisions,
        "retreats": retreats.decisions,
    }
    if position.phase not in phases:
        return []
    losses = [] if position.rehearsing else armies.decisions(position)
    return losses + phases[position.phase](board, position)
