"""Asking, deciding and the history, over the socket that the page uses."""

import asyncio

import pytest

from tests.person import eventually

HEAT_PUMP = "What is a heat pump?"


async def test_two_messages_sent_at_once_are_answered_in_order(client):
    socket = await client.connect()

    await socket.send("How is green tea brewed?")
    await socket.send("How does a suspension bridge stand?")

    await eventually(lambda: len(socket.props("Memory")) == 2 and socket.is_idle)
    tea, bridges = socket.answers
    assert "80 degrees" in tea and "cables" in bridges and "tea" not in bridges


async def test_stop_also_ends_a_message_that_waits_its_turn(client, model):
    model.gate.clear()
    socket = await client.connect()
    await socket.send(HEAT_PUMP)
    await socket.send("How is green tea brewed?")
    await eventually(lambda: model.requests)

    await socket.io.emit("stop")

    await eventually(lambda: len(socket.answers) == 2 and socket.is_idle)
    assert socket.answers == ["**Stopped.**"] * 2
    assert len(model.requests) == 1


@pytest.mark.parametrize("message", ["", " \n\t", None])
async def test_a_blank_message_gets_a_prompt_and_starts_no_conversation(client, message):
    socket = await client.connect()

    assert "What would you like to know?" in await socket.ask(message)
    assert await client.titles() == []


async def test_a_short_answer_is_offered_by_a_bookmark(client, model):
    model.routes = [{"intent": "simple_search"}]
    socket = await client.connect()
    await socket.ask("What is the capital of Spain?")
    assert socket.memory["state"] == "bookmark"

    await client.decide(socket.memory["turn"])

    await eventually(lambda: socket.memory["state"] == "remembered")
    assert "From memory" in await socket.ask("What is the capital of Spain?")


async def test_a_notice_is_set_apart_from_quoted_passages(client, model):
    model.writings = [401]

    notice, quotation, *_ = (await (await client.connect()).ask(HEAT_PUMP)).split("\n\n")

    assert notice.startswith("**") and "401" in notice
    assert quotation.startswith("> ")


async def test_the_sidebar_pages_from_the_conversation_that_was_used_last(client):
    sockets = {greeting: await client.connect() for greeting in ("hi", "hello", "hey")}
    for greeting, socket in sockets.items():
        await socket.ask(greeting)
    await sockets["hi"].ask("thanks")

    first = await client.page(first=2)
    last = await client.page(first=2, cursor=first["pageInfo"]["endCursor"])

    assert [thread["name"] for thread in first["data"] + last["data"]] == ["hi", "hey", "hello"]
    assert [page["pageInfo"]["hasNextPage"] for page in (first, last)] == [True, False]


@pytest.mark.parametrize("cursor", ["yesterday", "2027-01-01", "0001-01-01T00:00:00+12:00"])
async def test_a_cursor_that_we_did_not_give_is_refused(client, cursor):
    body = {"pagination": {"first": 5, "cursor": cursor}, "filter": {}}

    assert await client.status("POST", "/project/threads", json=body) == 422


async def test_a_renamed_conversation_keeps_its_name_when_it_goes_on(client):
    socket = await client.connect()
    await socket.ask("hello")
    change = {"threadId": socket.conversation, "name": "Greetings"}

    await client.request("PUT", "/project/thread", json=change)
    await (await client.connect(socket.conversation)).ask("thanks")

    assert await client.titles() == ["Greetings"]


async def test_a_conversation_deleted_in_mid_run_stays_deleted(client, web):
    web.gate.clear()
    socket = await client.connect()
    await socket.send(HEAT_PUMP)
    await eventually(lambda: web.searches)

    await client.request("DELETE", "/project/thread", json={"threadId": socket.conversation})

    await eventually(lambda: socket.answers and socket.is_idle)
    assert "no longer here" in socket.answers[0]
    await socket.io.disconnect()
    assert await client.titles() == []


async def test_a_question_from_the_terminal_is_in_the_sidebar(server, client):
    # In a thread, so that the client sees the server close its idle connection meanwhile.
    ran = await asyncio.to_thread(server.run, "wellread", "ask", "--user", client.name, HEAT_PUMP)
    assert ran.returncode == 0

    (listed,) = (await client.page())["data"]
    (thread,) = (await client.connect(listed["id"])).all("resume_thread")

    assert listed["name"] == HEAT_PUMP
    assert "moves heat" in thread["steps"][-1]["output"]
