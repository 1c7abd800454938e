"""Takes whatever is sent to LangSmith."""

from contextvars import copy_context

import langsmith
import pytest
from aiohttp import web

from tests.fakes.server import serving


class FakeLangSmith:
    def __init__(self):
        self.url = None
        self.paths = []
        self.keys = set()
        self.received = b""
        self.fault = None

    async def take(self, request):
        self.received += await request.read()
        self.paths.append(request.path)
        self.keys.add(request.headers.get("x-api-key"))
        if self.fault:
            return web.json_response({"detail": "Refused."}, status=self.fault)
        return web.json_response([] if request.path.endswith("/sessions") else {})


@pytest.fixture
def smith():
    fake = FakeLangSmith()
    with serving([web.route("*", "/{path:.*}", fake.take)]) as fake.url:
        yield fake
        # In a copy, or this thread's context would keep tracing off for good.
        copy_context().run(langsmith.configure, enabled=False, client=None, project_name=None)
