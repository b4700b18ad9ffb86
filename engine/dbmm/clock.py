"""D14 to D19: what each bound's PIP dice do to the light and the weather."""

from fractions import Fraction

from engine.dbmm import night
from engine.dbmm.position import Clock, Conditions, Falling, Haze, Plan
from engine.dbmm.tables import COMPASS, HOUR, Light, Wind

BOUND_MINUTES = 10
TIRING_THROW = 8

RISKS: tuple[Falling, ...] = ("rain", "snow", "dust")
HAZES: tuple[Haze, ...] = ("mist", "fog")


def wind_up(plan: Plan) -> Clock:
    """The clock before the first bound."""
    listed = plan.weather.conditions
    haze = next((haze for haze in HAZES if haze in listed), None)
    return Clock(plan.weather.wind, haze, next((risk for risk in RISKS if risk in listed), None))


def time_of_bound(plan: Plan, number: int) -> int:
    return night.start(plan) + BOUND_MINUTES * max(0, number - 1)


def _midnight(plan: Plan) -> int:
    return plan.ground.daylight.coming_midnight(night.start(plan))


def mist_forms(plan: Plan) -> int:
    return _midnight(plan) + plan.ground.daylight.dawn - HOUR


def haze_clears(plan: Plan) -> int:
    return _midnight(plan) + plan.ground.daylight.sunrise + 3 * HOUR


def morning_mud_dries(plan: Plan) -> int:
    return _midnight(plan) + plan.ground.daylight.dawn + 2 * HOUR


def encamped(plan: Plan, clock: Clock, time: int) -> str | None:
    asleep = plan.night_attack and not clock.alerted and time < night.next_sunrise(plan)
    return plan.deploys_first if asleep else None


def tick(plan: Plan, clock: Clock, dice: tuple[int, ...]) -> None:
    """Begin the next bound."""
    clock.bounds += 1
    time = time_of_bound(plan, clock.bounds)
    defending = night.side_of_bound(plan, clock.bounds) == plan.ground.defender
    clock.invader_night_bounds += not defending and plan.ground.daylight.light(time) == "night"
    clock.lull = False
    if dice:
        average = Fraction(sum(dice), len(dice))
        clock.lull = clock.wind.strength == "fitful" and average <= 2
        if average < 3 and _haze(plan, clock, time):
            clock.haze = None
        if average <= 3:
            clock.risk = clock.falling = None
        elif average >= 5:
            clock.falling = clock.risk
        if defending:
            clock.defender_throws += 1
            _turn_wind(clock, average)
    if clock.falling == "rain":
        clock.bounds_of_rain += 1
    elif clock.bounds_of_rain:
        clock.bounds_since_rain += 1


def _turn_wind(clock: Clock, average: Fraction) -> None:
    clockwise = (average <= 2) - (average >= 5)
    if not clockwise:
        return
    strength, point = clock.wind.strength, clock.wind.blows_from
    if strength == "strong" and clock.last_turn_of_wind == -clockwise:
        strength = "light"
        if clock.risk == "dust":
            clock.risk = clock.falling = None
    clock.wind = Wind(strength, COMPASS[(COMPASS.index(point) + clockwise) % len(COMPASS)] if point else None)
    clock.last_turn_of_wind = clockwise


def conditions(plan: Plan, clock: Clock) -> Conditions:
    """During the latest bound, or at the start if none has begun."""
    time = time_of_bound(plan, clock.bounds)
    light, haze = plan.ground.daylight.light(time), _haze(plan, clock, time)
    invading = clock.bounds > 0 and night.side_of_bound(plan, clock.bounds) == plan.ground.invader
    begun = clock.invader_night_bounds
    moon = light == "night" and night.moon_is_up(plan.moon_die, begun, begun - invading)
    moonlit = moon and not (haze or clock.falling or "overcast" in plan.weather.conditions)
    wind = clock.wind
    if wind.strength == "fitful":
        wind = Wind("none") if clock.lull else Wind("light", wind.blows_from)
    return Conditions(
        time=time,
        light=light,
        moon=moon,
        wind=wind,
        haze=haze,
        falling=clock.falling,
        risk=clock.risk,
        mud=_mud(plan, clock, time),
        visibility=_visibility(light, moonlit, haze, clock.falling),
        encamped=encamped(plan, clock, time),
        weak_horses="weak-horses" in plan.weather.conditions and clock.defender_throws >= TIRING_THROW,
    )


def _haze(plan: Plan, clock: Clock, time: int) -> Haze | None:
    formed = clock.haze == "fog" or time >= mist_forms(plan)
    return clock.haze if formed and time < haze_clears(plan) else None


def _mud(plan: Plan, clock: Clock, time: int) -> bool:
    listed = plan.weather.conditions
    soaked = clock.bounds_of_rain >= 2 and clock.bounds_since_rain <= clock.bounds_of_rain
    return "mud" in listed or ("rain-mud" in listed and (soaked or time < morning_mud_dries(plan)))


def _visibility(light: Light, moonlit: bool, haze: Haze | None, falling: Falling | None) -> int | None:
    if haze == "fog" or falling == "dust" or (light == "night" and not moonlit):
        return 80
    if haze == "mist" or falling == "snow" or light == "night":
        return 160
    return None if light == "day" else 400
