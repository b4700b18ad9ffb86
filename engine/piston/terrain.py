"""P8: six battlefields, fixed before play."""

import re

from engine.battle import COMPULSORY_TERRAIN, Topography
from engine.dice import Dice, Purpose
from engine.piston.position import SIDES, SQUARES, Battlefield, Setup, distance_from_base, enemy
from engine.refusal import Refusal
from engine.words import listed, tidy

LONGEST_DESCRIPTION = 80

TOPOGRAPHIES = tuple(COMPULSORY_TERRAIN)
# What marks each kind of country out, and then what else is often found there.
_FEATURES: dict[Topography, tuple[str, ...]] = {
    "arable": ("a road", "a village", "gentle hills", "woods", "a river"),
    "forest": ("woods", "a river", "marsh", "gentle hills"),
    "hilly": ("steep hills", "a river", "woods", "a road", "a village"),
    "steppe": ("gentle hills", "a river", "rough", "a village"),
    "dry": ("rough", "dunes", "steep hills", "an oasis"),
    "tropical": ("woods", "a river", "marsh", "rough", "a village"),
    "littoral": ("a waterway", "dunes", "marsh", "a village", "a river"),
}


def check_battlefields(setup: Setup) -> None:
    if not setup.battlefields:
        return
    if setup.generate_battlefields or setup.a.home or setup.b.home:
        raise Refusal("Either enter the six battlefields or have them generated, not both.", "P8")
    if len(setup.battlefields) != len(SQUARES):
        raise Refusal(f"Give six battlefields, from square 1, not {len(setup.battlefields)}.", "P8")
    for square, text in zip(SQUARES, setup.battlefields, strict=True):
        if not 0 < len(tidy(text)) <= LONGEST_DESCRIPTION:
            raise Refusal(f"Describe square {square} in 1 to {LONGEST_DESCRIPTION} characters.", "P8")


def battlefields(setup: Setup, dice: Dice) -> tuple[Battlefield, ...]:
    if setup.battlefields:
        return tuple(_entered(tidy(text)) for text in setup.battlefields)
    if not (setup.generate_battlefields or setup.a.home or setup.b.home):
        return ()
    homes = {side: setup.muster(side).home or _any_topography(side, dice) for side in SIDES}
    return tuple(_generated(square, homes, dice) for square in SQUARES)


def _entered(text: str) -> Battlefield:
    named = (
        topography for word in re.findall(r"\w+", text.lower()) for topography in TOPOGRAPHIES if word == topography
    )
    return Battlefield(text, next(named, None))


def _any_topography(side: str, dice: Dice) -> Topography:
    return TOPOGRAPHIES[dice.throw(Purpose(1, "home topography", side, 1, len(TOPOGRAPHIES))) - 1]


def _generated(square: int, homes: dict[str, Topography], dice: Dice) -> Battlefield:
    """Home ground beside the base, a hint of the enemy's next, and the marks of both at the frontier."""
    side = min(SIDES, key=lambda side: distance_from_base(side, square))
    home, foreign = _FEATURES[homes[side]], _FEATURES[homes[enemy(side)]]
    last = (home[1:], foreign[1:], foreign[:1])[distance_from_base(side, square) - 1]
    features = [home[0]]
    for attempt, source in enumerate((last, home[1:]), 1):
        choices = [feature for feature in source if feature not in features] or home[1:]
        throw = dice.throw(Purpose(1, "terrain", f"square {square}", attempt, len(choices))) if choices[1:] else 1
        features.append(choices[throw - 1])
    return Battlefield(listed(features).capitalize(), homes[side])
