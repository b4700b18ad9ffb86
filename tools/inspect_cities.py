"""What is wrong with a map of cities, judged from its ground and from the pieces that are put on it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from PIL import Image

from bot.games.cities.map import CitiesMap
from bot.games.cities.map_pieces import Pieces
from bot.games.cities.map_spots import overlap
from bot.maps.drawing.curves import paced
from bot.maps.drawing.style import CREAM
from engine.cities.game import Cities

_TOUCHING = 700
"""Square pixels: the margins of two pieces may meet."""


def _lit(ground: Image.Image, way: Sequence[tuple[float, float]]) -> float:
    """The share of the middle of a route that is cream."""
    points = paced(way, 3)
    middle = points[len(points) // 4 : -len(points) // 4]
    return sum(ground.getpixel((round(x), round(y))) == CREAM for x, y in middle) / len(middle)


def route_faults(game: Cities, backdrop: bytes | None) -> Iterator[str]:
    sheet = CitiesMap(game, backdrop).sheet
    ground = sheet.ground(dict.fromkeys(sheet.cities, (112, 101, 88)), 0)
    if 2 * len(sheet.ways) != sum(map(len, game.board.routes.values())):
        yield "not every route is drawn"
    for (one, other), way in sheet.ways.items():
        least, most, line = (0.4, 0.9, "dashed") if game.board.routes[one][other].by_sea else (0.95, 1, "solid")
        if not least < _lit(ground, way) <= most:
            yield f"the route from {one} to {other} is not {line}"


def faults(game: Cities, backdrop: bytes | None) -> Iterator[str]:
    yield from route_faults(game, backdrop)
    drawn = Pieces(game.board, CitiesMap(game, backdrop).sheet, game.opening(()), {})
    boxes = [piece.box for piece in (*drawn.names, *drawn.armies.values())]
    if any(overlap(one, other) >= _TOUCHING for one, other in combinations(boxes, 2)):
        yield "two names or armies collide"
