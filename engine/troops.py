"""DBA elements, and the armies that are made of them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.refusal import Refusal


class TroopType(NamedTuple):
    against_foot: int
    against_mounted: int
    mounted: bool = False


# DBA 2.2's close-combat factors. Those that it lacks take their nearest kin's.
TROOP_TYPES = {
    "El": TroopType(4, 5, mounted=True),
    "Kn": TroopType(3, 4, mounted=True),
    "HCh": TroopType(3, 4, mounted=True),
    "LCh": TroopType(3, 3, mounted=True),
    "SCh": TroopType(4, 4, mounted=True),
    "Cv": TroopType(3, 3, mounted=True),
    "LH": TroopType(2, 2, mounted=True),
    "Cm": TroopType(2, 4, mounted=True),
    "LCm": TroopType(2, 2, mounted=True),
    "Sp": TroopType(4, 4),
    "Pk": TroopType(3, 4),
    "Bd": TroopType(5, 3),
    "Ax": TroopType(3, 2),
    "Bw": TroopType(2, 4),
    "Lb": TroopType(2, 4),
    "Cb": TroopType(2, 4),
    "Ps": TroopType(2, 2),
    "Wb": TroopType(3, 2),
    "Hd": TroopType(3, 2),
    "Art": TroopType(2, 2),
    "WWg": TroopType(3, 4),
    "CP": TroopType(3, 4),
    "Lit": TroopType(3, 4),
    "CWg": TroopType(3, 4),
}


@lru_cache(maxsize=512)
def _kind_of(code: str) -> str:
    return "LCm" if code.startswith("2Cm") else re.sub(r"^(Mtd-)?[\d/]*|//.*", "", code)


class Element(Struct, frozen=True, array_like=True, gc=False):
    code: str
    """As the army lists print it: 'Cv', '4Bd', '3/4Wb', 'Mtd-4Bw', '3Kn//4Bd'."""
    general: bool = False

    @property
    def kind(self) -> str:
        """Its key in TROOP_TYPES."""
        return _kind_of(self.code)

    @property
    def worth(self) -> int:
        """Only for ranking: what a player would give up last."""
        troop = TROOP_TYPES[self.kind]
        return troop.against_foot + troop.against_mounted + troop.mounted + 10 * self.general

    def __str__(self) -> str:
        return f"{self.code} (Gen)" if self.general else self.code


Elements = tuple[Element, ...]


def written(elements: Iterable[Element]) -> str:
    """'1 x 3Cv (Gen), 8 x 4Bd', with the general first; or 'none'."""
    tally = Counter(sorted(elements, key=lambda element: not element.general))
    return ", ".join(f"{number} x {element}" for element, number in tally.items()) or "none"


def cheapest(elements: Sequence[Element], number: int) -> Elements:
    return tuple(sorted(elements, key=lambda element: element.worth)[:number])


def best(elements: Sequence[Element], number: int) -> Elements:
    return tuple(sorted(elements, key=lambda element: -element.worth)[:number])


def fielded(elements: Elements) -> Elements:
    """An army as it goes on the table: while its general is lost, its best element stands in."""
    if not elements or any(element.general for element in elements):
        return elements
    (deputy,) = best(elements, 1)
    return (Element(deputy.code, general=True), *split(elements, [deputy])[0])


def split(elements: Sequence[Element], taken: Iterable[Element]) -> tuple[Elements, Elements]:
    """Those left, and those taken. A stand-in general is taken as the plain element that he is."""
    left, gone, wanted = list(elements), [], list(taken)
    leaderless = not any(element.general for element in left)
    for element in wanted:
        found = Element(element.code) if leaderless else element
        if found not in left:
            raise Refusal(f"{written(wanted)} cannot be taken from {written(elements)}.")
        left.remove(found)
        gone.append(found)
    return tuple(left), tuple(gone)
