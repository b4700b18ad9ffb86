"""Everything that the umpire's books say at one moment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.scenario import Scenario, Years
from engine.troops import Elements

Phase = Literal["opening", "muster", "turns", "over"]
"""A year opens with its muster (Y2), which counts as part of its spring."""
Pair = tuple[str, str]
"""Two nations, in alphabetical order."""
Cause = Literal["storm", "supply", "siege", "battle", "general", "camp", "captured", "cut off"]
"""Why elements go to the reserve."""
AttackKind = Literal["invasion", "relief", "sally"]

INDEPENDENT = ""
"""The holder of a city that no nation holds."""
CONTINGENT = 3


class HouseRules(Struct, frozen=True):
    years: Years | None = None
    all_at_war: bool = False
    """Y2: all are at war, but for those who give each other leave as the year opens."""


class Setup(Struct, frozen=True):
    scenario: Scenario
    house: HouseRules = HouseRules()


class Instructions(Struct, frozen=True, omit_defaults=True):
    """Y5: a nation's secret standing orders. An answer that is not possible gives way to the default."""

    attacked: Literal["ask", "odds", "battle", "stand", "fall back"] = "ask"
    """A1. 'odds' is A2."""
    besieging: Literal["ask", "odds", "battle", "lift"] = "ask"
    """A3."""
    aid: tuple[str, ...] | None = None
    """K1: the nations to send a contingent to, the first before the rest. None is to be asked."""
    aid_size: Annotated[int, Meta(ge=1, le=CONTINGENT)] = CONTINGENT
    losses: Literal["ask", "cheapest", "foot", "mounted"] = "ask"
    """Which elements go first."""
    retreat: Literal["ask", "nearest", "capital"] = "ask"
    """'capital' is the city nearest to it."""
    overtaken: Literal["ask", "hold"] = "ask"
    """For a filed move that can no longer be made as it was meant. It is no part of the usual ones."""


USUAL = Instructions("odds", "odds", (), CONTINGENT, "cheapest", "nearest")
"""The defaults, as standing orders."""


class Muster(Struct, frozen=True, omit_defaults=True):
    """Y2: what a nation means to do as the year opens. It is secret until all are ready."""

    city: str
    wars: tuple[str, ...] = ()
    break_free: bool = False


class Loss(Struct, frozen=True):
    """Elements that their owner has yet to pick."""

    question: int
    cause: Cause
    number: int
    mounted: bool = False


class Leaving(Struct, frozen=True):
    """An army has yet to be put in a city of its own."""

    question: int
    why: Literal["retreat", "home"]


class Nation(Struct):
    """Its defaults are stored: msgspec omits one by identity, so equal instructions would be written two ways."""

    army_name: str
    army: Elements
    """Any contingent that it has sent is still among these."""
    reserve: Elements = ()
    at: str = ""
    """The city that its army is in, or before. Nothing while it is off the map."""
    prestige: int = 0
    defeats: int = 0
    """Battles lost in a row (T4)."""
    overlord: str = ""
    may_attack: bool = True
    called: bool = True
    """These two are its overlord's standing orders for it (T3)."""
    leave: tuple[str, ...] = ()
    """The nations that it has chosen to give leave to."""
    declared: tuple[str, ...] = ()
    """The wars that it declared at the last muster."""
    instructions: Instructions = Instructions()
    by_hand: tuple[str, ...] = ()
    """The keys of questions that those are not to answer."""
    muster: Muster | None = None
    losses: tuple[Loss, ...] = ()
    leaving: Leaving | None = None

    # The rest is forgotten when a season ends.
    path: tuple[str, ...] = ()
    """Its last march, from where it began."""
    fought: bool = False
    began_siege: bool = False
    sent_contingent: bool = False

    @property
    def strength(self) -> int:
        return len(self.army) - sum(loss.number for loss in self.losses)


class Siege(Struct, frozen=True):
    besieger: str
    came_from: str
    throws: int = 0


class Contingent(Struct, frozen=True):
    """K1: a third nation's part in a battle. It is secret until all have answered."""

    nation: str
    to: str | None = None
    """The nation that it helps: None until it has said, and nothing if it helps neither."""
    elements: Elements = ()
    called: bool = False

    @property
    def settled(self) -> bool:
        return self.to == "" or bool(self.elements)


class Attack(Struct, frozen=True):
    question: int
    kind: AttackKind
    city: str
    attacker: str
    defender: str
    """The city's holder; or, in a relief or a sally, its besieger."""
    came_from: str = ""
    stage: Literal["answer", "contingents", "battle", "aftermath"] = "answer"
    contingents: tuple[Contingent, ...] = ()


class Position(Struct, omit_defaults=True):
    turn: int
    """The season: 1 to 3 are the first year's spring, summer and autumn."""
    nations: dict[str, Nation]
    holders: dict[str, str]
    """By city."""
    phase: Phase = "opening"
    wars: list[Pair] = []
    sieges: dict[str, Siege] = {}
    """By city."""
    offers: list[tuple[str, str]] = []
    """T1: who would be whose tributary."""
    order: list[str] = []
    """Y3."""
    waiting: list[str] = []
    """Those who have yet to finish their musters or their turns. In a season, it is the turn of the first."""
    step: Literal["move", "supply", "end"] = "move"
    """What comes next in that turn, once nothing is being asked."""
    attack: Attack | None = None
    questions: int = 0
    """How many have been numbered, so that no two decisions have one key."""
    rehearsing: str = ""
    """In a make-believe position, the nation that is trying out its move."""

    def next_question(self) -> int:
        self.questions += 1
        return self.questions
