"""Where an area's name and counters go."""

from typing import NamedTuple

from msgspec import Struct

Point = tuple[float, float]

COUNTER = (68, 70)
BATTLE = 56
"""The width of the battle mark, whose points reach a little under the counters beside it."""
_GAP = 4
_APART = COUNTER[0] / 2 + 23
FOOTPRINT = (340, 215)
"""Room for the longest name with all its marks, over four counters."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, size: Point) -> "Box":
        (x, y), (width, height) = centre, size
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point
        return self.left - margin < x < self.right + margin and self.top - margin < y < self.bottom + margin


class Site(Struct, frozen=True, array_like=True):
    label: Point
    anchor: Point
    """The middle of the first row of counters. Arrows lead to it, and a battle is marked on it."""
    file: Point | None = None
    """In a narrow sea the counters stand in one file, this way. Its larger part is 1."""

    def slots(self, first: int, second: int, scale: float = 1) -> list[Point]:
        """The places of one side's armies, up to two, and then of their enemies'."""
        width, height = COUNTER
        if self.file:
            if second:
                reach = [_APART + 1, _APART + height + _GAP]
                steps = [-step for step in reach[:first]] + reach[:second]
            else:
                steps = [(n - (first - 1) / 2) * (height + _GAP) for n in range(first)]
            offsets = [(step * self.file[0], step * self.file[1]) for step in steps]
        elif second:
            columns = ((-_APART, first), (_APART, second))
            offsets = [(x, row * (height + _GAP)) for x, armies in columns for row in range(armies)]
        else:
            offsets = [((n - (first - 1) / 2) * (width + _GAP), 0) for n in range(first)]
        return [(self.anchor[0] + x * scale, self.anchor[1] + y * scale) for x, y in offsets]
