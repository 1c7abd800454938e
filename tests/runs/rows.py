"""Looking at, and meddling with, what is stored about a run."""

import asyncio
import sqlite3
from contextlib import closing

import psycopg
from sqlalchemy import select, update

from tests.person import PATIENCE
from wellread.runs.ledger import LONG_AGO
from wellread.storage.tables import calls, turns

QUESTION = "What is a heat pump?"


def in_checkpoints(person, statement):
    settings = person.assistant.settings
    url, file = settings.database_url, settings.home / "checkpoints.db"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file)) as connection:
        cursor = connection.execute(statement)
        rows = cursor.fetchall() if cursor.description else []
        connection.commit()
        return rows


async def leftovers(person):
    """The turns that still have checkpoints or stored call results."""
    database = person.assistant.turns.database
    stored = await database.run(
        lambda sql: set(sql.scalars(select(calls.c.turn_id))), writing=False
    )
    return stored | {row[0] for row in in_checkpoints(person, "SELECT thread_id FROM checkpoints")}


async def tidied(person):
    async with asyncio.timeout(PATIENCE / 6):
        while await leftovers(person):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return True


async def change(person, turn, **values):
    statement = update(turns).filter_by(id=turn).values(values)
    await person.assistant.turns.database.run(lambda sql: sql.execute(statement), writing=True)


async def abandon(person, turn, **values):
    """As if its process had died long ago."""
    await change(person, turn, owner="dead", status="running", heartbeat=LONG_AGO, **values)


async def row(person, turn):
    query = select(turns) if turn is None else select(turns).filter_by(id=turn)
    return await person.assistant.turns.database.run(
        lambda sql: sql.execute(query).one(), writing=False
    )


async def quit_(person):
    await person.assistant.__aexit__()
