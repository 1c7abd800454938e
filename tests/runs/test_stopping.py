"""Runs take their turn, stop when told, and leave nothing behind."""

import asyncio

import pytest

from tests.fakes.model import HANG, Stream
from tests.person import eventually, shown
from tests.runs.rows import QUESTION, abandon, leftovers, quit_, tidied
from wellread.events import Drafted
from wellread.llm.client import Model

pytestmark = pytest.mark.usefixtures("either_database")


async def test_two_messages_at_once_are_answered_in_order(launch, web):
    one, other = await launch(), await launch()
    other.conversation = one.conversation
    web.gate.clear()
    first, second = await one.start(QUESTION), await other.start("hello")
    await eventually(lambda: web.searches)
    assert (await one.assistant.turns.get(one.id, second.id)).status == "queued"

    web.gate.set()

    assert (await one.outcome(first)).answered < (await one.outcome(second)).answered


@pytest.mark.parametrize("where", ["here", "elsewhere"])
async def test_stop_ends_the_model_call_and_keeps_what_was_written(
    where, me, launch, model, monkeypatch
):
    write, hung_up = Model.write, asyncio.Event()

    async def watched(*args):
        try:
            await write(*args)
        finally:
            hung_up.set()

    monkeypatch.setattr(Model, "write", watched)
    model.writings = [Stream(["A heat pump moves heat [1]. ", HANG])]
    stopper = me if where == "here" else await launch()
    turn = await me.start(QUESTION)
    async for event in me.assistant.follow(me.id, turn.id):
        if isinstance(event, Drafted):
            await stopper.assistant.cancel(me.id, turn.id)

    await asyncio.wait_for(hung_up.wait(), 5)
    stopped = await me.outcome(turn)
    assert (stopped.status, stopped.report) == ("cancelled", None)
    assert "A heat pump moves heat [1]." in shown(stopped)
    assert (await me.decide(stopped)).decision is None
    assert await tidied(me)


async def test_stopping_a_run_lets_the_next_one_begin(me, web):
    web.gate.clear()
    first, second = await me.start(QUESTION), await me.start("hello")
    await eventually(lambda: web.searches)

    await me.assistant.cancel(me.id, first.id)

    assert (await me.outcome(second)).status == "done"
    assert await tidied(me)


async def test_stop_does_not_take_a_card_away(me):
    turn = await me.ask(QUESTION)
    await me.assistant.cancel(me.id, turn.id)

    assert (await me.decide(turn)).decision == "remembered"


async def test_stopping_a_run_whose_process_died_leaves_nothing(me, launch, web, model):
    web.gate.clear()
    server = await launch(serving=True)
    turn = await server.start(QUESTION)
    await eventually(lambda: web.searches)
    await quit_(server)
    await abandon(me, turn.id)
    assert await leftovers(me) == {turn.id}

    await me.assistant.cancel(me.id, turn.id)

    assert await leftovers(me) == set()


async def test_a_command_that_ends_cancels_its_runs(me, launch, web):
    web.gate.clear()
    command = await launch()
    turns = [await command.start(QUESTION), await command.start("How is green tea brewed?")]
    await eventually(lambda: web.searches)

    await quit_(command)

    assert [(await me.outcome(turn)).status for turn in turns] == ["cancelled"] * 2
    assert len(web.searches) == 1
    assert await leftovers(me) == set()


async def test_a_failed_run_names_the_fix_and_leaves_nothing(me, web, model):
    web.fault = 401
    turn = await me.ask(QUESTION)

    assert turn.status == "failed" and "TAVILY_API_KEY" in turn.error
    assert await tidied(me)
