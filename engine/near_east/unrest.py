"""Whether a province in debt revolts, and who leads it: V1 and V2."""

from itertools import count

from engine.dice import Purpose
from engine.near_east.board import FAR, Board, Play, armies_in, friends, pair, players, provinces_of
from engine.near_east.events import LeaderChosen, Unrest
from engine.near_east.position import Position


def garrison(position: Position, province: str) -> int:
    holder = position.provinces[province].holder
    return sum(friends(position, army.state, holder) for army in armies_in(position, province))


def revolting_faces(debt: int, garrison: int) -> int:
    """V1: it revolts at 1 or less, with -1 for each talent owed beyond the first and +1 for each army."""
    return max(0, min(6, debt - garrison))


def chances_in_six(position: Position, province: str) -> int:
    return revolting_faces(position.provinces[province].debt, garrison(position, province))


def rises(play: Play, province: str) -> bool:
    position = play.position
    debt = position.provinces[province].debt
    die = play.dice.throw(Purpose(position.turn, "revolt", province))
    revolts = die <= chances_in_six(position, province)
    play.tell(Unrest(province, debt, die, 1 - debt, garrison(position, province), revolts))
    return revolts


def dice_off(play: Play, kind: str, states: list[str], place: str = "") -> tuple[str, tuple[dict[str, int], ...]]:
    """The state that throws highest, with all the dice. Those tied for highest throw again."""
    throws = []
    for attempt in count(1):
        dice = {
            state: play.dice.throw(Purpose(play.position.turn, kind, f"{state}{place}", attempt)) for state in states
        }
        throws.append(dice)
        states = [state for state in states if dice[state] == max(dice.values())]
        if len(states) <= 1:
            break
    return states[0], tuple(throws)


def possible_leaders(position: Position, province: str) -> list[str]:
    return [state for state in players(position) if state != position.provinces[province].holder]


def choose_leader(board: Board, play: Play, province: str) -> str:
    """V2: the nearest other player; then one at war with the holder, a former holder, the highest die."""
    position = play.position
    holding = position.provinces[province]
    steps = {
        state: min((board.distance(province, held) for held in provinces_of(position, state)), default=FAR)
        for state in possible_leaders(position, province)
    }
    nearest = [state for state in steps if steps[state] == min(steps.values())]
    at_war = [state for state in nearest if pair(state, holding.holder) in position.wars] or nearest
    once_held = [state for state in at_war if state in holding.once_held_by] or at_war
    if len(nearest) == 1:
        chosen = LeaderChosen(province, nearest[0], "nearest")
    elif len(at_war) == 1:
        chosen = LeaderChosen(province, at_war[0], "at war")
    elif len(once_held) == 1:
        chosen = LeaderChosen(province, once_held[0], "once held")
    else:
        leader, dice = dice_off(play, "leader", once_held, f" in {province}")
        chosen = LeaderChosen(province, leader, "dice", dice)
    play.tell(chosen)
    return chosen.leader
