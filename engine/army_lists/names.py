"""What the troop types are called, and how many figures go on their bases."""

from engine.troops import TROOP_TYPES

BASE_SIZES = {
    "Kn": "346",
    "Cv": "36",
    "LH": "2",
    "Cm": "23",
    "Sp": "348",
    "Pk": "34",
    "Bd": "346",
    "Ax": "34",
    "Bw": "348",
    "Lb": "348",
    "Cb": "348",
    "Ps": "2",
    "Wb": "345",
    "Hd": "57",
}

CODES = {kind.lower(): kind for kind in TROOP_TYPES} | {"aux": "Ax"}

# Each may take a final s.
_LONG_NAMES = {
    "El": "elephant",
    "Kn": "knight",
    "HCh": "heavy chariot",
    "LCh": "light chariot",
    "SCh": "scythed chariot",
    "Cv": "cavalry, cav",
    "LH": "light horse, light cavalry, light cav, horse archer",
    "Cm": "camel, camelry",
    "LCm": "light camel, light camelry",
    "Sp": "spear, spearman, spearmen",
    "Pk": "pike, pikeman, pikemen",
    "Bd": "blade",
    "Ax": "auxilia, auxiliary, auxiliaries",
    "Bw": "bow, bowman, bowmen",
    "Lb": "longbow, longbowman, longbowmen",
    "Cb": "crossbow, crossbowman, crossbowmen",
    "Ps": "psiloi, psilos, skirmisher",
    "Wb": "warband, war band",
    "Hd": "horde",
    "Art": "artillery",
    "WWg": "war wagon, war waggon",
    "CP": "command post, command position",
    "Lit": "litter",
    "CWg": "command wagon, command waggon",
}
LONG_NAMES = {name: kind for kind, names in _LONG_NAMES.items() for name in names.split(", ")}

LIKELY = {
    "archer": "Bw or Ps",
    "chariot": "HCh, LCh or SCh",
    "javelinmen": "Ax or Ps",
    "slinger": "Ps",
    "hoplite": "Sp",
}
"""Common words that army lists give to more than one type, or use only as descriptions."""

_COUNTING = "no one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split())} | {"a": 1, "an": 1, "both": 2}

_SQUEEZED = CODES | {name.replace(" ", ""): kind for name, kind in LONG_NAMES.items()}


def kind_named(name: str) -> str:
    """The troop type for a code or long name that is known to be one."""
    letters = "".join(filter(str.isalpha, name.casefold()))
    return _SQUEEZED.get(letters) or _SQUEEZED[letters[:-1]]
