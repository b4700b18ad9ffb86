"""The `satrap` command. Each subcommand imports what it needs, so that none waits for discord.py unless it must."""

import asyncio
import json
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from bot import config, markup
from bot.games import table
from bot.store import files
from bot.store.database import Database
from bot.store.files import UnusableDatabase
from engine import scenario_file
from engine.mind import DEFAULT_LEVEL, Level
from engine.refusal import Refusal
from engine.words import counted, listed

app = typer.Typer(
    help="A Discord bot that umpires ancient wargame campaigns by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
scenario_app = typer.Typer(help="Start, check and draw scenario files.", no_args_is_help=True)
app.add_typer(scenario_app, name="scenario")

NEEDS_MENDING = 78
"""The exit status when starting again would not help: EX_CONFIG, which the systemd unit does not restart on."""
_PLAN_HELP = (
    "Strong left, strong right, break the centre, envelop, stand or skirmish; or shares and orders, such as "
    '"5-3-3-1 attack,hold,delay". By default the computer chooses.'
)


if TYPE_CHECKING:
    Rules = str
    MapRules = str
else:
    Rules = StrEnum("Rules", {rules.upper().replace("-", "_"): rules for rules in table.campaign_rules()})
    MapRules = StrEnum("MapRules", {rules.upper().replace("-", "_"): rules for rules in table.scenario_rules()})


def _fail(message: object, status: int = 1) -> NoReturn:
    typer.echo(markup.plain(str(message)), err=True)
    raise typer.Exit(status)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, UnusableDatabase) as error:
        _fail(error)
    except sqlite3.Error as error:
        _fail(f"Could not use the database: {error}. Nothing more was changed.")
    except BrokenPipeError:
        raise
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else error)


def _settings() -> config.Config:
    try:
        return config.load()
    except UnicodeError:
        _fail("The .env file is not UTF-8 text. Save it again as UTF-8.", NEEDS_MENDING)


def _read(path: Path, most_bytes: int) -> bytes:
    """One byte over the limit is enough for its reader to refuse it."""
    with path.open("rb") as file:
        return file.read(most_bytes + 1)


@app.command()
def run(
    sync: Annotated[bool, typer.Option("--sync", help="Register the slash commands again.")] = False,
) -> None:
    """Connect to Discord, and print the link that invites the bot."""
    from bot import serve

    try:
        asyncio.run(serve.serve(_settings(), sync))
    except serve.BadToken as error:
        _fail(error, NEEDS_MENDING)
    except (UnusableDatabase, serve.CannotRun) as error:
        _fail(error, 1 if error.may_pass else NEEDS_MENDING)
    except serve.Unreachable as error:
        _fail(error)


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default, any that is free.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Try the real bot in a browser, with no token."""
    if find_spec("simcord") is None:
        _fail('The demo needs the demo extra. Install Satrap again with it: in a clone, pip install ".[demo]"')
    import simcord

    from bot import demo

    try:
        asyncio.run(demo.run(port, not no_browser))
    except (OSError, simcord.SetupError) as error:
        _fail(f"The demo could not start: {error}")


@app.command()
def simulate(
    rules: Rules = table.DEFAULT,
    seed: Annotated[int, typer.Option(help="The first campaign's. Each of the others takes the next.")] = 1,
    campaigns: Annotated[int, typer.Option(min=1)] = 1,
    out: Annotated[Path | None, typer.Option(help="Write each campaign's maps and chronicle to a folder here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each campaign.")] = False,
    level: Annotated[Level, typer.Option(help="How well the computer plays the Near Eastern rules.")] = DEFAULT_LEVEL,
) -> None:
    """Have the computer play whole campaigns, repeatably."""
    from bot import simulate
    from bot.messages.voices import voice_of

    game = table.rule_set(rules).standard()
    summaries, quiet = [], (as_json and sys.stdout.isatty()) or not sys.stderr.isatty() or campaigns == 1
    with _refusals(), typer.progressbar(range(seed, seed + campaigns), file=sys.stderr, hidden=quiet) as seeds:
        for number in seeds:
            campaign = simulate.play(game, number, level)
            summaries.append(simulate.summarise(campaign, number))
            if out:
                simulate.write_files(campaign, out / f"{rules}-{number}")
            if as_json:
                typer.echo(json.dumps(asdict(summaries[-1])))
    if as_json:
        return
    for summary in summaries:
        scores = ", ".join(f"{seat} {score}" for seat, score in summary.scores.items())
        length = counted(summary.seasons, voice_of(game).turn_word)
        winners, battles = listed(summary.winners) or "nobody", counted(summary.battles, "battle")
        typer.echo(f"Seed {summary.seed}: {winners} won, after {length} and {battles}. {scores}")
    if campaigns > 1:
        wins = Counter(winner for summary in summaries for winner in summary.winners)
        typer.echo("Wins: " + ", ".join(f"{seat} {number}" for seat, number in wins.most_common()))


@app.command()
def battle(
    attacker: Annotated[str, typer.Option(metavar="ARMY", help='Such as "3 Cv, 6 Sp, 3 Ps".')],
    defender: Annotated[str, typer.Option(metavar="ARMY")],
    topography: Annotated[str, typer.Option(help="The field is thrown from it.")] = "arable",
    field: Annotated[str | None, typer.Option(help="From the attacker's left, such as open,hill,bad.")] = None,
    attacker_plan: Annotated[str | None, typer.Option(metavar="PLAN", help=_PLAN_HELP)] = None,
    defender_plan: Annotated[str | None, typer.Option(metavar="PLAN", help="Likewise.")] = None,
    times: Annotated[int, typer.Option(min=1, help="How many battles to fight.")] = 1,
    seed: int = 1,
    out: Annotated[Path | None, typer.Option(help="Write the first one's pictures and report to this folder.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as one JSON object.")] = False,
) -> None:
    """Fight pitched battles between two armies, repeatably."""
    battles = table.part("bot.games.pitched_battle.command_line")
    request = battles.Request(attacker, defender, topography, field, attacker_plan, defender_plan, times, seed)
    with _refusals():
        tally = battles.run(request)
        if out:
            tally.write(out)
    typer.echo(json.dumps(tally.figures()) if as_json else "\n".join(tally.lines()))


@scenario_app.command("export")
def export_scenario(name: Annotated[str, typer.Argument(help=listed(scenario_file.all_shipped_names(), "or"))]) -> None:
    """Print a shipped scenario, to start your own from."""
    with _refusals():
        typer.echo(scenario_file.shipped_text(name).encode(), nl=False)


@scenario_app.command("new")
def new_scenario(
    file: Annotated[Path, typer.Argument(help="A title and date, and then a line for each state: Rome: Rome, Capua")],
    rules: MapRules = table.DEFAULT,
    out: Annotated[Path | None, typer.Option(help="Draw its opening position to this PNG file.")] = None,
) -> None:
    """Print a scenario made from a list of places. What was guessed, and how fair it is, go to standard error."""
    from bot.regions import jobs, listing

    with _refusals():
        made = jobs.make_scenario(listing.read_list(listing.text_of(_read(file, listing.MOST_BYTES))), rules)
        typer.echo(made.text.encode(), nl=False)
        if out and made.picture:
            out.write_bytes(made.picture.data)
    places = ["The places that I took:", *(f"  {place}" for place in made.places)] if made.places else []
    typer.echo("\n".join([*made.guesses, *places, *made.fairness]), err=True)


@scenario_app.command("check")
def check_scenario(
    file: Path,
    picture: Annotated[Path | None, typer.Option(help='Its map, if it says picture = "own".')] = None,
    out: Annotated[Path | None, typer.Option(help="Draw its opening position to this PNG file.")] = None,
) -> None:
    """Check a scenario file, and perhaps draw it."""
    from bot import maps
    from bot.maps.sheets.layers import shipped_layers
    from bot.regions.jobs import build_layers

    with _refusals():
        scenario = scenario_file.read_scenario(_read(file, scenario_file.MOST_BYTES))
        if picture and scenario.picture != "own":
            raise Refusal('A picture is used only by a scenario that says picture = "own".')
        if out and not picture and scenario.picture == "own":
            raise Refusal('That scenario says picture = "own". To draw it, give the image with --picture.')
        game = table.rule_set(scenario.rules).on_scenario(scenario)
        backdrop = maps.prepare_backdrop(_read(picture, 2**23), scenario) if picture else None
        if scenario.picture == "region":
            backdrop = shipped_layers(scenario) or build_layers(scenario)
        if out and (drawn := maps.draw(game, game.opening(()), "The opening position", backdrop)):
            out.write_bytes(drawn.data)
    sizes = [
        counted(len(scenario.states), "state"),
        *scenario_file.sizes(scenario),
        *[counted(len(scenario.armies), "army", "armies")] * (scenario.rules == table.DEFAULT),
    ]
    typer.echo(f"{scenario.name} is sound: {listed(sizes)}.")


@app.command()
def verify(file: Path) -> None:
    """Play a finished campaign's export again, from its orders and its revealed dice secret."""
    from bot.campaigns.exports import archive, verification

    with _refusals():
        verdict = verification.verify(_read(file, archive.MOST_BYTES))
    typer.echo("\n".join(verification.report(verdict)))
    if verdict.differing:
        raise typer.Exit(1)


@app.command()
def backup(file: Path) -> None:
    """Copy the database to a new file. This is safe while the bot runs."""
    with _refusals():
        files.back_up(_settings().database, file)
    typer.echo(f"Copied to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Put a backup in the database's place, keeping the one that it replaces. The bot must be stopped."""
    with _refusals():
        kept = files.restore(_settings().database, file)
    typer.echo(f"Restored {file}." + (f" The database that it replaces is now {kept}." if kept else ""))


@app.command()
def forget(user_id: int) -> None:
    """Remove a person's Discord id from every game. The bot must be stopped; while it runs, /forget-me does this."""
    from bot.campaigns.registry import Campaigns

    async def remove(path: Path) -> None:
        database = await Database.open(path)
        try:
            await Campaigns(database, time.time).forget(user_id)
        finally:
            await database.close()

    path = _settings().database
    if not 10**16 <= user_id < 2**63:
        _fail("A Discord id has 17 to 19 digits. In Developer Mode, choose Copy User ID on the person's name.")
    if not path.exists():
        _fail(f"There is no database at {path}.")
    with _refusals():
        asyncio.run(remove(path))
    typer.echo("That id is in no game now. Older backups still hold it.")
    for copy in sorted(path.parent.glob(f"{path.name}.before-version-*")):
        typer.echo(f"So may {copy}, which was made before an upgrade.")
