"""Coasts, lakes, rivers and named seas, from Natural Earth, without what people have dug or dammed since."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import shapefile

from bot.regions.shapes import STEPS, Shape, Shapes

Grid = Any
Record = dict[str, Any]

# The outlines below are model-written, as longitude and latitude, and were checked by eye on maps.
_CHANNELS = (
    "28.98,40.97 29.01,41.04 29.07,41.1 29.07,41.16 29.16,41.26",  # the Bosporus
    "26.15,40.01 26.38,40.1 26.39,40.2 26.68,40.38 26.85,40.48",  # the Dardanelles
    "36.5,45.1 36.52,45.28 36.65,45.35 36.7,45.48",  # Kerch
    "15.56,38.05 15.6,38.2 15.68,38.26 15.72,38.33",  # Messina
    "-5.9,35.92 -5.55,35.95 -5.25,36.02",  # Gibraltar
    "21.65,38.28 21.77,38.32 21.9,38.35",  # Rhion
    "12.55,56.13 12.65,56.04 12.7,55.9",  # the Sound
    "43.25,12.8 43.35,12.55 43.5,12.35",  # Bab-el-Mandeb
    "130.85,33.97 130.92,33.91 130.96,33.96 131.05,33.98",  # Kanmon
)
_ARAL = (
    "58.2,44.5 58.3,45 58.6,45.5 58.7,45.85 59.3,45.95 59.6,46.3 60.1,46.15 60.1,46.55 60.8,46.7 61.3,46.5 61.6,46.75 "
    "61.5,46.4 61.1,46.1 61,45.7 61.4,45.3 61.9,45 61.7,44.7 61.2,44.5 61.1,44.1 60.9,43.7 60.2,43.55 59.6,43.8 "
    "59,43.8 58.4,43.7 58.3,44.1"
)
_PARTS_OF_SEAS = {
    "Mediterranean Sea": {
        "Sardinian Sea": "-1,35 10,35 10,44 -1,44",
        "Sicilian Sea": "10,33 15.1,33 15.1,39 10,39",
        "Libyan Sea": "15.1,29 26.2,29 26.2,39 15.1,39",
        "Levantine Sea": "26.2,29 37,29 37,38 26.2,38",
    },
    "Sea of Crete": {"Myrtoan Sea": "22.4,36.4 24.4,36.4 24.4,37.6 23.7,38.1 22.4,38.1"},
    "Aegean Sea": {"Thracian Sea": "23.6,39.9 26.1,39.9 27,40.6 27,41.1 23.6,41.1"},
    "Ionian Sea": {"Gulf of Corinth": "21.75,38 23.3,37.9 23.3,38.5 21.75,38.5"},
    "Philippine Sea": {
        "Hyuga Sea": "130.7,29 135.8,29 135.8,34 130.7,34",
        "Enshu Sea": "135.8,29 141,29 140,35.6 135.8,35.6",
    },
    "North Atlantic Ocean": {
        "Celtic Sea": "-9.8,51.5 -11,49 -5,47.8 -4,52.3 -7,52.5",
        "Gulf of Cadiz": "-9,37.3 -8.5,33.5 -5.5,34 -5.5,37.5",
    },
}
_NAMES = {
    "Appennino Ligure": "Apennines",
    "Tikahtnu Inlet": "Cook Inlet",
    "Hangzhouwan": "Hangzhou Bay",
    "Sea of the Hebrides": "Hebridean Sea",
    "Great Barrier Reef": "Coral Sea",
    "Great Australian Bight": "Australian Bight",
    "Gulf of Saint Lawrence": "St Lawrence Gulf",
    "Joseph Bonaparte Gulf": "Timor Sea",
    "Ahag": "Ahaggar",
    "Chuk-to": "Jeju",
    "Columbia Kootenay Mountain": "Columbia Mountains",
    "Cruach nam Miseag": "Grampians",
    "Crystal Mountain": "Crystal Mountains",
    "Grande Sertão Veredas National Park": "Serra Geral",
    "Mainland Tasmania": "Tasmania",
    "Mount Nyangani": "Eastern Highlands",
    "Ryan Bullard": "Utupua",
    "Serra da Mantiquiera": "Serra da Mantiqueira",
    "Southern Alps/Kā Tiritiri o te Moana": "Southern Alps",
}
"""Natural Earth's English names for these are wrong, little known, too long, or those of one hill."""
_MODERN_LAKES = {
    "Salton Sea",
    "Lake Razazah",
    "South Aral Sea",
    "North Aral Sea",
    "Barsakelmes Lake",
    "Aydar Ko‘l",
    "Great Bitter Lake",
}
_DAMMED = re.compile("Reservoir|Presa")
_UNNAMED_DAM = (31.4, 49.9)
"""On the Dnieper, below Kyiv."""
_WILDS = {"Desert", "Range/mtn", "Island", "Plateau"}


def features(folder: Path, layer: str) -> Iterator[tuple[Record, list[Grid]]]:
    """Each with its rings or lines, in degrees."""
    (file,) = folder.glob(f"*/ne_10m_{layer}.shp")
    for feature in shapefile.Reader(file).iterShapeRecords():
        points = np.array(feature.shape.points)
        if len(points):
            record = {key.lower(): value for key, value in feature.record.as_dict().items()}
            yield record, [points[start:end] for start, end in pairwise([*feature.shape.parts, len(points)])]


def area(ring: Grid) -> float:
    """In square degrees, and negative for a hole."""
    x, y = ring.T
    return float(np.dot(y[:-1], x[1:]) - np.dot(x[:-1], y[1:])) / 2


def _degrees(text: str) -> Grid:
    return np.array([pair.split(",") for pair in text.split()], float)


def _shape(points: Grid, name: str = "", rank: int = 0, grain: int = 1) -> Shape:
    whole = np.round(points * STEPS / grain).astype("<i4") * grain
    steps = np.diff(whole, axis=0, prepend=np.zeros((1, 2), "<i4"))
    moving = steps.any(axis=1)
    moving[0] = True
    west, south, east, north = (round(float(side), 2) for side in (*points.min(axis=0), *points.max(axis=0)))
    return Shape(name, rank, (west, south, east, north), steps[moving].tobytes())


def _name(record: Record) -> str:
    return str(_NAMES.get(record["name_en"]) or record["name_en"]).replace(" mountains", " Mountains")


def _seas(folder: Path) -> Iterator[Shape]:
    named = [
        (record, ring)
        for record, rings in features(folder, "geography_marine_polys")
        for ring in rings
        if record["name_en"] and record["featurecla"] != "river" and area(ring) > 0
    ]
    parts = dict(_PARTS_OF_SEAS)
    # The oceans first, and then the Mediterranean, so that their parts lie under the other seas.
    named.sort(key=lambda sea: (sea[0]["featurecla"] != "ocean", sea[0]["name"] != "Mediterranean Sea"))
    last = {record["name"]: n for n, (record, _) in enumerate(named)}
    for n, (record, ring) in enumerate(named):
        yield _shape(ring, _name(record), grain=20)
        if last[record["name"]] == n:
            yield from (_shape(_degrees(part), name) for name, part in parts.get(record["name"], {}).items())


def _is_old(lake: Record, shore: Grid) -> bool:
    dammed = _DAMMED.search(f"{lake['featurecla']} {lake['name']} {lake['name_en']}") or (lake["year"] or 0) > 0
    return not (dammed or lake["name"] in _MODERN_LAKES or np.abs(shore - _UNNAMED_DAM).max() < 0.7)


def shapes(folder: Path) -> Shapes:
    coasts = [
        ring
        for record, rings in features(folder, "land")
        for ring in rings
        if record["featurecla"] != "Null island" and ring[:, 1].max() > -60
    ]
    lakes = [ring for record, rings in features(folder, "lakes") if _is_old(record, rings[0]) for ring in rings]
    return Shapes(
        land=[_shape(ring) for ring in coasts if area(ring) > 0],
        inland_seas=[_shape(ring) for ring in coasts if area(ring) < 0],
        lakes=[_shape(ring, grain=2) for ring in [*(ring for ring in lakes if area(ring) > 0), _degrees(_ARAL)]],
        channels=[_shape(_degrees(channel)) for channel in _CHANNELS],
        rivers=[
            _shape(line, rank=int(record["scalerank"]), grain=4)
            for record, lines in features(folder, "rivers_lake_centerlines")
            for line in lines
            if "Canal" not in f"{record['name']} {record['featurecla']}"
        ],
        seas=list(_seas(folder)),
        wilds=[
            _shape(max(rings, key=area), _name(record), int(record["scalerank"]), grain=100)
            for record, rings in features(folder, "geography_regions_polys")
            if record["featurecla"] in _WILDS and record["name_en"]
        ],
    )
