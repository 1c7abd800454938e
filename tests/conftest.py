"""Every test has its own data folder, its own fakes, and none of the caller's settings."""

import os
import re
import subprocess
import sys
from contextlib import AsyncExitStack, contextmanager

import pytest
import pytest_socket
from hypothesis import settings as hypothesis_settings

from tests import postgres
from tests.fakes.model import FakeModel
from tests.fakes.server import serving
from tests.fakes.tavily import FakeTavily
from tests.person import Person
from wellread.assistant import Assistant
from wellread.settings import Settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

OURS = re.compile(r"_API_KEY$|^(OPENAI|TAVILY|WELLREAD|LANG[A-Z]+|CHROMA|CHAINLIT|ADMIN|SEARCH)_")
DOWNLOAD = """
from wellread.evidence.embedder import Embedder
from wellread.settings import Settings
import asyncio
asyncio.run(Embedder(Settings()).embed(["warm"]))
"""

LOOPBACK = {None, "", "localhost", "127.0.0.1", "::1", "0.0.0.0", "::"}
_watchers = []


def _refuse(host):
    _watchers[-1].append(host)
    raise OSError(f"Tests may not use the network: {host}")


def _audit(event, args):
    """Sees what pytest-socket does not: look-ups, `connect_ex` and datagrams."""
    if not (_watchers and event.startswith("socket.")):
        return
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = args[0].decode() if isinstance(args[0], bytes) else args[0]
    elif event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        host = args[1][0] if isinstance(args[1], tuple) else None
    else:
        return
    if host not in LOOPBACK:
        _refuse(host)


sys.addaudithook(_audit)


@contextmanager
def loopback_only():
    """Fails on leaving if anything tried the network, even if it swallowed the refusal."""
    _watchers.append(hosts := [])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pytest_socket, "SocketConnectBlockedError", lambda _, host: _refuse(host))
        try:
            yield
        finally:
            _watchers.pop()
    if hosts:
        pytest.fail(f"Stray network use: {', '.join(map(str, hosts))}", pytrace=False)


@pytest.fixture(autouse=True)
def no_stray_network():
    with loopback_only():
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def embedding_model():
    """The one download that tests may make. It is in a subprocess, which has the network."""
    subprocess.run([sys.executable, "-c", DOWNLOAD], check=True)


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    for name in filter(OURS.search, list(os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def web():
    fake = FakeTavily()
    with serving(fake.endpoints) as fake.url:
        yield fake


@pytest.fixture
def model():
    fake = FakeModel()
    with serving(fake.endpoints) as address:
        fake.url = f"{address}/v1"
        yield fake


@pytest.fixture(scope="session")
def postgres_server():
    if not (programs := postgres.find_programs()):
        pytest.skip("PostgreSQL is not installed: initdb was not found.")
    with postgres.running(programs) as server:
        yield server


@pytest.fixture
def environ(request, tmp_path, web):
    """Wellread's settings for this test. The model is set if the test asks for that fixture."""
    values = {
        "WELLREAD_HOME": str(tmp_path / "home"),
        "TAVILY_BASE_URL": web.url,
        "TAVILY_API_KEY": "tavily-key",
    }
    if "model" in request.fixturenames:
        url = request.getfixturevalue("model").url
        values |= {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "model-key", "WELLREAD_MODEL": "fake"}
    if "either_database" in request.fixturenames:
        values |= request.getfixturevalue("either_database")
    return values


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request):
    """Runs the test once on each database."""
    if request.param == "sqlite":
        return {}
    return {"LANGGRAPH_DATABASE_URL": request.getfixturevalue("postgres_server").new_database()}


@pytest.fixture
async def launch(environ):
    """Opens an Assistant, as a new process would, and gives its administrator."""
    async with AsyncExitStack() as opened:

        async def open_one(*, serving=False, **changes):
            assistant = Assistant(Settings.load(environ | changes), serving=serving)
            await opened.enter_async_context(assistant)
            return Person(assistant, (await assistant.accounts.admin()).id)

        yield open_one


@pytest.fixture
async def me(launch):
    return await launch()
