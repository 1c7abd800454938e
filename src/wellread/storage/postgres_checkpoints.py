"""Checkpoints in PostgreSQL, which outlast a dropped connection or a restart."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.serde.base import SerializerProtocol
from psycopg.conninfo import make_conninfo
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool
from tenacity import AsyncRetrying, retry_if_exception_type

from wellread.storage.database import POSTGRES_OPTIONS, RECONNECT_SECONDS, RECONNECTING, Database

Connection = psycopg.AsyncConnection[DictRow]


@asynccontextmanager
async def open_postgres(
    database: Database, serde: SerializerProtocol
) -> AsyncIterator[AsyncPostgresSaver]:
    # As the record read the address: libpq takes a password with / or % in it differently.
    _, options = database.engine.dialect.create_connect_args(database.engine.url)
    options = {name: value for name, value in options.items() if name != "context"}
    address = make_conninfo("", **(options | POSTGRES_OPTIONS))

    async def check(connection: Connection) -> None:
        try:
            await AsyncConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            await pool.check()  # after a restart all are dead; finding each in turn takes 15 s
            raise

    pool: AsyncConnectionPool[Connection] = AsyncConnectionPool(
        address,
        open=False,
        min_size=1,
        max_size=5,
        timeout=RECONNECT_SECONDS,
        check=check,
        kwargs={"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row},
    )
    await _patient(database, asyncio.to_thread)(_create_tables, database, address)
    async with pool:
        saver = AsyncPostgresSaver(pool, serde=serde)
        # Each is safe to repeat. The pool alone does not help a call that is under way.
        for name in ("aget_tuple", "aput", "aput_writes", "adelete_thread"):
            setattr(saver, name, _patient(database, getattr(saver, name)))
        yield saver


def _create_tables(database: Database, address: str) -> None:
    with (
        database.explained(),
        database.setting_up(),
        PostgresSaver.from_conn_string(address) as saver,
    ):
        saver.setup()


def _patient(
    database: Database, call: Callable[..., Awaitable[Any]]
) -> Callable[..., Awaitable[Any]]:
    @wraps(call)
    async def repeated(*args: Any, **kwargs: Any) -> Any:
        lost = retry_if_exception_type(psycopg.OperationalError)
        try:
            return await AsyncRetrying(retry=lost, **RECONNECTING)(call, *args, **kwargs)
        except psycopg.Error as error:
            raise database.failure(error) from error

    return repeated
