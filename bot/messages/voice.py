"""What each rule set must be able to put into words. With that, one set of panels and posts serves them all."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.markup import bold, heading, is_heading
from bot.messages import battle_text
from bot.messages.controls import Field, Style
from engine.battle import Battle
from engine.game import (
    BattleEnded,
    BattlePitched,
    Choose,
    Decision,
    Done,
    Event,
    Game,
    GameEnded,
    Order,
    SeatOrder,
    Standing,
)
from engine.troops import written
from engine.words import listed

G = TypeVar("G", bound=Game[Any])


class Label(NamedTuple):
    text: str
    """It must make sense alone, for it is usually the receipt too."""
    note: str = ""
    menu: str = ""
    """The menu that it belongs in. Without one it is a button."""
    style: Style = "secondary"


class Weight(IntEnum):
    """Where there is not room for every line, the last of these give way first."""

    TITLE = 0
    MOMENTOUS = 1
    HEADLINE = 2
    """It goes to the top of its post, like the two before it."""
    NOTICE = 3
    """About the running of the campaign. It is never left out."""
    MAJOR = 4
    MINOR = 5
    DETAIL = 6
    """A post has it only if it is short."""
    SMALL_CHANGE = 7
    """It is always left for the details."""


class Told(NamedTuple):
    line: str
    weight: Weight = Weight.MAJOR


class Piece(NamedTuple):
    """Something that a seat moves, which has a row on its panel."""

    topic: str
    """Of the orders that move it."""
    line: str


class Form(NamedTuple):
    """An order that has to be typed."""

    key: str
    label: str
    fields: Sequence[Field]
    read: Callable[[Sequence[str], float], SeatOrder]
    """From the answers and the time. It may refuse."""
    answers_decision: bool = False
    """It is the usual way to answer what is being asked, so it goes first."""
    army_size: int | None = None
    """Its last field is a list of an army with this many elements."""


class Voice(ABC, Generic[G]):
    """All text is in our markup, and every position is one that its reader may see."""

    asks: ClassVar[dict[str, str]]
    """By kind of decision, what a prompt tells its seat to do. '{}' is its subject: 'pick the losses of {}'."""
    defaults: ClassVar[dict[str, str]]
    """By kind of decision, what its default does: 'it holds'."""
    default_buttons: ClassVar[dict[str, str]] = {}
    """By kind of decision, a better name than 'Take the default' for the button on its prompt."""
    return_buttons: ClassVar[dict[str, str]] = {}
    """By kind of decision, a better name than its task for the button that goes back to it."""
    panel_button: ClassVar[str] = "My orders"
    panel_action: ClassVar[str] = "panel"
    """That button's tap, where a game has a card of its own instead of the usual panel."""
    hold_button: ClassVar[str] = "Hold the rest"
    """For having nothing more to file."""
    drawn: ClassVar[str] = ""
    """What follows a drawn battle, where that is not a defeat for the attacker."""
    rules_page: ClassVar[str] = ""
    """Its file in assets/rules."""
    rules_marks: ClassVar[str] = (
        "[R] marks our ruling, from there to the end of the rule: the source is silent or unclear."
    )
    move_waits: ClassVar[float] = 1
    """How many times in a turn a player may be waited on to move."""
    spending_waits: ClassVar[float] = 1
    battle_waits: ClassVar[int] = 1
    """How many times in a turn play usually waits for spending, and for battles."""
    spending_word: ClassVar[str] = "spending"
    """What the campaign's time for spending is given for."""
    turn_word: ClassVar[str] = "turn"
    seat_word: ClassVar[str] = "side"
    credit: ClassVar[str] = ""
    """For the foot of a chronicle."""

    def __init__(self, game: G) -> None:
        self.game = game

    @classmethod
    def offer_for(cls, battle: Battle, table_rules: str) -> tuple[str, str] | None:
        """A button on a campaign's briefing, to open this game as the battle's child: its label and its action."""
        return None

    @abstractmethod
    def date(self, turn: int) -> str: ...

    @abstractmethod
    def when(self, position: Any) -> str:
        """The date and the phase."""

    @abstractmethod
    def brief(self, position: Any, seat: str) -> list[str]:
        """What a player needs before them to give orders."""

    @abstractmethod
    def explain(self, position: Any, decision: Decision) -> str:
        """The question, as the panel puts it."""

    @abstractmethod
    def own_label(self, position: Any, order: Order) -> Label | None:
        """None leaves Done and Choose to their usual labels."""

    @abstractmethod
    def line(self, event: Event) -> str:
        """One of the rule set's own events. An empty line is left out."""

    def colour(self, seat: str) -> int | None:
        """For the edge of its cards, as 0xRRGGBB."""
        return None

    def facts(self, position: Any, seat: str) -> list[str]:
        """The brief, without its pieces."""
        return self.brief(position, seat)

    def pieces(self, position: Any, seat: str) -> list[Piece]:
        return []

    def step(self, position: Any, order: Order) -> Label:
        """An order, where it is plain which piece it is for, with the odds of any battle."""
        return self.label(position, order)

    def holding(self, position: Any, seat: str) -> str:
        """What a piece of this seat's does if it holds."""
        return "It takes no step"

    def stakes(self, battle: Battle) -> list[str]:
        """What a battle can cost either side, win or lose."""
        return []

    def weigh(self, event: Event) -> Weight:
        return Weight.MAJOR

    def news(self, events: Sequence[Event]) -> list[Told]:
        """For a post, which may not have room for all that `tell` says."""
        told = []
        for event in events:
            weight = self.weigh(event)
            for number, line in enumerate(self.tell([event])):
                # A battle's first line has its verdict, and the rest its losses.
                is_detail = number and isinstance(event, BattleEnded)
                told.append(Told(line, Weight.DETAIL if is_detail else weight))
        return told

    def own_news(self, event: Event, seat: str, position: Any) -> list[Told]:
        """The event as that seat's player is told it, if it concerns them."""
        if isinstance(event, BattleEnded) and any(force.seat == seat for force in event.battle.forces):
            return [Told(battle_text.own_outcome(event.battle, event.result, seat))]
        return []

    def step_name(self, position: Any) -> str:
        """What is being planned, where the position is that of a decision to come."""
        return "your move"

    def overview(self, position: Any) -> list[str]:
        """What the status message shows of the position."""
        return []

    def forms(self, position: Any, seat: str) -> list[Form]:
        return []

    def actions(self, position: Any) -> list[tuple[str, str]]:
        """Further buttons for the panel: a label, and the action of a tap handler that takes no arguments."""
        return []

    def cards(self, position: Any) -> list[tuple[str, str]]:
        """The same, for cards that only the seat's player may see. The handler takes the seat's number."""
        return []

    def is_at_hand(self, position: Any, order: Order) -> bool:
        """Whether an optional order has a button on the panel, and is not left to one of those cards."""
        return True

    def echo(self, events: Sequence[Event]) -> list[str]:
        """What an order brought on that its giver wants on the panel, and not only in the channel."""
        return []

    def caption(self, position: Any, order: Order) -> str:
        """For the public list of steps, if the order is no secret. Otherwise a step is called by its order's kind."""
        return ""

    def receipt(self, position: Any, order: Order, events: Sequence[Event]) -> str:
        """What an order did, from the position that it was given in and the events that it brought on."""
        if isinstance(order, Choose) and not self.own_label(position, order):
            return f"✅ You picked {written(order.elements)}."
        return f"✅ {self.label(position, order).text}"

    def defaulted(self, kind: str, unannounced: Sequence[Event]) -> str:
        """What a default really did, given those of its events that the channel is not otherwise told."""
        return self.defaults[kind]

    def answers(self, kind: str, seat: str, subject: str) -> list[tuple[Label, SeatOrder]]:
        """Buttons for a decision's public prompt, instead of one for its default."""
        return []

    def unfair_to_end(self, position: Any) -> list[str]:
        """What a referee should know before scoring the game in the middle of a turn."""
        return []

    def seat_name(self, position: Any, seat: str) -> str:
        return seat

    def variations(self) -> list[str]:
        """The house rules and variations in force."""
        return []

    def introduction(self) -> list[str]:
        """What game this is, for the lobby."""
        return []

    def describe_seat(self, seat: str) -> str:
        """For choosing one."""
        return ""

    def ledger(self, event: Event, seat: str) -> str:
        """The event as a line of that seat's accounts, if it is one."""
        return ""

    def label(self, position: Any, order: Order) -> Label:
        if own := self.own_label(position, order):
            return own
        if isinstance(order, Choose):
            return Label(f"Pick {written(order.elements)}")
        assert isinstance(order, Done), order
        return Label("Done")

    def tell(self, events: Sequence[Event]) -> list[str]:
        lines: list[str] = []
        for event in events:
            if isinstance(event, BattleEnded):
                plans = event.verdict.plans if isinstance(event, BattlePitched) else None
                lines += battle_text.outcome(event.battle, event.result, event.quick, plans)
            elif isinstance(event, GameEnded):
                lines += self.ending(event)
            else:
                lines += self.line(event).splitlines()
        return lines

    def narrate(self, events: Sequence[Event]) -> list[str]:
        """Paragraphs for the chronicle."""
        sentences = [re.sub(r"^[^\w\x01“]+", "", line) for line in self.tell(events) if not is_heading(line)]
        return [" ".join(sentences)] if sentences else []

    def finale(self, position: Any, event: GameEnded, players: Mapping[str, str]) -> list[str]:
        """The ending as the channel is told it, with the winners in full and whoever played them."""
        winners = (f"{self.seat_name(position, seat)} {players.get(seat, '')}".strip() for seat in event.winners)
        return self.ending(replace(event, winners=tuple(winners)))

    def ending(self, event: GameEnded) -> list[str]:
        winners = listed(event.winners)
        verdict = f"{winners} share the victory" if len(event.winners) > 1 else f"Victory to {winners}"
        return [heading(f"🏆 {verdict}" if winners else "The game ends with no winner"), *table(event.standings)]


def table(standings: Sequence[Standing]) -> list[str]:
    """Equal scores share a place."""
    scores = [standing.score for standing in standings]
    return [
        f"{bold(f'{scores.index(row.score) + 1}')} · {bold(row.seat)} {row.score}"
        + (f" ({row.detail})" if row.detail else "")
        for row in standings
    ]
