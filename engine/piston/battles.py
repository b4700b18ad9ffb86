"""P4 and P6: a battle, its losses and the loser's retreat."""

from engine.battle import ROLES, Battle, Force, Result, Side, opposite
from engine.game import Outcome
from engine.piston.events import ExtraLossesOwed, ExtraLossesTaken, Retreated
from engine.piston.position import BASE, FORWARD, ExtraLosses, Position, enemy
from engine.troops import Elements, fielded, split

EXTRA_LOSS = 2


def battle(position: Position) -> Battle:
    square = position.armies[position.mover].square
    ground = position.battlefield(square)
    return Battle(
        f"battle-{position.turn}-{position.mover}",
        position.turn,
        f"Square {square}",
        _side(position, position.mover),
        _side(position, enemy(position.mover)),
        topography=ground.topography if ground else None,
        terrain=ground.description if ground else "",
    )


def _side(position: Position, side: str) -> Side:
    army = position.armies[side]
    behind = army.square - FORWARD[side]
    stake = "it loses the campaign" if behind == BASE[side] else f"it falls back to square {behind}"
    return Side(army.name, (Force(side, army.name, side, fielded(army.field), stake=stake),))


def follow_up(outcome: Outcome[Position], fought: Battle, result: Result, extra_losses: ExtraLosses) -> None:
    position = outcome.position
    for role in ROLES:
        force = fought.side(role).main
        army = position.armies[force.seat]
        _send_to_base(position, force.seat, result.lost.get(force.army, ()))
        if extra_losses == "both" or (extra_losses == "loser" and role != result.winner):
            camp, general = role in result.camps, result.lost_general(force)
            army.to_pick = min(EXTRA_LOSS * (camp + general), len(army.field))
            if army.to_pick:
                outcome.tell(ExtraLossesOwed(force.seat, army.name, army.to_pick, camp, general))
    loser = fought.side(opposite(result.winner)).main.seat
    beaten = position.armies[loser]
    beaten.square -= FORWARD[loser]
    outcome.tell(Retreated(loser, beaten.name, beaten.square))
    position.phase = "extra losses"


def take_extra_losses(outcome: Outcome[Position], side: str, elements: Elements) -> None:
    _send_to_base(outcome.position, side, elements)
    outcome.tell(ExtraLossesTaken(side, outcome.position.armies[side].name, elements))


def _send_to_base(position: Position, side: str, elements: Elements) -> None:
    army = position.armies[side]
    army.field, lost = split(army.field, elements)
    army.base += lost
