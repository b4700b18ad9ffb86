from collections import Counter

from engine.dice import KeyedDice, Purpose, keyed_number


def test_a_throw_depends_on_its_purpose_and_not_on_what_was_thrown_before():
    purposes = [Purpose(turn, "revolt", "Susiana") for turn in range(40)]
    forward, backward = KeyedDice("secret"), KeyedDice("secret")
    thrown = [forward.throw(purpose) for purpose in purposes]
    assert thrown == [backward.throw(purpose) for purpose in reversed(purposes)][::-1]
    for other in (KeyedDice("another"), KeyedDice("secret", series=1)):
        assert thrown != [other.throw(purpose) for purpose in purposes]


def test_no_face_is_favoured():
    faces = Counter(keyed_number("secret", 0, Purpose(turn, "test", "")) for turn in range(12_000))
    assert faces.keys() == set(range(1, 7)) and all(1850 < times < 2150 for times in faces.values())


def test_even_a_die_for_which_a_plain_remainder_would_be_badly_biased():
    sides = 3 * 2**30
    low = sum(keyed_number("secret", 0, Purpose(turn, "test", "", 1, sides)) <= 2**30 for turn in range(3000))
    assert 900 < low < 1100
