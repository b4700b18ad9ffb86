import itertools

import msgspec
import pytest

pytest.register_assert_rewrite("tests.runners", "tests.club")


@pytest.fixture
def dice_seed():
    """Override this, or parametrise it, for other dice."""
    return 1


@pytest.fixture(scope="session")
def draw_once():
    """The real painter, remembering its pictures: most tests begin with the same few positions."""
    from bot.maps import draw

    drawn = {}

    def remembering(game, position, title, backdrop=None):
        key = msgspec.msgpack.encode((game.setup, position, title, backdrop))
        if key not in drawn:
            drawn[key] = draw(game, position, title, backdrop)
        return drawn[key]

    return remembering


@pytest.fixture
async def club(tmp_path, monkeypatch, dice_seed, draw_once):
    """Its campaigns' secrets, and so their dice, are the same at every run."""
    from tests.club import Club

    numbers = itertools.count(1000 * dice_seed)
    monkeypatch.setattr("bot.campaigns.campaign.new_secret", lambda: f"5ec2e7{next(numbers):058x}")
    monkeypatch.setattr("bot.maps.draw", draw_once)
    club = await Club(tmp_path / "satrap.db").open()
    yield club
    await club.close()


@pytest.fixture
def throws(monkeypatch):
    """The dice to come, in order."""
    script = []
    monkeypatch.setattr("engine.dice.keyed_number", lambda secret, series, purpose: script.pop(0))
    return script
