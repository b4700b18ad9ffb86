"""What every rule set offers, and the orders and events that they have in common.

Orders and events are stored under their class names, so a released one keeps its name and fields.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct

from engine.battle import Battle, Result, Role
from engine.copying import copier
from engine.dice import Dice, DiceNeeded, NoDice, ShownDie
from engine.mind import Mind
from engine.pitched_battle.account import Verdict
from engine.pitched_battle.plans import Plan
from engine.refusal import Refusal
from engine.scenario import Scenario
from engine.troops import Elements, split
from engine.words import counted

P = TypeVar("P", bound=Struct)


class Order(Struct, frozen=True, tag=True):
    """Anything that changes a position. One that is not a SeatOrder is the umpire's to give."""


class SeatOrder(Order, frozen=True):
    seat: str
    takes_all: ClassVar[bool] = False
    """It is optional, and has effect once every seat has given it."""

    @property
    def topic(self) -> str:
        """Filing an order replaces any that is on file for the same decision and topic."""
        return ""

    @property
    def objective(self) -> str:
        """The place that it is bound for. Filed orders with the same one count on each other."""
        return ""


class Done(SeatOrder, frozen=True):
    """End my part of this phase."""


class Choose(SeatOrder, frozen=True):
    """Answer a decision that asks for elements."""

    decision: str
    elements: Elements


class Fought(Order, frozen=True):
    battle: str
    result: Result


class FightQuickly(Order, frozen=True):
    battle: str


class FightPitched(Order, frozen=True):
    """A side with no plan has the computer's."""

    battle: str
    attacker: Plan | None = None
    defender: Plan | None = None


class Seated(Order, frozen=True):
    """These seats, and no others, now have a person in them."""

    seats: tuple[str, ...]


class EndNow(Order, frozen=True):
    """Score the game as it stands."""


class Event(Struct, frozen=True, tag=True):
    """Something that happened. The wording is the bot's business."""

    announced: ClassVar[bool] = True
    """False for small change that belongs in the history but not in the channel."""
    is_heading: ClassVar[bool] = False
    """It only introduces what follows."""

    def alerts(self) -> Iterable[str]:
        """The seats whose players must hear of it at once."""
        return ()

    def known_to(self) -> tuple[str, ...]:
        """The seats that alone may know of it while the game lasts. With none named, it is public."""
        return ()

    def dice_shown(self) -> Iterable[ShownDie]:
        """Those in it that the umpire certainly threw."""
        return ()


class Scene(Event, frozen=True):
    """A moment worth a picture. Its position is the next of the outcome's scenes."""

    turn: int
    title: str
    posted: bool = True
    closes_turn: bool = False


class BattleEnded(Event, frozen=True):
    battle: Battle
    result: Result
    quick: bool = False


class BattlePitched(BattleEnded, frozen=True, kw_only=True):
    verdict: Verdict
    by_computer: tuple[Role, ...] = ()
    """The sides whose plans it chose."""


class Standing(Struct, frozen=True):
    seat: str
    score: int
    detail: str = ""


class GameEnded(Event, frozen=True):
    winners: tuple[str, ...]
    standings: tuple[Standing, ...]


class Pick(Struct, frozen=True):
    """A choice of some elements out of a pool."""

    pool: Elements
    least: int
    most: int

    @property
    def forced(self) -> bool:
        """There is only one possible answer."""
        if self.least != self.most:
            return False
        return self.most in (0, len(self.pool)) or len(set(self.pool)) == 1

    def check(self, elements: Elements, rule: str) -> None:
        if not self.least <= len(elements) <= self.most:
            limit = "" if self.least == self.most else "up to "
            raise Refusal(f"Pick {limit}{counted(self.most, 'element')}, not {len(elements)}.", rule)
        split(self.pool, elements)


Pace = Literal["spending", "move", "battle"]


class Decision(Struct, frozen=True):
    """Something that the game is waiting for."""

    key: str
    """The same for as long as it is open, and never used for a different question."""
    kind: str
    seat: str | None
    """Who owes it. A battle's result is owed by no one seat."""
    default: Order
    """What happens at the deadline. It settles the decision."""
    choices: tuple[Order, ...] = ()
    """Every one is legal, and the default is among them."""
    subject: str = ""
    """The army, place or state that it is about."""
    pace: Pace = "move"
    """Which of the campaign's time limits applies."""
    pick: Pick | None = None
    """Any Choose that fits this is legal too."""
    battle: Battle | None = None
    """Any Fought that fits this is legal too."""
    fileable: bool = False
    """It can be answered ahead of time: see Game.rehearse."""
    known_to: tuple[str, ...] = ()
    """The seats that alone may know that it is being asked. With none named, it is public."""


def battle_decision(battle: Battle) -> Decision:
    quick = FightQuickly(battle.key)
    return Decision(battle.key, "battle", None, quick, (quick,), battle.place, "battle", battle=battle)


class Risk(Struct, frozen=True):
    """Something that a player should know before giving an order."""

    kind: str
    """'battle' marks an order that starts one, or may."""
    warning: str
    grave: bool = True
    """Its player is asked to confirm."""
    only_if_last: bool = False
    """It does not arise when a further step is ordered with this one."""
    halts: bool = False
    """A filed order is put to its player again if this has arisen since."""


class Seat(Struct, frozen=True):
    name: str
    minor: bool = False
    """With nobody in it, it takes the defaults instead of being played by the computer."""


@dataclass
class Outcome(Generic[P]):
    """A position being played on, with what has happened to it so far."""

    position: P
    dice: Dice
    events: list[Event] = field(default_factory=list)
    scenes: list[P] = field(default_factory=list)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def show(self, scene: Scene) -> None:
        self.events.append(scene)
        self.scenes.append(clone(self.position))


def clone(position: P) -> P:
    copy: P = copier(type(position))(position)
    return copy


class Game(ABC, Generic[P]):
    """A rule set, bound to one set-up. It keeps no position of its own, and never alters one it is given."""

    rules: ClassVar[str]
    """Its name in commands and files."""
    setup_type: ClassVar[type[Struct]]
    position_type: type[P]
    orders: ClassVar[tuple[type[Order], ...]] = ()
    events: ClassVar[tuple[type[Event], ...]] = ()
    """Those of its own that can be stored, beside the ones in this file."""
    beside_campaign: ClassVar[bool] = False
    """Any number may run in a channel, with or without a campaign."""
    self_refereed: ClassVar[bool] = False
    """Its players are its referees, and have no say over each other's seats."""
    played_live: ClassVar[bool] = False
    """It is played across a table: every step is told at once, and neither a default nor the computer takes one."""
    can_be_sealed: ClassVar[bool] = False
    """All of a turn's fileable decisions can be filed at once, and run together."""
    has_levels: ClassVar[bool] = False
    """Its computer player heeds the level that it is told."""
    revealed_together: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision whose answers are secret until all have been given."""
    contingents_command: ClassVar[bool] = True
    """A contingent's player speaks for its side too. Not so where one can be sent unasked, by a false friend."""

    setup: Any
    title: str
    seats: tuple[Seat, ...]
    length: int | None = None
    """In turns, if that is fixed."""

    @abstractmethod
    def __init__(self, setup: Any) -> None: ...

    @classmethod
    def standard(cls) -> Self:
        """With its usual set-up."""
        return cls(cls.setup_type())

    @classmethod
    def on_scenario(cls, scenario: Scenario) -> Self:
        raise Refusal(f"The {cls.rules} rules are not played on a scenario's map.")

    @abstractmethod
    def opening(self, seated: Collection[str]) -> P:
        """The position before any die is thrown."""

    @abstractmethod
    def awaiting(self, position: P) -> list[Decision]:
        """The open decisions. There are none exactly when the game is over."""

    @abstractmethod
    def carry_out(self, outcome: Outcome[P], order: Order) -> None:
        """Do what the order says to the outcome's position, or refuse."""

    @abstractmethod
    def run_on(self, outcome: Outcome[P]) -> None:
        """Play on until somebody has to decide something."""

    @abstractmethod
    def turn(self, position: P) -> int: ...

    def start(self, seated: Collection[str], dice: Dice) -> Outcome[P]:
        outcome = Outcome(self.opening(seated), dice)
        self.run_on(outcome)
        return outcome

    def apply(self, position: P, order: Order, dice: Dice) -> Outcome[P]:
        outcome = Outcome(clone(position), dice)
        self.carry_out(outcome, order)
        self.run_on(outcome)
        return outcome

    def preview(self, position: P, order: Order) -> list[Event]:
        """What an order would bring on, as far as the first die."""
        outcome = Outcome(clone(position), NoDice())
        with suppress(DiceNeeded):
            self.carry_out(outcome, order)
            self.run_on(outcome)
        return outcome.events

    def risks(self, position: P, order: Order) -> list[Risk]:
        """The dangers of a legal order."""
        return []

    def known_to(self, position: P, order: Order) -> tuple[str, ...]:
        """The seats that alone may know of an order, or none. The answer must not itself depend on a secret."""
        return ()

    def forewarnings(self, position: P, order: Order) -> dict[str, str]:
        """By seat, what others must hear of a legal order at once, though it takes effect only later."""
        return {}

    def optional(self, position: P, seat: str) -> Sequence[Order]:
        """Orders that a seat may give now, though nobody is waiting for them."""
        return ()

    def view(self, position: P, seat: str | None) -> P:
        """The position as a seat, or an onlooker, may know it."""
        return position

    def portable(self, position: P) -> P:
        """For an export: the position without its secrets, in a state from which play can go on."""
        return self.view(position, None)

    def check(self, position: P) -> None:
        """Refuse a set-up or position, read from a file, that play could not have brought about."""
        self.awaiting(position)
        self.standings(position)

    def rehearse(self, position: P, seat: str) -> P | None:
        """A make-believe position in which the seat's next fileable decision is open and nobody else moves.

        Orders applied to it throw no dice, and lead through the seat's later fileable decisions, under the
        keys that they will really have, to a position that awaits nothing. None if there are none to come.
        """
        return None

    def lapsed(self, position: P, key: str, order: Order) -> str:
        """Why an order on file is void, its decision having been passed over. Nothing, once that is old news."""
        return ""

    def asks_when_overtaken(self, position: P, seat: str) -> bool:
        """Whether play stops for the seat's player if a filed order cannot go ahead. Otherwise it is dropped."""
        return True

    def kept_through_rewind(self, left: P, position: P, seat: str) -> Order | None:
        """The order that gives a seat the standing orders that it had in `left`, without answering anything open."""
        return None

    def advise(self, position: P, decision: Decision) -> Order:
        """The computer player's answer at the default level, given the view of the seat that owes it."""
        return decision.default

    def decide(self, position: P, decision: Decision, mind: Mind) -> Order:
        """The same, from a computer player that has levels, whims or an eye for terrain."""
        return self.advise(position, decision)

    def is_out(self, position: P, seat: str) -> bool:
        """The seat has nothing left to play with."""
        return False

    def standings(self, position: P) -> list[Standing]:
        """Best first."""
        return []

    def count_revolts(self, events: Sequence[Event]) -> int:
        return 0

    def keep_up(self, position: P, battle: Battle) -> list[Order]:
        """As the child of a campaign's battle: the orders that bring it up to date with that battle."""
        return []

    def result(self, position: P) -> Result | None:
        """As the child of a campaign's battle, once over: the result that it hands back, if it has found one."""
        return None

    @classmethod
    def stored_type(cls, base: type[Order] | type[Event]) -> Any:
        """The union of this rule set's orders, or of its events, for decoding."""
        return reduce(or_, _COMMON_ORDERS + cls.orders if base is Order else _COMMON_EVENTS + cls.events)


_COMMON_ORDERS = (Done, Choose, Fought, FightQuickly, FightPitched, Seated, EndNow)
_COMMON_EVENTS = (Scene, BattleEnded, BattlePitched, GameEnded)
