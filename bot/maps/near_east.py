"""The Near East, on its real coastline."""

from collections.abc import Mapping

from PIL import Image, ImageChops

from bot.maps import marks
from bot.maps.atlas import RIVER, WILDERNESS, atlas, layer
from bot.maps.lettering import ITALIC, words
from bot.maps.sheet import Sheet
from bot.maps.sprites import Piece, put
from bot.maps.stacks import Stack
from bot.maps.style import SAND, SEA, Colour, Palette, toned


class NearEastSheet(Sheet):
    def __init__(self, colours: list[Colour]) -> None:
        self.sites = atlas().sites
        self.routes = {border.areas: border.route for border in atlas().borders}
        self.palette = Palette(colours)
        self.cartouche = 22, layer("areas").height - 18

    def ground(self, holders: Mapping[str, Colour], stacks: Mapping[str, Stack]) -> Image.Image:
        ramps = [self.palette.start_of(SEA)] * 256
        ramps[WILDERNESS] = self.palette.start_of(SAND)
        for province, colour in holders.items():
            ramps[atlas().numbers[province]] = self.palette.start_of(colour)
        image = ImageChops.add_modulo(
            layer("areas").point(ramps), _tones(holders).point(self.palette.steps())
        )
        image.putpalette(self.palette.bands)
        signs = [Piece(marks.strait(), border.strait) for border in atlas().borders if border.strait]
        for caption, (x, y) in atlas().captions.items():
            on_land = layer("areas").getpixel((int(x), int(y))) in (WILDERNESS, RIVER)
            colour = toned(SAND, 70) if on_land else toned(SEA, 208)
            signs.append(Piece(words(caption, 29, colour, ITALIC), (x, y)))
        return put(image.convert("RGB"), signs)


def _tones(holders: Mapping[str, Colour]) -> Image.Image:
    """With a heavy line wherever neighbours have different holders."""
    shade = Image.new("L", layer("tones").size)
    for border in atlas().borders:
        one, other = border.areas
        if border.shade and holders[one] != holders[other]:
            patch, (left, top) = layer("frontiers").crop(border.shade), border.shade_at
            box = left, top, left + patch.width, top + patch.height
            shade.paste(ImageChops.lighter(shade.crop(box), patch), box)
    return ImageChops.subtract(layer("tones"), shade)
