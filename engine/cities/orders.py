"""The orders of the Cities campaign. `Done` ends a muster, holds, or carries on a siege; `Choose` picks elements."""

from typing import Literal

from engine.cities.position import USUAL, Instructions
from engine.game import Order, SeatOrder
from engine.troops import Elements

ARMY = "army"
"""The topic of a nation's one move."""


class Station(SeatOrder, frozen=True):
    """Y2: where the army will begin the year."""

    city: str


class Declare(SeatOrder, frozen=True):
    """Y2: add a war to the muster, or take it out."""

    on: str
    war: bool = True


class BreakFree(SeatOrder, frozen=True):
    """T4, as part of the muster."""

    free: bool = True


class March(SeatOrder, frozen=True):
    """Move, attack or relieve, by the way with the least sea and then the fewest stages."""

    to: str
    via: str = ""

    @property
    def topic(self) -> str:
        return ARMY


class Sally(SeatOrder, frozen=True):
    @property
    def topic(self) -> str:
        return ARMY


class Answer(SeatOrder, frozen=True):
    """A1, A3. To 'stand' is to stay where it is, inside the city or elsewhere."""

    how: Literal["battle", "stand", "fall back", "lift"]
    to: str = ""
    """Where it falls back to."""


class Aid(SeatOrder, frozen=True):
    """K1: the nation to send a contingent to, or nobody. Its elements are asked for next."""

    to: str = ""


class Retreat(SeatOrder, frozen=True):
    """B3, and going home."""

    to: str


class Instruct(SeatOrder, frozen=True):
    """Y5: replace all the standing orders."""

    instructions: Instructions = USUAL
    from_next: bool = False
    """They leave what is being asked now to be answered by hand."""


class GiveLeave(SeatOrder, frozen=True):
    to: str
    given: bool = True


class OfferHomage(SeatOrder, frozen=True):
    """T1: offer to be a tributary, or take the offer back."""

    to: str
    offered: bool = True


class AcceptHomage(SeatOrder, frozen=True):
    """T1: accept an offer, or decline it."""

    of: str
    accepted: bool = True


class SetTerms(SeatOrder, frozen=True):
    """T3: an overlord's standing orders for one tributary."""

    tributary: str
    may_attack: bool = True
    called: bool = True


class Refit(SeatOrder, frozen=True):
    """Name the army, or give it the twelve that its player really fields."""

    name: str = ""
    elements: Elements = ()


class Correction(Order, frozen=True):
    """A referee's change to the position."""


class SetHolder(Correction, frozen=True):
    city: str
    nation: str
    """With none it is independent."""


class PlaceArmy(Correction, frozen=True):
    """In a city that is open to it, or before one that it could besiege."""

    nation: str
    city: str
    throws: int = 0
    """Those that such a siege has had."""


class SetElements(Correction, frozen=True):
    """Those of its twelve that are in the army. The rest are in the reserve."""

    nation: str
    elements: Elements


class SetPrestige(Correction, frozen=True):
    nation: str
    prestige: int


class SetOverlord(Correction, frozen=True):
    nation: str
    overlord: str
    """With none it is free."""


class SetWar(Correction, frozen=True):
    one: str
    other: str
    war: bool


AnyCorrection = SetHolder | PlaceArmy | SetElements | SetPrestige | SetOverlord | SetWar

ORDERS = (
    *(Station, Declare, BreakFree, March, Sally, Answer, Aid, Retreat),
    *(Instruct, GiveLeave, OfferHomage, AcceptHomage, SetTerms, Refit),
    *(SetHolder, PlaceArmy, SetElements, SetPrestige, SetOverlord, SetWar),
)
