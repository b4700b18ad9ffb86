"""What stands in an area: its name with its marks, and its counters."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from bot.maps.drawing import marks
from bot.maps.drawing.lettering import ITALIC, words
from bot.maps.drawing.sites import SIGNS_RISE, Site
from bot.maps.drawing.sprites import Piece, Sprite, in_a_row, kept, scaled
from bot.maps.drawing.style import CREAM, FADED, SEA, Colour, toned
from engine.scenario import Scenario

_NAME_ROOM, _NARROWING = 236, 1.25
_RICH = 5


class Counter(NamedTuple):
    name: str
    strength: str
    colour: Colour
    in_trouble: bool = False
    """Its strength is then in red."""


class Place(NamedTuple):
    name: str
    value: int | None = None
    """For its coin."""
    capital_held: bool | None = None
    """A capital has a star, which is gold while its own state holds it."""
    at_sea: bool = False
    sides: tuple[Sequence[Counter], Sequence[Counter]] = (), ()
    """Those who were there first, and their enemies."""
    battle: bool = False
    signs: Sequence[Sprite] = ()
    """From `marks`, or the game's own. There is room for three."""


class Stack(NamedTuple):
    label: Piece
    counters: list[Piece]
    battle: list[Piece]
    signs: list[Piece]

    @property
    def pieces(self) -> list[Piece]:
        return [self.label, *self.counters, *self.battle, *self.signs]


def stacked(place: Place, site: Site, scale: float = 1) -> Stack:
    def sized(make: Callable[..., Sprite], *arguments: Hashable) -> Sprite:
        return make(*arguments) if scale == 1 else _sized(scale, make, *arguments)

    on_land = place.name, place.value, place.capital_held
    label = sized(_sea_label, place.name) if place.at_sea else sized(_land_label, *on_land)
    first, second = map(_counters, place.sides)
    slots = site.slots(len(first), len(second), scale)
    over_name = site.label[0], site.label[1] - SIGNS_RISE * scale
    return Stack(
        Piece(label, site.label),
        [Piece(sized(marks.counter, *counter), slot) for counter, slot in zip(first + second, slots, strict=True)],
        [Piece(sized(marks.battle), site.anchor)] if place.battle else [],
        [Piece(scaled(in_a_row(place.signs, 0), scale), site.signs or over_name)] if place.signs else [],
    )


@kept
def _sized(scale: float, make: Callable[..., Sprite], *arguments: Hashable) -> Sprite:
    return scaled(make(*arguments), scale)


def _counters(side: Sequence[Counter]) -> list[Counter]:
    """A side has two slots. Should there be too many for them, the second counts the rest."""
    return [side[0], Counter("and", f"+{len(side) - 1}", FADED)] if len(side) > 2 else list(side)


def _sea_label(name: str) -> Sprite:
    return words(name, 36, CREAM, ITALIC, _NAME_ROOM + 40, halo=toned(SEA, 95))


def _land_name(name: str) -> Sprite:
    """A long one is narrowed before it is clipped."""
    letters = words(name, 37, room=_NAME_ROOM * _NARROWING, halo=CREAM)
    return letters if letters.width <= _NAME_ROOM else letters.resize((_NAME_ROOM, letters.height))


@kept
def _land_label(name: str, value: int | None, capital_held: bool | None) -> Sprite:
    star = [] if capital_held is None else [marks.star(capital_held)]
    coin = [] if value is None else [marks.coin(value, value >= _RICH)]
    return in_a_row([*star, _land_name(name), *coin], 0)


def widest_label(scenario: Scenario) -> int:
    provinces = [_land_label(name, 0, True) for name in scenario.provinces]
    return max(label.width for label in [*provinces, *map(_sea_label, scenario.seas)])
