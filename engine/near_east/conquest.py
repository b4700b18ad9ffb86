"""Conquest and victory: C1 to C3."""

from engine.game import GameEnded, Standing
from engine.near_east import alliances, economy
from engine.near_east.board import Board, Play, armies_in, armies_of, friends, players, provinces_of
from engine.near_east.events import Conquered, KnockedOut
from engine.near_east.position import Position


def conqueror(position: Position, province: str) -> str | None:
    """C1: where all the armies are enemies of the holder, the state whose unbeaten army was there first."""
    here = armies_in(position, province)
    if any(friends(position, army.state, position.provinces[province].holder) for army in here):
        return None
    return next((army.state for army in here if not army.beaten), None)


def conquer(play: Play) -> None:
    position = play.position
    for province, holding in position.provinces.items():
        if state := conqueror(position, province):
            play.tell(Conquered(province, state, holding.holder))
            alliances.go_to_war(position, state, holding.holder)
            economy.hand_over(position, province, state)
            position.conquered.append(province)
    # C2: a state with no province and no army is out, and its alliances lapse.
    for state, realm in position.realms.items():
        if not realm.out and not provinces_of(position, state) and not armies_of(position, state):
            realm.out = True
            position.alliances = [allies for allies in position.alliances if state not in allies]
            play.tell(KnockedOut(state))


def land_value(board: Board, position: Position, state: str) -> int:
    return sum(board.scenario.provinces[province].value for province in provinces_of(position, state))


def standings(board: Board, position: Position) -> list[Standing]:
    """C3: the value of a player's provinces plus its treasury. Debt is not deducted."""
    table = []
    for state in players(position):
        land, treasury = land_value(board, position, state), position.realms[state].treasury
        table.append(Standing(state, land + treasury, f"land {land} + treasury {treasury}"))
    return sorted(table, key=lambda standing: -standing.score)


def is_last_season(board: Board, position: Position) -> bool:
    return position.turn >= board.length or len(players(position)) <= 1


def end_game(board: Board, play: Play) -> None:
    """C3: the highest score wins, and ties share the win."""
    table = standings(board, play.position)
    play.position.phase = "over"
    play.tell(GameEnded(tuple(row.seat for row in table if row.score == table[0].score), tuple(table)))
