"""The weather chart (D7) and the hours of daylight (D10). Times are minutes after the first midnight."""

import csv
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from engine.battle import Climate, Season

HOUR = 60
DAY = 24 * HOUR

Strength = Literal["none", "fitful", "light", "strong"]
Point = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Light = Literal["night", "dawn", "day", "dusk"]
Condition = Literal[
    "mist",
    "fog",
    "overcast",
    "rain",
    "snow",
    "dust",
    "dazzle",
    "mud",
    "rain-mud",
    "thirst",
    "rivers-low",
    "spate",
    "frozen",
    "frozen-lakes",
    "frozen-sea",
    "unnavigable",
    "weak-horses",
]

CLIMATES: tuple[Climate, ...] = get_args(Climate)
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
COMPASS: tuple[Point, ...] = get_args(Point)
"""Clockwise."""


class Wind(Struct, frozen=True):
    strength: Strength
    blows_from: Point | None = None

    def __str__(self) -> str:
        return f"{self.strength} {self.blows_from}" if self.blows_from else self.strength


class Weather(Struct, frozen=True):
    wind: Wind
    conditions: tuple[Condition, ...] = ()
    doubt: str = ""
    """Another way in which the chart can be read."""


class Daylight(Struct, frozen=True):
    dawn: int
    sunrise: int
    sunset: int
    dusk: int
    """When it ends."""

    def light(self, time: int) -> Light:
        time %= DAY
        if not self.dawn <= time < self.dusk:
            return "night"
        if time < self.sunrise:
            return "dawn"
        return "day" if time < self.sunset else "dusk"

    def coming_midnight(self, time: int) -> int:
        """The midnight that opens the day which `time` looks to: the next, once the sun has set."""
        return (time // DAY + (time % DAY >= self.sunset)) * DAY


def on_the_clock(time: int) -> str:
    return f"{time % DAY // HOUR:02}:{time % HOUR:02}"


def weather(climate: Climate, score: int, season: Season) -> Weather:
    row = _table("dbmm-weather.csv", "climate", "score", "season")[climate, str(score), season]
    wind = {"strength": row["wind"], "blows_from": row["from"] or None}
    return msgspec.convert({"wind": wind, "conditions": row["conditions"].split(), "doubt": row["doubt"]}, Weather)


def daylight(climate: Climate, season: Season) -> Daylight:
    row = _table("dbmm-daylight.csv", "climate", "season")[climate, season]
    return Daylight(*(int(row[name][:2]) * HOUR + int(row[name][3:]) for name in Daylight.__struct_fields__))


@cache
def _table(name: str, *key: str) -> dict[tuple[str, ...], dict[str, str]]:
    rows = csv.DictReader(files("assets").joinpath(name).read_text("utf-8").splitlines())
    return {tuple(row[column] for column in key): row for row in rows}
