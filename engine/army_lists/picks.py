"""Reads losses, or any other pick out of a known pool of elements."""

import re

from engine.army_lists.armies import which_reading
from engine.army_lists.entries import MOST_CHARACTERS, SPARES_GENERAL, Entry, entries
from engine.refusal import Refusal
from engine.troops import Element, Elements, written
from engine.words import clip, counted, fold, listed, quote

_NOTHING = ("none", "nil", "nothing", "nolosses", "zero", "na")
_EVERYTHING = ("all", "everything")


def read_elements(text: str, pool: Elements) -> Elements | int:
    """The pool's own elements; or, for a bare number other than 0, that number, to be picked from a menu."""
    word = fold(text) if len(text) <= MOST_CHARACTERS else ""
    if word in _NOTHING:
        return ()
    if word in _EVERYTHING:
        return pool
    found = entries(text)
    if SPARES_GENERAL.search(text):
        pool = tuple(element for element in pool if not element.general)
    for entry in found:
        if entry.general and not entry.code and (entry.count or 0) > 1:
            raise Refusal(f"{quote(entry.typed)} does not say which the others are. Write it like 'general, 3 Wb'.")
        if entry.code or entry.general:
            continue
        if len(found) > 1 or entry.count is None or re.search(r"[-–—] ?[0-9]", text):
            raise Refusal(f"{quote(text)} has a number with no troop type. Write entries such as '2 Wb'.")
        if entry.count > len(pool):
            raise Refusal(f"{entry.count} is too many, out of {counted(len(pool), 'element')}.")
        return entry.count or ()
    return _settle(found, pool)


def _settle(found: list[Entry], pool: Elements) -> Elements:
    doubtful = [entry for entry in found if entry.joined]
    # Counts are likelier from somebody who has written one already, or whose army has no such bases.
    codes = {element.code for element in pool}
    counts_likelier = any(entry.counts_joined for entry in found) or any(entry.code not in codes for entry in doubtful)
    readings, refusals = [], []
    for as_counts in (counts_likelier, not counts_likelier):
        try:
            readings.append(_take(found, pool, as_counts))
        except Refusal as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    if len(set(readings)) > 1 and not counts_likelier:
        unmarked = [entry for entry in doubtful if not entry.general]
        if unmarked:
            raise which_reading(unmarked[0])
    return readings[0]


def _take(found: list[Entry], pool: Elements, as_counts: bool) -> Elements:
    left, taken = list(pool), list[Element]()
    # The more exact entries go first, so that a loose one cannot take what they need.
    for entry in sorted(found, key=lambda entry: (not entry.general, -len(entry.read(as_counts)[1]))):
        number, code = entry.read(as_counts)
        picked = _pick(entry, number, code, [element for element in left if _fits(code, element)])
        if len(picked) < number:
            raise Refusal(f"{quote(entry.typed)} cannot be taken from {clip(written(pool), 300)}.")
        for element in picked:
            left.remove(element)
        taken += picked
    return tuple(taken)


def _pick(entry: Entry, number: int, code: str, fitting: list[Element]) -> list[Element]:
    general = [element for element in fitting if element.general]
    others = sorted((each for each in fitting if not each.general), key=lambda each: each.code != code)
    if entry.general and not (general and code):
        return general[:number]
    picked = (general + others if entry.general else others + general)[:number]
    passed_over = others[sum(not element.general for element in picked) :]
    guessed = {element.code for element in picked if not element.general and element.code != code}
    if guessed and passed_over and len(kinds := guessed | {each.code for each in passed_over}) > 1:
        raise Refusal(f"{quote(entry.typed)} could be {listed(sorted(kinds), 'or')}. Which?")
    return picked


def _fits(code: str, element: Element) -> bool:
    """Whatever both codes say must agree: 'Cv' fits '3Cv', and '4Wb' fits 'Wb' and '3/4Wb' but not '3Wb'."""
    if not code:
        return True
    if Element(code).kind != element.kind or (code.startswith("Mtd-") and "Mtd-" not in element.code):
        return False
    asked, held = (set(re.findall("[0-9]", each.partition("//")[0])) for each in (code, element.code))
    return not asked or not held or bool(asked & held)
