"""A run goes on when PostgreSQL comes and goes."""

import asyncio

import psycopg
import pytest

from tests.person import eventually
from tests.runs.rows import QUESTION
from wellread.errors import UsageError


@pytest.fixture
def url(postgres_server):
    return postgres_server.new_database()


async def test_a_run_goes_on_after_a_restart(launch, url, postgres_server, web, model):
    me = await launch(LANGGRAPH_DATABASE_URL=url)
    web.gate.clear()
    turn = await me.start(QUESTION)
    await eventually(lambda: web.searches)

    await asyncio.to_thread(postgres_server.control, "stop")
    web.gate.set()
    await asyncio.to_thread(postgres_server.control, "start")

    assert (await me.decide(await me.outcome(turn))).decision == "remembered"
    assert (len(web.searches), len(model.requests)) == (1, 2)


@pytest.mark.parametrize("table", ["checkpoints", "checkpoint_writes", "calls", "reports"])
async def test_a_run_goes_on_when_a_write_is_cut_off(table, launch, url, web, model):
    me = await launch(LANGGRAPH_DATABASE_URL=url)
    web.gate.clear()
    turn = await me.start(QUESTION)
    await eventually(lambda: web.searches)
    cut_off_the_waiting = (
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks "
        f"WHERE NOT granted AND relation = '{table}'::regclass"
    )

    with psycopg.connect(url) as meddler:
        meddler.execute(f"LOCK {table} IN SHARE MODE")
        web.gate.set()
        await eventually(lambda: meddler.execute(cut_off_the_waiting).fetchall())

    assert (await me.outcome(turn)).status == "waiting"
    assert (len(web.searches), len(model.requests)) == (1, 2)


@pytest.mark.parametrize("password", ["a/b c%", "a%40b[#?"])
async def test_a_password_may_hold_punctuation(password, launch, url):
    address = url.replace("postgresql://wellread@", f"postgres+asyncpg://wellread:{password}@")
    me = await launch(LANGGRAPH_DATABASE_URL=address)

    assert (await me.ask("hello")).status == "done"


async def test_a_database_that_cannot_hold_every_language_is_refused(launch, postgres_server):
    with psycopg.connect(postgres_server.url(), autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")

    with pytest.raises(UsageError, match=r"^LANGGRAPH_DATABASE_URL .* UTF8"):
        await launch(LANGGRAPH_DATABASE_URL=postgres_server.url("plain"))
