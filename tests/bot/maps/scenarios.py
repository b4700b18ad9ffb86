"""Scenarios that are hard to draw."""

from io import BytesIO
from random import Random

from engine.near_east.game import NearEast
from engine.near_east.position import Setup
from engine.scenario import Area, Province, Scenario, State
from engine.scenario_file import check_scenario

TWELVE = "1 x 3Cv (Gen), 11 x 4Sp"
ODD_NAMES = [
    "W" * 100,
    "Ἀχαΐα καὶ Μακεδονία",
    "Скифия",
    "秦朝",
    "<b>@everyone</b>",
    "Ḫatti of the Thousand Gods",
]


def lattice(areas, states=4, picture="diagram", at=lambda n: None, names=()):
    """A game on rows of areas, of which the last fifth are seas."""
    chance, across = Random(areas), int(areas**0.5) + 1
    names = [*names, *(f"Place {n}" for n in range(len(names), areas))]
    provinces, seas = {}, {}
    for n, name in enumerate(names):
        near = [n - 1] * (n % across > 0) + [n - across] + [n - across - 1] * (n % across > 0 and chance.random() < 0.4)
        borders = tuple(names[other] for other in near if other >= 0)
        if n < areas - areas // 5:
            provinces[name] = Province(borders, at(n), lists=("Levy",))
        else:
            seas[name] = Area(borders, at(n))
    homes = {
        f"{names[n][:90]} State": State(tuple(provinces)[n::states], colour=f"#{chance.randrange(1 << 24):06x}")
        for n in range(states)
    }
    scenario = Scenario("A Trial", homes, provinces, seas, {"Levy": TWELVE}, picture=picture)
    return NearEast(Setup(check_scenario(scenario)))


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
