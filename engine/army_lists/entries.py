"""Cuts a list into its entries, leaving open whether a joined digit is a count or a base size."""

import re
import unicodedata
from dataclasses import dataclass, field

from engine.army_lists.names import BASE_SIZES, CODES, LIKELY, LONG_NAMES, NUMBERS, kind_named
from engine.refusal import Refusal
from engine.troops import TROOP_TYPES
from engine.words import listed, nearest, quote, tidy

MOST_CHARACTERS = 2000
MOST_ELEMENTS = 100

_NAME = "|".join(name.replace(" ", "[ -]?") for name in sorted(LONG_NAMES | CODES, key=len, reverse=True))
_FIGURES = r"[0-9]+(?:/[0-9]+){0,2}"
_TROOP = rf"(?:(?:mtd|mounted)[- ]?)?(?:{_FIGURES})?(?:{_NAME})s?"
_PARTS = re.compile(rf"((?:mtd|mounted)[- ]?)?({_FIGURES})?(.*)")
_END = r"(?![^\W\d_])"
_GENERAL = rf"(?:general|gen|g|c-?in-?c){_END}"
_SPARED = (
    rf"(?:but[ ])?(?:not|no|without|except|excluding)[ ](?:including[ ])?(?:the[ ]|my[ ]|his[ ])?{_GENERAL}"
    rf"|{_GENERAL}[ ](?:is[ ]|was[ ])?(?:not|survive[sd]|alive|live[sd]|safe|ok|fine){_END}(?:[ ]killed|[ ]dead)?"
)
SPARES_GENERAL = re.compile(rf"\b(?:{_SPARED})", re.IGNORECASE)
_TOKEN = re.compile(
    rf"""(?P<brackets>\([^()]*\)|\[[^][]*\])
    |(?P<spared>{_SPARED})
    |(?P<troop>{_TROOP}(?:[ ]?//[ ]?{_TROOP})?(?:{_END}|(?=x[ ]?[0-9])))
    |(?P<general>{_GENERAL})
    |(?P<number>[0-9]+|(?:{"|".join(NUMBERS)}){_END})
    |(?P<times>×|x{_END}|(?<=[0-9])x|x(?={_TROOP}|gen))
    |(?P<choice>or{_END}|/)
    |(?P<stop>[,;+&|•·◦▪●‣]|\.(?![0-9])|(?:and|plus){_END})
    |(?P<filler>(?:the|my|of|lost|elements?|bases?|stands?|including|incl?){_END}\.?|[-–—*:=_`'"“”‘’>])
    |(?P<word>[^\W\d_]+(?:['’-][^\W\d_]+)*)
    |(?P<other>\S)""",
    re.VERBOSE,
)
_SCORE = re.compile(r"[0-9]+[gc+ ]*[-–—:] ?[0-9]+[gc+ ]*\.?", re.IGNORECASE)
_LINE_NUMBER = re.compile(r"^\s*[0-9]{1,2}[.)]\s")
_SPACED_BASE = re.compile(r"([0-9] ?[x×] ?[0-9]) (?=[a-wyz])", re.IGNORECASE)

Token = re.Match[str]


@dataclass
class Entry:
    """So many of one thing. With no code, it is a bare number or a bare 'general'."""

    typed: str = ""
    count: int | None = None
    code: str = ""
    general: bool = False
    joined: int | None = None
    """The digit at the front of the code, where it could be a count instead."""
    counts_joined: bool = False
    """A joined digit could only be a count, which shows how this player writes."""

    def read(self, as_count: bool) -> tuple[int, str]:
        if as_count and self.joined:
            return self.joined, self.code[1:]
        return 1 if self.count is None else self.count, self.code


@dataclass
class _Draft:
    tokens: list[Token] = field(default_factory=list)
    has_troop: bool = False

    def all(self, kind: str) -> list[str]:
        return [token[0] for token in self.tokens if token.lastgroup == kind]

    def add(self, token: Token) -> None:
        self.tokens.append(token)
        bracketed = token.lastgroup == "brackets" and _inside(token[0]).all("troop")
        self.has_troop |= token.lastgroup == "troop" or bool(bracketed)


def entries(text: str) -> list[Entry]:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"That is {len(text):,} characters long. A list may have up to {MOST_CHARACTERS:,}.")
    lines = (tidy(_LINE_NUMBER.sub("", line)) for line in unicodedata.normalize("NFKC", text).splitlines())
    line = _SPACED_BASE.sub(r"\1", ", ".join(filter(None, lines)))
    if _SCORE.fullmatch(line):
        raise Refusal(
            f"{quote(line)} is a score, which says neither who won nor which elements were lost. "
            "List the elements, such as '2 Wb, 1 Cv', or give just their number."
        )
    # Lowered letter by letter, so that a token's place is also its place in what was typed.
    lowered = "".join(letter.lower() if letter.isascii() else letter for letter in line)
    found = [
        _entry(draft, line[draft.tokens[0].start() : draft.tokens[-1].end()]) for draft in _drafts(_tokens(lowered))
    ]
    check_size(sum(entry.read(as_count=False)[0] for entry in found))
    return found


def check_size(total: int) -> None:
    if total > MOST_ELEMENTS:
        raise Refusal(f"That is more than {MOST_ELEMENTS} elements, which is the most that a list may have.")


def _tokens(text: str) -> list[Token]:
    return [token for token in _TOKEN.finditer(text) if token.lastgroup not in ("filler", "spared")]


def _inside(brackets: str) -> _Draft:
    return _Draft(_tokens(brackets[1:-1]))


def _drafts(tokens: list[Token]) -> list[_Draft]:
    drafts = [_Draft()]
    for index, token in enumerate(tokens):
        following = tokens[index + 1].lastgroup if index + 1 < len(tokens) else "stop"
        last = following == "stop"
        if token[0] in ("and", "&") and following == "word" and drafts[-1].all("word") and not drafts[-1].has_troop:
            # 'hastati and principes (4Bd)' describes one entry.
            continue
        if token.lastgroup == "stop" or _begins_another(drafts[-1], token, last):
            drafts.append(_Draft())
        if token.lastgroup != "stop":
            drafts[-1].add(token)
    return [draft for draft in drafts if draft.tokens]


def _begins_another(draft: _Draft, token: Token, last: bool) -> bool:
    if token.lastgroup not in ("number", "troop") or not draft.has_troop or draft.all("choice"):
        return False
    before = draft.tokens[-1]
    if token.lastgroup == "number":
        trailing = not draft.all("number") and (last or before.lastgroup == "times")
        return not trailing
    # 'cavalry 3Cv' says one thing twice.
    return not (
        before.lastgroup == "troop"
        and not _is_code(before[0])
        and _is_code(token[0])
        and _kind(before[0]) == _kind(token[0])
    )


def _parts(troop: str) -> tuple[str, str, str]:
    mounted, figures, name = _PARTS.findall(troop.partition("//")[0].strip())[0]
    return mounted, figures, name


def _kind(troop: str) -> str:
    return kind_named(_parts(troop)[2])


def _is_code(troop: str) -> bool:
    return _parts(troop)[2] in CODES


def _entry(draft: _Draft, typed: str) -> Entry:
    brackets = [_inside(text) for text in draft.all("brackets")]
    # 'archers or slingers (Ps)' leaves nothing to choose.
    open_choice = draft.all("choice") and draft.all("troop")
    if open_choice or any(inner.all("choice") and len(inner.all("troop")) > 1 for inner in brackets):
        commas = " If they are separate entries, put commas between them." * ("/" in typed)
        raise Refusal(f"{quote(typed)} is a choice that is still to be made. Which is it?{commas}")
    if odd := draft.all("other"):
        raise Refusal(f"I cannot read {quote(odd[0])} in {quote(typed)}. Write entries such as '4 x Sp'.")
    numbers = draft.all("number") or [
        number for inner in brackets if len(inner.tokens) == 1 for number in inner.all("number")
    ]
    if len(numbers) > 1:
        raise Refusal(f"{quote(typed)} has more than one number. Write entries such as '4 x Sp'.")
    entry = Entry(typed, general=any(part.all("general") for part in (draft, *brackets)))
    if numbers:
        entry.count = NUMBERS[numbers[0]] if numbers[0] in NUMBERS else int(numbers[0])

    troop, bracketed = _troop(draft, brackets, typed)
    words = draft.all("word")
    described = bool(troop) and (bracketed or bool(numbers) or entry.general)
    if "camp" in words and not troop:
        raise Refusal(f"{quote(typed)} is not an element. A lost camp is reported apart from the losses.")
    if words and not described:
        guess = LIKELY.get(words[0].removesuffix("s")) or nearest(words[0], [*TROOP_TYPES, *LONG_NAMES])
        hint = f"Did you mean {guess}?" if guess else "Give its code, as in '6 x warriors (4Wb)'."
        raise Refusal(f"I cannot read {quote(typed)}: {quote(words[0])} is not a troop type. {hint}")
    if not troop:
        if not entry.general and not numbers:
            raise Refusal(f"{quote(typed)} names no troop type.")
        return entry

    mounted, figures, name = _parts(troop)
    may_count = figures.isdigit() and not (numbers or mounted or bracketed)
    if may_count and not (_is_code(troop) and figures in tuple(BASE_SIZES.get(kind_named(name), ""))):
        entry.count, entry.counts_joined, troop = int(figures), True, troop.removeprefix(figures)
    elif may_count and "//" not in troop:
        entry.joined = int(figures)
    entry.code = "//".join(_code(half, typed) for half in troop.split("//"))
    return entry


def _troop(draft: _Draft, brackets: list[_Draft], typed: str) -> tuple[str, bool]:
    """The entry's troop type, and whether it was in brackets. A code outranks a long name."""
    found = [(troop, False) for troop in draft.all("troop")]
    found += [(troop, True) for inner in brackets for troop in inner.all("troop")]
    codes = [each for each in found if _is_code(each[0])]
    if len({_kind(troop) for troop, _ in codes}) > 1:
        raise Refusal(f"{quote(typed)} names more than one troop type. Which is it?")
    return max(codes, key=lambda each: len(each[0])) if codes else (found or [("", False)])[0]


def _code(troop: str, typed: str) -> str:
    mounted, figures, name = _parts(troop)
    kind = kind_named(name)
    sizes = tuple(BASE_SIZES.get(kind, ""))
    if figures and not set(figures.split("/")) <= set(sizes):
        known = listed([kind, *(size + kind for size in sizes)], "or")
        raise Refusal(f"I cannot read {quote(typed)}: there is no such base of {kind}. Write {known}.")
    if mounted and TROOP_TYPES[kind].mounted:
        raise Refusal(f"I cannot read {quote(typed)}: Mtd- is for infantry, and {kind} are mounted already.")
    return f"{'Mtd-' if mounted else ''}{figures}{kind}"
