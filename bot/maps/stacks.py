"""What stands in an area: its name with its marks, and its counters."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.maps import marks
from bot.maps.lettering import ITALIC, words
from bot.maps.sites import SIGNS_RISE, Point, Site
from bot.maps.sprites import Piece, Sprite, in_a_row, kept, scaled
from bot.maps.style import CREAM, FADED, SEA, rgb, toned
from engine.near_east.board import Board, armies_in, friends
from engine.near_east.position import Army, Position
from engine.scenario import Scenario

_NAME_ROOM = 236
_RICH = 5


class Stack(NamedTuple):
    label: Piece
    counters: list[Piece]
    battle: list[Piece]
    signs: list[Piece]

    @property
    def pieces(self) -> list[Piece]:
        return [self.label, *self.counters, *self.battle, *self.signs]


def overdue(position: Position, province: str) -> int:
    """While states are spending, what is owed is mostly upkeep that is about to be paid."""
    return 0 if position.phase == "spending" else position.provinces[province].debt


def stack(board: Board, position: Position, area: str, site: Site, scale: float = 1) -> Stack:
    def piece(sprite: Sprite, centre: Point) -> Piece:
        return Piece(scaled(sprite, scale), centre)

    first, second = _counters(board, position, armies_in(position, area))
    slots = site.slots(len(first), len(second), scale)
    signs, over_name = _signs(position, area), (site.label[0], site.label[1] - SIGNS_RISE * scale)
    return Stack(
        piece(_label(board, position, area), site.label),
        [piece(counter, slot) for counter, slot in zip(first + second, slots, strict=True)],
        [piece(marks.battle(), site.anchor)] if board.contested(position, area) else [],
        [piece(in_a_row(signs, 0), site.signs or over_name)] if signs else [],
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


def _signs(position: Position, area: str) -> list[Sprite]:
    debt = overdue(position, area) if area in position.provinces else 0
    news = [marks.flame()] * (area in position.revolted) + [marks.flag()] * (area in position.conquered)
    return [*news, marks.debt(debt)] if debt else news


def _label(board: Board, position: Position, area: str) -> Sprite:
    if board.is_sea(area):
        return _sea_label(area)
    home = board.home_of.get(area)
    capital = home is not None and board.capital(home) == area
    held = position.provinces[area].holder == home if capital else None
    return _province_label(area, board.scenario.provinces[area].value, held)


def _sea_label(name: str) -> Sprite:
    return words(name, 36, CREAM, ITALIC, _NAME_ROOM + 40, halo=toned(SEA, 95))


@kept
def _province_label(name: str, value: int, capital_held: bool | None) -> Sprite:
    star = [] if capital_held is None else [marks.star(capital_held)]
    return in_a_row([*star, words(name, 37, room=_NAME_ROOM, halo=CREAM), marks.coin(value, value >= _RICH)], 0)


def widest_label(scenario: Scenario) -> int:
    provinces = [_province_label(name, 0, True) for name in scenario.provinces]
    return max(label.width for label in [*provinces, *map(_sea_label, scenario.seas)])
