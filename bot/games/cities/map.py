"""The Cities campaign's pictures."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from PIL import Image

from bot.games.cities import map_footer, map_marks
from bot.games.cities.map_pieces import Paths, Pieces, battle_at, colour_of, contingents
from bot.maps import corners, panels
from bot.maps.chart import Livery
from bot.maps.drawing.roads import Route
from bot.maps.drawing.sites import Box
from bot.maps.drawing.sprites import put
from bot.maps.drawing.style import Palette
from bot.maps.route_sheets import RouteSheet, route_sheet_for
from engine.cities import going, muster, sieges
from engine.cities.board import cities_of
from engine.cities.game import Cities
from engine.cities.orders import March, Sally
from engine.cities.position import INDEPENDENT, Position
from engine.cities.routes import Routes
from engine.game import Order


def numbered(routes: Routes) -> list[Route]:
    numbers = {city: n for n, city in enumerate(routes)}
    both_ways = (Route(numbers[city], numbers[to], *kind) for city in routes for to, kind in routes[city].items())
    return sorted(route for route in both_ways if route.one < route.other)


def _sentences(opening: str, parts: Mapping[str, Sequence[str]]) -> str:
    return " ".join([opening, *(f"{part}: {', '.join(items)}." for part, items in parts.items() if items)])


def _armies(position: Position, nations: Iterable[str]) -> list[str]:
    fielded = ((nation, position.nations[nation]) for nation in nations)
    return [f"{nation} ({books.strength}) at {books.at}" for nation, books in fielded if books.at]


class CitiesMap:
    name = "map"

    def __init__(self, game: Cities, backdrop: bytes | None) -> None:
        self._game, self._board, self._scenario = game, game.board, game.board.scenario
        self._backdrop = backdrop

    @cached_property
    def sheet(self) -> RouteSheet:
        """The score chart has no need of it."""
        return route_sheet_for(self._scenario, numbered(self._board.routes), self._backdrop)

    @property
    def palette(self) -> Palette:
        return self.sheet.palette

    def liveries(self, names: Mapping[str, str]) -> dict[str, Livery]:
        board = self._board
        return {seat: Livery(names[seat], board.army_id(seat), colour_of(board, seat)) for seat in board.nations}

    def date(self, turn: int) -> str:
        return self._board.date_of(turn)

    def _laid_out(self, position: Position, paths: Paths, footer: int) -> Image.Image:
        holders = {city: colour_of(self._board, holder) for city, holder in position.holders.items()}
        return put(self.sheet.ground(holders, footer), Pieces(self._board, self.sheet, position, paths))

    def paint(self, position: Position, title: str) -> Image.Image:
        heading, corner = (self._scenario.name, self.date(position.turn), title), self.sheet.cartouche
        paths = {nation: books.path for nation, books in position.nations.items()}
        image = self._laid_out(position, paths, map_footer.height(len(paths)))
        if corner:
            put(image, panels.cartouche(*heading, *corner, map_marks.key))
        else:
            panels.header(image, *heading, map_marks.key)
        map_footer.put_footer(image, self._scenario, position, self._game.standings(position))
        return panels.frame(image)

    def _sieges(self, position: Position, cities: Iterable[str]) -> list[str]:
        return [
            f"{city} by {siege.besieger} (needs {sieges.needed(self._board, position, city)})"
            for city in cities
            if (siege := position.sieges.get(city))
        ]

    def describe(self, position: Position, title: str) -> str:
        nations, attack = position.nations, position.attack
        holdings = {holder: cities_of(position, holder) for holder in (*nations, INDEPENDENT)}
        fight = (
            [f"{attack.attacker} against {attack.defender} at {attack.city}"] if attack and battle_at(position) else []
        )
        parts = {
            "Battle": fight,
            "Contingents": [f"{len(sent.elements)} from {sent.nation} to {sent.to}" for sent in contingents(position)],
            "Sieges": self._sieges(position, position.sieges),
            "Armies": _armies(position, nations),
            "Scores": [f"{each.seat} {each.score}" for each in self._game.standings(position)],
            "Homage": [f"{nation} to {books.overlord}" for nation, books in nations.items() if books.overlord],
            "Wars": [" with ".join(enemies) for enemies in position.wars],
            "Moves": [f"{nation} to {books.path[-1]}" for nation, books in nations.items() if books.path],
            "Cities": [f"{holder or 'independent'} ({', '.join(held)})" for holder, held in holdings.items() if held],
        }
        return _sentences(f"Map of {self._scenario.name}, {self.date(position.turn)}: {title}.", parts)

    def _planned(self, position: Position, seat: str, filed: Sequence[Order]) -> tuple[Position, Sequence[str]]:
        """What the seat may see, with its army where it means to muster; and the march that it has on file."""
        seen = self._game.view(position, seat)
        books = seen.nations[seat]
        if seen.phase == "muster" and books.army:
            books.at = muster.muster_of(self._board, seen, seat).city
        march = next((order for order in reversed(filed) if isinstance(order, March)), None)
        if march is None or not books.at or march.to == books.at:
            return seen, ()
        if path := going.paths(self._board, seen, seat, march.via).get(march.to):
            return seen, path
        return seen, (books.at, march.to) if march.to in self._board.routes[books.at] else ()

    def _around(self, position: Position, seat: str, path: Sequence[str]) -> list[str]:
        """Its own cities, and wherever its army could be going next."""
        at = position.nations[seat].at
        next_door = [city for city, route in self._board.routes.get(at, {}).items() if route.stages == 1]
        return list(dict.fromkeys([*cities_of(position, seat), *filter(None, [at]), *next_door, *path]))

    def corner(self, position: Position, seat: str, filed: Sequence[Order]) -> Image.Image:
        sheet, (seen, path) = self.sheet, self._planned(position, seat, filed)
        image = self._laid_out(seen, {seat: path}, map_footer.height(len(seen.nations)))
        page = Box(0, 0 if sheet.cartouche else panels.HEADER, *sheet.size)
        return image.crop(
            corners.around([sheet.cities[city] for city in self._around(seen, seat, path)], page, sheet.scale)
        )

    def describe_corner(self, position: Position, seat: str, filed: Sequence[Order]) -> str:
        seen, path = self._planned(position, seat, filed)
        places, routes = self._around(seen, seat, path), self._board.routes.get(seen.nations[seat].at, {})
        parts = {
            "Filed move": [f"to {order.to}" for order in filed if isinstance(order, March)]
            + ["sally" for order in filed if isinstance(order, Sally)],
            "Armies": _armies(seen, (nation for nation, books in seen.nations.items() if books.at in places)),
            "Sieges": self._sieges(seen, places),
            "Cities": cities_of(seen, seat),
            "Routes from the army": [
                f"{city}{' by sea' * route.by_sea}{' in two stages' * (route.stages > 1)}"
                for city, route in routes.items()
            ],
        }
        return _sentences(f"The map around {seat}.", parts)
