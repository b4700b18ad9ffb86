"""Delivers what is waiting to be posted: in order, once, and without one campaign waiting for another."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord
import msgspec

from bot.campaigns.campaign import Campaign
from bot.campaigns.durations import HOUR
from bot.campaigns.posts import AnyPost, Finale, News
from bot.campaigns.registry import Campaigns, Damaged, Gone
from bot.markup import aside, code
from bot.messages import posts, status, wire
from bot.messages.controls import Message
from bot.store import outbox
from bot.store.outbox import PostRow
from bot.studio import Studio

POSTS_A_SECOND = 40
"""Discord allows 50 requests a second in all."""
CLOSED_RETRY = 6 * HOUR
LONGEST_BACK_OFF = 300
PATIENCE = 3
"""Failures in a row before a campaign's clock is stopped."""

GONE = f"Its channel has been deleted. A referee can use {code('/campaign move')} in another."
CLOSED = "I need View Channel and Send Messages in its channel."
FAILING = "Discord is not taking my posts."
_UNKNOWN_MESSAGE = 10008

log = logging.getLogger(__name__)


class Pacer:
    """Lets through so many in any one second, in the order that they came."""

    def __init__(self, per_second: int) -> None:
        self._recent: deque[float] = deque(maxlen=per_second)
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        async with self._queue:
            now = asyncio.get_running_loop().time
            if len(self._recent) == self._recent.maxlen and (early := self._recent[0] + 1 - now()) > 0:
                await asyncio.sleep(early)
            self._recent.append(now())


class Herald:
    def __init__(self, client: discord.Client, campaigns: Campaigns, studio: Studio, per_second: int) -> None:
        self._client, self._campaigns, self._studio = client, campaigns, studio
        self._pacer = Pacer(per_second)
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._failures: dict[int, int] = {}
        self._sent: dict[int, int] = {}
        """Parts sent, by post, until the database has it. A full disk must not make us repeat ourselves."""
        self._status_sent: dict[int, int] = {}
        """Likewise a new status message's id, by campaign."""
        self._closed = False
        campaigns.on_posts = self.wake

    async def pick_up(self, guild: int | None = None) -> None:
        """After a restart, or a change to a server's permissions."""
        for campaign_id in await outbox.campaigns_with_posts(self._campaigns.database, guild):
            self.wake(campaign_id)

    def wake(self, campaign_id: int) -> None:
        if retry := self._retries.pop(campaign_id, None):
            retry.cancel()
        self._woken.add(campaign_id)
        if campaign_id not in self._rounds and not self._closed:
            self._rounds[campaign_id] = asyncio.create_task(self._do_round(campaign_id))

    async def close(self) -> None:
        """Posts in flight get a moment to land. The rest are on disk."""
        self._closed = True
        for retry in self._retries.values():
            retry.cancel()
        if rounds := list(self._rounds.values()):
            await asyncio.wait(rounds, timeout=2)
            for task in rounds:
                task.cancel()
            await asyncio.wait(rounds)

    async def _do_round(self, campaign_id: int) -> None:
        try:
            while campaign_id in self._woken:
                self._woken.discard(campaign_id)
                while not self._closed and (row := await outbox.next_post(self._campaigns.database, campaign_id)):
                    await self._deliver(campaign_id, row)
        except Gone:
            pass
        except Damaged:
            log.error("Campaign %d is damaged, so its posts must wait", campaign_id)
        except Exception as error:
            await self._fail(campaign_id, error)
        finally:
            del self._rounds[campaign_id]
            # Somebody may have mended things while the failure was being noted.
            if campaign_id in self._woken and not self._closed:
                self._retry(campaign_id, 1)

    def _retry(self, campaign_id: int, seconds: float) -> None:
        if retry := self._retries.pop(campaign_id, None):
            retry.cancel()
        self._retries[campaign_id] = asyncio.get_running_loop().call_later(seconds, self.wake, campaign_id)

    async def _fail(self, campaign_id: int, error: Exception) -> None:
        """Refused requests count toward a ban, so a channel that is gone or closed is left alone."""
        failures = self._failures[campaign_id] = self._failures.get(campaign_id, 0) + 1
        if isinstance(error, discord.NotFound):
            reason = GONE
        elif isinstance(error, discord.Forbidden):
            reason = CLOSED
            self._retry(campaign_id, CLOSED_RETRY)
        else:
            reason = FAILING if failures >= PATIENCE else ""
            self._retry(campaign_id, min(2**failures, LONGEST_BACK_OFF))
        expected = isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError)
        log.warning("Campaign %d: could not post: %s", campaign_id, error, exc_info=not expected)
        try:
            if reason and (await self._campaigns.load(campaign_id)).record.unreachable != reason:
                async with self._campaigns.changing(campaign_id) as campaign:
                    campaign.record.unreachable = reason
        except Exception as second:
            log.warning("Campaign %d: could not stop its clock: %s", campaign_id, second)

    async def _deliver(self, campaign_id: int, row: PostRow) -> None:
        campaign = await self._campaigns.load(campaign_id)
        if row.body is None:
            await self._update_status(campaign, row.nonce)
        elif message := await self._compose(campaign, row.body):
            await self._send(campaign, row, message)
        await outbox.remove(self._campaigns.database, row.id)
        self._sent.pop(row.id, None)
        self._failures.pop(campaign_id, None)
        if campaign.record.unreachable:
            async with self._campaigns.changing(campaign_id) as changed:
                changed.record.unreachable = ""

    async def _compose(self, campaign: Campaign, body: str) -> Message:
        try:
            post: AnyPost = msgspec.json.decode(body, type=AnyPost)
            message = posts.written_up(campaign, post)
        except Exception:
            log.exception("Campaign %d: a post could not be written", campaign.id)
            return Message(
                [f"I could not write a post that belongs here. See {code('/status')} and {code('/history')}."]
            )
        try:
            if isinstance(post, News) and post.scene:
                message.files = await self._studio.scene(campaign, *post.scene)
            elif isinstance(post, Finale):
                message.files = await self._studio.chronicle(campaign)
        except Exception:
            log.exception("Campaign %d: a picture could not be drawn", campaign.id)
            message.lines.append(aside(f"The picture could not be drawn. Play goes on; try {code('/map')} later."))
        return message

    def _channel(self, campaign: Campaign) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(campaign.channel, guild_id=campaign.guild)

    async def _send(self, campaign: Campaign, row: PostRow, message: Message) -> None:
        """A long post goes in parts, with its buttons and picture on the last."""
        parts = wire.pages(message.lines)
        for number in range(max(row.parts_sent, self._sent.get(row.id, 0)), len(parts)):
            is_last = number == len(parts) - 1
            extras = message if is_last else replace(message, rows=[], files=[])
            if parts[number] or extras.files:
                await self._send_part(campaign, parts[number], extras, f"{row.nonce}.{number}")
            self._sent[row.id] = number + 1
            if not is_last:
                await outbox.note_progress(self._campaigns.database, row.id, number + 1)

    async def _send_part(self, campaign: Campaign, text: str, extras: Message, nonce: str) -> discord.Message | None:
        """What Discord will not take whole goes without its picture, and then as plain text."""
        attempts = (
            [extras]
            + [replace(extras, files=[])] * bool(extras.files)
            + [Message(pings=extras.pings)] * bool(extras.rows)
        )
        for attempt in attempts:
            await self._pacer.wait()
            try:
                return await self._channel(campaign).send(
                    text or (None if attempt.files else "(A picture belongs here, but I could not attach it.)"),
                    view=wire.view(attempt.rows),
                    files=wire.files(attempt.files),
                    allowed_mentions=wire.mentions(attempt),
                    nonce=nonce,
                )
            except discord.HTTPException as error:
                if error.status not in (400, 413) and not (error.status == 403 and attempt.files):
                    raise
                log.warning("Campaign %d: Discord refused a post: %s", campaign.id, error)
        return None

    async def _update_status(self, campaign: Campaign, nonce: str) -> None:
        message = status.status(campaign)
        text = wire.one_page(message.lines)
        message_id = self._status_sent.get(campaign.id, campaign.record.status_message)
        if message_id:
            await self._pacer.wait()
            try:
                await (
                    self._channel(campaign)
                    .get_partial_message(message_id)
                    .edit(content=text, view=wire.view(message.rows))
                )
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_MESSAGE:
                    message_id = None
                elif error.status != 400:
                    raise
        if not message_id and (sent := await self._send_part(campaign, text, message, nonce)):
            message_id = self._status_sent[campaign.id] = sent.id
            await self._pin(campaign, sent)
        if message_id != campaign.record.status_message:
            async with self._campaigns.changing(campaign.id) as changed:
                if changed.channel == campaign.channel:
                    changed.record.status_message = message_id
        self._status_sent.pop(campaign.id, None)

    async def _pin(self, campaign: Campaign, message: discord.Message) -> None:
        channel = self._client.get_channel(campaign.channel)
        if campaign.game.beside_campaign or not isinstance(channel, discord.abc.GuildChannel):
            return
        if channel.guild.me and channel.permissions_for(channel.guild.me).pin_messages:
            await self._pacer.wait()
            with suppress(discord.HTTPException):
                await message.pin()
