"""How often one person may ask for something costly: a map, a chart, a chronicle, an export or an upload."""

from engine.refusal import Refusal
from engine.words import counted

COSTLY_A_MINUTE = 10


class Limiter:
    def __init__(self) -> None:
        self._recent: list[tuple[int, float]] = []

    def spend(self, user: int, now: float) -> None:
        self._recent = [(who, when) for who, when in self._recent if when > now - 60]
        theirs = [when for who, when in self._recent if who == user]
        if len(theirs) >= COSTLY_A_MINUTE:
            wait = counted(int(theirs[0] + 60 - now) + 1, "second")
            raise Refusal(
                f"Maps, files and charts are limited to {COSTLY_A_MINUTE} a minute each. Try again in {wait}."
            )
        self._recent.append((user, now))
