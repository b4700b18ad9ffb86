"""The names of deserts, ranges and islands, on land that is not in play."""

import numpy as np
from PIL import Image
from scipy import ndimage

from bot.maps.drawing.lettering import ITALIC, words
from bot.maps.sheets.atlas import WILDERNESS
from bot.regions import earth, grids
from bot.regions.grids import Grid
from bot.regions.survey import CELL, Survey

_MOST, _TONE = 6, 62


def put_captions(ink: Image.Image, survey: Survey, taken: Grid) -> None:
    """`taken` are the boxes to keep out of. The smaller of two features is drawn over the greater."""
    free = survey.areas[CELL // 2 :: CELL, CELL // 2 :: CELL] == WILDERNESS
    for left, top, right, bottom in np.maximum(taken // CELL, 0).astype(int):
        free[top : bottom + 1, left : right + 1] = False
    zones, names = earth.named(survey.frame.coarser(CELL), sorted(earth.shapes().wilds, key=lambda wild: wild.rank))
    sizes = np.bincount(zones[free], minlength=len(names))
    shown = 0
    for zone in np.argsort(-sizes, kind="stable")[:20]:
        if not zone or sizes[zone] < 500 or shown == _MOST or names[zone] in survey.names:
            continue
        letters = words(names[zone], 31, face=ITALIC).getchannel("A")
        across, down = letters.width // CELL + 7, letters.height // CELL + 3
        fits = ndimage.minimum_filter(free, (down, across), mode="constant") & (zones == zone)
        if fits.any():
            y, x = np.unravel_index((grids.distance(~(free & (zones == zone))) * fits).argmax(), fits.shape)
            ink.paste(_TONE, (int(x) * CELL - letters.width // 2, int(y) * CELL - letters.height // 2), letters)
            free[max(0, y - 2 * down) : y + 2 * down, max(0, x - across) : x + across] = False
            shown += 1
