import random

import pytest

from engine.refusal import Refusal
from engine.words import look_up_name, tidy


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Ly\u200ddia\u200b\n\tfalls\ufeff ", "Lydia falls"),
        ("Me\u200b\u0301des", "Médes"),
        ("\u200d\u200c", ""),
        ("We lost \U0001f926\u200d\u2642\ufe0f", "We lost \U0001f926\u200d\u2642\ufe0f"),
        ("می\u200cروم", "می\u200cروم"),
    ],
)
def test_tidying_drops_invisible_litter_and_keeps_spelling(typed, kept):
    assert tidy(typed) == kept


def test_tidying_twice_changes_nothing():
    dice = random.Random(1)
    for _ in range(3000):
        once = tidy("".join(dice.choices("e \n\u00a0\u0301\u200b\u200c\u200d\u212a\x01ش\U0001f926", k=6)))
        assert tidy(once) == once


def test_only_the_whole_word_the_is_skipped():
    assert look_up_name("The  Aegean", ["Aegean", "Media"], "a place") == "Aegean"
    with pytest.raises(Refusal, match="not a place"):
        look_up_name("them", ["Aegean", "Media"], "a place")
