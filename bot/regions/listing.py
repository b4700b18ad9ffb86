"""A list of states and their places, as people type it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.regions.dates import dated
from engine.army_lists import read_army
from engine.refusal import Refusal
from engine.scenario import FULL_ARMY, MOST_REGION_PROVINCES, Calendar, Degrees
from engine.scenario_check.problems import Problems
from engine.scenario_check.sense import MOST_STATES
from engine.troops import written
from engine.words import clip, counted, fold, quote, tidy

FEWEST_PLACES = 4
LONGEST_LIST = 4000
"""What a form in Discord holds."""
MOST_BYTES = 4 * LONGEST_LIST + 4
EXAMPLE = """Britain, 500 AD
Picts: Inverness, Scone, Dunnottar (56.95, -2.2)
Angles: Eboracum, Bamburgh, Lincoln
Saxons: London, Winchester, Canterbury
Britons: Cirencester, Exeter, Wroxeter
Independent: Leicester"""

_TOO_LONG = f"The list is too long: it may have up to {LONGEST_LIST:,} characters."
_UNTITLED = "A campaign"
_LONGEST_NAME = 40
_MINOR = re.compile(
    r"(independent|neutral|minor|unaligned|nonaligned|nonplayer|npc)"
    r"(s|states?|city|cities|citystates|towns|powers|kingdoms|tribes|nations|provinces)?"
)
_LABEL = re.compile(r"^(?:title|name|campaign|date|year): ?(?=.)", re.IGNORECASE)
_CAPITAL = re.compile("cap|capital", re.IGNORECASE)
_NOTE = re.compile(r"^(?:(?:cap|capital|port|city|town|castle|fortress)$|(?:modern(?:[- ]day)?|now|near|in) )", re.I)
_BULLET = re.compile(r"^(?:[-*+•·◦▪‣●–—>#]+|\(?\d{1,2}[.)](?= ))\s*")
_MARKUP = re.compile(r"\*\*|__|`|^\"|\"[,;]*$")
_ARMY = re.compile(r"(.+?)(?:['’]s?)? army", re.IGNORECASE)
_BETWEEN_PLACES = re.compile(r"(?:[,;、]| and | [&/|+] )(?![^(]*\))")
_ANGLE = (
    r"([-+]?\d{1,3}(?:[.,]\d+)?) ?[°º]? ?(?:([0-5]?\d(?:\.\d+)?) ?['’\u2032] ?(?:([0-5]?\d(?:\.\d+)?) ?[\"”″] ?)?)?"
)
_POINT = re.compile(rf"{_ANGLE}([NSEW])?[,;/ ]+{_ANGLE}([NSEW])?", re.IGNORECASE)
_KEYBOARD = str.maketrans("[]\uff08\uff09\uff1a\uff0c\uff1b\u2212", "()():,;-")


class Wanted(NamedTuple):
    name: str
    site: Degrees | None = None
    hint: str = ""
    """A country, or another name for it."""


@dataclass
class Side:
    name: str
    places: list[Wanted]
    minor: bool = False
    army: str = ""


@dataclass
class Listing:
    title: str
    calendar: Calendar | None
    sides: list[Side] = field(default_factory=list)
    has_era: bool = field(default=True, compare=False)

    @property
    def places(self) -> list[Wanted]:
        return [place for side in self.sides for place in side.places]


def text_of(data: bytes) -> str:
    """A list's file."""
    if len(data) > MOST_BYTES:
        raise Refusal(_TOO_LONG)
    try:
        return data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeError:
        raise Refusal("The list is not UTF-8 text. Save it again as plain text, with the encoding UTF-8.") from None


def read_list(text: str) -> Listing:
    """Or a refusal with a line for each thing that is wrong."""
    if len(text) > LONGEST_LIST:
        raise Refusal(_TOO_LONG)
    lines = _lines(text)
    if not lines:
        raise Refusal("The list is empty. Give a title and date, and then a line for each state.")
    lines[:2] = [_LABEL.sub("", line) for line in lines[:2]]
    if len(lines) > 1 and dated(lines[0]).calendar is None and not dated(lines[1]).title:
        lines[:2] = [f"{lines[0]}, {lines[1]}"]
    untitled = _is_a_state(lines[0])
    listing = Listing(_UNTITLED, None) if untitled else _titled(lines.pop(0))
    problems, armies = Problems(), {}
    for line in lines:
        head, *rest = re.split(":" if ":" in line else " [-–—=] ", line, maxsplit=1)
        name = _capitalised(head.strip())
        if not rest or not name:
            problems.add(f"{quote(line)} needs a state, a colon and its places, like Saxons: London, Winchester.")
        elif (owner := _ARMY.fullmatch(name)) and re.search(r"\d", rest[0].partition("(")[0]):
            armies[owner[1]] = rest[0]
        else:
            _add(listing, name, _places(rest[0], problems), problems)
    for name, army in armies.items():
        _arm(listing, name, army, problems)
    problems.refuse_if_any()
    _check(listing, problems)
    problems.refuse_if_any()
    return listing


def _is_a_state(first_line: str) -> bool:
    """And not a title with a colon in it."""
    places = first_line.partition(":")[2]
    has_date = dated(re.sub(r"\([^)]*\d[.,°] ?-?\d[^)]*\)", "", first_line)).calendar or "century" in places.lower()
    return bool(_BETWEEN_PLACES.search(places.replace(" and ", " "))) and not has_date


def _lines(text: str) -> list[str]:
    """A line that ends in a comma or a colon goes on, and so does one with only places under a bare heading."""
    lines: list[str] = []
    under_heading = False
    for typed in text.splitlines():
        cells = [cell for cell in typed.split("\t") if any(letter.isalpha() for letter in cell) or len(cell) > 3]
        if lines and len(cells) > 1:  # A row pasted from a spreadsheet.
            typed = f"{cells[0]}{',' if ':' in cells[0] else ':'} {', '.join(cells[1:])}"
        line = _BULLET.sub("", _MARKUP.sub("", tidy(typed))).translate(_KEYBOARD).strip()
        if not any(letter.isalnum() for letter in line):
            continue
        if ":" not in line and len(lines) > 1 and (under_heading or lines[-1].endswith(",")):
            lines[-1] += f", {line}"
        else:
            lines.append(line)
            under_heading = line.endswith(":")
    return lines


def _capitalised(name: str) -> str:
    if not (name.islower() or name.isupper()):
        return name
    words = re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), name.lower())
    words = re.sub(r"(?<= )(I[iv]i?|Vi+)\b", lambda numeral: numeral[0].upper(), words)
    return re.sub(r"(?<= )(Of|The|And|On|Upon)(?= )", lambda small: small[0].lower(), words)


def _titled(line: str) -> Listing:
    title, calendar, has_era = dated(line)
    return Listing(clip(_capitalised(title), 100) or _UNTITLED, calendar, has_era=has_era)


def _places(text: str, problems: Problems) -> list[Wanted]:
    """The capital first: it may be marked with a star, or in brackets."""
    capitals: list[Wanted] = []
    others: list[Wanted] = []
    for part in _BETWEEN_PLACES.split(text.replace(" AND ", " and ")):
        name, *asides = (each.strip(" .") for each in part.replace(")", "").split("("))
        places = capitals if part.count("*") == 1 or any(map(_CAPITAL.fullmatch, asides)) else others
        name = name.strip(" *_:")
        aside = next(filter(None, (_NOTE.sub("", aside.strip(" *")) for aside in asides)), "")
        if not name and not aside:
            continue
        if not any(letter.isalpha() for letter in name) or re.search(r"\d\.\d", name):
            problems.add(f"{quote(part)} needs a name, and any figures in brackets, like Dunnottar (56.95, -2.2).")
        elif figures := next((aside for aside in asides if re.search(r"\d", aside)), None):
            places.append(Wanted(_capitalised(name), _site(name, figures, problems)))
        else:
            places.append(Wanted(_capitalised(name), hint=aside.partition(",")[0].strip()))
    return capitals + others


def _site(name: str, text: str, problems: Problems) -> Degrees | None:
    plain = re.sub(r"(?i)\b([NSEW]) ?(\d[\d.°]*)(?=[,;]| [NSEW] ?\d|$)", r"\2\1", text) if text[0].isalpha() else text
    plain = re.sub(r"(?i)^lat\w*\.? ?(.*?)\blon\w*\.? ?", r"\1", plain)
    if point := _POINT.fullmatch(plain.replace("–", "-")):
        angles = [(_angle(*point.groups()[n : n + 4]), (point[n + 4] or "").upper()) for n in (0, 4)]
        if angles[0][1] in ("E", "W"):
            angles.reverse()
        (latitude, first), (longitude, second) = angles
        if abs(latitude) <= 90 and abs(longitude) <= 180 and first not in ("E", "W") and second not in ("N", "S"):
            return round(latitude, 2), round(longitude, 2)
    problems.add(f"{quote(name)} is at {quote(text)}. Give its latitude and then its longitude, like (56.95, -2.2).")
    return None


def _angle(degrees: str, minutes: str | None, seconds: str | None, side: str | None) -> float:
    size = abs(float(degrees.replace(",", "."))) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if degrees.startswith("-") or (side or "").upper() in ("S", "W") else size


def _add(listing: Listing, name: str, places: list[Wanted], problems: Problems) -> None:
    if _MINOR.fullmatch(fold(name)):
        listing.sides += [Side(place.name, [place], minor=True) for place in places if fold(place.name) != "none"]
    elif fold(name) in ("sea", "seas"):
        problems.add(f"Take out the line for {quote(name)}: I find the seas from the coast.")
    elif places:
        listing.sides.append(Side(name, places))
    else:
        problems.add(f"{quote(name)} has no places. Give it at least a capital.")


def _arm(listing: Listing, name: str, army: str, problems: Problems) -> None:
    side = next((side for side in listing.sides if fold(name) in (fold(side.name), fold(side.name)[:-1])), None)
    if side is None:
        problems.add(f"There is an army for {quote(name)}, but no state of that name.")
        return
    try:
        side.army = written(read_army(army.strip(" ."), size=FULL_ARMY).elements)
    except Refusal as refusal:
        problems.add(f"The army of {quote(name)}: {clip(refusal.reason, 200)}")


def _check(listing: Listing, problems: Problems) -> None:
    places = listing.places
    if not FEWEST_PLACES <= len(places) <= MOST_REGION_PROVINCES:
        problems.add(f"The list has {counted(len(places), 'place')}. Give {FEWEST_PLACES} to {MOST_REGION_PROVINCES}.")
    if sum(not side.minor for side in listing.sides) < 2:
        problems.add("A campaign needs two states or more, besides the independents. Give each a line of its own.")
    if len(listing.sides) > MOST_STATES:
        problems.add(f"There are {len(listing.sides)} states, counting each independent. Give up to {MOST_STATES}.")
    for kind, names in (("place", [place.name for place in places]), ("state", [side.name for side in listing.sides])):
        seen = set()
        for name in names:
            if fold(name) in seen:
                brackets = " A town's country goes in brackets, like Perth (Scotland)." * (kind == "place")
                problems.add(f"The {kind} {quote(name)} is in the list twice. Take one out, or rename it.{brackets}")
            if len(name) > _LONGEST_NAME:
                problems.add(f"{quote(name)} is too long a name for a {kind}. Is a comma missing?")
            seen.add(fold(name))
