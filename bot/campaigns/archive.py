"""A campaign as a file: export and import. docs/exports.md describes the format."""

import hashlib
import re
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import asdict

from bot.campaigns import codec
from bot.campaigns.campaign import Campaign
from bot.campaigns.codec import Story
from bot.campaigns.record import DiceKey, Settings
from bot.store import books
from bot.store.books import SceneLine, SceneRow, StepRow
from bot.store.database import Database
from engine.dice import Purpose, Throw
from engine.game import Game
from engine.refusal import Refusal
from engine.rule_sets import RULE_SETS
from engine.words import clip, tidy

VERSION = 1
MOST_BYTES = 10 * 1024 * 1024 - 1

Count = Annotated[int, Meta(ge=0, lt=2**31)]


class ExportedScene(Struct):
    turn: Count
    title: str
    closes_turn: bool
    position: Raw


class ExportedThrow(Struct):
    series: Count
    turn: Count
    kind: str
    subject: str
    attempt: Count
    sides: Annotated[int, Meta(ge=1, lt=2**31)]
    number: int


class ExportedStep(Struct, omit_defaults=True):
    """Numbered from 1 by its place. Those that were rewound are kept, for their dice were seen."""

    parent: Count
    turn: Count
    caption: str
    rewind: bool = False
    notes: list[str] = []
    events: list[Raw] = []
    key: Count = 0
    throws: list[ExportedThrow] = []
    scenes: list[ExportedScene] = []


class Exported(Struct):
    rules: str
    setup: Raw
    settings: Settings
    keys: list[DiceKey]
    position: Raw
    steps: Annotated[list[ExportedStep], Meta(min_length=1)]
    backdrop: bytes | None = None


class Envelope(Struct):
    satrap_export: int
    checksum: str = ""
    campaign: Raw = Raw(b"null")


class Stored(NamedTuple):
    steps: list[StepRow]
    scenes: list[SceneRow]
    backdrop: bytes | None


class Imported(NamedTuple):
    game: Game[Any]
    settings: Settings
    keys: list[DiceKey]
    position: Any
    steps: list[StepRow]
    scenes: list[SceneRow]
    backdrop: bytes | None


def _checksum(campaign: Raw) -> str:
    """Of the content, so that a file survives being laid out afresh or having its line ends changed."""
    return hashlib.sha256(msgspec.json.encode(msgspec.json.decode(campaign), order="sorted")).hexdigest()


async def gather(database: Database, campaign: Campaign) -> Stored:
    """Nothing later than the campaign as it was read, though play may have gone on."""
    steps = [step for step in await books.steps(database, campaign.id, undone_too=True) if step.number <= campaign.head]
    lines = [line for line in await books.scene_lines(database, campaign.id) if line.step <= campaign.head]
    scenes = [await books.scene(database, campaign.id, line.step, line.number) for line in lines]
    return Stored(steps, scenes, await books.backdrop(database, campaign.id))


def write(campaign: Campaign, stored: Stored) -> bytes:
    game, record = campaign.game, campaign.record
    ended = record.stage == "ended"

    def public(position: Any) -> Raw:
        return codec.raw(position if ended else game.portable(position))

    steps = []
    for row in stored.steps:
        story = codec.story_of(row.story)
        throws = [_exported_throw(throw) for throw in story.throws]
        steps.append(
            ExportedStep(
                row.parent, row.turn, row.caption, bool(row.rewind), story.notes, story.events, story.key, throws, []
            )
        )
    for line, _, packed in stored.scenes:
        position = public(codec.position_of(game, packed))
        steps[line.step - 1].scenes.append(ExportedScene(line.turn, line.title, bool(line.closes_turn), position))
    # Earlier secrets were published when the campaign ended before; an import's own is made when it starts.
    in_use = record.keys[-1:] if record.stage in ("running", "paused") else []
    keys = [DiceKey(key.fingerprint, None) if key in in_use else key for key in record.keys]
    exported = Exported(
        game.rules, codec.raw(game.setup), record.settings, keys, public(campaign.position), steps, stored.backdrop
    )
    body = codec.raw(exported)
    data = msgspec.json.encode(Envelope(VERSION, _checksum(body), body))
    if len(data) <= MOST_BYTES:
        return data
    raise Refusal("This campaign is too large for a file that Discord will carry. My host can make a backup.")


def opened(data: bytes) -> tuple[Envelope, Exported]:
    if len(data) > MOST_BYTES:
        raise Refusal("That file is larger than any export.")
    try:
        envelope = msgspec.json.decode(data.decode("utf-8-sig"), type=Envelope)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Refusal(
            f"That is not a Satrap export, or it is damaged or cut short: {clip(tidy(str(error)), 200)}."
        ) from None
    if envelope.satrap_export > VERSION:
        raise Refusal("That export was made by a newer Satrap. This one must be upgraded to read it.")
    try:
        return envelope, msgspec.json.decode(envelope.campaign, type=Exported)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Refusal(f"That export is damaged: {clip(tidy(str(error)), 200)}.") from None


def check_unaltered(envelope: Envelope) -> None:
    if _checksum(envelope.campaign) != envelope.checksum:
        raise Refusal("That file has been edited or damaged since it was exported: its checksum does not match.")


def _rows(game: Game[Any], exported: Exported, position: Any) -> tuple[list[StepRow], list[SceneRow]]:
    steps, scenes = [], []
    for number, step in enumerate(exported.steps, 1):
        if step.parent >= number or step.key >= len(exported.keys):
            raise Refusal(f"Step {number} refers to something that is not there.")
        events = [codec.raw(codec.event_of(game, event)) for event in step.events]
        story = Story(step.notes, [], events, [thrown(throw) for throw in step.throws], step.key)
        packed = codec.pack(position) if number == len(exported.steps) else None
        steps.append(
            StepRow(number, step.parent, step.turn, step.caption, step.rewind, codec.FORMAT, codec.pack(story), packed)
        )
        for place, scene in enumerate(step.scenes):
            seen = codec.pack(msgspec.json.decode(scene.position, type=game.position_type))
            scenes.append(
                SceneRow(SceneLine(number, place, scene.turn, scene.title, scene.closes_turn), codec.FORMAT, seen)
            )
    return steps, scenes


def _exported_throw(throw: Throw) -> ExportedThrow:
    return ExportedThrow(series=throw.series, number=throw.number, **asdict(throw.purpose))


def thrown(throw: ExportedThrow) -> Throw:
    return Throw(Purpose(throw.turn, throw.kind, throw.subject, throw.attempt, throw.sides), throw.number, throw.series)


def read(data: bytes) -> Imported:
    envelope, exported = opened(data)
    check_unaltered(envelope)
    # The checksum shows damage, not intent: anybody can make it afresh. So nothing below is trusted.
    try:
        if re.search(rb"(?<!\\)(\\\\)*\\u000[0-7]", envelope.campaign):
            raise Refusal("It holds control characters.")
        rule_set = RULE_SETS[exported.rules]
        game = rule_set(msgspec.json.decode(exported.setup, type=rule_set.setup_type))
        position = msgspec.json.decode(exported.position, type=game.position_type)
        game.check(position)
        steps, scenes = _rows(game, exported, position)
    except Exception as error:
        cause = str(error) if isinstance(error, Refusal | msgspec.MsgspecError) else "It does not hold together."
        raise Refusal(f"That export cannot be played. {clip(tidy(cause), 300)}") from None
    return Imported(game, exported.settings, exported.keys, position, steps, scenes, exported.backdrop)


def restore(campaign: Campaign, imported: Imported) -> None:
    """Fill a new campaign. It waits for its seats to be taken, and gets a new secret when it starts."""
    campaign.position, campaign.head = imported.position, len(imported.steps)
    campaign.imported, campaign.record.keys = (imported.steps, imported.scenes), imported.keys
    if not campaign.decisions:
        campaign.record.stage = "ended"
