"""Keyed dice: a throw depends only on the campaign's secret and what the throw is for."""

import hashlib
import hmac
from itertools import count
from typing import NamedTuple, Protocol

from msgspec import Struct


class ShownDie(NamedTuple):
    """A die as an event tells of it, with the kind and subject of its throw's purpose."""

    kind: str
    subject: str
    number: int
    again: bool = False
    """An earlier event may have told of the same throw."""


class Purpose(Struct, frozen=True, array_like=True):
    """What a throw is for. The same purpose always gives the same number."""

    turn: int
    kind: str
    subject: str
    attempt: int = 1
    sides: int = 6


class Throw(Struct, frozen=True, array_like=True):
    purpose: Purpose
    number: int
    series: int
    """Goes up when a referee has the dice thrown afresh."""


class Dice(Protocol):
    def throw(self, purpose: Purpose) -> int: ...


class DiceNeeded(Exception):
    """A preview has come to the first thing that depends on a die."""


class NoDice:
    def throw(self, purpose: Purpose) -> int:
        raise DiceNeeded


class KeyedDice:
    """Dice that anybody can check once the secret is known. Remembers what it has thrown."""

    def __init__(self, secret: str, series: int = 0) -> None:
        self._secret = secret
        self._series = series
        self.thrown: list[Throw] = []

    def throw(self, purpose: Purpose) -> int:
        number = keyed_number(self._secret, self._series, purpose)
        self.thrown.append(Throw(purpose, number, self._series))
        return number


def keyed_number(secret: str, series: int, purpose: Purpose) -> int:
    # Values in the last, incomplete run of `sides` are passed over, so that no face is favoured.
    fair_below = 2**32 - 2**32 % purpose.sides
    for counter in count():
        message = f"{series}|{purpose.turn}|{purpose.kind}|{purpose.subject}|{purpose.attempt}|{counter}"
        value = int.from_bytes(hmac.digest(secret.encode(), message.encode(), "sha256")[:4], "big")
        if value < fair_below:
            break
    return value % purpose.sides + 1


def fingerprint(secret: str) -> str:
    """What is posted at the start, to show that the secret revealed at the end is the one that was used."""
    return hashlib.sha256(secret.encode()).hexdigest()
