"""Lengths of time, as people type them and as they like to read them."""

import re

from engine.refusal import Refusal
from engine.words import counted, quote

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
SHORTEST, LONGEST = 5 * MINUTE, 90 * DAY

_SPELLINGS = {
    MINUTE: "m min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    WEEK: "w wk wks week weeks",
    2 * WEEK: "fortnight fortnights",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_COUNTING, 1)}
_PART = re.compile(rf"(?:(\d+(?:[.,]\d\d?)?)[\s-]*|({'|'.join(_NUMBERS)})[\s-]+)([a-z]+)(?:[\s,.+]|and\b)*")
_NO_LIMIT = {"none", "no", "never", "off", "0", "no limit", "no deadline"}


def read_duration(typed: str) -> int | None:
    """In seconds, from '48h', '2 days', '1d 12h' or 'a week'. None for 'none'."""
    text = " ".join(typed.lower().split())
    if text in _NO_LIMIT:
        return None
    if re.fullmatch(r"[\d.,]{1,6}", text):
        raise Refusal(f"{quote(typed)} has no unit. Do you mean {text} hours, or {text} days?")
    parts = _PART.findall(text) if len(text) <= 60 else []
    if not parts or _PART.sub("", text) or any(unit not in _UNITS for _, _, unit in parts):
        raise Refusal(f"{quote(typed)} is not a length of time. Try 48h, 2 days, 1d 12h, 1 week or none.")
    seconds = round(
        sum((_NUMBERS.get(word) or float(figure.replace(",", "."))) * _UNITS[unit] for figure, word, unit in parts)
    )
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(f"Give a time from {spoken(SHORTEST)} to {spoken(LONGEST)}, not {quote(typed)}.")
    return seconds


def spoken(seconds: float | None) -> str:
    if seconds is None:
        return "no limit"
    days, minutes = divmod(round(seconds / MINUTE), DAY // MINUTE)
    parts = {"day": days, "hour": minutes // 60, "minute": minutes % 60}
    return " ".join(counted(number, unit) for unit, number in parts.items() if number) or "a moment"
