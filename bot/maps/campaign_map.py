"""A position of the Near Eastern campaign, on whichever sheet its scenario asks for."""

from collections.abc import Sequence

from PIL import Image

from bot.maps import panels
from bot.maps.backdrop import BackdropSheet
from bot.maps.diagram import DiagramSheet
from bot.maps.moves import arrows
from bot.maps.near_east import NearEastSheet
from bot.maps.sheet import Sheet
from bot.maps.sprites import put
from bot.maps.stacks import overdue, stack
from bot.maps.style import rgb
from engine.near_east.board import armies_in, provinces_of
from engine.near_east.game import NearEast
from engine.near_east.position import Position
from engine.scenario import Scenario


def sheet_for(scenario: Scenario, backdrop: bytes | None) -> Sheet:
    if scenario.picture == "near-east":
        return NearEastSheet(scenario)
    return BackdropSheet(scenario, backdrop) if scenario.picture == "own" and backdrop else DiagramSheet(scenario)


class CampaignMap:
    name = "map"

    def __init__(self, game: NearEast, backdrop: bytes | None) -> None:
        self._game, self._board, self._scenario = game, game.board, game.board.scenario
        self._sheet = sheet_for(self._scenario, backdrop)
        self.palette = self._sheet.palette

    def paint(self, position: Position, title: str) -> Image.Image:
        sheet, scenario = self._sheet, self._scenario
        stacks = {area: stack(self._board, position, area, site, sheet.scale) for area, site in sheet.sites.items()}
        holders = {name: rgb(scenario.states[held.holder].colour) for name, held in position.provinces.items()}
        image = sheet.ground(holders, stacks)
        taken = {area: sheet.taken(standing) for area, standing in stacks.items()}
        put(image, arrows(position.steps, sheet.route, taken, sheet.scale))
        put(image, (piece for standing in stacks.values() for piece in standing.pieces))

        date = scenario.calendar.date_of(position.turn)
        if sheet.cartouche:
            put(image, panels.cartouche(scenario.name, date, title, *sheet.cartouche))
        else:
            panels.header(image, scenario.name, date, title)
        panels.footer(image, scenario, position, self._game.standings(position))
        return panels.frame(image)

    def describe(self, position: Position, title: str) -> str:
        """The most pressing things first, as the end may be cut off."""
        scenario, armies = self._scenario, position.armies.values()
        stacks = {area: armies_in(position, area) for area in scenario.areas}
        holdings = {state: provinces_of(position, state) for state in scenario.states}
        owing = {province: overdue(position, province) for province in scenario.provinces}
        parts: dict[str, Sequence[str]] = {
            "Battles": [area for area in stacks if self._board.contested(position, area)],
            "Revolts": position.revolted,
            "Just fell": position.conquered,
            "Scores": [f"{each.seat} {each.score}" for each in self._game.standings(position)],
            "Alliances": [" with ".join(allies) for allies in position.alliances],
            "Debts": [f"{province} {talents}" for province, talents in owing.items() if talents],
            "Out of supply": [army.id for army in armies if army.unsupplied],
            "Retreating": [army.id for army in armies if army.retreat],
            "Moves": [f"{step.army} to {step.to}" for step in position.steps],
            "Holders": [f"{state} ({', '.join(held)})" for state, held in holdings.items() if held],
            "Armies": [
                f"{area} " + " ".join(f"{army.id} ({army.strength})" for army in here)
                for area, here in stacks.items()
                if here
            ],
        }
        opening = f"Map of {scenario.name}, {scenario.calendar.date_of(position.turn)}: {title}."
        return " ".join([opening, *(f"{part}: {', '.join(items)}." for part, items in parts.items() if items)])
