"""Where each area's name and counters stand, and how large they can be, so that none can ever meet another's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from bot.maps.drawing.sites import LABEL_RISE, SIGNS_RISE, Site
from bot.maps.panels import HEADER
from bot.maps.sheets.atlas import FIRST_AREA, WILDERNESS
from bot.maps.sheets.layers import LARGEST_SCALE, SMALLEST_SCALE
from bot.maps.stacks import Place, stacked
from bot.regions import grids
from bot.regions.grids import Grid
from bot.regions.survey import CELL, Survey, too_close

_SCALES = (LARGEST_SCALE, 1.15, 1, 0.9, 0.8, 0.71, 0.63, 0.55, 0.47, SMALLEST_SCALE)
_CHOICES, _FARTHEST, _FROM_SEAT = 400, 44, 80
"""Spots tried for an area, and how many cells from its edge and from its seat they may be."""
_SIZE_IS_WORTH = 4.5
_COUNTERS, _FIRST_ROW, _SIGNS = (-93, -37, 93, 111), (-60, -35, 60, 35), 60


class Stands(NamedTuple):
    scale: float
    anchors: Grid
    boxes: Grid
    """All that may be covered."""
    apart: list[int]
    """The areas that had no room for their own names and counters."""


class _Choices(NamedTuple):
    anchors: Grid
    boxes: Grid
    cost: Grid
    apart: Grid


def _shape(place: Place) -> Grid:
    """The boxes of its name, its counters and its signs, about its anchor."""
    label = stacked(place, Site.block(0, 0)).label.box
    signs = (-_SIGNS, -LABEL_RISE - SIGNS_RISE - 23, _SIGNS, -LABEL_RISE)
    return np.array([np.add(label, (-3, -1, 3, 1)), _COUNTERS, label if place.at_sea else signs], float)


def _totals(mask: Grid) -> Grid:
    return np.pad(mask.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32), ((1, 0), (1, 0)))


def _share(totals: Grid, anchors: Grid, box: Grid) -> Grid:
    limits = np.tile(totals.shape[::-1], 2) - 1
    left, top, right, bottom = np.clip(((np.tile(anchors, 2) + box) / CELL).round().astype(int), 0, limits).T
    inside = totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]
    return inside / np.maximum((right - left) * (bottom - top), 1)


def _overlap(boxes: Grid, others: Grid) -> Grid:
    """Of each choice's boxes with all the others."""
    low, high = boxes[..., :2].min(axis=(0, 1)), boxes[..., 2:].max(axis=(0, 1))
    left, top, right, bottom = others[(others[:, :2] < high).all(axis=1) & (others[:, 2:] > low).all(axis=1)].T
    across = np.minimum(boxes[..., 2, None], right) - np.maximum(boxes[..., 0, None], left)
    down = np.minimum(boxes[..., 3, None], bottom) - np.maximum(boxes[..., 1, None], top)
    return (np.maximum(across, 0) * np.maximum(down, 0)).sum(axis=(1, 2))


class _Ground:
    """What one area has to stand on."""

    def __init__(self, cells: Grid, number: int, held: Grid, place: Place, seat: Grid) -> None:
        self._cells, self._number, self._held, self._seat = cells, number, held, seat
        self._shape, self._at_sea = _shape(place), place.at_sea
        x, y = seat // CELL
        window = grids.widened((slice(y, y), slice(x, x)), _FROM_SEAT // (1 + place.at_sea))
        self._away = np.full(cells.shape, np.inf, np.float16)
        pieces, _ = ndimage.label(cells[window] == number, np.ones((3, 3)))
        home = grids.nearest_in(pieces > 0, (x - window[1].start, y - window[0].start))
        self._away[window] = away = grids.distance(pieces == pieces[home[1], home[0]])
        spots = np.argwhere(away[::2, ::2] < _FARTHEST) * 2 + (window[0].start, window[1].start)
        inside = np.argsort(self._away[tuple(spots.T)].astype(float) * 8 + np.hypot(*(spots - (y, x)).T), kind="stable")
        self._spots = spots[inside[: 5 * _CHOICES], ::-1] * CELL + CELL // 2

    def choices(self, scale: float, signs: Grid) -> _Choices:
        own = self._cells == self._number
        foreign = ((self._cells >= FIRST_AREA) if self._at_sea else self._held) & ~own
        own_totals, foreign_totals = _totals(own), _totals(foreign)
        shape, (rows, columns) = self._shape * scale, self._cells.shape
        low, high = self._spots + shape[:, :2].min(axis=0), self._spots + shape[:, 2:].max(axis=0)
        anchors = self._spots[((low > (8, HEADER + 2)) & (high < (columns * CELL - 8, rows * CELL - 4))).all(axis=1)]
        x, y = (anchors // CELL).T
        name_y = ((anchors[:, 1] - LABEL_RISE * scale) // CELL).astype(int)
        trespass = foreign[y, x] | foreign[name_y, x]
        away = np.minimum(self._away[y, x], self._away[name_y, x]).astype(float)
        cost = (
            4.0 * trespass
            + 2.2 * (away > 2)
            + away / 12
            + np.hypot(*(anchors - self._seat).T) / (350 if self._at_sea else 800)
        )
        cost += (away > 2) * (self._cells[y, x] == WILDERNESS) * 1.5
        for box, to_own, to_foreign in (
            (shape[0], 0.9, 2.2),
            (np.multiply(_FIRST_ROW, scale), 0.9, 2.2),
            (shape[1], 0.3, 0.7),
            (np.array((-130, -150, 130, 110)), 0.5, 0),
        ):
            cost += to_own * (1 - _share(own_totals, anchors, box))
            cost += to_foreign * _share(foreign_totals, anchors, box)
        order = np.argsort(cost, kind="stable")
        rest = order[_CHOICES // 2 : 9 * _CHOICES]
        best = np.concatenate([order[: _CHOICES // 2], rest[:: max(1, 2 * len(rest) // _CHOICES)]])
        boxes = (np.tile(anchors[best], 2)[:, None] + shape).astype(np.float32)
        hidden = np.minimum(_overlap(boxes[:, :2], signs) / 500, 2.5) if len(best) else 0
        return _Choices(anchors[best], boxes, cost[best] + hidden, (trespass | (away > 3))[best])


def stands(survey: Survey, areas: Grid, seats: Grid, places: Sequence[Place], signs: Grid) -> Stands:
    """`signs` are the boxes of marks that should stay in sight. Counters shrink while that helps them to fit."""
    cells = areas[CELL // 2 :: CELL, CELL // 2 :: CELL]
    held = (cells >= FIRST_AREA) & (cells < survey.first_sea)
    grounds = [_Ground(cells, FIRST_AREA + n, held, place, seats[n]) for n, place in enumerate(places)]
    sizes = np.bincount(cells.ravel(), minlength=FIRST_AREA + len(places))[FIRST_AREA:]
    best, least = None, np.inf
    for scale in _SCALES:
        choices = [ground.choices(scale, signs) for ground in grounds]
        if not all(len(each.cost) for each in choices):
            continue
        if _fault([each.cost[0] for each in choices], 0, scale) > least:
            break
        if picks := _settled(choices, np.argsort(sizes), scale):
            anchors, boxes, costs, apart = zip(
                *([part[pick] for part in each] for each, pick in zip(choices, picks, strict=True)), strict=True
            )
            if (fault := _fault(costs, sum(apart), scale)) < least:
                least = fault
                best = Stands(scale, np.array(anchors), np.concatenate(boxes), np.nonzero(apart)[0].tolist())
    if best is None:
        raise too_close(survey.names, survey.seats)
    return best


def _fault(costs: Sequence[float], apart: int, scale: float) -> float:
    smallness = -_SIZE_IS_WORTH * np.log(scale) / (1 + (scale > 1))
    return float(np.mean(np.square(costs)) ** 0.5 + 5 * apart / len(costs) + smallness)


def _settled(choices: Sequence[_Choices], order: Grid, scale: float) -> list[int] | None:
    """Each in turn takes its best spot, minding the others more each time. None if some still overlap."""
    picks = [0] * len(choices)
    boxes = np.array([each.boxes[0] for each in choices])
    for price in (0.3, 0.6, 1, 2, 4, 8, 20, 60, 1000, 1000):
        clear = True
        for n in order:
            boxes[n] = -1
            others = boxes.reshape(-1, 4)
            if picks[n] or _overlap(choices[n].boxes[:1], others)[0]:
                overlap = _overlap(choices[n].boxes, others) / (8000 * scale**2)
                picks[n] = int((choices[n].cost + price * (overlap + 0.05 * (overlap > 0))).argmin())
                clear &= not overlap[picks[n]]
            boxes[n] = choices[n].boxes[picks[n]]
        if clear:
            return picks
    return None
