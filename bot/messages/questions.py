"""What a panel asks of its player: a page for each open decision, each decision to come, and each piece."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.campaigns import codec, filing, orders
from bot.campaigns.campaign import Actor, Campaign
from bot.campaigns.fighting import battles, pitched, reports
from bot.campaigns.filing import Rehearsed
from bot.campaigns.record import Report
from bot.markup import aside, bold
from bot.messages import announcements, date_text, pitched_text, status
from bot.messages.controls import (
    Button,
    Menu,
    Option,
    Style,
    packed,
)
from bot.messages.plans import Plans
from bot.messages.voice import Form, Piece
from bot.messages.voices import voice_of
from engine.battle import Battle, Role
from engine.game import Order, Pick, SeatOrder
from engine.troops import Elements
from engine.words import listed

MOST_MENUS = 3
PLAN, PIECE = "p", "a"
"""A page is an open decision's number; or, after one of these, that of a decision to come, or a piece's digest."""
HOLD = "hold"


class Page(NamedTuple):
    name: str
    question: list[str]
    menus: list[Menu]
    buttons: list[Button]
    buttons_first: bool = False


def element_menu(prompt: str, custom_id: str, pick: Pick, chosen: Elements = (), whose: str = "") -> Menu:
    """Its values are places in the pool."""
    unmatched, options = list(chosen), []
    for place, element in enumerate(pick.pool):
        options.append(Option(str(element), str(place), whose, chosen=element in unmatched))
        if element in unmatched:
            unmatched.remove(element)
    return Menu(prompt, custom_id, options, pick.least, pick.most)


class Questions:
    def __init__(self, campaign: Campaign, actor: Actor, seat: str) -> None:
        self.campaign, self.actor, self.seat = campaign, actor, seat
        self.voice, self.chair = voice_of(campaign.game), campaign.record.chairs[seat]
        self.is_own = orders.may_read_file(campaign, actor, seat)
        self.position = campaign.game.view(campaign.position, seat if self.is_own else None)
        self.decisions = [d for d in orders.owed_by(campaign, seat) if d.kind != filing.SEAL]
        may_plan = self.is_own and campaign.record.stage != "ended"
        self.forms = self.voice.forms(self.position, seat) if may_plan else []
        self.plans = Plans(campaign, seat, may_plan)
        self.pieces = self.voice.pieces(self.position, seat)

    def _id(self, action: str, *arguments: object) -> str:
        return status.address(self.campaign).id(action, status.seat_number(self.campaign, self.seat), *arguments)

    def _order_id(self, action: str, *arguments: object) -> str:
        return self._id(action, orders.panel_count(self.campaign, self.actor, self.seat), *arguments)

    def _offer(self, position: Any, choices: Iterable[Order], action: str, key: str) -> tuple[list[Menu], list[Button]]:
        """Choices become buttons, or options in the menus that their labels name."""
        grouped: dict[str, list[Option]] = {}
        buttons = []
        for order in choices:
            label = self.voice.label(position, order)
            if label.menu:
                grouped.setdefault(label.menu, []).append(Option(label.text, codec.digest(order), label.note))
            else:
                buttons.append(Button(label.text, self._order_id(action, key, 0, codec.digest(order)), label.style))
        cut = packed(grouped, MOST_MENUS)
        return [Menu(name, self._order_id(action, key, n), options) for n, (name, options) in enumerate(cut)], buttons

    def _form_button(self, form: Form) -> Button:
        style: Style = "primary" if form.answers_decision else "secondary"
        return Button(form.label, self._order_id("form", codec.digest(form.key)), style)

    def _deciding(self, number: int) -> Page:
        decision, topics = self.decisions[number], [piece.topic for piece in self.pieces]
        key, wait = codec.digest(decision.key), self.campaign.record.waits.get(decision.key)
        # A piece's steps are behind its own button.
        others = [order for order in decision.choices if not (isinstance(order, SeatOrder) and order.topic in topics)]
        menus, buttons = self._offer(self.position, others, "order", key)
        if decision.pick:
            menus.insert(0, element_menu("Pick the elements", self._order_id("pick", key), decision.pick))
        buttons[:0] = [self._form_button(form) for form in self.forms if form.answers_decision]
        lines = [f"👉 {bold(self.voice.explain(self.position, decision))}"]
        if any(stage.decision.key == decision.key for stage in self.plans.held_over):
            lines.append("What is still on file for it will be carried out when you are done.")
            buttons.append(Button("Withdraw what is on file", self._order_id("askme", key)))
        if wait and (due := status.deadline(self.campaign, wait)):
            otherwise = announcements.default(self.voice, decision.kind)
            lines.append(aside(f"This is {due.removeprefix(', ')}. If time runs out for {self.seat}, {otherwise}."))
        return Page(str(number), lines, menus, buttons, buttons_first=not decision.pick)

    def _finishing(self) -> list[Button]:
        if self.plans.is_complete:
            return []
        label = "Seal my orders" if self.campaign.record.settings.sealed else self.voice.hold_button
        return [Button(label, self._order_id("filed"), "success")]

    def _planning(self, number: int) -> Page:
        """A whole decision to come."""
        stage, title = self.plans.to_come[number], self.plans.title
        key = codec.digest(stage.decision.key)
        menus, buttons = self._offer(stage.position, stage.choices, "file", key)
        if on_file := [order for order in stage.filed + stage.broken if isinstance(order, SeatOrder)]:
            options = [Option(f"Withdraw: {self.voice.label(stage.opening, o).text}", codec.digest(o)) for o in on_file]
            menus.append(Menu("Withdraw an order", self._order_id("unfile", key), options))
        for place, other in enumerate(self.plans.to_come):
            if other is not stage:
                buttons.append(Button(f"Plan {title(other)}", self._id("page", f"{PLAN}{place}", 0), "primary"))
        buttons += self._finishing() + self._asking_instead(stage)
        return Page(
            f"{PLAN}{number}", [f"👉 {bold(f'Planning {title(stage)}.')} Secret until your turn."], menus, buttons
        )

    def _asking_instead(self, stage: Rehearsed) -> list[Button]:
        can = stage.on_file and not self.campaign.record.settings.sealed
        return [Button("Ask me instead", self._order_id("askme", codec.digest(stage.decision.key)))] if can else []

    def _moving(self, piece: Piece) -> Page:
        """A menu for each of a piece's steps. One pick leads back to the panel."""
        menus, steps, topic = [], self.plans.steps(piece.topic), codec.digest(piece.topic)
        for step in steps:
            labels = {order: self.voice.step(step.position, order) for order in step.choices}
            options = [Option(label.text, codec.digest(order), label.note) for order, label in labels.items()]
            options += [] if step.live else [Option("Hold", HOLD, self.voice.holding(step.position, self.seat))]
            name = self.voice.step_name(step.position).capitalize()
            now = f"{name}: {self.voice.step(step.position, step.filed).text if step.filed else 'where to?'}"
            menus += [
                Menu(prompt, self._order_id("step", topic, codec.digest(step.key), number), part)
                for number, (prompt, part) in enumerate(packed({now: options}, MOST_MENUS))
            ]
        secrecy = "It marches as soon as you pick." if steps[0].live else "Secret until your turn."
        secrecy += " A later step is filed, in secret." if steps[0].live and steps[1:] else ""
        question = [f"👉 {bold('Where to?')} {secrecy}"]
        if any("%" in option.label for menu in menus for option in menu.options):
            question.append(aside("⚔️ is your chance in a quick battle, as things stand."))
        return Page(f"{PIECE}{topic}", question, menus, [Button("◀ Back", self._id("page", 0, 0))])

    def _page(self, name: str) -> Page:
        plans = self.plans
        for piece in self.pieces if name.startswith(PIECE) else ():
            if name == f"{PIECE}{codec.digest(piece.topic)}" and plans.can_move(piece.topic):
                return self._moving(piece)
        number = 0 if name.startswith(PIECE) else int(name.removeprefix(PLAN))
        if name.startswith(PLAN) or not self.decisions:
            plans.rehearse(to_the_end=True)
        if name.startswith(PLAN) and plans.to_come:
            return self._planning(number if number < len(plans.to_come) else 0)
        if self.decisions:
            return self._deciding(number if not name.startswith(PLAN) and number < len(self.decisions) else 0)
        if plans.to_come and not (plans.is_complete or self._battle_task()):
            if not self.pieces:
                return self._planning(0)
            otherwise = "" if self.campaign.record.settings.sealed else " Or leave them, and be asked in your turn."
            return Page("0", [f"👉 {bold('Plan your moves.')}{otherwise}"], [], self._finishing())
        if orders.owed_by(self.campaign, self.seat):
            seal = Button("Seal them as they stand", self._order_id("filed"), "danger")
            return Page("0", ["Its player has yet to seal its orders."], [], [seal])
        awaited = [other for other in self._other_seats() if orders.owed_by(self.campaign, other)]
        if awaited and self.chair.user == self.actor.user and not self._battle_task():
            question = f"👉 {bold(f'You are awaited for {listed(awaited)}.')} Nothing is waiting on {self.seat}."
            return Page("0", [question], [], [self._way_to(awaited[0])._replace(style="primary")])
        return Page("0", [self._idle()], [], [])

    def _other_seats(self) -> list[str]:
        return [other for other in self.campaign.seats_of(self.actor.user) if other != self.seat]

    def _way_to(self, seat: str) -> Button:
        at, number = status.address(self.campaign), status.seat_number(self.campaign, seat)
        return Button(f"Play {seat}", at.id("page", number, 0, 0))

    def _own_battles(self) -> list[tuple[list[Role], Report | None]]:
        """For each battle that this person has to fight on a table, their sides and its report."""
        return [
            (roles, battles.table_of(self.campaign, battle).report)
            for battle in battles.open_battles(self.campaign)
            if (roles := battles.roles_of(self.campaign, battle, self.actor.user))
            if not pitched.is_the_rule(self.campaign, battle)
        ]

    def _may_approve(self, battle: Battle) -> bool:
        """A referee may also play."""
        campaign, report = self.campaign, battles.table_of(self.campaign, battle).report
        if not (report and campaign.is_referee(self.actor)):
            return False
        return not reports.bar_to_approval(campaign, self.actor, battle, report.result)

    def _battle_task(self) -> str:
        campaign, own = self.campaign, self._own_battles()
        if any(pitched_text.owes_plan(campaign, battle, self.actor.user) for battle in battles.open_battles(campaign)):
            return "You have a battle to fight, and it waits for your plan."
        if any(report is None for _, report in own):
            return "You have a battle to fight."
        if any(report and not report.disputed and set(roles) - set(report.agreed_by) for roles, report in own):
            return "A battle of yours is reported. Confirm or dispute it."
        return ""

    def _idle(self) -> str:
        if self.campaign.record.stage == "ended":
            return "The game is over."
        if self.chair.user != self.actor.user:
            return f"Nothing is waiting on {self.seat}."
        if task := self._battle_task():
            return " ".join([f"👉 {bold(task)}", *date_text.for_panel(self.campaign, self.actor.user)])
        if any(map(self._may_approve, battles.open_battles(self.campaign))):
            return f"👉 {bold('As referee, you have a result to approve.')}"
        if self.campaign.is_out(self.seat):
            return "You are out of the game. You can still volunteer to command in battles."
        reported = "Your battle is reported, and its result has yet to be settled. " if self._own_battles() else ""
        return f"🏁 {bold('You are done.')} {reported}Nothing is waiting on you. I will ping you when something is."
