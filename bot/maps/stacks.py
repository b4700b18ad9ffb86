"""What stands in an area: its name with its marks, and its counters."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.maps import marks
from bot.maps.lettering import ITALIC, words
from bot.maps.sites import Site
from bot.maps.sprites import Piece, Sprite, in_a_row, kept, scaled
from bot.maps.style import CREAM, FADED, SEA, rgb, toned
from engine.near_east.board import Board, armies_in, friends
from engine.near_east.position import Army, Position

_NAME_ROOM = 250
_LABEL_ROOM = 310
_RICH = 5


class Stack(NamedTuple):
    label: Piece
    counters: list[Piece]
    battle: list[Piece]

    @property
    def pieces(self) -> list[Piece]:
        return [self.label, *self.counters, *self.battle]


def overdue(position: Position, province: str) -> int:
    """While states are spending, what is owed is mostly upkeep that is about to be paid."""
    return 0 if position.phase == "spending" else position.provinces[province].debt


def stack(board: Board, position: Position, area: str, site: Site, scale: float = 1) -> Stack:
    def piece(sprite: Sprite, centre: tuple[float, float]) -> Piece:
        return Piece(scaled(sprite, scale), centre)

    first, second = _counters(board, position, armies_in(position, area))
    slots = site.slots(len(first), len(second), scale)
    return Stack(
        piece(_label(board, position, area), site.label),
        [piece(counter, slot) for counter, slot in zip(first + second, slots, strict=True)],
        [piece(marks.battle(), site.anchor)] if board.contested(position, area) else [],
    )


def _counters(board: Board, position: Position, armies: Sequence[Army]) -> tuple[list[Sprite], list[Sprite]]:
    """The side of the first to come, and the rest. Should there be too many, the last counter counts them."""
    sides: tuple[list[Sprite], list[Sprite]] = [], []
    for army in armies:
        colour = rgb(board.scenario.states[army.state].colour)
        counter = marks.counter(army.id, str(army.strength), colour, army.unsupplied > 0)
        sides[not friends(position, army.state, armies[0].state)].append(counter)
    for side in sides:
        if len(side) > 2:
            side[1:] = [marks.counter("and", f"+{len(side) - 1}", FADED)]
    return sides


def _label(board: Board, position: Position, area: str) -> Sprite:
    if board.is_sea(area):
        return words(area, 36, CREAM, ITALIC, _NAME_ROOM, halo=toned(SEA, 95))
    home = board.home_of.get(area)
    capital = home is not None and board.capital(home) == area
    return _province_label(
        area,
        board.scenario.provinces[area].value,
        position.provinces[area].holder == home if capital else None,
        overdue(position, area),
        area in position.revolted,
        area in position.conquered,
    )


@kept
def _province_label(
    name: str, value: int, capital_held: bool | None, debt: int, rose: bool, fell: bool
) -> Sprite:
    before = [marks.flame()] * rose + [marks.flag()] * fell
    if capital_held is not None:
        before.append(marks.star(capital_held))
    after = [marks.coin(value, value >= _RICH), *([marks.debt(debt)] if debt else [])]
    room = min(_NAME_ROOM, _LABEL_ROOM - sum(mark.width for mark in before + after))
    return in_a_row([*before, words(name, 37, room=max(room, 140), halo=CREAM), *after], 0)
