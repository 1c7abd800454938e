"""LangGraph's checkpoints: in the same PostgreSQL as the record, or in a second SQLite file."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from wellread.storage.database import Database

Saver = BaseCheckpointSaver[Any]


def _serializer() -> JsonPlusSerializer:
    # State is JSON-shaped, so a checkpoint is never allowed to name a class to build.
    return JsonPlusSerializer(allowed_msgpack_modules=None)


@asynccontextmanager
async def open_checkpoints(database: Database) -> AsyncIterator[Saver]:
    if database.postgres_url:
        from wellread.storage.postgres_checkpoints import open_postgres

        async with open_postgres(database, _serializer()) as postgres:
            yield postgres
        return
    file = database.home / "checkpoints.db"
    await asyncio.to_thread(_prepare, database, file)
    async with AsyncSqliteSaver.from_conn_string(str(file)) as saver:
        saver.serde = _serializer()
        # A checkpoint lost to a power cut is made again from the record, so it need not be synced.
        await saver.conn.executescript(
            "PRAGMA busy_timeout = 30000; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON"
        )
        await saver.setup()
        yield saver


def _prepare(database: Database, file: Path) -> None:
    with database.setting_up():
        try:
            if file.exists() and _is_damaged(file):  # it holds nothing that the record lacks
                for part in file.parent.glob(f"{file.name}*"):
                    part.unlink()
            file.touch(mode=0o600)
            with SqliteSaver.from_conn_string(str(file)) as saver:
                saver.setup()
        except (OSError, sqlite3.Error) as error:
            raise database.failure(error) from error


def _is_damaged(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=30)) as connection:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.OperationalError:  # busy or unreadable, which is not damage
        raise
    except sqlite3.DatabaseError:
        return True
