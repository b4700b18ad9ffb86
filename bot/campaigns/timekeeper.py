"""Sleeps until the next deadline of any campaign, and acts on it. It never polls."""

import asyncio
import logging

from bot.campaigns import deadlines
from bot.campaigns.durations import DAY, MINUTE
from bot.campaigns.registry import Campaigns
from bot.store import books, hosting

KEPT_AFTER_REMOVAL = 30 * DAY
RETRY_AFTER = 5 * MINUTE

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._up_since: float | None = None
        self._alarm: tuple[float, asyncio.TimerHandle] | None = None
        self._round: asyncio.Task[None] | None = None
        self._set_aside: dict[int, float] = {}
        """Campaigns that could not be dealt with, and when to try them again."""
        campaigns.on_alarm = self.wake_by

    def start(self) -> None:
        """Players can reach the bot. Deadlines that passed while they could not will get their grace."""
        self._up_since = self._up_since or self._campaigns.clock()
        self.wake_by(0)

    def stop(self) -> None:
        self._up_since = None
        if self._alarm:
            self._alarm[1].cancel()
            self._alarm = None

    async def close(self) -> None:
        self.stop()
        if self._round:
            await asyncio.wait([self._round])

    def wake_by(self, time: float) -> None:
        if self._up_since is None or (self._alarm and self._alarm[0] <= time):
            return
        if self._alarm:
            self._alarm[1].cancel()
        delay = max(0.0, time - self._campaigns.clock())
        self._alarm = (time, asyncio.get_running_loop().call_later(delay, self._wake))

    def _wake(self) -> None:
        self._alarm = None
        self._round = asyncio.create_task(self._do_round(after=self._round))

    async def _do_round(self, after: asyncio.Task[None] | None) -> None:
        if after:
            await asyncio.wait([after])
        try:
            await self.ring_all()
            await self._delete_departed()
        except Exception:
            log.exception("The deadlines could not be read; trying again in five minutes")
            self.wake_by(self._campaigns.clock() + RETRY_AFTER)

    async def ring_all(self) -> None:
        """One campaign to a transaction, so that players' orders take their turn in between."""
        clock = self._campaigns.clock
        self._set_aside = {campaign_id: until for campaign_id, until in self._set_aside.items() if until > clock()}
        while (up_since := self._up_since) and (
            soonest := await books.soonest_due(self._campaigns.database, self._set_aside)
        ):
            campaign_id, due = soonest
            # A timer can fire a hair early.
            if due > clock():
                self.wake_by(max(due, clock() + 0.001))
                break
            try:
                async with self._campaigns.changing(campaign_id) as campaign:
                    deadlines.ring(campaign, up_since)
            except Exception as error:
                log.error("Campaign %d: its deadline could not be dealt with: %r", campaign_id, type(error))
                self._set_aside[campaign_id] = clock() + RETRY_AFTER
        if self._set_aside:
            self.wake_by(min(self._set_aside.values()))

    async def _delete_departed(self) -> None:
        database, cut_off = self._campaigns.database, self._campaigns.clock() - KEPT_AFTER_REMOVAL
        while (left_at := await hosting.earliest_departure(database)) is not None:
            if left_at > cut_off:
                self.wake_by(left_at + KEPT_AFTER_REMOVAL + 1)
                break
            await hosting.delete_departed(database, cut_off)
