"""The small map that the Near Eastern rules are tested on."""

import tomllib
from pathlib import Path

from engine.near_east.game import NearEast
from engine.near_east.position import HouseRules, Setup
from engine.scenario import Area, MidGame, Province, Scenario, StartingArmy, State

CASES = Path(__file__).parent / "cases"
STATES = {"R": "Red", "B": "Blue", "G": "Green", "Y": "Grey"}
TWELVE = "1 x 3Cv (Gen), 1 x 3Cv, 6 x 4Sp, 2 x 4Bw, 2 x 2Ps"


def _army(entry):
    name, area, *strength = entry.split()
    short = 12 - int(strength[0]) if strength else 0
    return StartingArmy(STATES[name[0]], area, name, "Levy", lost=str(short) if short else "")


def proving_ground(folder=CASES, house=None, armies=(), allies=(), wars=(), **position):
    """A game from a case's opening keys. Its armies are named as the case names them."""
    ground = tomllib.loads((folder / "proving-ground.toml").read_text(encoding="utf-8"))
    provinces = [province for homes in ground["states"].values() for province in homes]
    edges = [(area, other) for area, others in ground["borders"].items() for other in others]
    edges += [(other, area) for area, other in edges]

    def borders(area):
        return tuple(other for one, other in edges if one == area)

    scenario = Scenario(
        "Proving ground",
        {
            name: State(tuple(homes), name in ground["minor"], name[0] + name[-1], "#808080")
            for name, homes in ground["states"].items()
        },
        {
            name: Province(borders(name), value=6 if name in ground["rich"] else 4, lists=("Levy",))
            for name in provinces
        },
        {name: Area(borders(name)) for name in ground["seas"]},
        {"Levy": TWELVE},
        tuple(map(_army, armies)),
        position=MidGame(
            allies=tuple(tuple(states.split()) for states in allies),
            wars=tuple(tuple(states.split()) for states in wars),
            **position,
        ),
    )
    return NearEast(Setup(scenario, house or HouseRules()))
