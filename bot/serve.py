"""Running the bot against Discord, from logging in to a clean stop."""

import asyncio
import logging
import re
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import Satrap, invite_link
from bot.config import Config
from bot.store.database import Database

GET_A_TOKEN = """\
  1. In the Discord developer portal, open your application, then Bot, then Reset Token.
  2. Put it in a file named .env in this folder, as DISCORD_TOKEN=the-token
  3. Run `satrap run` again.
To try Satrap without a token, run `satrap demo`."""


class BadToken(Exception):
    """With what the host should do about it."""


class Unreachable(Exception):
    pass


class _WithoutTokens(logging.Formatter):
    """The last defence: neither our token nor an interaction's gets into a log, whoever writes the line."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._tokens = re.compile(rf"{re.escape(token)}|(?:(?<=/webhooks/)|(?<=/interactions/))\d+/[\w.-]+")

    def format(self, record: logging.LogRecord) -> str:
        return self._tokens.sub("[token]", super().format(record))


def _start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutTokens(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    # Satrap has no use for voice, so there is no call to warn that it is missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _connect(client: Satrap, token: str) -> None:
    try:
        await client.login(token)
        assert client.application_id is not None
        print(f"Invite Satrap to a server: {invite_link(client.application_id)}", flush=True)
        await client.connect()
    except discord.LoginFailure:
        raise BadToken(f"Discord rejected the token. It may have been reset or cut short.\n{GET_A_TOKEN}") from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        raise Unreachable(f"Could not connect to Discord: {error}\nCheck the network, and try again.") from None


async def serve(config: Config) -> None:
    if not config.token:
        raise BadToken(f"Satrap needs a Discord bot token, and DISCORD_TOKEN is not set.\n{GET_A_TOKEN}")
    if not (config.token.isascii() and config.token.isprintable()):
        raise BadToken(f"DISCORD_TOKEN holds characters that no token has, such as curly quotes.\n{GET_A_TOKEN}")
    _start_logging(config.token)
    database = await Database.open(config.database)
    try:
        async with Satrap(database) as client:
            connection = asyncio.create_task(_connect(client, config.token))
            # Windows has no such handlers, and there Ctrl+C cancels this task instead.
            with suppress(NotImplementedError):
                for stop in (signal.SIGTERM, signal.SIGINT):
                    asyncio.get_running_loop().add_signal_handler(stop, connection.cancel)
            with suppress(asyncio.CancelledError):
                await connection
    finally:
        await database.close()
    print("Satrap has stopped.")
