"""The figures in the computer's judgement that no rule gives. `tools.tune_cities` finds them by playing."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Worths are in points of the final score."""

    turn: float = 1.88
    """What an army can usually do with one."""
    army_now: float = 2.13
    """A full army's worth for each season left in the year."""
    army_next: float = 4.12
    """Its worth in each year to come."""
    army_curve: float = 1.34
    """The power by which that falls as it shrinks."""
    income: float = 0.93
    """A city's worth for each winter."""
    vassal: float = 1.29
    vassal_yearly: float = 0.97
    """A tributary's worth beyond its cities."""
    servitude: float = 0.35
    """How many times that it costs to be one."""

    spite: float = 0.09
    """What any other nation's point counts against one of its own."""
    envy: float = 0.31
    envy_late: float = 0.53
    """What the best rival's counts besides: at the start, and more by the end."""
    fading: float = 0.78
    """How that fades for each point by which a nation is behind the best rival."""
    caution: float = 0.14
    """What a clear leader takes off a gamble, by its standard deviation. One far behind adds as much."""

    fights: float = 0.42
    """The chance that even a much weaker holder gives battle."""
    fights_even: float = 0.54
    """The same at even odds."""
    keen: float = 1.82
    """For a battle at good odds."""
    zeal: float = 1.04
    """For meeting an invader at fair odds, for one who is never fought takes city after city."""
    unrelieved: float = 0.89
    """The chance that a siege is left alone from one turn to the next."""
    relief: float = 0.09
    """The chance that a holder who could come to the relief does."""
    pressed: float = 0.46
    """How much each later throw against its own city counts, for it may yet relieve it, or the besieger leave."""

    later: float = 0.37
    """What a prize is worth if it must wait a turn, for much can happen first."""
    onward: float = 0.34
    """The chance that an attack leads on to the next."""
    storm: float = 2.55
    """Elements that one costs."""
    guard: float = 1.84
    """For beginning the year where it could give battle for its capital."""
    war: float = 2
    """The least prize for which it declares one."""
    contingent: float = 0.95
    """Elements that sending one costs."""
    consent: float = 4.22
    """How far behind the leader a tributary must be, if it is to attack."""


TUNED = Weights()
