"""What a player should be told before giving an order."""

from engine.game import Done, Order, Risk
from engine.near_east import economy, retreats, supply, unrest
from engine.near_east.board import Board, enemies_in
from engine.near_east.orders import Move
from engine.near_east.position import Position
from engine.words import counted, listed


def of_order(board: Board, position: Position, order: Order) -> list[Risk]:
    if isinstance(order, Move):
        return _of_move(board, position, order)
    if isinstance(order, Done) and position.phase == "spending":
        return _of_debts(position, order.seat)
    return []


def _of_move(board: Board, position: Position, order: Move) -> list[Risk]:
    army, there, risks = position.armies[order.army], board.named(order.to), []
    if enemies := enemies_in(position, order.to, army.state):
        meets = "may find" if board.is_sea(order.to) else "will fight"
        foes = listed(f"{enemy.name} ({enemy.strength})" for enemy in enemies)
        risks.append(Risk("battle", f"{army.name} {meets} {foes} in {there}.", grave=False))
    if fate := retreats.doom(board, position, army.state, order.to, army.area):
        venture = "an invasion in winter" if fate == "winter" else "a landing"
        risks.append(Risk(fate, f"This is {venture}: if {army.name} is beaten in {there}, it is destroyed."))
    if order.to not in supply.supplied_areas(board, position, army.state):
        winter_next = board.scenario.calendar.season_of(position.turn + 1) == "winter"
        loses = counted(supply.hunger(army.unsupplied + 1, winter_next), "element")
        warning = f"{army.name} will be out of supply in {there}, and lose {loses} if it ends the season there."
        risks.append(Risk("supply", warning, only_if_last=True))
    return risks


def _of_debts(position: Position, state: str) -> list[Risk]:
    risks = []
    for province, debt in economy.debts(position, state).items():
        chances = unrest.chances_in_six(position, province)
        fate = f"and revolts on {chances} in 6" if chances else "though its garrison keeps it quiet for now"
        warning = f"{province} is still owed {counted(debt, 'talent')}, {fate}."
        risks.append(Risk("revolt", warning, grave=position.realms[state].treasury > 0))
    return risks
