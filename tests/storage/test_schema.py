"""Opening the record: for the first time, at once, or when something is wrong with it."""

import asyncio
import json
import os
import socket
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import select, text

from tests.runs.rows import QUESTION, quit_
from wellread.errors import StorageError
from wellread.storage.schema import HEAD, MIGRATIONS, VERSION_TABLE
from wellread.storage.tables import metadata, users

FIRST_START = """
import sys
from wellread.interfaces.cli import commands, main
import alembic.command, wellread.graph.wiring, wellread.storage.postgres_checkpoints
print(flush=True)
input()
sys.exit(main.main(["ask", "--json", "hello"]))
"""


def query(person, work):
    return person.assistant.turns.database.transact(work, writing=True)


def test_head_is_the_newest_migration():
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == [HEAD]


async def test_the_migrations_give_exactly_the_tables(me, either_database):
    options = {"version_table": VERSION_TABLE, "compare_server_default": True}

    def differences(sql):
        return compare_metadata(MigrationContext.configure(sql, opts=options), metadata)

    assert query(me, differences) == []


async def test_two_first_starts_at_once_give_one_administrator(launch, environ, either_database):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], asyncio.subprocess.PIPE)
    processes = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-c", FIRST_START, env=os.environ | environ, **pipes
        )
        for _ in range(2)
    ]
    for process in processes:
        await process.stdout.readline()

    results = await asyncio.gather(*(process.communicate(b"\n") for process in processes))

    assert [err for _, err in results] == [b"", b""]
    me = await launch()
    assert query(me, lambda sql: sql.scalars(select(users.c.id)).all()) == [me.id]
    for out, _ in results:
        assert (await me.assistant.turns.get(me.id, json.loads(out)["id"])).status == "done"


async def test_a_newer_database_is_refused_untouched(me, launch, either_database):
    query(me, lambda sql: sql.execute(text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")))

    with pytest.raises(StorageError, match="newer Wellread"):
        await launch()

    assert query(me, lambda sql: sql.scalar(text(f"SELECT * FROM {VERSION_TABLE}"))) == "9999"
    assert query(me, lambda sql: sql.scalars(select(users.c.id)).all()) == [me.id]


async def test_a_corrupt_record_is_named_and_kept(launch, tmp_path):
    file = tmp_path / "home/wellread.db"
    file.parent.mkdir()
    file.write_text("not a database" * 100)

    with pytest.raises(StorageError, match=r"\AThe database failed: .* Check WELLREAD_HOME .*\Z"):
        await launch()

    assert file.read_text() == "not a database" * 100


@pytest.mark.parametrize("whole_bytes", [0, 4096])
async def test_a_corrupt_checkpoint_file_is_made_anew(whole_bytes, me, launch):
    turn = await me.ask(QUESTION)
    await quit_(me)
    file = me.assistant.settings.home / "checkpoints.db"
    file.write_bytes(file.read_bytes()[:whole_bytes].ljust(file.stat().st_size, b"x"))

    assert (await (await launch()).decide(turn)).decision == "remembered"


async def test_an_unreachable_postgresql_is_named_without_its_password(launch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"postgresql://me:secret@127.0.0.1:{unheard.getsockname()[1]}/db"
        with pytest.raises(StorageError, match=r"\A.* Check LANGGRAPH_DATABASE_URL\.\Z") as caught:
            await launch(LANGGRAPH_DATABASE_URL=url)

    assert "secret" not in str(caught.value)


@pytest.mark.skipif(os.name != "posix", reason="File modes are POSIX's.")
async def test_only_the_owner_can_read_the_data(me):
    await me.ask(QUESTION)
    home = me.assistant.settings.home

    assert {path.stat().st_mode & 0o077 for path in (home, *home.glob("*.db*"))} == {0}
