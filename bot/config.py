"""The host's settings: from the environment, or else from .env in the working folder."""

import os
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values


class Config(NamedTuple):
    token: str
    database: Path

    def __repr__(self) -> str:
        return f"Config(database={self.database!r})"


def load() -> Config:
    # Without a path, dotenv would look beside the installed package.
    values = {**dotenv_values(Path.cwd() / ".env", encoding="utf-8-sig"), **os.environ}
    # Docker's --env-file, unlike dotenv, leaves quotes on.
    token, database = ((values.get(name) or "").strip().strip("\"'") for name in ("DISCORD_TOKEN", "SATRAP_DATABASE"))
    return Config(token, Path(database or "satrap.db").expanduser())
