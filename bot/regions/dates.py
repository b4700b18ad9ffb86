"""The date in a list's first line. Of a span of years or centuries, it is the first."""

import re
from typing import NamedTuple

from engine.battle import SEASONS
from engine.scenario import Calendar

_ERA = r"(?:B\.? ?C\.?(?: ?E\.?)?|A\.? ?D\.?|C\.? ?E\.?)(?!\w)"
_TO = r" ?(?:[-–—/]|to) ?"
_UNITS = "first second third fourth fifth sixth seventh eighth ninth"
_TEENS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
_ORDINALS = [*_UNITS.split(), *_TEENS.split(), *(f"twenty-{unit}" for unit in _UNITS.split())]
_ORDINAL = rf"[1-9]\d?(?:st|nd|rd|th)|{'|'.join(_ORDINALS)}"
_INTO_CENTURY = {"early": 10, "start": 10, "beginning": 10, "first half": 25, "mid": 50, "middle": 50}
_INTO_CENTURY |= {"second half": 75, "late": 80, "end": 80}
_MONTHS = "march april may june july august september october november december january february"
_SEASON_OF = {month: SEASONS[n // 3] for n, month in enumerate(_MONTHS.split())}
_SEASON_OF |= {season: season for season in SEASONS} | {"fall": "autumn"}
_WHEN = "|".join(_SEASON_OF)

_YEAR = r"(?P<year>\d{%s})(?P<decade>['’]?s\b)?(?!\d|st|nd|rd|th)"
_UNTIL = rf"(?:{_TO}(?:{_ERA} ?)?(?P<until>\d{{1,4}})s?(?: ?{_ERA})?)?"
_PART = rf"(?:\b(?P<part>{'|'.join(_INTO_CENTURY)})(?: of the)?[- ])?(?:(?P<before>{_ERA}) )?"
_FORMS = (
    rf"{_PART}\b(?-i:C)(?P<century>[1-9]\d?(?:st|nd|rd|th)|[12]?\d)\b(?: ?(?P<era>{_ERA}))?",
    rf"{_YEAR % '1,4'}(?:{_TO}\d{{1,4}}s?)? ?(?P<era>{_ERA}){_UNTIL}",
    rf"\b(?P<era>{_ERA}) ?{_YEAR % '1,4'}{_UNTIL}",
    rf"{_YEAR % '3,4'}{_UNTIL}(?=\)|$|,? \(?(?:{_WHEN})\)?$)",
    rf"^{_YEAR % '3,4'}{_UNTIL}(?=[:,]| [-–—])",
    rf"{_PART}\b(?P<century>{_ORDINAL})(?:(?:{_TO}| and )(?:(?:early|mid|late)[- ])?(?:{_ORDINAL}))?"
    rf"[- ]?(?:centur(?:y|ies)|cent\b\.?|c\b\.?)(?: ?(?P<era>{_ERA}))?",
    rf"(?<=, ){_YEAR % '1,2'}{_UNTIL}$",
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# A season is set off from the title, or else runs on into the year: The Ides of March, 44 BC.
_SEASON = rf"(?:^|(?<=[,:] ))(?P<apart>{_WHEN}), |\b(?:{_DAY} )?(?P<when>{_WHEN}) (?:{_DAY}, |of (?:the )?)?"
_DATE = (
    rf"(?:\bin )?(?:\bthe )?(?:{_SEASON})?(?:(?:\b(?:ca?\.?|circa|about|around)|~) ?)?"
    rf"(?<!\d)%s(?:,? \(?(?P<after>{_WHEN})\)?$)?"
)


class Dated(NamedTuple):
    title: str
    """The rest of the line."""
    calendar: Calendar | None = None
    has_era: bool = True


def dated(line: str) -> Dated:
    line = re.sub(r"\b(\d),(?=\d{3}\b)", r"\1", line.rstrip(" .:;,"))
    for form in _FORMS:
        if date := re.search(_DATE % form, line, re.IGNORECASE):
            parts = {name: text.lower() for name, text in date.groupdict().items() if text}
            title = f"{line[: date.start()].rstrip(' ,;:(-–—')} {line[date.end() :].lstrip(' .,;:)-–—')}"
            if calendar := _calendar(parts):
                return Dated(title.strip(), calendar, "era" in parts or "before" in parts)
    return Dated(line)


def _calendar(parts: dict[str, str]) -> Calendar | None:
    era, until = parts.get("era") or parts.get("before"), parts.get("until", "")
    counts_down = len(until) == len(parts.get("year", "")) and until < parts.get("year", "")
    is_bc = era.startswith("b") if era else counts_down
    if century := parts.get("century"):
        number = _ORDINALS.index(century) + 1 if century in _ORDINALS else int(century.rstrip("stndrh"))
        into = _INTO_CENTURY[parts.get("part", "mid")]
        year = 100 * number - (into if is_bc else 100 - into)
    else:
        year = int(parts["year"]) + 9 * (is_bc and "decade" in parts)
    season = _SEASON_OF[parts.get("apart") or parts.get("when") or parts.get("after", "spring")]
    return Calendar(year, "BC" if is_bc else "AD", season) if 0 < year < 10_000 else None
