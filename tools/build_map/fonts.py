"""The type, with lining figures as its ordinary ones: Pillow cannot ask for them without Raqm."""

from pathlib import Path

from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FACES = {
    "AlegreyaSans-ExtraBold.ttf": "alegreya-sans/800ExtraBold/AlegreyaSans_800ExtraBold.ttf",
    "Alegreya-ExtraBold.ttf": "alegreya/800ExtraBold/Alegreya_800ExtraBold.ttf",
    "Alegreya-BoldItalic.ttf": "alegreya/700Bold_Italic/Alegreya_700Bold_Italic.ttf",
}


def build_fonts(packages: Path, folder: Path) -> None:
    for name, source in FACES.items():
        font = TTFont(packages / "@expo-google-fonts" / source, recalcTimestamp=False)
        _line_the_figures(font)
        cutter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=["*"], hinting=False))
        cutter.populate(unicodes=font.getBestCmap())
        cutter.subset(font)
        _box_missing_letters(font)
        font.save(folder / name)


def _line_the_figures(font: TTFont) -> None:
    table = font["GSUB"].table
    feature = next(record.Feature for record in table.FeatureList.FeatureRecord if record.FeatureTag == "lnum")
    lining = table.LookupList.Lookup[feature.LookupListIndex[0]].SubTable[0].mapping
    for characters in font["cmap"].tables:
        for digit in b"0123456789":
            characters.cmap[digit] = lining.get(characters.cmap[digit], characters.cmap[digit])


def _box_missing_letters(font: TTFont) -> None:
    pen = TTGlyphPen(None)
    for first, *corners in (((60, 0), (60, 620), (500, 620), (500, 0)), ((130, 70), (430, 70), (430, 550), (130, 550))):
        pen.moveTo(first)
        for corner in corners:
            pen.lineTo(corner)
        pen.closePath()
    font["glyf"][".notdef"], font["hmtx"][".notdef"] = pen.glyph(), (560, 60)
