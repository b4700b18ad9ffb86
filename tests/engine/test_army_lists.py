from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.army_lists import read_army, read_elements
from engine.army_lists.names import BASE_SIZES
from engine.refusal import Refusal
from engine.troops import TROOP_TYPES, Element, written

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

ROMANS = "1 x Bd (Gen), 7 x Bd, 2 x Cv, 2 x Ps"
LEGION = "1 x 3Cv (Gen), 1 x 3Cv, 8 x 4Bd, 2 x 2Ps"
GAULS = read_army("1x3Cv (Gen), 2x3Cv, 6x4Wb, 3x2Ps").elements


@pytest.mark.parametrize("size", [None, 12])
@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("8 Bd, 2 Cv, 2 Ps", ROMANS),
        ("1x3Cv (Gen), 1x3Cv, 8x4Bd, 2x2Ps", LEGION),
        ("1 x El (Gen), 1 x El, 6 x 4Wb, 4 × Ps.", "1 x El (Gen), 1 x El, 6 x 4Wb, 4 x Ps"),
        (
            "LCh Gen; 2 x LCh; 2 x Cv; 6 x warriors (4Wb); 1 x Ps",
            "1 x LCh (Gen), 2 x LCh, 2 x Cv, 6 x 4Wb, 1 x Ps",
        ),
        ("1 Cv (Gen) 1 Cv 6 Bd 2 Ps 2 Sp", "1 x Cv (Gen), 1 x Cv, 6 x Bd, 2 x Ps, 2 x Sp"),
        ("2 3Kn (Companions), 6 4Pk, 4 2Ps", "1 x 3Kn (Gen), 1 x 3Kn, 6 x 4Pk, 4 x 2Ps"),
        ("8bd 2cv 2ps", ROMANS),
        ("• 8 Bd\r\n• 2 Cv\r\n• 2 Ps\r\n", ROMANS),
        ("8\tBd\n2\tCv\n\n2\tPs", ROMANS),
        ("- 8 Bd - 2 Cv - 2 Ps", ROMANS),
        ("1. 8 Bd\n2. 2 Cv\n3. 2 Ps", ROMANS),
        ("8 Bd; 2 Cv; 2 Ps = 12", ROMANS),
        ("8Bd,2Cv,2Ps (12)", ROMANS),
        ("Romans: 8 Bd, 2 Cv, 2 Ps. Total: 12 elements", ROMANS),
        ("Bd (8), Cv (2), Ps (2)", ROMANS),
        ("9xSp, 1xGeneral(LCh), 2xchariots (LCh)", "1 x LCh (Gen), 9 x Sp, 2 x LCh"),
        ("Bd x8 Cv x2 Psx2", ROMANS),
        ("Blades: 8, Cavalry: 2, Psiloi: 2", ROMANS),
        ("eight Roman blades, two cavalry and 2 skirmishers", ROMANS),
        ("\ufeff\uff18\u00a0Bd, 2xCv, 2*Ps", ROMANS),
        ("General: 3Cv, 3Cv, 8 x 4 Bd, 2Ps, 2Ps", LEGION),
        ("1 x General (3Cv), 1 x cavalry 3Cv, 8 x spearmen (4Bd), 2 x velites [2Ps]", LEGION),
        ("2 x 3Cv including the general, 8 x 4Bd, 2 x 2Ps", LEGION),
        ("1x3Cv (G), 1x3Cv, 8 x hastati/principes (4Bd), 2 x archers or slingers (2Ps)", LEGION),
        ("1x3Cv (not the general), 1x3Cv (Gen), 8 x hastati and principes (4Bd), 2x2Ps", LEGION),
        ("II/49 Marian Roman: 1x3Cv (Gen), 1x3Cv, 8x4Bd, 2x2Ps", LEGION),
        ("Marian Romans\r\n8 Bd\r\n2 Cv\r\n2 Ps", ROMANS),
        ("3Cv (Gen) 8Bd 3Ps", "1 x 3Cv (Gen), 8 x Bd, 3 x Ps"),
        ("3Cv (Gen) 7Bd 2Ps", "1 x Cv (Gen), 2 x Cv, 7 x Bd, 2 x Ps"),
        ("4Sp 4Bd 4Aux", "1 x Sp (Gen), 3 x Sp, 4 x Bd, 4 x Ax"),
        ("6 light horse, 3 Mtd-4Bw, 3 war wagons", "1 x LH (Gen), 5 x LH, 3 x Mtd-4Bw, 3 x WWg"),
    ],
)
def test_an_army_of_twelve(typed, means, size):
    reading = read_army(typed, size)
    assert written(reading.elements) == means
    assert f"{means}: 12 elements" in reading.echo


def test_the_echo_says_when_the_first_was_taken_as_general():
    assert "took the first" in read_army("8 Bd, 2 Cv, 2 Ps").echo
    assert "took the first" not in read_army(LEGION).echo


@pytest.mark.parametrize(("typed", "kind"), [("3Kn//4Bd", "Kn"), ("3/4Wb", "Wb")])
def test_one_element(typed, kind):
    (element,) = read_army(typed).elements
    assert (element.code, element.kind) == (typed, kind)


def test_the_size_settles_a_joined_digit():
    assert written(read_army("3Cv", 1).elements) == "1 x 3Cv (Gen)"
    assert written(read_army("3Cv", 3).elements) == "1 x Cv (Gen), 2 x Cv"
    assert len(read_army("8bd 2cv 2ps 2lh").elements) == 14


@pytest.mark.parametrize(
    ("typed", "size", "reason"),
    [
        ("3x 4Sp or 2Ps", None, "'3x 4Sp or 2Ps' is a choice"),
        ("2 x nobles (Cv or LH)", None, "is a choice"),
        ("2 Cv/LH", None, "is a choice"),
        ("2 Cv or chariots", None, "is a choice"),
        ("2 Cv / 8 Bd / 2 Ps", None, "put commas between"),
        ("8 Bd, 4 archers", None, "Did you mean Bw or Ps"),
        ("Cv (Gen)\n12 Bd", 12, "I count 13"),
        ("Cavlry\n11 Bd", None, "Did you mean cavalry"),
        ("3Cv 4Bd", None, "'3Cv' could be one element of 3Cv or 3 elements of Cv"),
        ("8bd 2cv 2ps 2lh", 12, "must have 12 elements, and I count 14"),
        ("8 Bd, 4 Cavlry", None, "'4 Cavlry'.*Did you mean cavalry"),
        ("2 x 8Bd", None, "Write Bd, 3Bd, 4Bd or 6Bd"),
        ("Cv Gen, Bd Gen", None, "one general"),
        ("Gen, 11 Bd", None, "'Gen' names no troop type"),
        ("2-4 Bd", None, "more than one number"),
        ("2.5 Bd", None, "cannot read"),
        ("2 Mtd-Cv", None, "for infantry"),
        ("", None, "no elements"),
        ("0 Bd", None, "no elements"),
        ("101 Bd", None, "more than 100"),
        ("9" * 1990 + "Bd", None, "more than 100"),
        ("1Cv " + "8Sp " * 20, None, "more than 100"),
        ("Bd " * 700, None, "up to 2,000"),
        ("4G-1", None, "is a score"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_army_is_refused_with_the_reason(typed, size, reason):
    with pytest.raises(Refusal, match=reason):
        read_army(typed, size)


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("2 Wb, 2 Cv and a Ps", "2 x 4Wb, 2 x 3Cv, 1 x 2Ps"),
        ("none", "none"),
        ("0", "none"),
        ("2wb 2ps", "2 x 4Wb, 2 x 2Ps"),
        ("3 Cv", "1 x 3Cv (Gen), 2 x 3Cv"),
        ("a Cv and the general", "1 x 3Cv (Gen), 1 x 3Cv"),
        ("3Cv (Gen)", "1 x 3Cv (Gen)"),
        ("no Cv, 1 warband", "1 x 4Wb"),
        ("n/a", "none"),
        ("1 Cv (G), 2 Wb", "1 x 3Cv (Gen), 2 x 4Wb"),
        ("2 Cv (not the general)", "2 x 3Cv"),
        ("2 Cv but not General", "2 x 3Cv"),
        ("2 Cv, general survived", "2 x 3Cv"),
        ("2 Cv (gen not killed)", "2 x 3Cv"),
    ],
)
def test_losses(typed, means):
    assert written(read_elements(typed, GAULS)) == means


@pytest.mark.parametrize("typed", ["4", "four", "4 elements"])
def test_a_bare_number_is_left_to_a_menu(typed):
    assert read_elements(typed, GAULS) == 4


def test_the_pool_settles_a_joined_digit():
    assert written(read_elements("3Cv", read_army(LEGION).elements)) == "1 x 3Cv"
    assert written(read_elements("2Ps", read_army(ROMANS).elements)) == "2 x Ps"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("4G-1", "is a score"),
        ("4-2", "is a score"),
        ("2Ps", "could be one element of 2Ps or 2 elements"),
        ("7 Wb", "'7 Wb' cannot be taken from 1 x 3Cv"),
        ("1 x 3Wb", "cannot be taken"),
        ("Wb (Gen)", "cannot be taken"),
        ("2 Wb and the camp", "camp is reported apart"),
        ("13", "too many"),
        ("3 Cv, no general", "cannot be taken"),
        ("4 inc gen", "does not say which the others are"),
        ("4G", "does not say which the others are"),
        ("-2", "no troop type"),
        ("2 Wb, 3", "no troop type"),
    ],
)
def test_losses_are_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_elements(typed, GAULS)


def test_a_loss_that_could_be_either_base_is_asked_about():
    pool = read_army("Cv Gen, 2 x 3Bd, 2 x 4Bd").elements
    with pytest.raises(Refusal, match="could be 3Bd or 4Bd"):
        read_elements("1 Bd", pool)
    assert written(read_elements("1 Bd, 2 x 4Bd", pool)) == "2 x 4Bd, 1 x 3Bd"


CODES = [*TROOP_TYPES, "3/4Wb", "3Kn//4Bd", "Mtd-4Bw", "Mtd-Lb", "Cv//Sp"]
CODES += [size + kind for kind, sizes in BASE_SIZES.items() for size in sizes]
armies = st.lists(st.sampled_from(CODES), min_size=1, max_size=30).map(
    lambda codes: tuple(Element(code, index == 0) for index, code in enumerate(codes))
)


@seeded
@given(armies, st.integers(0, 30))
def test_what_is_written_is_read_back(army, cut):
    assert Counter(read_army(written(army)).elements) == Counter(army)
    for part in (army[:cut], army[cut:]):
        assert Counter(read_elements(written(part), army)) == Counter(part)


SCRAPS = [
    *"()[]/,x× -.\n023849İ\u017f²",
    "//",
    "Cv",
    "wb",
    "Ps",
    "Gen",
    "or",
    "Mtd-",
    "light horse",
    "a",
    "s",
]


@settings(seeded, max_examples=300)
@given(st.text() | st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_no_text_crashes_the_reader(text):
    with suppress(Refusal):
        assert sum(element.general for element in read_army(text).elements) == 1
    with suppress(Refusal):
        picked = read_elements(text, GAULS)
        assert isinstance(picked, int) or Counter(picked) <= Counter(GAULS)
