"""The slow work, for a worker or the command line. numpy and scipy are loaded only when it is run."""

from typing import NamedTuple

from bot import maps
from bot.games import table
from bot.regions.fairness import fairness
from bot.regions.listing import Listing
from engine.scenario import Scenario

_PLAINLY_AD = 1000


class Made(NamedTuple):
    text: str
    """The scenario's file."""
    scenario: Scenario
    picture: maps.Picture | None
    guesses: list[str]
    places: list[str]
    """Of those that were in doubt, which was taken."""
    fairness: list[str]


def make_scenario(listing: Listing, rules: str = table.DEFAULT) -> Made:
    mapmaker = table.part(table.GAMES[rules].mapmaker)
    draft = mapmaker.drafted(listing)
    game = table.rule_set(rules).on_scenario(draft.scenario)
    picture = maps.draw(game, game.opening(()), "The opening position", draft.layers)
    guesses = [mapmaker.GUESS, "Topography and climate are from today's relief and weather."]
    if not all(side.army for side in listing.sides):
        guesses.append("States with no army in the list have a generic one that suits their land.")
    opening = draft.scenario.calendar.date_of(1)
    if listing.calendar is None:
        guesses.append(f"I saw no date in the first line, so it opens in {opening}.")
    elif not listing.has_era and listing.calendar.year < _PLAINLY_AD:
        guesses.append(f"The date has no BC or AD: it opens in {opening}.")
    return Made(
        draft.text, draft.scenario, picture, guesses, draft.guesses, fairness(game, len(draft.scenario.provinces))
    )


def build_layers(scenario: Scenario) -> bytes:
    layers: bytes = table.part(table.GAMES[scenario.rules].mapmaker).built(scenario)
    return layers
