"""A nation's two private cards beside its panel: its standing orders, and its diplomacy."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.campaigns import codec
from bot.campaigns.campaign import Campaign
from bot.games.cities import outlook
from bot.games.cities.words import DIPLOMACY, STANDING_ORDERS, CitiesVoice
from bot.markup import aside, bold, heading
from bot.messages import status
from bot.messages.controls import DIVIDER, Block, Button, Menu, Message, Option, Row, Shrinking, button_rows, packed
from engine.cities import muster
from engine.cities.game import Cities
from engine.cities.position import CONTINGENT, USUAL, Instructions, Position
from engine.game import Done, SeatOrder
from engine.words import counted

ASK, NOBODY, ALL = "ask", "none", "all"
_MOST_MENUS = 5


class Question(NamedTuple):
    title: str
    answers: dict[Any, tuple[str, str]]
    """By value: its label, and its note."""


_ASK = {ASK: ("Ask me", "Play waits for your answer")}
QUESTIONS = {
    "attacked": Question(
        "If a city of mine is attacked",
        _ASK
        | {
            "odds": ("Fight unless outnumbered", "Otherwise the army stays where it is"),
            "battle": ("Give battle", "Whenever the army can get there"),
            "stand": ("Stay where I am", "In the city, the army stands a siege"),
            "fall back": ("Fall back", "To the nearest city of yours, if it can. It never gives battle"),
        },
    ),
    "besieging": Question(
        "If my siege is attacked",
        _ASK
        | {
            "odds": ("Fight unless outnumbered", "With no retreat, it fights anyway"),
            "battle": ("Give battle", ""),
            "lift": ("Lift the siege", "With no retreat, the whole army goes to the reserve"),
        },
    ),
    "losses": Question(
        "Elements to give up",
        _ASK
        | {
            "cheapest": ("The cheapest", "The general goes last"),
            "foot": ("Foot first", "The cheapest of them"),
            "mounted": ("Mounted first", "The cheapest of them"),
        },
    ),
    "retreat": Question(
        "Where to retreat",
        _ASK | {"nearest": ("The nearest city", ""), "capital": ("Towards my capital", "")},
    ),
    "overtaken": Question(
        "If my filed move can no longer go ahead",
        {
            ASK: ("Ask me", "Play waits, in your turn, for another move"),
            "hold": ("Hold instead", "Or carry on a siege. Nobody waits, but the move is lost"),
        },
    ),
    "aid_size": Question(
        "The size of a contingent",
        {size: (counted(size, "element"), "Your best, but never the general") for size in range(CONTINGENT, 0, -1)},
    ),
}
"""By the fields of `Instructions`. Whom to help has a menu of its own kind."""


def instructions_with(position: Position, seat: str, field: str, value: str) -> Instructions:
    """For contingents, a value is a sign and a nation's number, so that a double tap does not undo itself."""
    now = position.nations[seat].instructions
    if field == ALL:
        return Instructions() if value == ASK else USUAL
    if field != "aid":
        return replace(now, **{field: next(one for one in QUESTIONS[field].answers if str(one) == value)})
    if value in (ASK, NOBODY):
        return replace(now, aid=None if value == ASK else ())
    friend = list(position.nations)[int(value[1:])]
    others = tuple(one for one in now.aid or () if one != friend)
    return replace(now, aid=(*others, friend) if value[0] == "+" else others)


def diplomatic_choices(game: Cities, position: Position, seat: str) -> list[SeatOrder]:
    """A nation that is ready can change its muster until all are."""
    choices = [order for order in game.optional(position, seat) if not game.known_to(position, order)]
    if position.phase == "muster" and seat not in position.waiting:
        choices += muster.decision(game.board, position, seat).choices
    return [order for order in choices if isinstance(order, SeatOrder) and not isinstance(order, Done)]


class Cards:
    def __init__(self, campaign: Campaign, game: Cities, seat: str) -> None:
        self.game, self.seat, self.voice = game, seat, CitiesVoice(game)
        self.position = game.view(campaign.position, seat)
        self._at, self._number = status.address(campaign), status.seat_number(campaign, seat)

    def _id(self, action: str, *arguments: object) -> str:
        return self._at.id(action, self._number, *arguments)

    def _card(self, title: str, about: str, blocks: list[Block], receipt: Sequence[str], rows: list[Row]) -> Message:
        back = Button("◀ My orders", self._id("page", 0, 0), "primary")
        lines, accent = [heading(f"{self.seat} · {title}"), aside(about)], self.voice.colour(self.seat)
        return Message(lines, [*rows, [back]], accent=accent, blocks=[DIVIDER, *blocks, DIVIDER, *receipt])

    def _question(self, field: str) -> list[Block]:
        question, now = QUESTIONS[field], getattr(self.position.nations[self.seat].instructions, field)
        options = [Option(text, str(value), note, value == now) for value, (text, note) in question.answers.items()]
        return [bold(question.title), Menu(question.title, self._id(f"{STANDING_ORDERS}-set", field), options)]

    def _contingents(self) -> list[Block]:
        aid = self.position.nations[self.seat].instructions.aid
        options = [Option("Ask me", ASK, _ASK[ASK][1]), Option("Send none", NOBODY, "Unless an overlord calls")]
        for number, other in enumerate(self.position.nations):
            if other in (aid or ()):
                options.append(Option(f"Stop helping {other}", f"-{number}"))
            elif other != self.seat:
                options.append(
                    Option(f"Help {other}", f"+{number}", "In any season that you do, you cannot then attack")
                )
        now = "Ask me" if aid is None else f"Help {', or else '.join(aid)}" if aid else "Send none"
        menu = Menu(now, self._id(f"{STANDING_ORDERS}-set", "aid"), options)
        return [bold("Contingents to send"), menu, *(self._question("aid_size") if aid else [])]

    def standing_orders(self, receipt: Sequence[str] = ()) -> Message:
        blocks = [block for field in QUESTIONS if field != "aid_size" for block in self._question(field)]
        now = self.position.nations[self.seat].instructions
        resets = {"Use the usual ones": ("usual", USUAL), "Always ask me": (ASK, Instructions())}
        buttons = [
            Button(label, self._id(f"{STANDING_ORDERS}-set", ALL, value))
            for label, (value, instructions) in resets.items()
            if instructions != now
        ]
        about = "They are secret, and answer for you at once, so that nobody waits."
        return self._card("standing orders", about, [*blocks, *self._contingents()], receipt, [buttons])

    def diplomacy(self, receipt: Sequence[str] = ()) -> Message:
        position, action = self.position, f"{DIPLOMACY}-give"
        grouped: dict[str, list[Option]] = {}
        buttons = []
        for order in diplomatic_choices(self.game, position, self.seat):
            label = self.voice.label(position, order)
            if label.menu:
                grouped.setdefault(label.menu, []).append(Option(label.text, codec.digest(order), label.note))
            else:
                buttons.append(Button(label.text, self._id(action, "-", codec.digest(order)), label.style))
        menus = packed(grouped, _MOST_MENUS)
        rows: list[Row] = [Menu(name, self._id(action, n), options) for n, (name, options) in enumerate(menus)]
        blocks: list[Block] = [Shrinking(outlook.relations(position, self.seat))]
        if position.attack:
            blocks.append(f"⏳ Nothing here can change until the attack at {position.attack.city} is settled.")
        elif position.phase == "muster":
            blocks.append(outlook.plans(self.game.board, position, self.seat))
        about = (
            "Leave opens your cities to another army. Homage makes you a tributary, and ends any war between you. "
            "Both are public. Wars are declared as a year opens."
        )
        return self._card("diplomacy", about, blocks, receipt, [*button_rows(buttons[:10]), *rows])
