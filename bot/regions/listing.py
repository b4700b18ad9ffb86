"""A list of states and their places, as people type it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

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
_MINOR = re.compile(r"(independent|neutral|minor)(s|states?|city|cities|citystates|towns|powers|kingdoms|tribes)?")
_NOTE = re.compile(r"^(?:(?:cap|capital|port|city|town|castle|fortress)$|(?:modern(?:[- ]day)?|now|near|in) )", re.I)
_BULLET = re.compile(r"^(?:[-*+•·◦▪‣●–—>#]+|\(?\d{1,2}[.)](?= ))\s*")
_MARKUP = re.compile(r"\*\*|__|`|^\"|\"[,;]*$")
_ARMY = re.compile(r"(.+?)(?:['’]s?)? army", re.IGNORECASE)
_ERA = r"(B\.? ?C\.?(?: ?E\.?)?|A\.? ?D\.?|C\.? ?E\.?)(?!\w)"
_UNTIL = rf"(?: ?(?:[-–—]|to) ?(?:{_ERA} ?)?\d{{1,4}}(?: ?{_ERA})?)?"
_DATES = (
    rf"(?P<year>\d{{1,4}})(?: ?(?:[-–—]|to) ?\d{{1,4}})? ?(?P<era>{_ERA}){_UNTIL}",
    rf"\b(?P<era>{_ERA}) ?(?P<year>\d{{1,4}}){_UNTIL}",
    rf"(?P<year>\d{{3,4}}){_UNTIL}\)?$",
    rf"^(?P<year>\d{{3,4}}){_UNTIL}(?=[:,]| [-–—])",
)
"""Of a span of years, the first is the date."""
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_ORDINALS += ["eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"]
_CENTURY = re.compile(
    rf"(?:\b(?:in )?the )?\b(?:(?P<part>early|mid|late)[- ])?"
    rf"(?:(?P<number>[1-9]\d?)(?:st|nd|rd|th)|(?P<word>{'|'.join(_ORDINALS)}))"
    rf"[- ]?(?:century|cent\b\.?|c\b\.?)(?: ?(?P<era>{_ERA}))?",
    re.IGNORECASE,
)
_INTO_CENTURY = {"early": 10, "mid": 50, "late": 80}
_DATE = r"(?:\bin )?(?:\b(?P<season>spring|summer|autumn|winter),? (?:of )?)?(?:\b(?:c\.?|circa|about) ?)?(?<!\d){}"
_BETWEEN_PLACES = re.compile(r"(?:[,;、]| and | [&/|] )(?![^(]*\))")
_ANGLE = r"([-+]?\d{1,3}(?:[.,]\d+)?) ?[°º]? ?(?:(\d\d?(?:\.\d+)?) ?['’\u2032] ?(?:(\d\d?(?:\.\d+)?) ?[\"”″] ?)?)?"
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
    if len(lines) > 1 and _dated(lines[0])[1] is None and _dated(lines[1])[0] == _UNTITLED:
        lines[:2] = [f"{lines[0]}, {lines[1]}"]
    untitled = _is_a_state(lines[0])
    listing = Listing(_UNTITLED, None) if untitled else Listing(*_dated(lines.pop(0)))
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
    dated = _dated(re.sub(r"\([^)]*\d[.,°]\d[^)]*\)", "", first_line))[1] or "century" in places.lower()
    return bool(_BETWEEN_PLACES.search(places.replace(" and ", " "))) and not dated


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


def _dated(line: str) -> tuple[str, Calendar | None]:
    line = re.sub(r"\b(\d),(?=\d{3}\b)", r"\1", line.rstrip(" .:;,"))
    for form in _DATES:
        if (date := re.search(_DATE.format(form), line, re.IGNORECASE)) and int(date["year"]):
            season = (date["season"] or "spring").lower()
            return _title(line, date), Calendar(int(date["year"]), _era(date), season)  # type: ignore[arg-type]
    if date := _CENTURY.search(line):
        century = int(date["number"] or _ORDINALS.index(date["word"].lower()) + 1)
        into = _INTO_CENTURY[(date["part"] or "mid").lower()]
        return _title(line, date), Calendar(100 * century - (into if _era(date) == "BC" else 100 - into), _era(date))
    return clip(_capitalised(line), 100), None


def _era(date: re.Match[str]) -> Literal["BC", "AD"]:
    return "BC" if (date.groupdict().get("era") or "").upper().startswith("B") else "AD"


def _title(line: str, date: re.Match[str]) -> str:
    title = f"{line[: date.start()].rstrip(' ,;:(-–—')} {line[date.end() :].lstrip(' .,;:)-–—')}".strip()
    return clip(_capitalised(title), 100) or _UNTITLED


def _places(text: str, problems: Problems) -> list[Wanted]:
    places = []
    for part in _BETWEEN_PLACES.split(text.replace(" AND ", " and ")):
        name, _, aside = (each.strip(" .") for each in part.replace(")", "").partition("("))
        if not name and not aside:
            continue
        if not any(letter.isalpha() for letter in name) or re.search(r"\d\.\d", name):
            problems.add(f"{quote(part)} needs a name, and any figures in brackets, like Dunnottar (56.95, -2.2).")
        elif re.search(r"\d", aside):
            places.append(Wanted(_capitalised(name), _site(name, aside, problems)))
        else:
            places.append(Wanted(_capitalised(name), hint=_NOTE.sub("", aside)))
    return places


def _site(name: str, text: str, problems: Problems) -> Degrees | None:
    if point := _POINT.fullmatch(text.replace("–", "-")):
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
        listing.sides += [Side(place.name, [place], minor=True) for place in places]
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
                problems.add(f"The {kind} {quote(name)} is in the list twice. Take one out, or rename it.")
            if len(name) > _LONGEST_NAME:
                problems.add(f"{quote(name)} is too long a name for a {kind}. Is a comma missing?")
            seen.add(fold(name))
