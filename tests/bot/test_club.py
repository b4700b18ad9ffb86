"""The check that every other test leans on can fail."""

import os
from types import SimpleNamespace

import jsonschema_rs
import pytest

from tests.club import check_request


@pytest.mark.skipif(not os.environ.get("SATRAP_DISCORD_OPENAPI"), reason="needs Discord's API description")
@pytest.mark.parametrize(("options", "label"), [(26, "x"), (1, "x" * 101), (0, "x")])
def test_a_menu_that_discord_would_refuse_is_caught(options, label):
    def request(options, label):
        menu = {"type": 3, "custom_id": "m", "options": [{"label": label, "value": str(n)} for n in range(options)]}
        body = {"type": 4, "data": {"content": "x", "components": [{"type": 1, "components": [menu]}]}}
        return SimpleNamespace(method="POST", path="/interactions/1234567/token/callback", json=body)

    check_request(request(25, "x" * 100))
    with pytest.raises(jsonschema_rs.ValidationError):
        check_request(request(options, label))
