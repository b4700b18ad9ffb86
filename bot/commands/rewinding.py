"""/referee rewind and /referee undo-rewind. Each shows what it would undo first."""

from discord import app_commands

from bot.campaigns import rewinds
from bot.commands.context import Context, answered
from bot.commands.referee import group
from bot.commands.suggestions import Suggestions, suggesting
from bot.commands.taps import tap
from bot.markup import aside, bold, heading, plain
from bot.messages import status
from bot.messages.controls import Button, Message
from bot.messages.voices import voice_of
from engine.dice import Throw
from engine.refusal import Refusal
from engine.words import clip, counted, quote

_MOST_THROWS = 40


@suggesting
async def steps(context: Context) -> Suggestions:
    campaign = await context.load()
    campaign.require_referee(context.actor)
    voice, undoable = voice_of(campaign.game), await rewinds.undoable(context.database, campaign)
    return [(f"{step.number}. {voice.date(step.began)}: {step.caption}", str(step.number)) for step in undoable]


def _throw_seen(throw: Throw) -> str:
    """A battle's key begins with its turn, and then names its place."""
    purpose = throw.purpose
    subject = purpose.subject.split("/")[1] if purpose.subject.count("/") > 1 else purpose.subject
    return f"{purpose.kind}, {clip(subject, 30)}" + (f": {throw.number}" if purpose.sides <= 100 else "")


def _throws_seen(throws: list[Throw]) -> list[str]:
    if not throws:
        return ["No dice have been thrown since."]
    shown = [_throw_seen(throw) for throw in throws[:_MOST_THROWS]]
    more = f" And {len(throws) - _MOST_THROWS} more." if len(throws) > _MOST_THROWS else ""
    return [
        f"{bold('Dice already seen')}, which will fall the same way again unless you have them thrown afresh:",
        aside(clip(" · ".join(shown), 700) + more),
    ]


@group.command(description="Go back to before a step. You are shown what it would undo first")
@app_commands.describe(before="The first step to undo; by default the latest")
@app_commands.autocomplete(before=steps)
@answered
async def rewind(context: Context, before: str | None = None) -> None:
    campaign = await context.load()
    campaign.require_referee(context.actor)
    campaign.require_started()
    undoable = await rewinds.undoable(context.database, campaign)
    if not undoable:
        raise Refusal("Nothing has happened yet that could be undone.")
    typed = (before or str(undoable[0].number)).strip().split(".")[0]
    if not (typed.isdecimal() and len(typed) < 10):
        raise Refusal(f"{quote(before or '')} is not a step's number. Pick one from the list.")
    undone = await rewinds.preview(context.database, campaign, int(typed))
    at, which, voice = status.address(campaign), (typed, campaign.head), voice_of(campaign.game)
    buttons = [Button("Rewind", at.id("rewind", *which, 0), "danger")]
    if undone.throws:
        buttons.append(Button("Rewind, and throw afresh", at.id("rewind", *which, 1), "danger"))
    lines = [
        heading(f"Undo {counted(len(undone.steps), 'step')}, from “{undone.steps[0].caption}”?"),
        f"Unapproved reports are dropped, and so are orders filed for a later {voice.turn_word}. "
        "Deadlines start again. Undoing the rewind brings the reports and orders back.",
        *_throws_seen(undone.throws),
        bold("This would be undone:"),
        *(
            aside(line)
            for line in list(map(plain, voice.tell(undone.events)))
            or [clip("; ".join(s.caption for s in undone.steps), 500)]
        ),
    ]
    await context.show(Message(lines, [buttons]))


@tap("rewind")
async def confirm_rewind(context: Context, first_undone: str, head: str, afresh: str) -> None:
    async with context.changing() as campaign:
        await rewinds.rewind(context.database, campaign, context.actor, int(first_undone), int(head), afresh == "1")
    await context.say("✅ Rewound.")


@group.command(name="undo-rewind", description="Return to where play stood before the last rewind")
@answered
async def undo_rewind(context: Context) -> None:
    campaign = await context.load()
    campaign.require_referee(context.actor)
    if not campaign.record.rewound_from:
        raise Refusal("There has been no rewind to undo.")
    since = [
        step
        for step in await rewinds.undoable(context.database, campaign)
        if step.number > campaign.record.rewound_from
    ]
    lost = f"That undoes what has been played since: {clip('; '.join(s.caption for s in reversed(since)), 1200)}."
    lines = [
        "This returns to where play stood before the last rewind.",
        lost if since else "Nothing has been played since.",
    ]
    await context.show(
        Message(lines, [[Button("Undo the rewind", status.address(campaign).id("unrewind", campaign.head), "danger")]])
    )


@tap("unrewind")
async def confirm_undo(context: Context, head: str) -> None:
    async with context.changing() as campaign:
        await rewinds.undo_rewind(context.database, campaign, context.actor, int(head))
    await context.say("✅ The rewind is undone.")
