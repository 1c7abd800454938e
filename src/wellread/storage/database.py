"""The connection to the record. Queries are plain functions, run as transactions in threads."""

import asyncio
import sqlite3
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from tenacity import Retrying, retry_if_exception, stop_after_delay, wait_exponential

from wellread.errors import StorageError, UsageError
from wellread.settings import Settings
from wellread.text import shorten

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound="Store")

THREADS = 8
RECONNECT_SECONDS = 30
RECONNECTING: dict[str, Any] = {
    "stop": stop_after_delay(RECONNECT_SECONDS),
    "wait": wait_exponential(0.05, max=1),
    "reraise": True,
}
# Without the encoding, a database that was made under the C locale answers in bytes.
POSTGRES_OPTIONS: dict[str, Any] = {"connect_timeout": 10, "client_encoding": "utf8"}
SETUP_LOCK = 0x77656C6C  # any number, the same in every process


class Database:
    def __init__(self, settings: Settings) -> None:
        self.home = settings.home
        self.postgres_url = settings.database_url
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.engine = _postgres(self.postgres_url) if self.postgres_url else self._sqlite()
        except OSError as error:
            raise UsageError(
                f"WELLREAD_HOME ({self.home}) cannot be used: {error.strerror}."
            ) from None
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="database")

    def _sqlite(self) -> Engine:
        file = self.home / "wellread.db"
        file.touch(mode=0o600)
        engine = create_engine(
            URL.create("sqlite", database=str(file)),
            connect_args={"timeout": 30, "isolation_level": None},
            pool_size=THREADS,
            hide_parameters=True,
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _: object) -> None:
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")

        @event.listens_for(engine, "begin")
        def begin(connection: Connection) -> None:
            # A reader that later writes fails at once if another wrote meanwhile; this waits.
            writing = connection.get_execution_options().get("writing")
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

        return engine

    async def run(self, query: Callable[[Connection], R], *, writing: bool) -> R:
        retrying = Retrying(retry=retry_if_exception(self._connection_lost), **RECONNECTING)
        with self.explained():
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, retrying, self.transact, query, writing
            )

    def transact(self, query: Callable[[Connection], R], writing: bool) -> R:
        with self.engine.connect() as sql, sql.execution_options(writing=writing).begin():
            return query(sql)

    def _connection_lost(self, error: BaseException) -> bool:
        if not (self.postgres_url and isinstance(error, DBAPIError)):
            return False
        return error.connection_invalidated or error.statement is None

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise self.failure(error.orig or error) from error

    def failure(self, error: BaseException) -> StorageError:
        cause = shorten(str(error).partition("\n")[0], 200).rstrip(".")
        where = "LANGGRAPH_DATABASE_URL" if self.postgres_url else f"WELLREAD_HOME ({self.home})"
        return StorageError(f"The database failed: {cause}. Check {where}.")

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Lets one process at a time create or change tables."""
        if not self.postgres_url:
            with FileLock(self.home / "setup.lock"):
                yield
            return
        # Polled outside any transaction: LangGraph's CREATE INDEX CONCURRENTLY waits for those.
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as sql:
            for attempt in Retrying(wait=wait_exponential(0.05, max=0.5), retry=_while_locked):
                with attempt:
                    if not sql.scalar(select(func.pg_try_advisory_lock(SETUP_LOCK))):
                        raise BlockingIOError
            try:
                yield
            finally:
                sql.execute(select(func.pg_advisory_unlock(SETUP_LOCK)))

    async def scrub(self) -> None:
        """Empties SQLite's log, which would keep a copy of deleted text."""

        def truncate() -> None:
            with self.engine.connect() as sql:
                sql.connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if not self.postgres_url:
            await asyncio.get_running_loop().run_in_executor(self._threads, truncate)

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        await asyncio.to_thread(self.engine.dispose)


_while_locked = retry_if_exception(lambda error: isinstance(error, BlockingIOError))


def _postgres(url: str) -> Engine:
    with suppress(ValueError, ArgumentError):
        address = make_url(url).set(drivername="postgresql+psycopg")
        # What follows a bare @ in a password is read as the host, which errors would then show.
        if "@" not in f"{address.host}{address.database}":
            return create_engine(
                address,
                connect_args=POSTGRES_OPTIONS,
                pool_size=THREADS,
                pool_pre_ping=True,
                hide_parameters=True,
            )
    raise UsageError(
        "LANGGRAPH_DATABASE_URL is not a valid PostgreSQL address. In a password, write @ as %40."
    )


class Store:
    """Holds queries, as methods marked `@reads` or `@writes`. Callers await them without `sql`."""

    def __init__(self, database: Database) -> None:
        self.database = database


def reads(
    query: Callable[Concatenate[S, Connection, P], R],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, R]]:
    return _transaction(query, writing=False)


def writes(
    query: Callable[Concatenate[S, Connection, P], R],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, R]]:
    return _transaction(query, writing=True)


def _transaction(
    query: Callable[Concatenate[S, Connection, P], R], *, writing: bool
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, R]]:
    @wraps(query)
    async def run(store: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await store.database.run(
            lambda sql: query(store, sql, *args, **kwargs), writing=writing
        )

    return run


def insert_new(sql: Connection, table: Table, **values: object) -> bool:
    """Inserts the row unless its key is taken, and says whether it did."""
    insert = postgresql.insert if sql.dialect.name == "postgresql" else sqlite.insert
    statement = insert(table).values(values).on_conflict_do_nothing()
    return sql.execute(statement.returning(*table.primary_key)).first() is not None
