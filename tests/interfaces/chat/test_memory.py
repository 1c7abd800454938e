"""The card and the memory browser, over HTTP and the socket."""

import re
from datetime import timedelta

from sqlalchemy import insert, select, update

from tests.interfaces.chat.reader import HEAT_PUMP
from tests.person import eventually
from wellread.report.model import Report
from wellread.storage.tables import notes

PAGE = 30
UNTICK = {"choices": {"1": {"keep": False}}}


async def waiting(client):
    socket = await client.connect()
    await socket.ask(HEAT_PUMP)
    return socket, socket.memory["turn"]


async def remembered(client):
    socket, turn = await waiting(client)
    await client.decide(turn)
    return socket, await client.json("GET", f"/notes/{turn}")


async def test_another_user_finds_no_card_note_or_report(server, client, visit):
    _, note = await remembered(client)
    other, id_ = visit(server), note["id"]
    await other.log_in(await server.new_user())
    body = {"turn": id_, "remember": True, "curation": UNTICK, "stamp": note["stamp"]}

    for route in (
        f"GET /cards/{id_}",
        f"PUT /cards/{id_}",
        "POST /decide",
        "POST /reopen",
        f"GET /notes/{id_}",
        f"PUT /notes/{id_}",
        f"DELETE /notes/{id_}",
        f"POST /notes/{id_}/preview",
        f"POST /notes/{id_}/refresh",
        f"GET /notes/{id_}/history",
        f"GET /evidence/note/{id_}/{note['stamp']}/1/all",
    ):
        assert await other.status(*route.split(), json=body) == 404, route

    for path in ("/notes", "/notes?q=heat+pump", "/reports"):
        assert "pump" not in str(await other.json("GET", path))
        assert "pump" in str(await client.json("GET", path))
    assert await client.json("GET", f"/notes/{id_}") == note


async def test_bad_input_is_refused_in_words(client):
    _, turn = await waiting(client)
    card = f"PUT /cards/{turn}"
    none = {"choices": {n: {"keep": False} for n in "123"}}

    for route, body, status, words in (
        (card, {"choices": {"99": {}}}, 400, "no finding 99"),
        (card, {"choices": {"1": {"text": " "}}}, 400, "cannot be empty"),
        (card, {"choices": {"1": {"shelf_life": "\ud800"}}}, 422, "shelf_life"),
        (card, {"tags": ["x" * 41]}, 400, "40 characters"),
        ("POST /decide", {"turn": turn, "remember": True, "curation": none}, 400, "is ticked"),
        ("POST /notes", {"text": "\0\n"}, 400, "nothing in that"),
        ("POST /notes", {"text": "Tea", "life": "long"}, 422, "life"),
        (f"PUT /notes/{turn}", {"curation": {}, "stamp": ""}, 422, "stamp"),
        ("GET /notes/%00zz", None, 404, "no longer here"),
        ("GET /notes?page=0", None, 422, "page"),
        (f"GET /reports?q={'x' * 501}", None, 422, "500"),
    ):
        response = await client.request(*route.split(), json=body)
        assert (response.status, words in (await response.json())["detail"]) == (status, True), body


async def test_a_typed_yes_keeps_the_draft_and_changes_the_card_in_every_tab(client):
    socket, turn = await waiting(client)
    other = await client.connect(socket.conversation)
    first, *rest = (await client.json("PUT", f"/cards/{turn}", json=UNTICK))["items"]

    await socket.ask("yes")

    for tab in (socket, other):
        await eventually(
            lambda tab=tab: {"turn": turn, "state": "remembered"} in tab.props("Memory")
        )
    kept = (await client.json("GET", f"/notes/{turn}"))["card"]["items"]
    assert [item["text"] for item in kept] == [item["text"] for item in rest if item["ticked"]]
    assert not first["ticked"]
    assert await client.status("PUT", f"/cards/{turn}", json={}) == 400


async def test_an_edit_needs_the_stamp_and_its_evidence_is_the_users_words(client):
    _, note = await remembered(client)
    path = f"/notes/{note['id']}"
    edit = {"curation": {"choices": {"1": {"text": "<b>Mine</b> hums."}}}, "stamp": note["stamp"]}

    assert await client.status("PUT", path, json=edit) == 200

    assert await client.status("PUT", path, json=edit) == 400
    assert await client.status("POST", f"{path}/preview", json=edit) == 400
    link = f"/evidence/note/{note['id']}/{{stamp}}/1/all"
    assert await client.status("GET", link.format(**note)) == 404
    page = await (await client.request("GET", link.format(**await client.json("GET", path)))).text()
    assert "Your words" in page and "Private" in page and "&lt;b&gt;Mine" in page
    assert "Not checked" not in page and "own:" not in page
    (before,) = await client.json("GET", f"{path}/history")
    assert (before["why"], before["findings"][0]) == ("edited", note["card"]["items"][0]["text"])


async def test_a_stale_finding_is_marked_and_so_is_its_evidence(server, client):
    _, note = await remembered(client)

    def age(sql):
        row = sql.execute(select(notes).filter_by(id=note["id"])).one()
        read = Report.model_validate_json(row.report).retrieved
        aged = row.report.replace(f"{read:%F}", f"{read - timedelta(days=100):%F}")
        sql.execute(update(notes).filter_by(id=row.id).values(report=aged))

    await server.execute(age)
    note = await client.json("GET", f"/notes/{note['id'][:8]}")

    lasting = {"curation": {"choices": {"2": {"shelf_life": "stable"}}}, "stamp": note["stamp"]}
    card = await client.json("POST", f"/notes/{note['id']}/preview", json=lasting)
    assert [item["stale"] for item in card["items"]] == [True, False, True]
    evidence = await client.request("GET", f"/evidence/note/{note['id']}/{note['stamp']}/1/all")
    assert "Stale since" in await evidence.text()


async def test_memory_only_searches_nothing_and_its_evidence_says_when_it_was_approved(client, web):
    socket, _ = await remembered(client)
    searches = len(web.searches)

    answer = await socket.ask("How does a heat pump move heat?", {"mode": "memory"})

    evidence = await client.request("GET", re.search(r"\((/evidence/[^)]+)\)", answer)[1])
    assert "From memory, approved on" in await evidence.text()
    assert len(web.searches) == searches


async def test_an_undecided_report_is_linked_from_another_conversation(client):
    socket, turn = await waiting(client)

    answer = await (await client.connect()).ask(HEAT_PUMP)

    assert f"(/thread/{socket.conversation}#step-{turn}-question)" in answer


async def test_a_forgotten_note_changes_its_card_which_can_be_brought_back(client):
    socket, note = await remembered(client)

    assert await client.status("DELETE", f"/notes/{note['id']}") == 200
    await eventually(lambda: socket.memory["state"] == "forgotten")

    assert await client.status("POST", "/reopen", json={"turn": note["id"]}) == 200
    await eventually(lambda: socket.memory["state"] == "card")


async def test_the_link_to_a_note_that_was_researched_again_opens_its_successor(client):
    socket, old = await remembered(client)
    await socket.ask(f"Research again: {HEAT_PUMP}")
    await client.decide(new := socket.memory["turn"])

    assert (await client.json("GET", f"/notes/{old['id']}"))["id"] == new


async def test_many_notes_come_in_pages(server, client):
    note = await client.json(
        "POST", "/notes", json={"text": "The boiler is old.", "tags": ["Home"]}
    )

    def copy(sql):
        row = sql.execute(select(notes).filter_by(id=note["id"])).mappings().one()
        sql.execute(insert(notes), [{**row, "id": f"{n:032x}", "tags": ""} for n in range(PAGE)])

    await server.execute(copy)

    first, last = [await client.json("GET", f"/notes?page={page}") for page in (1, 99)]
    assert (len(first["notes"]), len(last["notes"]), last["page"]) == (PAGE, 1, 2)
    assert (await client.json("GET", "/notes?q=%23home"))["total"] == 1
