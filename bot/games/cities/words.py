"""The Cities campaign's voice."""

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar

from bot.games.cities import event_words, news, outlook, prose, questions
from bot.markup import aside
from bot.messages.controls import Field
from bot.messages.voice import Form, Label, Piece, Told, Voice, Weight
from engine.army_lists import read_army
from engine.battle import Battle
from engine.cities import battles, orders
from engine.cities.board import cities_of
from engine.cities.game import Cities
from engine.cities.position import Instructions, Position
from engine.game import Choose, Decision, Done, Event, Order, SeatOrder
from engine.scenario import FULL_ARMY, CityRules
from engine.scenario_check.problems import LONGEST_NAME
from engine.troops import written
from engine.words import clip, counted

REFIT = "refit"
STANDING_ORDERS, DIPLOMACY = "cities-standing", "cities-diplomacy"
"""The taps that open a nation's two other cards."""
_TOLD_BY_EVENT = (orders.GiveLeave, orders.OfferHomage, orders.AcceptHomage, orders.SetTerms)
_FIGURES = {
    "stages": "The stages of a march: {}.",
    "storm": "The highest throw that is a storm: {}.",
    "summer_storm": "The highest throw that is a storm in summer: {}.",
    "siege": "A siege needs {} at first.",
    "siege_with_army": "With an army inside, a siege needs {} at first.",
    "city_points": "A city scores {}.",
    "tributary_points": "A tributary's city scores {}.",
}


class CitiesVoice(Voice[Cities]):
    asks: ClassVar[dict[str, str]] = {
        "muster": "muster for the year",
        "move": "move",
        "attacked": "answer the attack on {}",
        "besieging": "give battle at {}, or lift the siege",
        "aid": "say whether you send a contingent to {}",
        "contingent": "pick your contingent for {}",
        "losses": "pick the elements that you give up",
        "retreat": "pick a retreat from {}",
        "home": "pick a way home from {}",
    }
    defaults: ClassVar[dict[str, str]] = {
        "muster": "it musters as it has said, or else at its capital and with last year's declarations",
        "move": "its army holds, or carries on its siege",
        "attacked": "it gives battle unless it is outnumbered",
        "besieging": "it gives battle, unless it is outnumbered and has a retreat",
        "aid": "it sends no contingent",
        "contingent": "it sends its cheapest element",
        "losses": "it gives up its cheapest elements",
        "retreat": "its army goes to the nearest city",
        "home": "its army goes to the nearest city",
    }
    default_buttons: ClassVar[dict[str, str]] = {
        "muster": "Ready as things stand",
        "move": "Hold, or carry on a siege",
        "attacked": "Fight unless outnumbered",
        "aid": "Send none",
        "contingent": "Send the cheapest element",
        "losses": "Give up the cheapest",
        "retreat": "Go to the nearest",
        "home": "Go to the nearest",
    }
    hold_button = "Hold this season"
    drawn = "In a draw the attacker withdraws, and nothing changes hands."
    rules_page = "cities.md"
    rules_marks = "We have not seen the printed rules. [M] marks what is recalled and unchecked, and [R] our ruling."
    spending_word = "a muster"
    spending_waits = 1 / 3
    battle_waits = 2
    turn_word = "season"
    seat_word = "nation"
    credit = "The campaign system is Richard Bodley Scott's. Coasts and relief are from Natural Earth."

    def date(self, turn: int) -> str:
        return self.game.board.date_of(turn)

    def when(self, position: Position) -> str:
        return self.date(position.turn) + {"muster": ", muster", "over": ", the end"}.get(position.phase, "")

    def colour(self, seat: str) -> int:
        return int(self.game.setup.scenario.states[seat].colour[1:], 16)

    def line(self, event: Event) -> str:
        return event_words.line(self.game.board, event)

    def tell(self, events: Sequence[Event]) -> list[str]:
        lines: list[str] = []
        for _, grouped in groupby(event_words.with_losses_joined(events), type):
            run = list(grouped)
            lines += event_words.together(run) or super().tell(run)
        return lines

    def weigh(self, event: Event) -> Weight:
        return news.weigh(event)

    def news(self, events: Sequence[Event]) -> list[Told]:
        told: list[Told] = []
        for _, grouped in groupby(event_words.with_losses_joined(events), type):
            run = list(grouped)
            if lines := event_words.together(run):
                told += [Told(line, self.weigh(run[0])) for line in lines]
                continue
            for event in run:
                told += news.for_everybody(self.game.board, event) or super().news([event])
        return told

    def own_news(self, event: Event, seat: str, position: Position) -> list[Told]:
        held = set(cities_of(position, seat))
        return super().own_news(event, seat, position) or news.for_nation(self.game.board, event, seat, held)

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return prose.paragraphs(self.game.board, events)

    def facts(self, position: Position, seat: str) -> list[str]:
        return outlook.facts(self.game.board, position, seat)

    def pieces(self, position: Position, seat: str) -> list[Piece]:
        return [Piece(orders.ARMY, f"🛡️ {outlook.army(self.game.board, position, seat)}")]

    def brief(self, position: Position, seat: str) -> list[str]:
        return self.facts(position, seat) + [piece.line for piece in self.pieces(position, seat)]

    def explain(self, position: Position, decision: Decision) -> str:
        return questions.explain(self.game.board, position, decision)

    def own_label(self, position: Position, order: Order) -> Label | None:
        return questions.label(self.game.board, position, order)

    def step(self, position: Position, order: Order) -> Label:
        assert isinstance(order, orders.March | orders.Sally), order
        return questions.step(self.game.board, position, order)

    def holding(self, position: Position, seat: str) -> str:
        return questions.holding(self.game.board, position, seat)

    def caption(self, position: Position, order: Order) -> str:
        return self.label(position, order).text

    def receipt(self, position: Position, order: Order, events: Sequence[Event]) -> str:
        if isinstance(order, orders.Instruct):
            return "✅ Your standing orders are set, so nobody will wait for you out of your turn."
        if isinstance(order, Done) and position.phase == "muster":
            return "✅ You are ready."
        if isinstance(order, orders.Aid) and order.to:
            return f"✅ Your contingent is for {order.to}."
        if isinstance(order, Choose):
            return f"✅ You {'gave up' if '/losses/' in order.decision else 'picked'} {written(order.elements)}."
        if isinstance(order, _TOLD_BY_EVENT) and (told := self.tell(events[:1])):
            return f"✅ {told[0].partition(' ')[2]}"
        return super().receipt(position, order, events)

    def is_at_hand(self, position: Position, order: Order) -> bool:
        if isinstance(order, orders.Instruct):
            # Beside an open question, it would answer that too.
            books = position.nations[order.seat]
            return books.instructions == Instructions() and not (position.attack or books.losses or books.leaving)
        return isinstance(order, orders.AcceptHomage)

    def cards(self, position: Position) -> list[tuple[str, str]]:
        return [] if position.phase == "over" else [("Standing orders", STANDING_ORDERS), ("Diplomacy", DIPLOMACY)]

    def forms(self, position: Position, seat: str) -> list[Form]:
        books = position.nations[seat]
        whole = books.army + books.reserve

        def read(answers: Sequence[str], now: float) -> SeatOrder:
            name, typed = answers
            twelve = read_army(typed, FULL_ARMY).elements if typed.strip() else ()
            unchanged = sorted(map(str, twelve)) == sorted(map(str, whole))
            return orders.Refit(seat, name.strip() or books.army_name, () if unchanged else twelve)

        fields = [
            Field("Name", books.army_name, longest=max(LONGEST_NAME, len(books.army_name))),
            Field("Its full twelve", written(whole), "1 Cv (Gen), 8 Bd, 3 Ps", long=True),
        ]
        return [Form(REFIT, "Name or equip the army", fields, read, army_size=FULL_ARMY)]

    def stakes(self, battle: Battle) -> list[str]:
        return [
            f"⭐ A side gains 1 prestige for each element that the enemy loses beyond its own losses, "
            f"{battles.FOR_GENERAL} for the general and {battles.FOR_CAMP} for the camp.",
            f"⛺ A lost camp, and a lost general, each cost {counted(battles.EXTRA_LOSSES, 'more element')}.",
        ]

    def overview(self, position: Position) -> list[str]:
        return outlook.overview(self.game.board, position)

    def unfair_to_end(self, position: Position) -> list[str]:
        return outlook.unfair_to_end(position)

    def introduction(self) -> list[str]:
        facts = f"{counted(self.game.board.years, 'year')} from {self.date(1)}"
        return [aside(f"Cities rules · {facts}"), *filter(None, [clip(self.game.setup.scenario.about, 300)])]

    def describe_seat(self, seat: str) -> str:
        return ", ".join(cities_of(self.game.opening(()), seat))

    def variations(self) -> list[str]:
        house, figures, usual = self.game.board.house, self.game.board.figures, CityRules()
        rules = {
            f"The campaign lasts {counted(house.years or 0, 'year')}.": house.years,
            "All are at war, but for those who give each other leave as a year opens.": house.all_at_war,
        }
        changed = {name: getattr(figures, name) for name in _FIGURES if getattr(figures, name) != getattr(usual, name)}
        return [rule for rule in rules if rules[rule]] + [_FIGURES[name].format(to) for name, to in changed.items()]
