"""Positions, put into pictures."""

from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from engine.game import Game


class Picture(NamedTuple):
    data: bytes
    filename: str
    alt: str


def draw(game: Game[Any], position: Any, title: str, backdrop: bytes | None = None) -> Picture | None:
    if game.rules != "near-east":
        return None
    heading = f"{game.setup.scenario.calendar.date_of(position.turn)}: {title}"
    lines = [heading, *(f"{army.id} {army.strength} {army.area}" for army in position.armies.values())]
    image, file = Image.new("L", (550, 20 * len(lines) + 20), "white"), BytesIO()
    ImageDraw.Draw(image).text((10, 10), "\n".join(lines), font_size=15)
    image.save(file, "PNG")
    return Picture(file.getvalue(), "map.png", heading[:1000])
