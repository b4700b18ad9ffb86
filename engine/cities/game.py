"""The Cities campaign as a Game: hands each order to the part of the rules that it belongs to.

The kinds of its decisions are 'muster', 'move' (which alone can be filed), 'attacked', 'besieging', 'aid',
'contingent' (one that is called for), 'battle', 'losses', 'retreat' and 'home'.
"""

from collections.abc import Collection, Sequence
from typing import Self

from engine import scenario_file
from engine.cities import (
    armies,
    attacks,
    battles,
    checking,
    computer,
    contingents,
    corrections,
    going,
    muster,
    risks,
    standing_orders,
    tributaries,
    victory,
    year,
)
from engine.cities.board import Board, Play, check_nation
from engine.cities.events import EVENTS, Ready, WentFree
from engine.cities.orders import (
    ORDERS,
    AcceptHomage,
    Aid,
    Answer,
    AnyCorrection,
    BreakFree,
    Declare,
    GiveLeave,
    Instruct,
    March,
    OfferHomage,
    Refit,
    Retreat,
    Sally,
    SetTerms,
    Station,
)
from engine.cities.position import USUAL, Position, Setup
from engine.dice import NoDice
from engine.game import (
    Choose,
    Decision,
    Done,
    EndNow,
    Event,
    FightPitched,
    FightQuickly,
    Fought,
    Game,
    Order,
    Outcome,
    Risk,
    Seat,
    Seated,
    SeatOrder,
    Standing,
)
from engine.mind import Mind
from engine.refusal import Refusal
from engine.results import settle_battle
from engine.scenario import Scenario
from engine.words import listed

STANDARD = "italy"
"""The scenario that is played unless another is named."""


class Cities(Game[Position]):
    rules = "cities"
    setup_type = Setup
    position_type = Position
    orders, events = ORDERS, EVENTS
    has_levels = True
    revealed_together = ("muster", "aid", "contingent")
    contingents_command = False

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.board = Board(setup)
        self.title = setup.scenario.name
        self.seats = tuple(Seat(nation) for nation in self.board.nations)
        self.length = self.board.length

    @classmethod
    def standard(cls) -> Self:
        return cls.on_scenario(scenario_file.shipped(STANDARD))

    @classmethod
    def on_scenario(cls, scenario: Scenario) -> Self:
        return cls(Setup(scenario))

    def opening(self, seated: Collection[str]) -> Position:
        return year.opening(self.board)

    def awaiting(self, position: Position) -> list[Decision]:
        return year.decisions(self.board, position)

    def turn(self, position: Position) -> int:
        return position.turn

    def standings(self, position: Position) -> list[Standing]:
        return victory.standings(self.board, position)

    def count_revolts(self, events: Sequence[Event]) -> int:
        return sum(isinstance(event, WentFree) and event.broke_free for event in events)

    def risks(self, position: Position, order: Order) -> list[Risk]:
        return risks.of_order(self.board, position, order)

    def optional(self, position: Position, seat: str) -> Sequence[Order]:
        if position.phase == "over":
            return ()
        adopt = [] if position.nations[seat].instructions == USUAL else [Instruct(seat)]
        return [*adopt, *tributaries.optional(self.board, position, seat)]

    def known_to(self, position: Position, order: Order) -> tuple[str, ...]:
        picks_contingent = isinstance(order, Choose) and not order.decision.startswith(f"{position.turn}/losses/")
        secret = picks_contingent or isinstance(order, Station | Declare | BreakFree | Instruct | Aid)
        return (order.seat,) if secret and isinstance(order, SeatOrder) else ()

    def view(self, position: Position, seat: str | None) -> Position:
        return standing_orders.view(position, seat)

    def portable(self, position: Position) -> Position:
        return standing_orders.view(position, None, ask_again=True)

    def preview(self, position: Position, order: Order) -> list[Event]:
        """Or it would show how others' standing orders will answer, as to anybody who drafts a battle's report."""
        return super().preview(self.view(position, order.seat if isinstance(order, SeatOrder) else None), order)

    def kept_through_rewind(self, left: Position, position: Position, seat: str) -> Order | None:
        told = left.nations[seat].instructions
        return None if told == position.nations[seat].instructions else Instruct(seat, told, from_next=True)

    def asks_when_overtaken(self, position: Position, seat: str) -> bool:
        return position.nations[seat].instructions.overtaken == "ask"

    def advise(self, position: Position, decision: Decision) -> Order:
        return self.decide(position, decision, Mind())

    def decide(self, position: Position, decision: Decision, mind: Mind) -> Order:
        return computer.decide(self.board, position, decision, mind)

    def check(self, position: Position) -> None:
        checking.check(self.board, position)
        super().check(position)

    def run_on(self, outcome: Play) -> None:
        while year.advance(self.board, outcome) or self._answer_unasked(outcome):
            pass

    def _answer_unasked(self, play: Play) -> bool:
        for decision in year.questions(self.board, play.position) if play.position.phase == "turns" else ():
            if order := standing_orders.answer(self.board, play.position, decision):
                self.carry_out(play, order)
                return True
        return False

    def carry_out(self, outcome: Play, order: Order) -> None:
        board, position = self.board, outcome.position
        if position.phase == "over":
            raise Refusal("The game is over.", "V1")
        if isinstance(order, SeatOrder):
            check_nation(position, order.seat)
        match order:
            case Station() | Declare() | BreakFree():
                muster.change(board, outcome, order)
            case Done(nation) if position.phase == "muster" and nation in position.waiting:
                position.waiting.remove(nation)
                outcome.tell(Ready(nation))
            case March() | Sally() | Done():
                self._take_turn(outcome, order)
            case Answer() | Aid() | Retreat():
                self._answer(outcome, order)
            case Choose():
                self._choose(outcome, order)
            case Fought() | FightQuickly() | FightPitched():
                battle, result = settle_battle(outcome, self.awaiting(position), order)
                assert position.attack is not None
                battles.record(board, outcome, position.attack, battle, result)
            case Instruct():
                standing_orders.instruct(board, outcome, order)
            case GiveLeave():
                tributaries.give_leave(outcome, order)
            case OfferHomage():
                tributaries.offer(board, outcome, order)
            case AcceptHomage():
                tributaries.accept(outcome, order)
            case SetTerms():
                tributaries.set_terms(outcome, order)
            case Refit():
                corrections.refit(outcome, order)
            case EndNow():
                victory.end(board, outcome)
            case _ if isinstance(order, AnyCorrection):
                corrections.correct(board, outcome, order)
            case Seated(seats):
                standing_orders.drop_unseated(position, seats)
            case _:
                raise Refusal("That is not an order in this campaign.")

    def _take_turn(self, play: Play, order: March | Sally | Done) -> None:
        position, nation = play.position, order.seat
        if position.phase != "turns":
            raise Refusal("No army moves until every nation has mustered.", "Y2")
        if not position.nations[nation].at:
            raise Refusal(f"The army of {nation} is off the map until next year.", "G5")
        if nation not in position.waiting:
            raise Refusal(f"The army of {nation} has had its turn this season, or lost it by marching out.", "Y4")
        if position.waiting[0] != nation:
            raise Refusal(f"It is not the turn of {nation}.", "Y4")
        if position.step != "move":
            raise Refusal(f"The army of {nation} has made its move for this season.", "Y4")
        if asked := armies.decisions(self.board, position):
            raise Refusal(f"That must wait for an answer from {asked[0].seat}.", "Y4")
        position.step = "supply"
        if isinstance(order, March):
            going.march(self.board, play, order)
        elif isinstance(order, Sally):
            going.sally(play, nation)
        else:
            going.stay(self.board, play, nation)

    def _answer(self, play: Play, order: Answer | Aid | Retreat) -> None:
        position, attack = play.position, play.position.attack
        asked = [one for one in year.questions(self.board, position) if one.seat == order.seat]
        choices = [choice for one in asked for choice in one.choices if type(choice) is type(order)]
        if order not in choices:
            raise _not_offered(order, choices)
        if isinstance(order, Retreat):
            armies.retreat(play, order)
        elif attack and isinstance(order, Answer):
            attacks.answer(self.board, play, attack, order)
        elif attack:
            contingents.note(position, attack, order.seat, to=order.to)

    def _choose(self, play: Play, order: Choose) -> None:
        position = play.position
        for decision in year.questions(self.board, position):
            if decision.key == order.decision and decision.seat == order.seat and decision.pick:
                if decision.kind == "losses":
                    cause = position.nations[order.seat].losses[0].cause
                    decision.pick.check(order.elements, armies.LOSS_RULES[cause])
                    armies.give_up(play, order.seat, order.elements)
                elif not order.elements or any(element.general for element in order.elements):
                    raise Refusal("A contingent has at least one element, and never the general.", "K1")
                elif position.attack:
                    decision.pick.check(order.elements, "K1")
                    contingents.note(position, position.attack, order.seat, elements=order.elements)
                return
        raise Refusal("No such choice of elements is being asked of you now.")

    def lapsed(self, position: Position, key: str, order: Order) -> str:
        if not isinstance(order, March | Sally) or position.phase != "turns":
            return ""
        if key != going.key_of(position.turn, order.seat):
            return ""
        if not position.nations[order.seat].at:
            return "The army is off the map until next year (G5)."
        return "" if order.seat in position.waiting else "The army marched out to give battle, and lost its turn (A1)."

    def rehearse(self, position: Position, seat: str) -> Position | None:
        play = Outcome(self.view(position, seat), NoDice())
        seen, books = play.position, play.position.nations[seat]
        if position.phase == "muster":
            muster.reveal(self.board, play, {seat: muster.muster_of(self.board, seen, seat)})
        elif seat not in position.waiting or (position.waiting[0] == seat and position.step != "move"):
            return None
        if books.leaving:
            books.at = armies.destinations(self.board, seen, seat)[0]
        for other in seen.nations.values():
            other.losses, other.leaving = (), None
        seen.phase, seen.waiting, seen.step, seen.attack, seen.rehearsing = "turns", [seat], "move", None, seat
        return seen if books.at else None


def _not_offered(order: Answer | Aid | Retreat, choices: Sequence[Order]) -> Refusal:
    rule = {Answer: "A1", Aid: "K1", Retreat: "B3"}[type(order)]
    places = [choice.to for choice in choices if isinstance(choice, Answer | Aid | Retreat) and choice.to]
    if not (places if isinstance(order, Aid) else choices):
        return Refusal("That is not being asked of you now.", rule)
    if isinstance(order, Aid):
        return Refusal(f"A contingent can go only to {listed(places, 'or')}.", rule)
    if places and (isinstance(order, Retreat) or order.how == "fall back"):
        return Refusal(f"The army can go only to {listed(places, 'or')}.", rule)
    if Answer(order.seat, "lift") in choices:
        return Refusal("A besieger either gives battle or lifts the siege.", "A3")
    ways = {"battle": "give battle", "stand": "stay where it is", "fall back": "fall back"}
    left = dict.fromkeys(ways[choice.how] for choice in choices if isinstance(choice, Answer))
    return Refusal(f"The army can only {listed(left, 'or')}.", rule)
