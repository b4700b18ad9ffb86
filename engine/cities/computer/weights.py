"""The figures in the computer's judgement that no rule gives. `tools.tune_cities` finds them by playing."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Worths are in points of the final score."""

    turn: float = 1.97
    """What an army can usually do with one."""
    army_now: float = 1.81
    """A full army's worth for each season left in the year."""
    army_next: float = 4.02
    """Its worth in each year to come."""
    army_curve: float = 1.62
    """The power by which that falls as it shrinks."""
    income: float = 0.67
    """A city's worth for each winter."""
    vassal: float = 1.66
    vassal_yearly: float = 0.8
    """A tributary's worth beyond its cities."""
    servitude: float = 0.29
    """How many times that it costs to be one."""

    spite: float = 0.13
    """What any other nation's point counts against one of its own."""
    envy: float = 0.39
    envy_late: float = 0.51
    """What the best rival's counts besides: at the start, and more by the end."""
    fading: float = 0.72
    """How that fades for each point by which a nation is behind the best rival."""
    caution: float = 0.1
    """What a clear leader takes off a gamble, by its standard deviation. One far behind adds as much."""

    fights: float = 0.5
    """The least chance that a holder gives battle."""
    fights_even: float = 0.4
    """From this at even odds, the chance rises with the holder's own."""
    keen: float = 1.91
    """For a battle at good odds."""
    zeal: float = 2.5
    """For meeting an invader at fair odds. About 1 wins most, but makes for a campaign with too few battles."""
    unrelieved: float = 0.89
    """The chance that a siege is left alone from one turn to the next."""
    relief: float = 0.1
    """The chance that a holder who could come to the relief does."""
    pressed: float = 0.4
    """How much each later throw against its own city counts, for it may yet relieve it, or the besieger leave."""

    later: float = 0.31
    """What a prize is worth if it must wait a turn, for much can happen first."""
    onward: float = 0.27
    """The chance that an attack leads on to the next."""
    storm: float = 2.9
    """Elements that one costs."""
    guard: float = 1.69
    """For beginning the year where it could give battle for its capital."""
    war: float = 1.94
    """The least prize for which it declares one."""
    contingent: float = 0.94
    """Elements that sending one costs."""
    consent: float = 3.7
    """How far behind the leader a tributary must be, if it is to attack."""


TUNED = Weights()
