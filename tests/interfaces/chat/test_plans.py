"""A plan and its report, over HTTP and the socket."""

import re
import threading

from tests.fakes.model import Stream
from tests.interfaces.chat.reader import SURVEY
from tests.person import eventually


async def planned(client, **modes):
    socket = await client.connect()
    await socket.send(SURVEY, {"mode": "deep", "depth": "brief"} | modes)
    await eventually(lambda: socket.props("Plan") and socket.is_idle)
    return socket, socket.props("Plan")[-1]["turn"]


def starting(turn, version=1):
    return {"turn": turn, "review": {"version": version, "start": True}}


async def test_only_its_owner_holds_starts_or_cancels_a_plan(server, client, visit):
    socket, turn = await planned(client)
    other = visit(server)
    await other.log_in(await server.new_user())

    for action in ("hold", "review", "cancel"):
        assert await other.status("POST", f"/plan/{action}", json=starting(turn)) == 404

    (thread,) = (await client.connect(socket.conversation)).all("resume_thread")
    assert thread["elements"][0]["props"]["seconds"] > 0


async def test_a_plan_that_took_no_steps_does_not_count_them(client):
    socket, _ = await planned(client, model="quote mode")

    assert "0 steps" not in str(socket.events)


async def test_a_late_or_stale_review_or_cancel_is_refused(client, web):
    _, turn = await planned(client)
    web.gate.clear()

    assert await client.status("POST", "/plan/review", json=starting(turn, version=2)) == 400
    assert await client.status("POST", "/plan/review", json=starting(turn)) == 200
    for action in ("review", "cancel"):
        late = await client.request("POST", f"/plan/{action}", json=starting(turn))
        assert late.status == 400 and "no longer waiting" in await late.text()
    web.gate.set()


async def test_stop_ends_a_later_question_and_leaves_the_plan_waiting(client, model):
    socket, turn = await planned(client)
    model.gate.clear()
    await socket.send("What is a heat pump?")
    await eventually(lambda: not socket.is_idle)

    await socket.io.emit("stop")

    await eventually(lambda: "**Stopped.**" in socket.answers)
    assert await client.status("POST", "/plan/cancel", json={"turn": turn}) == 200
    await eventually(lambda: "**The plan was cancelled.**" in socket.answers)


async def test_only_a_section_that_grows_is_sent_and_a_drafts_link_stays_true(client, model):
    more, summary, end = (threading.Event() for _ in range(3))
    model.sections = {
        "opening": Stream([summary, "Both are old [1]. Both are loved [1]. ", end]),
        "“suspension bridges": Stream(["It hangs [1]. ", more, "It sways [1]."]),
    }
    socket, turn = await planned(client, depth="standard")
    await socket.send("[ACCEPTED]")
    await eventually(lambda: "It hangs" in str(socket.answers))
    link = re.search(r"It hangs \[.+?\((/evidence/[^)]+)\)", "".join(socket.answers))[1]
    await eventually(lambda: "**✓** green tea" in str(socket.answers))
    socket.events.clear()

    more.set()
    await eventually(lambda: "It sways" in str(socket.answers))
    assert "80 degrees" not in str(socket.events) and socket.all("element") == []
    summary.set()
    await eventually(lambda: "Both are old" in str(socket.answers))

    assert turn in link and "It hangs" in await (await client.request("GET", link)).text()
    end.set()
    await eventually(lambda: socket.props("Memory"))
