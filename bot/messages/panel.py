"""A player's private panel: the position as they may see it, and menus of their legal choices."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.campaigns import codec
from bot.campaigns.fighting import battles
from bot.markup import aside, heading
from bot.messages import announcements, envoy_page, pitched_text, status
from bot.messages.controls import (
    DIVIDER,
    MOST_BUTTONS,
    MOST_OPTIONS,
    PICTURES,
    Beside,
    Block,
    Button,
    Menu,
    Message,
    Option,
    Row,
    Shrinking,
    button_rows,
)
from bot.messages.questions import HOLD, MOST_MENUS, PIECE, PLAN, Page, Questions, element_menu
from bot.messages.receipts import receipt_lines, warning
from bot.messages.voice import Piece
from engine.game import SeatOrder
from engine.troops import Elements
from engine.words import ordinal

__all__ = ["HOLD", "PIECE", "PLAN", "Panel", "element_menu", "picked", "receipt_lines", "warning"]

_MOST_ROWS = 5
"""Of pieces with a button each. Any more are all picked from a menu."""


def picked(pool: Elements, places: Iterable[str]) -> Elements:
    return tuple(pool[place] for place in sorted(set(map(int, places))) if place < len(pool))


class Panel(Questions):
    def _notes(self) -> list[str]:
        campaign, notes = self.campaign, []
        if (halt := self.chair.halt) and halt.reason and halt.turn >= campaign.turn - 1:
            notes.append(f"⚠️ In {self.voice.date(halt.turn)} a filed order was not carried out. {halt.reason}")
        if self.plans.to_come and self.plans.is_sealed:
            notes.append("🔒 Your orders are sealed. You can still change them until everybody's are.")
        if reasons := self.plans.lapsed():
            notes.append(f"⚠️ A filed order has lapsed. {' '.join(reasons)}")
        notes += ["You are taking the defaults until further notice."] if self.chair.on_defaults else []
        notes += ["⏸️ The campaign is paused."] if campaign.record.stage == "paused" else []
        return notes

    def _elsewhere(self, page: str) -> list[Button]:
        """The panel's other pages, and all else that the player can do."""
        campaign, at, ways = self.campaign, status.address(self.campaign), []
        for battle in battles.open_battles(campaign):
            if battles.roles_of(campaign, battle, self.actor.user):
                ways.append(Button(f"⚔️ {battle.name}", at.id("battle", battles.version_of(battle)), "danger"))
                ways += pitched_text.panel_buttons(at, campaign, battle, self.actor.user)
            elif self._may_approve(battle):
                ways.append(Button(f"📜 {battle.name}", at.id("battle", battles.version_of(battle)), "primary"))
        for number, decision in enumerate(self.decisions):
            if str(number) != page:
                task = announcements.task(self.voice, decision.kind, decision.subject)
                text = self.voice.return_buttons.get(decision.kind, task[0].upper() + task[1:])
                ways.append(Button(text, self._id("page", number, 0), "primary"))
        ways += [] if self.pieces else self._way_to_plan(page)
        ways += self._optional(rare=False)
        ways += [Button(label, self._id(action)) for label, action in self.voice.cards(self.position) if self.is_own]
        if self.chair.user == self.actor.user and len(campaign.players) > 1 and not campaign.game.beside_campaign:
            ways.append(envoy_page.button(campaign))
        ways += [Button(label, at.id(action)) for label, action in self.voice.actions(self.position)]
        return ways

    def _optional(self, rare: bool) -> list[Button]:
        """An order that needs everybody's agreement, is seldom wanted."""
        offered = self.campaign.game.optional(self.campaign.position, self.seat) if self.is_own else ()
        return [
            Button(label.text, self._order_id("order", "", 0, codec.digest(order)), label.style)
            for order in offered
            for label in [self.voice.label(self.position, order)]
            if rare == (isinstance(order, SeatOrder) and order.takes_all)
            if self.voice.is_at_hand(self.position, order)
        ]

    def _way_to_plan(self, page: str) -> list[Button]:
        leads_on = self.plans.to_come and not page.startswith(PLAN)
        return [Button("Plan moves", self._id("page", f"{PLAN}0", 0), "primary")] if leads_on else []

    def _story(self) -> Button:
        at, number = status.address(self.campaign), status.seat_number(self.campaign, self.seat)
        return Button("My story", at.id("history", "-", number, -1))

    def _more(self, page: str, story_shown: bool) -> list[Button]:
        """What is wanted less often."""
        campaign, at = self.campaign, status.address(self.campaign)
        more = [self._way_to(other) for other in self._other_seats()]
        if self.chair.user == self.actor.user and not (campaign.game.played_live or story_shown):
            more.append(self._story())
        more += [self._form_button(form) for form in self.forms if not form.answers_decision]
        if self.chair.user and campaign.record.stage != "ended" and not campaign.game.played_live:
            text = "Stop taking the defaults" if self.chair.on_defaults else "Take the defaults until further notice"
            more.insert(0, Button(text, self._order_id("defaults", int(not self.chair.on_defaults))))
        more[:0] = [*announcements.map_button(at, campaign.game), *(self._way_to_plan(page) if self.pieces else [])]
        return more + self._optional(rare=True)

    def _rows(self, page: Page, sheet: int, story_shown: bool) -> list[Row]:
        if page.name.startswith(PIECE):
            return [*page.menus, page.buttons]
        menus, own, ways = page.menus, page.buttons, self._elsewhere(page.name)
        if len(menus) > MOST_MENUS:
            first = sheet * MOST_MENUS if sheet * MOST_MENUS < len(menus) else 0
            ways.insert(0, Button("More choices", self._id("page", page.name, first // MOST_MENUS + 1)))
            menus = menus[first : first + MOST_MENUS]
        room = MOST_BUTTONS * (4 - len(menus))
        shown, rest = (own + ways)[:room], (own + ways)[room:]
        above = shown[: len(own)] if page.buttons_first else []
        rows: list[Row] = [*button_rows(above), *menus, *button_rows(shown[len(above) :])]
        if options := [Option(button.label, button.id) for button in rest + self._more(page.name, story_shown)]:
            rows.append(Menu("More…", status.address(self.campaign).id("go"), options))
        return rows

    def _piece_lines(self, piece: Piece) -> list[str]:
        return [piece.line, route] if (route := self.plans.route(piece.topic)) else [piece.line]

    def _forces(self, page: str) -> list[Block]:
        if page.startswith(PIECE):
            return [
                line
                for one in self.pieces
                if page == f"{PIECE}{codec.digest(one.topic)}"
                for line in self._piece_lines(one)
            ]
        facts = self.voice.facts(self.position, self.seat)
        if page.startswith(PLAN) or not self.pieces:
            return [Shrinking([*facts, *(piece.line for piece in self.pieces), *self.plans.by_decision()])]
        ways = {
            piece: Button(f"Move {piece.topic}", self._id("page", f"{PIECE}{codec.digest(piece.topic)}", 0))
            for piece in self.pieces
            if self.plans.can_move(piece.topic)
        }
        if len(self.pieces) <= _MOST_ROWS:
            lines = {piece: self._piece_lines(piece) for piece in self.pieces}
            return [
                Shrinking(facts),
                *(Beside(lines[one], ways[one]) if one in ways else Shrinking(lines[one]) for one in lines),
            ]
        options = [Option(way.label, way.id, piece.line) for piece, way in ways.items()]
        at = status.address(self.campaign)
        menus = [
            Menu("Move an army", at.id("rest", f"{PIECE}{start}"), options[start : start + MOST_OPTIONS])
            for start in range(0, len(options), MOST_OPTIONS)
        ]
        return [
            Shrinking([*facts, *(line for one in self.pieces for line in self._piece_lines(one))]),
            *menus[:MOST_MENUS],
        ]

    def _title(self) -> list[str]:
        game, position = self.campaign.game, self.position
        acting = "" if self.chair.user == self.actor.user else " (as referee)"
        title = heading(f"{self.voice.seat_name(position, self.seat)}{acting} · {self.voice.when(position)}")
        if game.length is None:
            return [title]
        facts, table = (
            [f"{self.voice.turn_word.title()} {game.turn(position)} of {game.length}"],
            game.standings(position),
        )
        for own in (row for row in table if row.seat == self.seat):
            place = 1 + sum(row.score > own.score for row in table)
            facts.append(
                f"{ordinal(place)} of {len(table)} with {own.score} points" + (f" ({own.detail})" if own.detail else "")
            )
        return [title, aside(" · ".join(facts))]

    def message(self, above: Sequence[str] = (), page: str = "0", sheet: int = 0) -> Message:
        """The card, with all its words in its lines."""
        card = self.card(above, page, sheet)
        filed = [line for line in self.plans.by_decision() if line not in card.words]
        return replace(card, lines=[*card.words, *filed], blocks=card.controls)

    def card(self, above: Sequence[str] = (), page: str = "0", sheet: int = 0, news: Sequence[str] = ()) -> Message:
        """Without its picture. On a phone only the end is in sight of the buttons, so what is new goes there."""
        shown = self._page(page)
        blocks: list[Block] = []
        if news and not shown.name.startswith(PIECE):
            blocks += [DIVIDER, Beside(news, self._story())]
        blocks += [PICTURES, *self._forces(shown.name), DIVIDER, *self._notes(), *above, *shown.question]
        rows = self._rows(shown, sheet, story_shown=bool(news))
        return Message(self._title(), rows, accent=self.voice.colour(self.seat), blocks=blocks)
