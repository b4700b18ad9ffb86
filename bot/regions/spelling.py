"""What is left of a place's name when its spelling is forgiven."""

import re

from engine.words import fold

_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "\u0131": "i"}
    | dict.fromkeys("\u02bb\u02bc\u02be\u02bf", "")
)
_GREEK = {"kh": "ch", "k": "c", "ai": "ae", "oi": "oe", "ou": "u", "ei": "i", "ea$": "ia", "os$": "us", "on$": "um"}


def key(name: str) -> str:
    """Also the letters that have no accent to lose, 'the', and 'Saint' for 'St'."""
    return fold(re.sub(r"^the\s+", "", re.sub(r"\bsaint\b", "st", name.casefold()))).translate(_PLAIN)


def in_latin(name: str) -> str:
    """The key of a Greek name as the Romans spelt it, so that Kyrene is Cyrene and Pharsalos is Pharsalus."""
    latin = key(name)
    for greek, roman in _GREEK.items() if len(latin) > 4 else ():
        latin = re.sub(greek, roman, latin)
    return latin
