import pytest

from bot.campaigns.durations import DAY, HOUR, read_duration, spoken
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("48h", 48 * HOUR),
        ("2 days", 2 * DAY),
        ("1d 12h", 36 * HOUR),
        ("1d12h", 36 * HOUR),
        ("1 week", 7 * DAY),
        (" A Week. ", 7 * DAY),
        ("1 day, and 6 hrs", 30 * HOUR),
        ("1.5 days", 36 * HOUR),
        ("1,5 days", 36 * HOUR),
        ("two days", 2 * DAY),
        ("48\u00a0hours", 48 * HOUR),
        ("90 min", 5400),
        ("None", None),
    ],
)
def test_times_as_people_type_them(typed, seconds):
    assert read_duration(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("48", "48 hours, or 48 days"),
        ("1 month", "not a length of time"),
        ("-2 days", "not a length of time"),
        ("soon", "not a length of time"),
        ("1d 12", "not a length of time"),
        ("1m", "from 5 minutes"),
        ("999 weeks", "to 90 days"),
        ("9" * 5000 + "h", "not a length of time"),
    ],
)
def test_what_is_not_a_time_says_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_duration(typed)


def test_spoken():
    assert [spoken(36 * HOUR), spoken(300), spoken(None)] == ["1 day 12 hours", "5 minutes", "no limit"]
