"""A campaign's story to take away: one self-contained page, and an animated map."""

import base64
import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files as package_files
from io import BytesIO
from itertools import groupby
from pathlib import PurePath
from string import Template
from typing import Any, NamedTuple

from PIL import Image

from bot import maps, markup
from bot.campaigns.fighting import albums
from bot.campaigns.history import Frame, Happening, by_turn, first_turn
from bot.maps.animation import MOST_FRAMES, spread
from bot.maps.picture import narrowed, webp
from bot.messages import battle_text, pitched_text
from bot.messages.controls import Attachment
from bot.messages.voice import Voice
from bot.messages.voices import voice_of
from bot.store.game_rows import StepRow
from engine.battle import ROLES
from engine.game import BattleEnded, BattlePitched, Event, Game, GameEnded, Scene
from engine.troops import written
from engine.words import listed

_WORDS_AND_PICTURES = 9_000_000
"""Bytes. The rest of Discord's 10 MiB is for headings, captions and the pictures' descriptions."""
_SMALLEST_PICTURE, _LARGEST_PICTURE = 2_000, 500_000
_MOST_MAPS = 120
_BATTLEFIELD = 60_000
_PHOTOGRAPHS_SHARE = 0.6
"""At most, of what the words leave."""

Photographs = Mapping[str, Sequence[Attachment]]
"""By album."""


def _names(game: Game[Any], frames: Sequence[Frame]) -> dict[str, str]:
    """What each seat is called by the end."""
    position = frames[-1].position(game) if frames else game.opening(())
    return {seat.name: voice_of(game).seat_name(position, seat.name) for seat in game.seats}


def chart(game: Game[Any], frames: Sequence[Frame]) -> maps.Picture | None:
    closing = [frame for frame in frames if frame.line.closes_turn]
    history = [(frame.line.turn, game.standings(frame.position(game))) for frame in closing]
    return maps.score_chart(game, history, _names(game, frames))


def _budgets(stories: Iterable[str], pictures: int, photographs: Photographs) -> tuple[int, int]:
    """For each map and each photograph. They share what the words leave, and base64 takes four bytes for three."""
    left = (_WORDS_AND_PICTURES - sum(len(story.encode()) for story in stories)) * 3 // 4
    sizes = [len(photograph.data) for album in photographs.values() for photograph in album]
    each = max(_SMALLEST_PICTURE, int(left * _PHOTOGRAPHS_SHARE / max(1, len(sizes))))
    left -= sum(min(size, each) for size in sizes)
    return max(_SMALLEST_PICTURE, min(_LARGEST_PICTURE, left // pictures)), each


def _photograph(photograph: Attachment, budget: int) -> str:
    data = photograph.data
    if len(data) > budget:
        image = Image.open(BytesIO(data))
        data = webp(narrowed(image, max(1, int(image.width * (budget / len(data)) ** 0.35))), budget)
    source = base64.b64encode(data).decode()
    return f'<img src="data:image/webp;base64,{source}" alt="{html.escape(photograph.alt)}" loading="lazy">'


def _figure(picture: maps.Picture | None, caption: str) -> str:
    if picture is None:
        return ""
    source = base64.b64encode(picture.data).decode()
    kind = PurePath(picture.filename).suffix.removeprefix(".")
    image = f'<img src="data:image/{kind};base64,{source}" alt="{html.escape(picture.alt)}" loading="lazy">'
    return f"<figure>{image}<figcaption>{html.escape(caption)}</figcaption></figure>"


def _battle(event: BattleEnded, photographs: Photographs, budget: int) -> str:
    battle, result = event.battle, event.result
    how = f" It was a quick battle, at odds of {battle_text.odds(battle)}." if event.quick else ""
    how = " It was a pitched battle." if isinstance(event, BattlePitched) else how
    story = pitched_text.reporter().story(event) if isinstance(event, BattlePitched) else []
    told = "".join(f"<p>{markup.for_html(line)}</p>" for line in story)
    verdict = markup.for_html(f"{'It was ' if result.drawn else ''}{battle_text.verdict(battle, result)}.{how}")
    rows = []
    for role in ROLES:
        for force in battle.side(role).forces:
            is_main = force is battle.side(role).main
            camp = role in result.camps and is_main
            fallen = result.lost.get(force.army, ())
            lost = listed(filter(None, (written(fallen) if fallen else "", "its camp" if camp else "")))
            rows.append(
                f"<dt>{html.escape(force.name)} <small>{html.escape(force.seat)}, {role}</small></dt>"
                f"<dd>{'Fielded' if is_main else 'Lent'} {html.escape(written(force.elements))}."
                + (f" <em>Lost {html.escape(lost)}.</em>" if lost else "")
                + "</dd>"
            )
    note = f"<blockquote>{html.escape(result.note)}</blockquote>" if result.note else ""
    shown = "".join(_photograph(photograph, budget) for photograph in photographs.get(albums.id_of(battle), ()))
    gallery = f'<div class="photographs">{shown}</div>' if shown else ""
    return (
        f'<aside class="battle"><h3>{html.escape(battle_text.title(battle))}</h3>'
        f"<p>{verdict}</p><dl>{''.join(rows)}</dl>{note}{gallery}{told}</aside>"
    )


def _battlefields(turns: dict[int, list[Happening]]) -> Photographs:
    """A pitched battle's last scene takes the place of photographs, and shares their room."""
    fought = (entry for entries in turns.values() for entry in entries if isinstance(entry, BattlePitched))
    return {
        albums.id_of(event.battle): [Attachment(*maps.thumbnail(still, _BATTLEFIELD))]
        for event in fought
        if (still := pitched_text.reporter().still(event))
    }


def _passages(voice: Voice[Any], entries: Sequence[Happening], photographs: Photographs, budget: int) -> Iterator[str]:
    def sort_of(entry: Happening) -> type:
        return type(entry) if isinstance(entry, str | BattleEnded) else Event

    for sort, grouped in groupby((entry for entry in entries if not isinstance(entry, Scene | GameEnded)), sort_of):
        run = list(grouped)
        yield from (_battle(entry, photographs, budget) for entry in run if isinstance(entry, BattleEnded))
        yield from (f'<p class="note">{html.escape(entry)}</p>' for entry in run if isinstance(entry, str))
        if sort is Event:
            paragraphs = voice.narrate([entry for entry in run if not isinstance(entry, str)])
            yield from (f"<p>{markup.for_html(paragraph)}</p>" for paragraph in paragraphs)


def _final_table(game: Game[Any], ending: GameEnded | None, latest: Frame | None) -> str:
    standings = ending.standings if ending else game.standings(latest.position(game)) if latest else ()
    rows = "".join(
        f"<tr><th>{html.escape(row.seat)}</th><td>{row.score}</td><td>{html.escape(row.detail)}</td></tr>"
        for row in standings
    )
    return f"<table>{rows}</table>" if rows else ""


class _Plan(NamedTuple):
    """The page's words by turn, the frames that go with them, and the bytes for each map and each photograph."""

    stories: dict[int, str]
    illustrated: dict[int, Frame]
    budget: int
    photograph_budget: int


def _plan(
    game: Game[Any], turns: dict[int, list[Happening]], frames: Sequence[Frame], photographs: Photographs
) -> _Plan:
    last_of_turn = list({frame.line.turn: frame for frame in frames}.items())
    illustrated = dict(last_of_turn[:: -(len(last_of_turn) // (_MOST_MAPS + 1) + 1)])
    stories = {turn: "".join(_passages(voice_of(game), entries, {}, 0)) for turn, entries in turns.items()}
    return _Plan(stories, illustrated, *_budgets(stories.values(), len(illustrated) + 1, photographs))


def page(
    game: Game[Any],
    turns: dict[int, list[Happening]],
    frames: Sequence[Frame],
    backdrop: bytes | None,
    ready: dict[int, maps.Picture] | None = None,
    photographs: Photographs | None = None,
    scores: maps.Picture | None = None,
) -> bytes:
    """`ready` has the illustrations that have been made already, by turn; and `scores` the chart, if that has."""
    voice, ready = voice_of(game), ready or {}
    stories, illustrated, budget, photograph_budget = _plan(game, turns, frames, photographs or {})
    endings = [entry for entries in turns.values() for entry in entries if isinstance(entry, GameEnded)]
    ending = endings[-1] if endings else None
    winners = [name for seat, name in _names(game, frames).items() if ending and seat in ending.winners]
    scores, by_turns = scores or chart(game, frames), f"{voice.turn_word} by {voice.turn_word}"
    if scores and len(scores.data) > budget:
        scores = maps.thumbnail(scores, budget)
    fields = {
        "title": html.escape(game.title),
        "dates": html.escape(" to ".join(dict.fromkeys(voice.date(turn) for turn in (min(turns), max(turns))))),
        "verdict": html.escape(f"Won by {listed(winners) or 'nobody'}" if ending else "The story so far"),
        "table": _final_table(game, ending, frames[-1] if frames else None),
        "chart": _figure(scores, f"The scores, {by_turns}"),
        "contents": "".join(f'<a href="#turn-{turn}">{html.escape(voice.date(turn))}</a> ' for turn in turns),
        "credit": html.escape(voice.credit),
    }
    around = (package_files("assets") / "chronicle.html").read_text(encoding="utf-8").split("$chapters")
    head, foot = (Template(part).substitute(fields) for part in around)
    # A chapter at a time, for one string of them all would take several times the page's 9 MB.
    file = BytesIO()
    file.write(head.encode())
    for turn, story in stories.items():
        picture, date = "", voice.date(turn)
        if photographs:
            story = "".join(_passages(voice, turns[turn], photographs, photograph_budget))
        if frame := illustrated.get(turn):
            drawn = ready.get(turn) or maps.illustrate(game, frame.position(game), frame.line.title, budget, backdrop)
            picture = _figure(drawn, f"{date}: {frame.line.title}")
        file.write(f'<section id="turn-{turn}"><h2>{html.escape(date)}</h2>{story}{picture}</section>\n'.encode())
    file.write(foot.encode())
    return file.getvalue()


class _Unpacking(Sequence[Any]):
    """Positions and titles, each as it is wanted, for all of them at once would take 9 MB."""

    def __init__(self, game: Game[Any], frames: Sequence[Frame]) -> None:
        self._game, self._frames = game, frames

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, place: Any) -> Any:
        return self._frames[place].position(self._game), self._frames[place].line.title


def files(
    game: Game[Any],
    turns: dict[int, list[Happening]],
    frames: Sequence[Frame],
    backdrop: bytes | None,
    photographs: Photographs | None = None,
) -> list[Attachment]:
    if not turns:
        return []
    # First, so that its 28 MB are free again before the map's layers are loaded.
    scores = chart(game, frames)
    photographs = {**(photographs or {}), **_battlefields(turns)}
    (_, illustrated, budget, _), shown = _plan(game, turns, frames, photographs), spread(frames, MOST_FRAMES)
    wanted = {place: budget for place, frame in enumerate(shown) if illustrated.get(frame.line.turn) is frame}
    # Keeping a long campaign's illustrations meanwhile would cost more in memory than it saves in time.
    animation, stills = maps.animate_and_illustrate(
        game,
        _Unpacking(game, shown),
        backdrop,
        wanted if len(shown) == len(frames) else {},
    )
    ready = {shown[place].line.turn: still for place, still in stills.items()}
    chronicle = Attachment(page(game, turns, frames, backdrop, ready, photographs, scores), "chronicle.html")
    return [Attachment(*animation), chronicle] if animation else [chronicle]


def files_from_steps(
    game: Game[Any],
    steps: list[StepRow],
    frames: Sequence[Frame],
    backdrop: bytes | None,
    photographs: Photographs | None = None,
) -> list[Attachment]:
    """For a worker, so that the bot need not unpack a whole history."""
    return files(game, by_turn(game, steps, first_turn(game)), frames, backdrop, photographs)
