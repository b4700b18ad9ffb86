"""Positions, put into pictures. Everything here takes a while, and may be called from any thread."""

from typing import Any

from bot.maps.campaign_map import CampaignMap
from bot.maps.picture import Picture, png, thumbnail
from engine.game import Game
from engine.near_east.game import NearEast

__all__ = ["Picture", "draw", "thumbnail"]


def draw(game: Game[Any], position: Any, title: str, backdrop: bytes | None = None) -> Picture | None:
    if not isinstance(game, NearEast):
        return None
    painter = CampaignMap(game, backdrop)
    return png(
        painter.palette.fit(painter.paint(position, title)), painter.name, painter.describe(position, title)
    )
