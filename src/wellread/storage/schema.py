"""Opening the record, with its tables brought up to date."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from wellread.errors import StorageError, UsageError
from wellread.lazy import IMPORTING
from wellread.settings import Settings
from wellread.storage.database import Database

# The newest migration, named here so that an ordinary start need not import Alembic.
HEAD = "0004"
VERSION_TABLE = "wellread_version"
MIGRATIONS = Path(__file__).with_name("migrations")


def open_database(settings: Settings) -> Database:
    database = Database(settings)
    try:
        with database.explained(), database.setting_up():
            if database.postgres_url:
                database.transact(_require_utf8, writing=False)
            if database.transact(_version, writing=False) != HEAD:
                database.transact(_upgrade, writing=True)
            if not database.postgres_url:
                with database.engine.connect() as sql:
                    # On the bare connection, since the mode cannot change in a transaction.
                    sql.connection.cursor().execute("PRAGMA journal_mode = WAL")
    except BaseException:
        database.engine.dispose()
        raise
    return database


def _require_utf8(sql: Connection) -> None:
    """Any other encoding works until the first accent or emoji."""
    if (encoding := sql.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise UsageError(
            f"LANGGRAPH_DATABASE_URL names a database in {encoding}. "
            "Make one with `createdb --encoding UTF8 --template template0`."
        )


def _version(sql: Connection) -> str | None:
    if not inspect(sql).has_table(VERSION_TABLE):
        return None
    version: str | None = sql.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if version and version > HEAD:
        raise StorageError("This data was saved by a newer Wellread. Upgrade Wellread to open it.")
    return version


def _upgrade(sql: Connection) -> None:
    with IMPORTING:
        from alembic import command, config

    alembic = config.Config(attributes={"connection": sql})
    alembic.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, HEAD)
