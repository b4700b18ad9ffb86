"""The posts that have yet to be made."""

import secrets
from typing import NamedTuple

from bot.store.database import Database, Transaction


class PostRow(NamedTuple):
    id: int
    nonce: str
    parts_sent: int
    body: str | None
    """None asks for the status message to be brought up to date."""


def add(writer: Transaction, campaign_id: int, bodies: list[str], status: bool) -> None:
    if status:
        # One request is enough, and it goes behind the news.
        writer.add("DELETE FROM posts WHERE campaign = ? AND body IS NULL", campaign_id)
    for body in [*bodies, None] if status else bodies:
        query = "INSERT INTO posts (campaign, nonce, body) VALUES (?, ?, ?)"
        writer.add(query, campaign_id, secrets.token_hex(10), body)


async def next_post(database: Database, campaign_id: int) -> PostRow | None:
    query = "SELECT id, nonce, parts_sent, body FROM posts WHERE campaign = ? ORDER BY id LIMIT 1"
    row = await database.look_up(query, campaign_id)
    return PostRow(*row) if row else None


async def campaigns_with_posts(database: Database, guild: int | None = None) -> list[int]:
    rows = await database.read(
        "SELECT DISTINCT campaign FROM posts JOIN campaigns c ON c.id = campaign WHERE ?1 IS NULL OR guild = ?1", guild
    )
    return [campaign_id for (campaign_id,) in rows]


async def note_progress(database: Database, post_id: int, parts_sent: int) -> None:
    await database.write("UPDATE posts SET parts_sent = ? WHERE id = ?", parts_sent, post_id)


async def remove(database: Database, post_id: int) -> None:
    await database.write("DELETE FROM posts WHERE id = ?", post_id)
