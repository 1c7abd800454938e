"""What a released version stored opens whole."""

import sqlite3
from pathlib import Path

import pytest
from alembic import command, config
from sqlalchemy import MetaData, create_engine, insert, select

from tests.person import shown
from wellread.settings import Settings
from wellread.storage.database import Database
from wellread.storage.schema import MIGRATIONS, VERSION_TABLE

DEEP = "Write a report on heat pumps"
FOR_EVER = {"WELLREAD_SLOW_DAYS": "36500"}


@pytest.fixture
async def upgraded(launch, environ, model, either_database):
    dump = sqlite3.connect(":memory:")
    dump.executescript(Path(__file__).with_name("format_1.sql").read_text())
    source, tables = create_engine("sqlite://", creator=lambda: dump), MetaData()
    tables.reflect(source)

    def fill(sql):
        alembic = config.Config(attributes={"connection": sql})
        alembic.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(alembic, "0001")
        with source.connect() as stored:
            for table in tables.sorted_tables:
                rows = stored.execute(select(table)).mappings().all()
                if rows and table.name != VERSION_TABLE:
                    sql.execute(insert(table), list(map(dict, rows)))

    database = Database(Settings.load(environ))
    database.transact(fill, writing=True)
    await database.close()
    source.dispose()
    return await launch(**FOR_EVER)


async def stored_turns(me):
    (conversation,) = await me.assistant.conversations.recent(me.id, 9, None, "")
    me.conversation = conversation.id
    return await me.assistant.turns.of_conversation(me.id, conversation.id)


async def test_its_turns_open_and_its_waiting_card_works(upgraded):
    tea, deep, waiting = await stored_turns(upgraded)

    assert "80 degrees" in shown(tea) and "moves heat" in shown(deep)
    assert (await upgraded.decide(waiting)).decision == "remembered"
    assert len(await upgraded.notes()) == 3


async def test_its_notes_answer_and_a_deep_one_counts_as_a_brief(upgraded):
    assert (await upgraded.ask("How is green tea brewed?")).report.origin == "memory"
    assert (await upgraded.ask(DEEP, depth="brief")).report.origin == "memory"
    assert (await upgraded.ask(DEEP)).report.origin == "web"


async def test_its_deep_report_can_be_written_again(upgraded, web):
    await stored_turns(upgraded)

    again = await upgraded.ask(f"Write it again: {DEEP}")

    assert "moves heat" in shown(again) and not web.searches
