"""The parts of a DBMM battle that are typed: an army, a record, the weather, a delay, PIP dice."""

import re
from collections.abc import Sequence

from bot.messages.controls import Field
from bot.messages.dbmm_card import CONDITION_WORDS
from bot.messages.voice import Form
from engine.dbmm import asides, orders
from engine.dbmm.answers import LONGEST_ARMY, MOST_PIP_DICE, in_camp
from engine.dbmm.position import FACINGS, Facing, Plan, Position, Setup
from engine.dbmm.tables import CLIMATES, COMPASS, CONDITIONS, HOUR, STRENGTHS, Point, Wind
from engine.refusal import Refusal
from engine.words import fold, look_up, quote, tidy

_NOTHING = ("", "-", "no", "none", "nil", "0", "clear", "pass")
_POINTS: dict[str, Point] = dict(zip(FACINGS, COMPASS, strict=True)) | {point: point for point in COMPASS}
_FACINGS: dict[str, Facing] = {name: FACINGS[COMPASS.index(point)] for name, point in _POINTS.items()}
_CONDITIONS = {name: each for each in CONDITIONS for name in (each, CONDITION_WORDS[each])}
_DELAY = re.compile(
    r"(?:(\d{1,2}(?:\.\d{1,2})?) ?(?:h|hrs?|hours?|:))?[ ,]*(?:and )?(?:(\d{1,4}) ?(m|mins?|minutes?)?)?"
)


def read_dice(typed: str) -> tuple[int, ...]:
    """'4 5 2', '4,5,2' or '452'; or 'none'."""
    text = tidy(typed).lower()
    if fold(text) in _NOTHING:
        return ()
    faces = re.sub(r"[\s,;+/&.-]|and", "", text)
    if not re.fullmatch("[1-6]+", faces):
        raise Refusal(f"{quote(typed)} is not a throw of dice. Give each die's face, from 1 to 6, such as 4 5 2.")
    return tuple(map(int, faces))


def read_delay(typed: str) -> int:
    text = tidy(typed).lower()
    if fold(text) in _NOTHING:
        return 0
    found = _DELAY.fullmatch(text)
    if not (found and (found[1] or found[3])):
        raise Refusal(f"Give the delay with its unit, such as 2 hours, 40 minutes or 1h 30m, not {quote(typed)}.")
    return round(float(found[1] or 0) * HOUR) + int(found[2] or 0)


def _declaring(setup: Setup, seat: str) -> Form:
    def read(answers: Sequence[str], now: float) -> orders.Declare:
        *list_of, climate, wall = answers
        army, aggression = list_of or ("", "0")
        if not re.fullmatch("[0-9]", tidy(aggression)):
            raise Refusal(f"Aggression is a number from 0 to 4, not {quote(aggression)}.", "D1")
        return orders.Declare(
            seat,
            army,
            int(tidy(aggression)),
            look_up(climate, {name: name for name in CLIMATES}, "a climate"),
            None if fold(wall) in _NOTHING else look_up(wall, _FACINGS, "a point of the compass"),
        )

    fields = [
        Field("Army, year and sub-list", hint="Seleucid, 200 BC", longest=LONGEST_ARMY),
        Field("Aggression", hint="0 to 4", longest=5),
        Field("Home climate", hint=", ".join(CLIMATES), longest=20),
        Field("Frontier wall, if any: the way it faces", hint="north", required=False, longest=20),
    ]
    return Form("declare", "Declare my army", fields[2:] if setup.invader else fields, read, answers_decision=True)


def _recording(position: Position, seat: str) -> Form:
    hint = (
        "Commands' positions, stratagems, ambushes, flank marches"
        if position.stage == "terrain"
        else "How PIP dice are allotted"
    )
    return Form(
        "record",
        "Seal a record",
        [Field("Only you can read this", hint=hint, long=True, longest=asides.LONGEST_RECORD)],
        lambda answers, now: orders.WriteRecord(seat, answers[0], int(now)),
        answers_decision=seat in position.waiting,
    )


def _overruling(plan: Plan, seat: str) -> Form:
    def read(answers: Sequence[str], now: float) -> orders.Overrule:
        strength, point, weather = answers
        wind = Wind(
            look_up(strength, {name: name for name in STRENGTHS}, "a strength of wind"),
            None if fold(point) in _NOTHING else look_up(point, _POINTS, "a point of the compass"),
        )
        parts = [part for part in re.split(r"[,;\n]", weather) if fold(part) not in _NOTHING]
        named = [name for part in parts for name in ([part] if _is_condition(part) else part.split()) if name != "and"]
        return orders.Overrule(seat, wind, tuple(look_up(name, _CONDITIONS, "weather in the chart") for name in named))

    wind = plan.weather.wind
    fields = [
        Field("Wind: none, fitful, light or strong", wind.strength, longest=20),
        Field("Blowing from", wind.blows_from or "", "SW", required=False, longest=20),
        Field(
            "Weather",
            ", ".join(plan.weather.conditions),
            "overcast, rain, snow, dust, mist, fog, mud, rain-mud, spate, rivers-low, dazzle, thirst, frozen",
            required=False,
            long=True,
            longest=300,
        ),
    ]
    return Form("overrule", "Overrule the weather", fields, read)


def _is_condition(typed: str) -> bool:
    return fold(typed) in map(fold, _CONDITIONS)


def forms(setup: Setup, position: Position, seat: str) -> list[Form]:
    offered, awaited = [], seat in position.waiting
    if position.stage == "armies" and awaited and not (setup.invader and setup.climate):
        offered.append(_declaring(setup, seat))
    if position.stage == "battle" and awaited and in_camp(position) != seat:
        field = Field("Raw PIP dice, with any dummies", hint="4 5 2", longest=4 * MOST_PIP_DICE)
        offered.append(
            Form(
                "bound",
                "Enter my PIP dice",
                [field],
                lambda typed, now: orders.PlayBound(seat, read_dice(typed[0])),
                True,
            )
        )
    if asides.may_record(position, seat):
        offered.append(_recording(position, seat))
    if position.plan and asides.may_overrule(position):
        offered.append(_overruling(position.plan, seat))
    if asides.may_delay(position):
        field = Field("The delaying-battle stratagem's delay", hint="2 hours", longest=30)
        offered.append(
            Form("delay", "Enter a delay", [field], lambda typed, now: orders.Delay(seat, read_delay(typed[0])))
        )
    return offered
