"""The graph as Studio uses it: messages in, one thread for many turns."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tests.interfaces.cli.smith import smith
from tests.person import PATIENCE, eventually
from tests.postgres import free_port
from wellread.interfaces.studio import studio_graph

__all__ = ["smith"]

QUESTION = "What is a heat pump?"
STUDIO = "https://smith.langchain.com"
THREAD = {"configurable": {"thread_id": "thread"}}


def connect(port):
    return httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE)


def message(text):
    return {"messages": [{"role": "user", "content": text}]}


@pytest.fixture
def graph(me):
    return studio_graph(me.assistant).compile(InMemorySaver())


@pytest.fixture
def send(graph):
    def run(given):
        given = message(given) if isinstance(given, str) else given
        return graph.ainvoke(given, THREAD)

    return run


async def statuses(me):
    return [turn.status for turn in await me.assistant.turns.of_conversation(me.id, "thread")]


@pytest.mark.parametrize(("answer", "kept"), [(True, True), ("yes", True), (False, False)])
async def test_the_report_is_a_message_and_waits_for_a_decision(answer, kept, send, me, model):
    state = await send(QUESTION)

    assert state["__interrupt__"] and "to a warm one [1]." in state["messages"][-1].text
    shown = [state[name] for name in ("intent", "query", "topic", "cache_hit", "save_to_chroma")]
    assert shown == ["quick_search", QUESTION, "general", False, None]

    state = await send(Command(resume=answer))

    assert (state["save_to_chroma"], len(state["messages"])) == (kept, 2)
    assert (len(await me.notes()), await statuses(me)) == (kept, ["done"])


async def test_deep_research_needs_no_review_and_leaves_nothing_for_the_next_turn(send, me, model):
    state = await send("Write a report on heat pumps and green tea")

    assert "## Summary" in state["messages"][-1].text and "80 degrees" in state["messages"][-1].text
    assert (await send(Command(resume=True)))["save_to_chroma"]
    assert "Summary" not in (await send(QUESTION))["messages"][-1].text


async def test_one_thread_holds_a_memory_hit_a_follow_up_and_small_talk(send, web):
    await send(QUESTION)
    await send(Command(resume=True))

    hit = await send(QUESTION)
    assert (hit["cache_hit"], hit["save_to_chroma"]) == (True, None)
    assert "From memory" in hit["messages"][-1].text and "__interrupt__" not in hit

    why = await send("Explain the first point")
    assert (why["intent"], why["cache_hit"]) == ("follow_up", False)
    assert "heat pump" in why["messages"][-1].text

    thanks = await send("thanks")
    assert (thanks["intent"], len(thanks["messages"])) == ("conversation", 8)
    assert len(web.searches) == 1


async def test_a_new_message_leaves_the_earlier_report_waiting_in_the_chat(send, me):
    first = await send(QUESTION)
    second = await send("How is green tea brewed?")
    await send(Command(resume=True))

    assert "heat pump" not in second["messages"][-1].text
    assert [note.id for note in await me.notes()] == [second["turn"]]
    decided = await me.assistant.decide(me.id, first["turn"], remember=True)
    assert decided.decision == "remembered"


async def test_a_decision_made_in_the_chat_stands(send, me):
    state = await send(QUESTION)
    await me.assistant.decide(me.id, state["turn"], remember=False)

    assert (await send(Command(resume=True)))["save_to_chroma"] is False
    assert await me.notes() == []


async def test_a_failing_turn_names_the_fix_and_the_thread_goes_on(send, me, web):
    web.faults = [401]
    with pytest.raises(RuntimeError, match="TAVILY_API_KEY"):
        await send(QUESTION)
    with pytest.raises(RuntimeError, match="no question"):
        await send(" ")

    assert "moves heat" in (await send(QUESTION))["messages"][-1].text
    assert await statuses(me) == ["failed", "waiting"]


async def test_cancelling_a_run_stops_its_turn(send, me, web):
    web.gate.clear()
    run = asyncio.create_task(send(QUESTION))
    await eventually(lambda: web.searches)

    run.cancel()
    await asyncio.gather(run, return_exceptions=True)

    assert await statuses(me) == ["cancelled"]


async def test_replaying_a_step_of_a_finished_turn_says_what_to_do(send, graph):
    await send(QUESTION)
    history = graph.aget_state_history(THREAD)
    (step,) = [saved async for saved in history if saved.next == ("researcher",)]

    with pytest.raises(RuntimeError, match="Send the message again"):
        await graph.ainvoke(None, step.config)


@pytest.mark.skipif(os.name != "posix", reason="The server is ended by its process group.")
@pytest.mark.parametrize("traced", [True, False], ids=["traced", "with a key alone"])
async def test_langgraph_dev_serves_the_graph(traced, environ, model, smith, web, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "langgraph.json", tmp_path)
    tracing = {"LANGSMITH_ENDPOINT": smith.url, "LANGSMITH_API_KEY": "smith-key"}
    written = environ | tracing | ({"LANGSMITH_TRACING": "true"} if traced else {})
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in written.items()))
    port, log = free_port(), tmp_path / "log"
    program = Path(sys.executable).with_name("langgraph")
    env = (
        os.environ
        | tracing
        | {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "1"}
    )
    env |= {name: environ[name] for name in ("WELLREAD_HOME", "TAVILY_BASE_URL")}
    with log.open("w") as output:
        server = await asyncio.create_subprocess_exec(
            *(program, "dev", "--no-browser", "--no-reload", "--port", str(port)),
            env=env,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    api = connect(port)

    def is_up():
        assert server.returncode is None, log.read_text()
        with suppress(httpx.TransportError):
            return api.get("/ok").is_success

    def run(**body):
        body |= {"assistant_id": "wellread"}
        return api.post(f"/threads/{thread}/runs/wait", json=body).raise_for_status().json()

    try:
        await eventually(is_up)
        thread = api.post("/threads", json={}).json()["thread_id"]
        (found,) = api.post("/assistants/search", json={}).json()
        schemas = api.get(f"/assistants/{found['assistant_id']}/schemas").json()
        assert list(schemas["input_schema"]["properties"]) == ["messages"]
        assert "save_to_chroma" in schemas["state_schema"]["properties"]

        assert run(input=message(QUESTION))["__interrupt__"]
        assert run(command={"resume": False})["save_to_chroma"] is False
        assert "to a warm one [1]." in run(input=message(QUESTION))["messages"][-1]["content"]
        assert run(command={"resume": True})["save_to_chroma"] is True
        assert run(input=message(QUESTION))["cache_hit"] is True
        web.fault = 401
        assert "TAVILY_API_KEY" in run(input=message("What is tea?"))["__error__"]["message"]

        for origin, allowed in {STUDIO: STUDIO, "https://other.example": None}.items():
            headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
            for reply in (
                api.options("/threads", headers=headers),
                api.get("/ok", headers=headers),
            ):
                assert reply.headers.get("access-control-allow-origin") == allowed
        if traced:
            await eventually(lambda: QUESTION.encode() in smith.received)
            assert not [path for path in smith.paths if "metadata" in path]
        else:
            assert smith.paths == [] and "set LANGSMITH_TRACING=true" in log.read_text()
    finally:
        api.close()
        os.killpg(server.pid, signal.SIGKILL)
        await server.wait()
