"""Names as people type them, and the small change of a sentence."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from engine.refusal import Refusal

T = TypeVar("T")

ABOUT = " · "
"""Between a name and what a suggestion says about it. Discord may send the whole suggestion as the name."""
_MOST_LISTED = 12
_JOINERS = "\u200c\u200d"
"""Invisible, but Persian spelling and many emoji need them. Beside ASCII they are litter from pasting."""
_JOINABLE = rf"[^\x00-\x7f{_JOINERS}]"
_STRAY_JOINER = re.compile(f"(?<!{_JOINABLE})[{_JOINERS}]|[{_JOINERS}](?!{_JOINABLE})")


def tidy(text: str) -> str:
    """One line of printable text, with single spaces. Tidying it again changes nothing."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    printable = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(_STRAY_JOINER.sub("", printable).split()))


def fold(name: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation are forgiven."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if c.isalnum())
    return letters or tidy(name)


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quote(typed: str) -> str:
    return f"'{clip(tidy(typed), 60)}'"


def listed(items: Iterable[str], last: str = "and") -> str:
    """'A, B and C'."""
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """'1 talent', '3 talents'."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that a misspelling most likely meant."""
    folded = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(typed)[:100], folded, n=1)
    return folded[close[0]] if close else None


def look_up(typed: str, known: Mapping[str, T], what: str) -> T:
    """The thing that `typed` names, in full or by a unique beginning. `what` reads like "a province"."""
    if typed in known:
        return known[typed]
    wanted = fold(tidy(typed))
    tries = [wanted, fold(tidy(typed).casefold().removeprefix("the ")), fold(typed.partition(ABOUT)[0])]
    for matches in (str.__eq__, str.startswith):
        for attempt in filter(None, tries):
            found = [name for name in known if matches(fold(name), attempt)]
            if found and all(known[name] == known[found[0]] for name in found):
                return known[found[0]]
            if found:
                raise Refusal(f"{quote(typed)} could be {listed(found[:_MOST_LISTED], 'or')}. Which?")
    if guess := nearest(typed, known):
        raise Refusal(f"{quote(typed)} is not {what}. Did you mean {guess}?")
    hint = f" Try {listed(known, 'or')}." if 0 < len(known) <= _MOST_LISTED else ""
    raise Refusal(f"{quote(typed)} is not {what}.{hint}")


def look_up_name(typed: str, names: Iterable[str], what: str) -> str:
    return look_up(typed, {name: name for name in names}, what)
