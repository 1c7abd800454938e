"""LangGraph's checkpoints: in the same PostgreSQL as the record, or in a second SQLite file."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from wellread.storage.database import RECONNECT_SECONDS, Database

Saver = BaseCheckpointSaver[Any]


def _serializer() -> JsonPlusSerializer:
    # State is JSON-shaped, so a checkpoint is never allowed to name a class to build.
    return JsonPlusSerializer(allowed_msgpack_modules=None)


@asynccontextmanager
async def open_checkpoints(database: Database) -> AsyncIterator[Saver]:
    await asyncio.to_thread(_create_tables, database)
    url = database.postgres_url
    async with _postgres(url) if url else _sqlite(database) as saver:
        yield saver


def _create_tables(database: Database) -> None:
    with database.explained(), database.setting_up():
        if database.postgres_url:
            from langgraph.checkpoint.postgres import PostgresSaver

            with PostgresSaver.from_conn_string(database.postgres_url) as postgres:
                postgres.setup()
        else:
            file = database.home / "checkpoints.db"
            file.touch(mode=0o600)
            with SqliteSaver.from_conn_string(str(file)) as sqlite:
                sqlite.setup()


@asynccontextmanager
async def _sqlite(database: Database) -> AsyncIterator[Saver]:
    async with AsyncSqliteSaver.from_conn_string(str(database.home / "checkpoints.db")) as saver:
        saver.serde = _serializer()
        # A checkpoint lost to a power cut is made again from the record, so it need not be synced.
        await saver.conn.executescript(
            "PRAGMA busy_timeout = 30000; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON"
        )
        await saver.setup()
        yield saver


@asynccontextmanager
async def _postgres(url: str) -> AsyncIterator[Saver]:
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    from psycopg import AsyncConnection, OperationalError
    from psycopg.rows import DictRow, dict_row
    from psycopg_pool import AsyncConnectionPool

    async def check(connection: AsyncConnection[DictRow]) -> None:
        try:
            await AsyncConnectionPool.check_connection(connection)
        except OperationalError:
            await pool.check()  # after a restart all are dead; finding each in turn takes 15 s
            raise

    pool: AsyncConnectionPool[AsyncConnection[DictRow]] = AsyncConnectionPool(
        url,
        open=False,
        min_size=1,
        max_size=5,
        timeout=RECONNECT_SECONDS,
        check=check,
        kwargs={"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row},
    )
    async with pool:
        yield AsyncPostgresSaver(pool, serde=_serializer())
