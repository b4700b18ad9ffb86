"""The computer player's move."""

from engine.piston.movement import attacks, moves
from engine.piston.orders import Move
from engine.piston.position import Army, Position, distance_from_base, enemy
from engine.quick_battle import odds_between
from engine.troops import Elements, best, fielded

_EVEN = 0.45
_HOPELESS = 0.25


def choose_move(position: Position) -> Move:
    """Press on unless waiting would mend poor odds. Two full armies therefore always come to blows."""
    side = position.mover
    army, foe = position.armies[side], position.armies[enemy(side)]
    forward, stay, back = moves(position)
    now = odds_between(fielded(army.field), fielded(foe.field))
    later = odds_between(_rested(army), _rested(foe))
    if now >= _EVEN or later <= now or not (army.base and army.cap):
        return forward
    # Beside the base one defeat ends the campaign, so it never gives up the square before that.
    has_room = distance_from_base(side, back.to) > 1
    return back if now < _HOPELESS and has_room and attacks(position, forward) else stay


def _rested(army: Army) -> Elements:
    """The army after two more turns without a battle, with middling dice."""
    return fielded(army.field + best(army.base, min(6, 4 * army.cap)))
