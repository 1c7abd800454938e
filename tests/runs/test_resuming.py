"""A run outlives its process, and nothing is paid for twice."""

import asyncio
import os
import sys

import pytest

from tests.fakes.model import HANG, Stream
from tests.person import eventually, shown
from tests.runs.rows import QUESTION, abandon, change, leftovers, quit_, row
from wellread.runs.ledger import GAVE_UP, LONG_AGO, RESUMES
from wellread.turn import Request

pytestmark = pytest.mark.usefixtures("either_database")


async def test_a_server_finishes_the_run_of_a_killed_process(me, launch, environ, web, model):
    model.writings = [Stream([HANG])]
    command = "from wellread.interfaces.cli.main import main; main()"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", command, "ask", QUESTION, env=os.environ | environ
    )
    try:
        await eventually(lambda: model.write_prompts)
    finally:
        process.kill()
        await process.wait()
    killed = await row(me, None)
    assert killed.status == "running"
    await change(me, killed.id, heartbeat=LONG_AGO)

    turn = await (await launch(serving=True)).outcome(killed)

    assert turn.status == "waiting" and "moves heat" in shown(turn)
    assert (len(web.searches), len(model.route_prompts), len(model.write_prompts)) == (1, 1, 2)
    assert (await me.decide(turn)).decision == "remembered"


async def test_one_of_several_servers_resumes_an_abandoned_run(me, launch, web):
    turn = await me.assistant.runner.ledger.open(me.id, "chat", Request(message=QUESTION))
    await abandon(me, turn)
    runners = [(await launch()).assistant.runner for _ in range(3)]

    await asyncio.gather(*(runner.resume_abandoned_once() for runner in runners))

    resumed = await row(me, turn)
    assert resumed.resumes_left == RESUMES - 1
    assert (await me.outcome(resumed)).status == "waiting"
    assert len(web.searches) == 1


async def test_a_run_that_dies_on_every_resume_is_failed_after_three(me, launch, web, model):
    web.gate.clear()
    for tries in range(1, RESUMES + 2):
        server = await launch()
        if tries == 1:
            turn = await server.start(QUESTION)
        await server.assistant.runner.resume_abandoned_once()
        await eventually(lambda tries=tries: len(web.searches) == tries)
        await server.assistant.runner.close(hand_over=True)
        await abandon(me, turn.id)

    await me.assistant.runner.resume_abandoned_once()

    failed = await me.outcome(turn)
    assert (failed.status, failed.error) == ("failed", GAVE_UP)
    assert await leftovers(me) == set()
    assert (await me.ask("hello")).status == "done"


async def test_a_server_that_shuts_down_hands_its_runs_over(launch, web, model):
    web.gate.clear()
    old = await launch(serving=True)
    first, second = await old.start(QUESTION), await old.start("How is green tea brewed?")
    await eventually(lambda: web.searches)
    await change(old, first.id, resumes_left=0)  # a hand-over is not a crash
    await quit_(old)
    web.gate.set()

    new = await launch(serving=True)

    first, second = await new.outcome(first), await new.outcome(second)
    assert (first.status, second.status) == ("waiting", "waiting")
    assert first.answered < second.answered
    assert len(model.requests) == 4


async def test_a_run_resumed_just_before_shutdown_does_not_hold_it_up(me, web):
    web.gate.clear()
    runner = me.assistant.runner
    turn = await runner.ledger.open(me.id, "chat", Request(message=QUESTION))

    async with asyncio.timeout(5):
        runner.start(me.id, turn)
        await runner.close(hand_over=True)

    assert (await row(me, turn)).status == "queued"


async def test_a_server_that_slept_does_not_take_its_own_run_for_dead(me, web):
    web.gate.clear()
    turn = await me.start(QUESTION)
    await eventually(lambda: web.searches)
    await change(me, turn.id, heartbeat=LONG_AGO, resumes_left=0)

    await me.assistant.runner.resume_abandoned_once()
    web.gate.set()

    assert (await me.outcome(turn)).status == "waiting"
    assert len(web.searches) == 1


async def test_live_runs_and_waiting_cards_are_left_alone(me, launch, web):
    card = await me.ask(QUESTION)
    await change(me, card.id, heartbeat=LONG_AGO)
    web.gate.clear()
    live = await me.start("How is green tea brewed?")

    assert await (await launch()).assistant.runner.ledger.adopt([]) == {}
    web.gate.set()
    assert (await me.outcome(live)).status == "waiting"
