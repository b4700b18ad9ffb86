"""How a DBMM battle is set up, and how it stands."""

from typing import Literal, get_args

from msgspec import Struct

from engine.battle import Climate, Season
from engine.dbmm.tables import Daylight, Light, Weather, Wind, daylight

Facing = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
FACINGS: tuple[Facing, ...] = get_args(Facing)

Falling = Literal["rain", "snow", "dust"]
Haze = Literal["mist", "fog"]
Stage = Literal[
    "armies",
    "seasons",
    "aggression dice",
    "facing die",
    "terrain",
    "deployment dice",
    "adjustments",
    "hour dice",
    "night attack",
    "deployment",
    "battle",
    "over",
]
STAGES: tuple[Stage, ...] = get_args(Stage)


class Setup(Struct, frozen=True):
    sides: tuple[str, str] = ("Red", "Blue")
    """The seats' names."""
    own_dice: bool = False
    """The players throw the set-up dice on the table, and enter them."""
    # The rest is what a campaign's battle fixes.
    armies: tuple[str, str] = ("", "")
    invader: str | None = None
    season: Season | None = None
    climate: Climate | None = None
    place: str = ""


class Record(Struct, frozen=True):
    """D5 and D12."""

    number: int
    text: str
    written_at: int
    """Unix time."""
    revealed: bool = False


class Side(Struct):
    army: str = ""
    aggression: int = 0
    climate: Climate = "warm"
    wall: Facing | None = None
    season: Season | None = None
    """Sealed until both have picked."""
    adjustment: int | None = None
    """Sealed until both have chosen."""
    die: int = 0
    """Its latest set-up die."""
    deployment_die: int = 0
    records: tuple[Record, ...] = ()
    pip_dice: int = 4
    """How many it threw last."""


class Ground(Struct, frozen=True):
    """D3 and D4."""

    invader: str
    defender: str
    season: Season
    climate: Climate
    facing: Facing
    """The defender's."""

    @property
    def daylight(self) -> Daylight:
        return daylight(self.climate, self.season)

    @property
    def hard_on_elephants(self) -> bool:
        """D20."""
        return (self.climate, self.season) == ("cold", "winter")


class Plan(Struct, frozen=True):
    """All that is settled before the first bound."""

    ground: Ground
    deploys_first: str
    deploys_second: str
    weather_score: int
    weather: Weather
    moon_die: int
    deployed: int
    night_attack: bool = False
    delay: int = 0
    overruled: bool = False


class Conditions(Struct, frozen=True):
    """How things stand on the table during one bound."""

    time: int
    light: Light
    moon: bool
    """Whether it is up, seen or not. False except at night."""
    wind: Wind
    haze: Haze | None
    falling: Falling | None
    risk: Falling | None
    mud: bool
    visibility: int | None
    """In paces; None if unlimited."""
    encamped: str | None
    weak_horses: bool


class Clock(Struct):
    """What the bounds so far have done."""

    wind: Wind
    haze: Haze | None
    """What is, or is yet to form."""
    risk: Falling | None
    bounds: int = 0
    last_turn_of_wind: int = 0
    lull: bool = False
    falling: Falling | None = None
    bounds_of_rain: int = 0
    bounds_since_rain: int = 0
    invader_night_bounds: int = 0
    defender_throws: int = 0
    alerted: bool = False


class Position(Struct):
    sides: dict[str, Side]
    stage: Stage = "armies"
    waiting: list[str] = []
    """Those who have yet to do their part of this stage."""
    ties: int = 0
    invader: str = ""
    ground: Ground | None = None
    deploys_first: str = ""
    plan: Plan | None = None
    clock: Clock | None = None
    dice_requested: int = 0
    would_end: str | None = None
    """A side that has offered to end the battle."""

    def other(self, seat: str) -> str:
        return next(name for name in self.sides if name != seat)
