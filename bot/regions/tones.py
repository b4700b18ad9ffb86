"""How light each pixel is: from ink at 0, through its area's own colour at 128, to cream at 255."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

from bot.maps.drawing.curves import paced
from bot.maps.drawing.style import FILL, PURE
from bot.maps.sheets.atlas import LAKE, RIVER, WILDERNESS
from bot.maps.sheets.layers import BARRIER, TONES
from bot.regions import earth, grids
from bot.regions.borders import Marks
from bot.regions.grids import Grid, Pair
from bot.regions.projection import Frame
from bot.regions.survey import Survey

_GLOW, _WILDS_EDGE, _CLEAR = 17, 255, 128
_NEAREST_TONE = np.abs(np.arange(256)[:, None] - TONES).argmin(axis=1).astype(np.uint8)


def _relief(frame: Frame) -> Grid:
    """Close up, the samples are too far apart, so made-up folds are added where the land really is rugged."""
    coarse = frame.coarser(max(2, min(10, round(1.6 / frame.km))))
    real = grids.resized(earth.shade(coarse), frame.size)
    closeness = float(np.clip(np.log(2 / frame.km) / np.log(5), 0, 1))
    if not closeness:
        return 1.25 * real
    half = frame.coarser(2)
    shape, rugged = half.size[::-1], grids.resized(earth.ruggedness(coarse), half.size)
    folds = sum(-np.abs(grids.noise(shape, length)) * length for length in (13, 6, 3)) * np.minimum(rugged + 0.06, 0.8)
    heights = ndimage.gaussian_filter(grids.resized(earth.heights(coarse), half.size), min(12, 2 / half.km))
    down, across = np.gradient(8 * folds + 0.2 * heights / half.km)
    return (1.25 - 0.85 * closeness) * real + closeness * grids.resized(down + across, frame.size)


def _line(mask: Grid, width: float) -> Grid:
    """Smooth, along a mask that is two pixels wide."""
    blurred = Image.fromarray(mask * np.uint8(255)).filter(ImageFilter.GaussianBlur(0.45 + width / 6))
    strength = np.clip(np.linspace(0, 0.6 + 0.42 * width, 256, dtype=np.float32) - 0.06 * width, 0, 1)
    return strength[np.asarray(blurred)]


def _frontiers(edges: Grid, land: Grid, glows: Grid) -> tuple[Grid, Grid]:
    """The number of the edge that each pixel is near, and what a heavy line there takes off its tone."""
    if not edges.any():
        return edges, np.zeros(edges.shape, np.float32)
    down, across = ndimage.distance_transform_edt(edges == 0, return_distances=False, return_indices=True)
    rows, columns = (np.arange(side, dtype=np.int32) for side in edges.shape)
    away = np.sqrt((down - rows[:, None]) ** 2 + (across - columns) ** 2, dtype=np.float32)
    near = (away < _GLOW) & land
    numbers, shade = np.zeros_like(edges), np.zeros_like(away)
    numbers[near] = edges[down[near], across[near]]
    away = ndimage.uniform_filter(away, 3)[near]
    shade[near] = np.maximum(230 * np.clip(2.6 - away, 0, 1), 48 * np.clip(1 - away / _GLOW, 0, 1) ** 1.5 * glows[near])
    return numbers, shade


def _water(survey: Survey, areas: Grid) -> Grid:
    offshore = 2 * grids.resized(grids.distance(survey.land[::2, ::2]), survey.frame.size)
    water = PURE + np.float32(11) * (offshore < 17) + np.float32(15) * (offshore < 7)
    y, x = np.nonzero((areas == LAKE) & (offshore > 3))
    hatched = (x + y) % 26 < 8
    water[y[hatched], x[hatched]] = 170
    limits = grids.edges(areas, areas >= survey.first_sea)
    y, x = np.nonzero(limits)
    upright = sum(limits[np.clip(y + step, 0, len(limits) - 1), x].astype(int) for step in range(-4, 5)) > 3
    limits[y, x] = np.where(upright, y, x) // 12 % 2
    water += 100 * _line(limits, 3)
    islands_own = (survey.areas > LAKE) & ~survey.land
    if islands_own.any():
        water[islands_own] = 208
        water *= 1 - 0.7 * _line(grids.edges(islands_own, ~survey.land), 1)
    return water


def painted(
    survey: Survey, areas: Grid, frontiers: list[Pair], touching: dict[Pair, Grid], marks: Marks, ink: Image.Image
) -> tuple[Grid, Grid, Grid]:
    """The three pictures of a map's layers. `ink` darkens or lightens all, except where it is mid-grey."""
    land, frame, wild = survey.land, survey.frame, areas == WILDERNESS
    relief = _relief(frame)
    relief -= np.clip(relief, -1.5, 1.5)
    ground = np.where(wild, PURE + np.clip(relief * 0.7, -16, 30), FILL + np.clip(relief, -32, 28))
    tones = np.where(land, ground, _water(survey, areas))
    most_rank = 5 if frame.km > 2.5 else 7 if frame.km > 1.2 else 12
    rivers = (np.asarray(earth.rivers(frame.coarser(0.5), most_rank, 4).reduce(2)) > 127) & land
    tones[rivers] = 154
    tones -= 125 * _line(grids.edges(areas, land), 2) * land
    tones *= 1 - 0.72 * _line(grids.edges(land, np.ones_like(land)), 1)

    edges = grids.edges(wild, land) * np.uint8(_WILDS_EDGE)
    for number, pair in enumerate(frontiers, 1):
        edges[touching[pair][:, 1], touching[pair][:, 0]] = number
    numbers, shade = _frontiers(edges, land, ~wild)
    heavy = tones - shade
    tones = np.where(numbers == _WILDS_EDGE, heavy, tones)

    areas = areas + rivers * np.uint8(RIVER)
    if marks.barriers:
        walls = np.zeros(areas.shape, bool)
        walls[tuple(np.concatenate(list(marks.barriers.values())).T[::-1])] = True
        away = ndimage.gaussian_filter(grids.distance(walls), 0.8)
        stripes = np.add.outer(*map(np.arange, areas.shape)) // 9 % 2
        areas[away < 6] = BARRIER
        tones, heavy = (
            np.where(away < 5, np.where(stripes, PURE, 255), each * np.clip(away - 7, 0, 1)) for each in (tones, heavy)
        )
    marked = np.asarray(ink) != _CLEAR
    strength = np.asarray(ink)[marked] / _CLEAR - 1
    for each in (tones, heavy):
        each[marked] += strength * np.where(strength > 0, 255 - each[marked], each[marked])
    plain, bold = (_NEAREST_TONE[np.clip(each, 0, 255).astype(np.uint8)] for each in (tones, heavy))
    return areas, plain + 16 * bold, numbers


def inked(survey: Survey, marks: Marks, ties: list[Grid]) -> Image.Image:
    """Each place's dot, the crossings, and the lines that tie names to places that have no room for them."""
    image = Image.new("L", (2 * survey.frame.size[0], 2 * survey.frame.size[1]), _CLEAR)
    draw = ImageDraw.Draw(image)
    ink, cream = 0, 255
    for colour, width in ((cream, 14), (ink, 6)):
        for tie in ties:
            draw.line((2 * tie).ravel().tolist(), colour, width)
    for x, y in survey.seats.tolist():
        draw.circle((2 * x, 2 * y), 13, cream, ink, 5)
    for ends in marks.crossings.values():
        start, end = 2 * ends @ (1, 1j)
        way, middle = (end - start) / abs(end - start), (start + end) / 2
        half = max(abs(end - start) / 2 + 26, 50)
        barbs = [half, half - 30 + 22j, half - 30 + 7j]
        side = [*barbs, *(-barb.conjugate() for barb in reversed(barbs))]
        outline = [middle + way * point for point in (*side, *(point.conjugate() for point in reversed(side)))]
        points = [(point.real, point.imag) for point in outline]
        draw.line([*points, points[1]], ink, 8, "curve")
        draw.polygon(points, cream)
        shaft = [(point.real, point.imag) for point in (middle - way * (half - 36), middle + way * (half - 36))]
        for x, y in paced(shaft, 22) if half > 80 else ():
            draw.circle((x, y), 5, ink)
    return image.reduce(2)
