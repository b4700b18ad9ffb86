"""Reads a whole army."""

import re
from contextlib import suppress
from typing import NamedTuple

from engine.army_lists.entries import MOST_CHARACTERS, Entry, check_size, entries
from engine.refusal import Refusal
from engine.troops import Element, Elements, written
from engine.words import clip, counted, quote

USUAL_SIZE = 12

_TOTAL = re.compile(r"(?:total:?|[=:(]) ?([0-9]+)(?: elements)?\)?\.?\s*$", re.IGNORECASE)
_TITLE = re.compile(r"\s*+((?:[IV]+/[0-9]+[a-z]?)?[^0-9:,;\n]*)[:\n]")


class Reading(NamedTuple):
    elements: Elements
    """Exactly one of them is the general."""
    echo: str
    """What was understood, for the player to check."""


def read_army(text: str, size: int | None = None) -> Reading:
    """`size` is the number of elements that the army must have, if that is fixed."""
    try:
        return _read_totalled(text, size)
    except Refusal:
        title = _TITLE.match(text) if len(text) <= MOST_CHARACTERS else None
        if title and not _is_entry(title[1]):
            with suppress(Refusal):
                elements, echo = _read_totalled(text[title.end() :], size or USUAL_SIZE)
                return Reading(elements, f"{echo} I took {quote(title[1])} for its title.")
        raise


def _is_entry(text: str) -> bool:
    with suppress(Refusal):
        return bool(entries(text))
    return False


def _read_totalled(text: str, size: int | None) -> Reading:
    # A closing '= 12' or '(12)' is the player's own total, if the rest adds up to it.
    total = _TOTAL.search(text) if len(text) <= MOST_CHARACTERS else None
    if total and int(total[1]) == (size or USUAL_SIZE):
        with suppress(Refusal):
            return _read(text[: total.start()], int(total[1]))
    return _read(text, size)


def _read(text: str, size: int | None) -> Reading:
    found = entries(text)
    for entry in found:
        if not entry.code:
            example = "Cv (Gen)" if entry.general else "4 x Sp"
            raise Refusal(f"{quote(entry.typed)} names no troop type. Write entries such as '{example}'.")
    generals = [entry for entry in found if entry.general and entry.count != 0]
    if len(generals) > 1:
        first, second = (quote(entry.typed) for entry in generals[:2])
        raise Refusal(f"An army has one general, but {first} and {second} are both marked. Which is it?")

    elements = _settle(found, size)
    check_size(len(elements))
    if not generals:
        elements = (Element(elements[0].code, general=True), *elements[1:])
    echo = f"{written(elements)}: {counted(len(elements), 'element')}."
    if not generals:
        echo += " No general was marked, so I took the first. Put (Gen) after another to change that."
    return Reading(elements, echo)


def _settle(found: list[Entry], size: int | None) -> Elements:
    """A player uses joined digits one way throughout, except perhaps for the general's own base."""
    bases = _army(found, counts=False, general_counts=False)
    counts = _army(found, counts=True, general_counts=False)
    all_counts = _army(found, counts=True, general_counts=True)
    if not bases:
        raise Refusal("There are no elements in that. Write the army like '1 Cv (Gen), 1 Cv, 8 Bd, 2 Ps'.")
    likely = [counts, all_counts] if any(entry.counts_joined for entry in found) else [bases, counts]
    likely = list(dict.fromkeys(likely))
    fitting = [army for army in (*likely, all_counts) if len(army) == (size or USUAL_SIZE)]
    if fitting:
        return fitting[0]
    if size is not None:
        readings = " or ".join(f"{len(army)} ({clip(written(army), 300)})" for army in likely)
        raise Refusal(f"The army must have {counted(size, 'element')}, and I count {readings}.")
    if len(likely) > 1:
        doubtful = [entry for entry in found if entry.joined]
        raise which_reading(next((entry for entry in doubtful if not entry.general), doubtful[0]))
    return likely[0]


def which_reading(entry: Entry) -> Refusal:
    number, code = entry.read(as_count=True)
    return Refusal(
        f"{quote(entry.typed)} could be one element of {entry.code} or {number} elements of {code}. "
        f"Write '1 x {entry.code}' or '{number} x {code}', and the other entries likewise."
    )


def _army(found: list[Entry], counts: bool, general_counts: bool) -> Elements:
    army: list[Element] = []
    for entry in found:
        number, code = entry.read(general_counts if entry.general else counts)
        army += (Element(code, entry.general and index == 0) for index in range(number))
    return tuple(army)
