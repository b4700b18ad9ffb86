import json
import os
import re
import subprocess
import sys
import urllib.request

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from tests.play import all_six, season


def satrap(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def in_a_new_process(*arguments):
    return [sys.executable, "-c", "from bot.cli import app; app()", *arguments]


@pytest.mark.parametrize("rules", ["near-east", "piston"])
def test_simulations_repeat_whatever_the_process(rules):
    arguments = ["simulate", "--rules", rules, "--seed", "5", "--campaigns", "2", "--json"]
    lines = satrap(*arguments).stdout.splitlines()
    again = subprocess.run(
        in_a_new_process(*arguments),
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    assert again.stdout.splitlines() == lines
    first, second = map(json.loads, lines)
    assert first.keys() >= {"seed", "seasons", "battles", "revolts", "scores", "winners"}
    assert (first["seed"], second["seed"]) == (5, 6) and first["battles"] > 0
    assert first["scores"][first["winners"][0]] == max(first["scores"].values())
    assert first["winners"][0] in satrap("simulate", "--rules", rules, "--seed", 5).stdout


def test_simulate_writes_each_map_and_the_chronicle(tmp_path):
    assert satrap("simulate", "--out", tmp_path).exit_code == 0
    (folder,) = tmp_path.iterdir()
    assert len(list(folder.glob("*move-round*.png"))) == 21
    assert Image.open(folder / "campaign.gif").n_frames > 21
    assert (folder / "chronicle.html").read_text(encoding="utf-8").count("<h2>") == 12


@pytest.mark.parametrize("name", ["near-east", "sicily"])
def test_an_exported_scenario_checks_and_draws(tmp_path, name):
    file, picture = tmp_path / "mine.toml", tmp_path / "mine.png"
    file.write_bytes(satrap("scenario", "export", name).stdout_bytes)
    assert "is sound" in satrap("scenario", "check", file, "--out", picture).stdout
    assert Image.open(picture).width > 1000


def test_failures_are_a_line_and_a_status(tmp_path):
    bad = tmp_path / "bad.toml"
    bad.write_text("name = 3")
    for arguments, cause in [
        (("scenario", "check", bad), "name"),
        (("scenario", "check", tmp_path / "missing.toml"), "No such file"),
        (("scenario", "export", "atlantis"), "near-east"),
        (("verify", bad), "not a Satrap export"),
        (("simulate", "--out", bad), "bad.toml"),
    ]:
        result = satrap(*arguments)
        assert result.exit_code == 1 and cause in result.stderr


async def test_verify(club, tmp_path):
    await club.begin(all_six(club), seasons=1)
    await season(club, all_six(club))
    (data,) = (await club.say(club.ann, "campaign export")).files.values()
    file = tmp_path / "campaign.json"
    file.write_bytes(data)
    passed = satrap("verify", file)
    assert passed.exit_code == 0 and re.search(r"[0-9a-f]{64}", passed.stdout)[0] in club.transcript()
    file.write_bytes(re.sub(rb'"number":(\d)', lambda die: b'"number":%d' % (int(die[1]) % 6 + 1), data, count=1))
    assert satrap("verify", file).exit_code == 1


def test_the_demo_serves_its_page_on_loopback():
    with subprocess.Popen(in_a_new_process("demo", "--no-browser"), stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", demo.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"<html" in page.read()
        finally:
            demo.terminate()
    assert demo.returncode == 0 or sys.platform == "win32"
