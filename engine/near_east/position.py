"""Everything that the umpire's books say at one moment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.battle import Role
from engine.scenario import Scenario, Seasons, Talents
from engine.troops import Elements

Phase = Literal["opening", "spending", "revolts", "movement", "battles", "retreats", "over"]
Pair = tuple[str, str]
"""Two states, in alphabetical order."""

LANDING_ROUND = 3
"""The steps that the winners at sea are owed (N3) are taken as one more round."""


class HouseRules(Struct, frozen=True):
    seasons: Seasons | None = None
    starting_treasury: Talents = 0
    supply_by_sea: bool = False
    no_unsupplied_replacements: bool = False
    extra_losses: bool = False
    """Two more elements for a lost camp, and two for a lost general."""


class Setup(Struct, frozen=True):
    scenario: Scenario
    house: HouseRules = HouseRules()


class Banner(Struct, frozen=True, array_like=True):
    """An army as events name it, for it may be gone by the time that they are read."""

    id: str
    name: str
    state: str


class Army(Struct, omit_defaults=True):
    id: str
    """Its state's code and a number: 'Ly2'."""
    name: str
    state: str
    area: str
    army_list: str
    elements: Elements
    lost: Elements = ()
    arrived: int = 0
    """Of the armies in an area, the one with the lowest number was there first."""
    unsupplied: int = 0
    """Seasons in a row out of supply."""
    to_lose: int = 0
    """Elements that its owner has yet to pick and give up."""
    losses_asked: int = 0

    # The rest is forgotten when a season ends.
    began: str = ""
    came_from: str = ""
    """The area that it last stepped from."""
    moved_in_round: int = 0
    sea_dice: dict[str, int] = {}
    owed_step: bool = False
    fought_at_sea: bool = False
    beaten: bool = False
    falling_back: Literal["", "land", "sea"] = ""
    retreat: list[str] = []
    """While it is lifted off the map: the battlefield, then each full province that it has been through."""

    @property
    def banner(self) -> Banner:
        return Banner(self.id, self.name, self.state)

    @property
    def strength(self) -> int:
        return len(self.elements) - self.to_lose


class Holding(Struct, omit_defaults=True):
    holder: str
    debt: Annotated[int, Meta(ge=0)] = 0
    """During spending this includes the season's upkeep."""
    once_held_by: list[str] = []
    barren: bool = False
    """It pays nothing next season (V7)."""


class Purchase(Struct, frozen=True):
    """A piece of this season's spending, kept so that it can be taken back."""

    kind: Literal["upkeep", "replacements", "army"]
    subject: str
    talents: int
    elements: Elements = ()


class Realm(Struct, omit_defaults=True):
    """A state's own books."""

    player: bool
    treasury: Annotated[int, Meta(ge=0)] = 0
    out: bool = False
    camps_lost: int = 0
    armies_raised: int = 0
    purchases: list[Purchase] = []
    done_spending: bool = False


class Revolt(Struct):
    province: str
    leader: str
    rebels: Elements
    waiting: list[str]
    """The armies that have yet to face the rebels."""
    facing: str = ""
    committed: bool = False
    """The army that is facing them will fight, not withdraw."""
    battles: int = 0
    crushed: bool = False


class Bout(Struct):
    """One game on the table. Each side's main army comes first."""

    armies: dict[Role, list[str]]
    main_named: list[Role] = []
    contingents: dict[Role, Elements] = {}
    winner: Role | None = None


class Clash(Struct):
    """Enemies who have met in an area, and the games that it takes to settle it."""

    key: str
    area: str
    sides: dict[Role, list[str]]
    bouts: list[Bout] = []


class Step(Struct, frozen=True):
    army: str
    state: str
    origin: str
    to: str


class Position(Struct, omit_defaults=True):
    turn: int
    realms: dict[str, Realm]
    provinces: dict[str, Holding]
    armies: dict[str, Army] = {}
    alliances: list[Pair] = []
    wars: list[Pair] = []
    phase: Phase = "opening"
    initiative: list[str] = []
    arrivals: int = 0

    offers: list[tuple[str, str]] = []
    """From, and to."""
    declined: list[tuple[str, str]] = []
    agreed: list[Pair] = []
    renounced: list[tuple[str, str]] = []
    revolts: list[Revolt] = []
    revolted: list[str] = []
    """The provinces that have risen this season."""

    round: int = 0
    to_move: list[str] = []
    """The states that have yet to finish this round, the one whose turn it is first."""
    steps: list[Step] = []
    """This round's moves."""
    clashes: list[Clash] = []
    conquered: list[str] = []
    """The provinces that fell as this season ended."""
    rehearsing: str = ""
    """In a make-believe position, the state that is trying out its orders."""
