"""From degrees to pixels and back.

The map swells around Anatolia, where four provinces and three seas must each have room for four counters,
and shrinks toward the foot of the Red Sea, where nothing happens.
"""

from typing import Any

import numpy as np

Grid = Any
"""A numpy array."""

WIDTH, HEIGHT = 2000, 1340
FINE = 2
"""Layers are worked at this many times their final size, for smooth edges."""

_FOCUS_DEGREES = (30.0, 38.8)
_FOCUS_PIXELS = (500, 296)
_EASTING, _NORTHING = 0.86, 0.95

_RADII = np.linspace(0, 200, 4001)
_SWOLLEN = 36 * _RADII + 235 * np.tanh(_RADII / 8)
_ROWS = np.linspace(-9000, 9000, 4001)
_SQUASHED = _ROWS - 0.36 * 90 * np.logaddexp(0, (_ROWS - 1020) / 90)


def to_pixels(degrees: Any) -> Grid:
    """Rows of (longitude, latitude) become rows of (x, y)."""
    longitude, latitude = np.asarray(degrees, float).T
    east, south = (longitude - _FOCUS_DEGREES[0]) * _EASTING, (_FOCUS_DEGREES[1] - latitude) * _NORTHING
    radius = np.hypot(east, south) + 1e-9
    scale = np.interp(radius, _RADII, _SWOLLEN) / radius
    row = np.interp(_FOCUS_PIXELS[1] + south * scale, _ROWS, _SQUASHED)
    return np.stack([_FOCUS_PIXELS[0] + east * scale, row], axis=-1)


def to_degrees(x: Grid, y: Grid) -> tuple[Grid, Grid]:
    east, south = x - _FOCUS_PIXELS[0], np.interp(y, _SQUASHED, _ROWS) - _FOCUS_PIXELS[1]
    radius = np.hypot(east, south) + 1e-9
    scale = np.interp(radius, _SWOLLEN, _RADII) / radius
    return _FOCUS_DEGREES[0] + east * scale / _EASTING, _FOCUS_DEGREES[1] - south * scale / _NORTHING
