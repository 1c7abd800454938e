"""Starting and stopping the chat."""

import shutil
import signal
import time

import pytest

from tests.interfaces.chat.server import CHECKOUT, PASSWORD
from tests.person import eventually

HEAT_PUMP = "What is a heat pump?"
CHAINLIT_RUN = ("chainlit", "run", "--headless")


def assert_stops_cleanly(server, how, status):
    began = time.monotonic()
    assert server.stop(how) == status
    assert time.monotonic() - began < 10
    assert "Traceback" not in server.output and "ERROR" not in server.output
    assert list(server.temp.iterdir()) == []


async def test_the_terminal_leaves_the_first_password_for_the_chat_to_show(own_server, visit):
    assert own_server.run("wellread", "ask", "--remember", HEAT_PUMP).returncode == 0

    # Chainlit would take these for its own settings.
    own_server.start(PROJECT="demo", UI="x", root="/", DATABASE_URL="postgresql://127.0.0.1:1/x")

    client = visit(own_server)
    assert (await client.log_in("admin", own_server.first_password)).ok
    assert await client.titles() == [HEAT_PUMP]
    assert "From memory" in await (await client.connect()).ask(HEAT_PUMP)
    assert_stops_cleanly(own_server, signal.SIGINT, 130)


async def test_a_restart_under_new_admin_settings_ends_logins_and_loses_no_work(
    own_server, visit, model, web
):
    client = visit(own_server.start(ADMIN_PASS=PASSWORD))
    assert PASSWORD not in own_server.output
    await client.log_in("admin")
    socket = await client.connect(transport="polling")  # its request is open until it is answered
    await socket.ask(HEAT_PUMP)
    await client.decide(socket.memory["turn"])
    web.gate.clear()
    await socket.send("How is green tea brewed?")
    await eventually(lambda: len(web.searches) == 2)

    assert_stops_cleanly(own_server, signal.SIGTERM, 0)
    web.gate.set()
    own_server.start(
        ADMIN_USER="ada", ADMIN_PASS="another one", WELLREAD_URL="https://chat.example"
    )

    assert await client.status("GET", "/user") == 401
    assert (await client.log_in("ada", PASSWORD)).status == 401
    assert (await client.log_in("ada", "another one")).cookies["access_token"]["secure"]
    assert await client.status("GET", "/user", headers={"Host": "chat.example"}) == 200
    socket = await client.connect(socket.conversation)
    await eventually(lambda: "80 degrees" in str(socket.events) and socket.is_idle)
    assert "From memory" in await socket.ask(HEAT_PUMP)


def test_a_busy_port_gets_one_line(server, own_server):
    result = own_server.run("wellread", "--port", str(server.port))

    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert str(server.port) in line and "--port" in line


@pytest.fixture
def checkout(tmp_path):
    """A copy of what `chainlit run` reads, since it also writes there."""
    copy = tmp_path / "checkout"
    shutil.copytree(CHECKOUT / "public", copy / "public")
    for file in ("src/main.py", "chainlit.md", ".chainlit/config.toml"):
        (copy / file).parent.mkdir(exist_ok=True)
        shutil.copy(CHECKOUT / file, copy / file)
    return copy


async def test_chainlit_run_gives_the_same_chat_and_protections(own_server, checkout, visit):
    client = visit(own_server.start((*CHAINLIT_RUN, "src/main.py"), cwd=checkout))

    assert "Content-Security-Policy" in (await client.request("GET", "/")).headers
    assert await client.status("GET", "/user") == 401
    assert (await client.log_in("admin", own_server.first_password)).ok
    assert await client.status("GET", "/openapi.json") == 404
    assert await client.status("GET", "/user", headers={"Origin": "https://other.example"}) == 403
    socket = await client.connect()
    assert "moves heat" in await socket.ask(HEAT_PUMP)
    assert await (await client.decide(socket.memory["turn"])).json() == {"decision": "remembered"}
    assert_stops_cleanly(own_server, signal.SIGTERM, -signal.SIGTERM)


def test_chainlit_run_refuses_to_start_from_another_folder(own_server):
    result = own_server.run(*CHAINLIT_RUN, CHECKOUT / "src/main.py")

    assert result.returncode == 2
    assert "top folder" in result.stderr and "Traceback" not in result.stderr
