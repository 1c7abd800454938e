"""The evidence page, the pickers and ratings, over HTTP and the socket."""

import re

import pytest

HEAT_PUMP = "What is a heat pump?"


async def first_mark(socket):
    return re.search(r"\((/evidence/[^)]+)\)", await socket.ask(HEAT_PUMP))[1]


async def test_only_the_owner_reads_the_evidence_or_rates_the_turn(server, client, visit):
    socket, other = await client.connect(), visit(server)
    mark = await first_mark(socket)
    rating = {"turn": socket.memory["turn"], "helpful": True}

    assert await other.status("GET", mark) == 401
    await other.log_in(await server.new_user())
    refused = await other.request("GET", mark)

    assert refused.status == 404 and "pump" not in await refused.text()
    assert await other.status("POST", "/rate", json=rating) == 404
    assert "<mark>" in await (await client.request("GET", mark)).text()
    assert await client.status("POST", "/rate", json=rating) == 200


async def test_a_link_to_another_version_finding_or_source_shows_no_evidence(client):
    turn = (await first_mark(await client.connect())).rsplit("/", 3)[0]

    for rest in ("draft-0/1/1", "2/1/1", "1/0/1", "1/-1/1", "1/99/1", "1/1/0", "1/1/99"):
        assert await client.status("GET", f"{turn}/{rest}") == 404
    assert await client.status("GET", f"{turn}/1/one/1") == 422


@pytest.mark.parametrize(
    "modes", [{"mode": "x"}, {"mode": []}, {"depth": []}, {"model": "x"}, {"model": 1}, "x"]
)
async def test_a_choice_that_was_not_offered_is_refused(client, web, modes):
    answer = await (await client.connect()).ask(HEAT_PUMP, modes)

    assert "choose" in answer.lower()
    assert web.searches == []
