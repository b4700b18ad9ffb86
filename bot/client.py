"""The Discord client: wires the books, the herald, the timekeeper and the commands together."""

import hashlib
import json
import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.campaigns.registry import Campaigns
from bot.campaigns.timekeeper import Timekeeper
from bot.commands import taps
from bot.commands.catalogue import COMMANDS
from bot.commands.context import Services
from bot.commands.limits import Limiter
from bot.herald import POSTS_A_SECOND, Herald
from bot.store import hosting
from bot.store.database import Database
from bot.studio import Studio

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
    send_messages_in_threads=True,
)

log = logging.getLogger(__name__)


def wall_clock() -> float:
    return discord.utils.utcnow().timestamp()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


class Satrap(discord.Client):
    """Whoever opened the database closes it, after closing this."""

    def __init__(
        self,
        database: Database,
        clock: Callable[[], float] = wall_clock,
        posts_a_second: int = POSTS_A_SECOND,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.database = database
        campaigns, studio = Campaigns(database, clock), Studio(database)
        self.services = Services(campaigns, studio, Herald(self, campaigns, studio, posts_a_second), Limiter())
        self.timekeeper = Timekeeper(campaigns)
        self.tree = app_commands.CommandTree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self._sync_commands()
        await self.services.herald.pick_up()

    async def _sync_commands(self) -> None:
        """Only when they have changed, for Discord rations it."""
        described = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, described]).encode()).hexdigest()
        if await hosting.fact(self.database, "commands") != digest:
            await self.tree.sync()
            await hosting.set_fact(self.database, "commands", digest)

    async def wind_down(self) -> None:
        await self.timekeeper.close()
        await self.services.herald.close()
        self.services.studio.close()

    async def close(self) -> None:
        await self.wind_down()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await taps.route(interaction)

    async def on_ready(self) -> None:
        self.timekeeper.start()
        await self._note_guilds()

    async def on_resumed(self) -> None:
        self.timekeeper.start()

    async def on_disconnect(self) -> None:
        self.timekeeper.stop()

    async def _note_guilds(self) -> None:
        """A server that is unavailable is still among ours: it has not removed us."""
        await hosting.note_guilds(self.database, [guild.id for guild in self.guilds], self.services.campaigns.clock())
        self.timekeeper.wake_by(0)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_guilds()
        await self.services.herald.pick_up(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_guilds()

    # Any of these may have given us back a channel.

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        await self.services.herald.pick_up(after.guild.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        await self.services.herald.pick_up(after.guild.id)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        await self.services.herald.pick_up(after.guild.id)
