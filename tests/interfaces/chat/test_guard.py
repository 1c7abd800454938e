"""Each of Chainlit's unsafe defaults is closed."""

import asyncio
import re
from datetime import timedelta

import pytest
from socketio.exceptions import ConnectionError as RefusedError
from sqlalchemy import select, update

from tests.person import eventually
from wellread.storage.tables import logins, now, users

FOREIGN = "https://elsewhere.example"
CLOSED = [
    "POST /project/file",
    "GET /project/file/any",
    "PUT /project/thread/share",
    "GET /project/share/any",
    "GET /share/any",
    "PUT /project/element",
    "DELETE /project/element",
    "GET /project/thread/any/element/any",
    "POST /project/action",
    "PUT /feedback",
    "POST /mcp",
    "POST /auth/jwt",
    "POST /auth/header",
    "GET /auth/oauth/github",
    "GET /copilot/index.js",
    "GET /openapi.json",
    "GET /docs",
]
PRIVATE = [
    "GET /user",
    "GET /project/settings",
    "GET /project/thread/any",
    "POST /project/threads",
    "PUT /project/thread",
    "DELETE /project/thread",
    "POST /decide",
    "POST /reopen",
    "PUT /cards/any",
    "GET /memory",
    "GET /notes",
    "POST /notes",
    "DELETE /notes/any",
    "POST /notes/any/refresh",
    "GET /reports",
    "POST /rate",
    "POST /plan/hold",
    "POST /plan/review",
    "POST /plan/cancel",
    "GET /ws/socket.io/?EIO=4&transport=polling",
]


@pytest.mark.parametrize("route", CLOSED)
async def test_an_unused_route_is_closed_even_after_login(client, route):
    assert await client.status(*route.split()) == 404


@pytest.mark.parametrize("route", PRIVATE)
async def test_a_private_route_needs_a_login(server, visit, route):
    assert await visit(server).status(*route.split()) == 401


async def test_a_page_that_needs_a_login_leads_to_it(server, visit):
    response = await visit(server).request("GET", "/memory", headers={"Accept": "text/html"})

    assert response.url.path == "/login"


@pytest.mark.parametrize("origin", [FOREIGN, "null", "http://127.0.0.1:1"])
async def test_another_site_is_refused_over_http(client, origin):
    response = await client.request("GET", "/user", headers={"Origin": origin})

    assert response.status == 403
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("transport", ["websocket", "polling"])
async def test_only_our_own_page_may_open_a_socket(client, transport):
    assert (await client.connect(transport=transport, Origin=client.url)).io.connected
    with pytest.raises(RefusedError):
        await client.connect(transport=transport, Origin=FOREIGN)


async def test_a_foreign_host_name_is_refused_and_the_fix_is_named(client):
    response = await client.request("GET", "/user", headers={"Host": "elsewhere.example"})

    assert response.status == 400
    assert "WELLREAD_URL" in await response.text()
    assert await client.status("GET", "/user", headers={"Host": "localhost:8000"}) == 200


async def test_the_page_neither_names_nor_allows_another_origin(client):
    response = await client.request("GET", "/")

    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert not re.search(r"https?:|\*", policy)
    assert not re.search(r"https?://", await response.text())


async def test_a_body_that_is_large_or_of_unknown_length_is_refused(client):
    async def pieces():
        yield b"{}"

    assert await client.status("POST", "/login", data=b"x" * 1_000_001) == 413
    assert await client.status("POST", "/login", data=pieces()) == 413


async def test_guessing_is_throttled_without_locking_others_out(server, visit):
    guesser, name = visit(server), await server.new_user()

    guesses = await asyncio.gather(*(guesser.log_in(name, f"guess {n}") for n in range(8)))

    assert sorted(response.status for response in guesses) == [401] * 5 + [429] * 3
    assert (await guesser.log_in(name)).status == 429
    assert (await visit(server).log_in(await server.new_user())).ok


async def test_the_cookie_is_hidden_from_scripts_and_secure_behind_tls(server, visit):
    name = await server.new_user()
    plain = (await visit(server).log_in(name)).cookies["access_token"]
    behind_tls = await visit(server).log_in(name, headers={"X-Forwarded-Proto": "https"})

    assert (plain["httponly"], plain["samesite"], plain["max-age"]) == (True, "lax", "604800")
    assert not plain["secure"]
    assert behind_tls.cookies["access_token"]["secure"]


async def test_logging_out_ends_that_login_and_its_socket_only(server, client, visit):
    elsewhere = visit(server)
    await elsewhere.log_in(client.name)
    socket, kept = await client.connect(), await elsewhere.connect()

    await client.request("POST", "/logout")

    await eventually(lambda: not socket.io.connected)
    assert await client.status("GET", "/user") == 401
    bearer = {"Authorization": f"Bearer {client.token}"}
    assert await visit(server).status("GET", "/user", headers=bearer) == 401
    with pytest.raises(RefusedError):
        await client.connect()
    assert await kept.ask("hello") == "Glad to help."


async def test_an_open_socket_cannot_ask_once_its_login_has_run_out(server, client, model):
    socket = await client.connect()
    own = logins.c.user_id == select(users.c.id).filter_by(name=client.name).scalar_subquery()
    expire = update(logins).where(own).values(expires=now() - timedelta(seconds=1))
    await server.execute(lambda sql: sql.execute(expire))

    await socket.send("What is a heat pump?")

    await eventually(lambda: socket.all("reload"))
    assert model.requests == []


async def test_one_user_cannot_reach_the_conversation_of_another(server, client, visit):
    socket = await client.connect()
    await socket.ask("What is a heat pump?")
    conversation, owner = socket.conversation, (await client.page())["data"][0]["userId"]
    other = visit(server)
    await other.log_in(await server.new_user())
    change = {"threadId": conversation, "name": "Mine"}

    assert await other.titles() == await other.titles(userId=owner, search="pump") == []
    assert await other.status("GET", f"/project/thread/{conversation}") == 401
    assert await other.status("PUT", "/project/thread", json=change) == 401
    assert await other.status("DELETE", "/project/thread", json=change) == 401
    assert (await other.decide(socket.memory["turn"])).status == 404
    with pytest.raises(RefusedError):
        await other.connect(conversation)

    thread = await (await client.request("GET", f"/project/thread/{conversation}")).json()
    assert thread["name"] == "What is a heat pump?"
    assert thread["elements"][-1]["props"]["state"] == "card"


async def test_a_socket_opened_before_a_conversation_began_cannot_join_it(server, client, visit):
    other = visit(server)
    await other.log_in(await server.new_user())
    early, socket = await other.connect(client.name), await client.connect(client.name)

    await socket.ask("What is a heat pump?")

    assert "no such conversation" in await early.ask("Why?")
    assert "heat pump" not in str(early.events)
