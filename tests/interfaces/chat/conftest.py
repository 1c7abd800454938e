"""A server takes seconds to start, so tests share one and each has a user of its own."""

import shutil
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.fakes.model import FakeModel
from tests.fakes.server import serving
from tests.fakes.tavily import FakeTavily
from tests.interfaces.chat.client import Client
from tests.interfaces.chat.reader import Reader
from tests.interfaces.chat.server import PASSWORD, Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PATIENCE_MS = 30_000


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives the chat in a real Chromium")


class Lasting:
    """The address stays, while each test puts a new fake behind it."""

    def __init__(self, kind):
        self._kind = kind
        self.url = None
        self.fake = kind()
        self.endpoints = self.fake.endpoints

    def renewed(self):
        self._kind.__init__(self.fake)
        self.fake.url = self.url
        return self.fake


@pytest.fixture(scope="session")
def lasting_fakes():
    web, model = Lasting(FakeTavily), Lasting(FakeModel)
    with serving(web.endpoints) as web.url, serving(model.endpoints) as address:
        model.url = f"{address}/v1"
        yield web, model


@pytest.fixture(autouse=True)
def web(lasting_fakes):
    return lasting_fakes[0].renewed()


@pytest.fixture(autouse=True)
def model(lasting_fakes):
    return lasting_fakes[1].renewed()


@pytest.fixture(scope="session")
def server_settings(lasting_fakes):
    web, model = lasting_fakes
    return {
        "TAVILY_BASE_URL": web.url,
        "TAVILY_API_KEY": "tavily-key",
        "OPENAI_BASE_URL": model.url,
        "OPENAI_API_KEY": "model-key",
        "WELLREAD_MODEL": "fake",
        "WELLREAD_PLAN_SECONDS": "600",
    }


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, server_settings, embedding_model):
    server = Server(tmp_path_factory.mktemp("chat"), server_settings)
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture
def server(shared_server):
    """The shared server. A test fails if it makes the server log a traceback."""
    before = len(shared_server.output)
    yield shared_server
    assert "Traceback" not in shared_server.output[before:]


@pytest.fixture
def own_server(tmp_path, server_settings):
    """A new installation, not yet started."""
    server = Server(tmp_path, server_settings)
    yield server
    server.stop()


@pytest.fixture
async def visit():
    """Gives a client of the server, which has not logged in."""
    clients = []

    def new_client(server):
        clients.append(Client(server.url))
        return clients[-1]

    yield new_client
    for client in clients:
        await client.close()


@pytest.fixture
async def client(server, visit):
    client = visit(server)
    assert (await client.log_in(await server.new_user())).ok
    return client


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        program = Path(program or playwright.chromium.executable_path)
        if not program.exists():
            pytest.skip("No browser was found: install Chromium, or `playwright install chromium`.")
        expect.set_options(timeout=PATIENCE_MS)
        browser = await playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def profile(browser):
    """Shared, since a new one would fetch and compile the page's script again."""
    context = await browser.new_context(viewport={"width": 1200, "height": 800})
    context.set_default_timeout(PATIENCE_MS)
    return context


@pytest_asyncio.fixture(loop_scope="module")
async def browse(profile):
    """Opens an address. A test fails if a page so much as tries to reach another origin."""
    origins, requests = [], []

    def note_request(request):
        requests.append(request.url)

    def note_refusal(message):
        if "Content Security Policy" in message.text:
            requests.append(message.text)

    async def open_page(url):
        origins.append("/".join(url.split("/")[:3]) + "/")
        page = await profile.new_page()
        await page.goto(url)
        return Reader(page)

    profile.on("request", note_request)
    profile.on("console", note_refusal)
    yield open_page
    profile.remove_listener("request", note_request)
    profile.remove_listener("console", note_refusal)
    for page in profile.pages:
        await page.close()
    await profile.clear_cookies()
    assert [url for url in requests if not url.startswith((*origins, "data:", "blob:"))] == []


@pytest_asyncio.fixture(loop_scope="module")
async def reader(server, profile, browse):
    """A new user, at an empty chat."""
    form = {"username": await server.new_user(), "password": PASSWORD}
    assert (await profile.request.post(f"{server.url}/login", form=form)).ok
    return await browse(server.url)
