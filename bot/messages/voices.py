"""The voice of each rule set."""

from typing import Any

from bot.messages.dbmm import DbmmVoice
from bot.messages.near_east import NearEastVoice
from bot.messages.piston import PistonVoice
from bot.messages.voice import Voice
from engine.game import Game

_VOICES: dict[str, type[Voice[Any]]] = {"near-east": NearEastVoice, "piston": PistonVoice, "dbmm": DbmmVoice}


def voice_of(game: Game[Any]) -> Voice[Any]:
    return _VOICES[game.rules](game)
