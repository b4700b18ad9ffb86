"""A picture as a file."""

import struct
from io import BytesIO
from pathlib import PurePath
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

from engine.words import clip

MOST_ALT = 1000


class Picture(NamedTuple):
    data: bytes
    filename: str
    alt: str


def encoded(image: Image.Image, kind: str, **options: int | bytes) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png(image: Image.Image, name: str, alt: str) -> Picture:
    """Of a picture with a palette. ISA-L packs it in a quarter of the time that Pillow's zlib takes."""
    # Each row starts with the number of its filter, and cropping from outside the picture supplies a 0.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    file = BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">2I5B", *image.size, 8, 3, 0, 0, 0))
    putchunk(file, b"PLTE", bytes(image.getpalette() or []))
    putchunk(file, b"IDAT", isal_zlib.compress(rows, 1))
    putchunk(file, b"IEND")
    return Picture(file.getvalue(), f"{name}.png", clip(alt, MOST_ALT))


def thumbnail(picture: Picture, most_bytes: int) -> Picture:
    """A WebP copy, as large as fits. No picture takes fewer than about 100 bytes."""
    image = Image.open(BytesIO(picture.data)).convert("RGB")
    width = min(image.width, 1400)
    while True:
        copy = image.resize((width, max(1, image.height * width // image.width)), Image.Resampling.HAMMING)
        data = encoded(copy, "WEBP", quality=60, method=2)
        if len(data) <= most_bytes:
            return Picture(data, PurePath(picture.filename).with_suffix(".webp").name, picture.alt)
        if width == 1:
            raise ValueError(f"No picture fits in {most_bytes} bytes.")
        width = max(1, int(width * 0.97 * (most_bytes / len(data)) ** 0.7))
