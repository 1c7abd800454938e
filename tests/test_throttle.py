"""Calls side by side stay within a service's limits, and find those that nobody told them."""

import asyncio
import time
from email.utils import formatdate

import pytest
from aiohttp import web as http

from tests.fakes.model import HANG, FakeModel, Stream, prompt_of
from tests.fakes.server import serving
from tests.fakes.tavily import FakeTavily
from wellread.errors import ModelError, SearchError
from wellread.llm.client import Model, Prompt, unrecorded
from wellread.llm.providers import offered_models
from wellread.settings import Settings
from wellread.sources.engine import Search
from wellread.sources.tavily import Tavily
from wellread.throttle import CROWDED_RETRIES, RETRIES, Setback, Throttle, retry_after


class Door:
    """In front of a fake. Those that find no `room` get a 429, or else wait in its `queue`."""

    def __init__(self, fake):
        self.fake = fake
        self.room, self.seconds, self.queue = 100, 0.05, None
        self.wait = {"retry-after-ms": "20"}
        self.inside = self.most = self.refusals = 0  # the next so many are refused regardless
        self.knocks = []
        self.endpoints = [http.post(e.path, self._before(e.handler)) for e in fake.endpoints]

    def _before(self, handler):
        async def admit(request):
            self.knocks.append(time.monotonic())
            if self.refusals or self.inside >= self.room:
                self.refusals = max(self.refusals - 1, 0)
                return http.json_response({}, status=429, headers=self.wait)
            self.inside += 1
            self.most = max(self.most, self.inside)
            try:
                async with self.queue or asyncio.Lock():
                    await asyncio.sleep(self.seconds)
            finally:
                self.inside -= 1
            return await handler(request)

        return admit


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("wellread.throttle.FIRST_WAIT", 0.01)


@pytest.fixture
def door():
    door = Door(FakeModel())
    with serving(door.endpoints) as door.url:
        yield door


@pytest.fixture
async def connect(door):
    """Gives the models that these settings offer."""
    models = []

    async def open_all(**given):
        settings = Settings(openai_url=f"{door.url}/v1", model="fake", **given)
        models.extend(map(Model, offered_models(settings).values()))
        for model in models:
            await model.client.get()
        return models

    yield open_all
    for model in models:
        await model.close()


async def write(model, label=""):
    shown = []
    try:
        await model.write(Prompt("Write.", str(label)), 10, shown.append, unrecorded)
    except ModelError as error:
        return str(error)
    return shown[-1]


async def write_all(count, *models):
    return set(await asyncio.gather(*(write(models[n % len(models)], n) for n in range(count))))


WRITTEN = {"Glad to help."}


async def test_the_models_of_one_provider_share_its_cap(door, connect):
    door.seconds = 0.2
    models = await connect(model_calls_at_once=3, fast_model="small")

    assert await write_all(9, *models) == WRITTEN
    assert (door.most, len(door.knocks)) == (3, 9)


async def test_waiting_calls_start_in_order_and_their_time_out_starts_with_them(door, connect):
    door.seconds, door.refusals = 0.2, 1

    assert await write_all(8, *await connect(model_calls_at_once=1, model_timeout=1)) == WRITTEN
    assert [prompt_of(body)[-1] for body in door.fake.requests] == list("01234567")


@pytest.mark.parametrize("room", [1, 3])
async def test_a_provider_that_refuses_a_crowd_gets_every_call_in_the_end(door, connect, room):
    door.room = room

    assert await write_all(25, *await connect()) == WRITTEN
    assert len(door.fake.requests) == 25
    assert len(door.knocks) < 50


async def test_a_server_that_takes_one_at_a_time_is_not_given_up_on(door, connect):
    door.queue, door.seconds = asyncio.Lock(), 0.3

    assert await write_all(8, *await connect(model_timeout=1)) == WRITTEN
    assert len(door.knocks) > 8


async def test_the_cap_recovers(door, connect):
    (model,) = await connect(model_calls_at_once=4)
    door.room, door.seconds = 1, 0.1
    await write_all(4, model)
    narrowed, door.room = model.provider.throttle.cap, 100

    await write_all(24, model)

    assert narrowed < model.provider.throttle.cap == door.most == 4


async def test_retry_after_holds_every_call(door, connect):
    (model,) = await connect(model_calls_at_once=1)
    door.refusals, door.wait = 1, {"retry-after": "0.5"}

    assert await write_all(2, model) == WRITTEN
    assert door.knocks[1] - door.knocks[0] >= 0.5


@pytest.mark.parametrize(("wait", "tries"), [("0.01", 3), ("3600", 1)])
async def test_a_call_that_is_refused_alone_fails(door, connect, wait, tries):
    door.room, door.wait = 0, {"retry-after": wait}

    assert "rate-limited or out of credit (429)" in await write(*await connect())
    assert len(door.knocks) == tries


async def test_a_dead_server_does_not_cost_a_time_out_for_each_call(door, connect):
    (model,) = await connect(model_timeout=0.3)
    door.seconds, began = 60, time.monotonic()

    (failure,) = await write_all(25, model)

    assert "did not answer within 0.3 s" in failure
    assert time.monotonic() - began < 25 * 0.3 * 0.7


async def test_a_stream_that_has_shown_text_is_not_repeated(door, connect):
    door.fake.writings = [Stream(["It began", HANG]), Stream(["So did this", HANG])]

    (failure,) = await write_all(2, *await connect(model_timeout=1))

    assert "did not answer" in failure
    assert len(door.knocks) == 2


@pytest.fixture
async def search_door():
    door = Door(FakeTavily())
    with serving(door.endpoints) as url:
        door.engine = Tavily(Settings(tavily_url=url, tavily_key="key"))
        yield door
        await door.engine.close()


async def test_searches_find_the_engines_limit(search_door):
    search_door.room = 2

    found = await asyncio.gather(
        *(search_door.engine.search(Search(query=f"heat pump {n}")) for n in range(36))
    )

    assert all(result.pages for result in found)
    assert len(search_door.fake.searches) == 36


async def test_a_search_obeys_retry_after_and_then_gives_up(search_door):
    search_door.room, search_door.wait = 0, {"retry-after": "0.3"}

    with pytest.raises(SearchError, match=r"limiting requests \(429\)"):
        await search_door.engine.search(Search(query="heat pump"))

    first, _, last = search_door.knocks
    assert last - first >= 0.6


async def test_no_minute_holds_more_than_its_calls_even_with_retries():
    throttle, starts = Throttle(10, a_minute=3, minute=0.3), []

    async def attempt():
        starts.append(time.monotonic())
        if len(starts) == 1:
            raise OSError

    await asyncio.gather(*(throttle.run(attempt, lambda _: Setback()) for _ in range(8)))

    assert len(starts) == 9
    assert starts[2] - starts[0] < 0.2
    assert min(b - a for a, b in zip(starts, starts[3:], strict=False)) > 0.29


@pytest.mark.parametrize("stopped", [{0}, {1}, {0, 1}, {0, 1, 2}])
async def test_a_cancelled_call_gives_up_its_slot_or_its_place(stopped):
    throttle, gate = Throttle(1), asyncio.Event()
    calls = [asyncio.create_task(throttle.run(gate.wait, lambda _: None)) for _ in range(4)]
    await asyncio.sleep(0)

    for n in sorted(stopped):
        calls[n].cancel()
        await asyncio.sleep(0)  # the next has been woken by now, and has not yet run
    gate.set()
    await asyncio.wait(calls, timeout=5)

    assert [call.cancelled() for call in calls] == [n in stopped for n in range(4)]
    assert all(call.done() for call in calls)


async def test_a_call_that_always_fails_ends_while_others_go_on():
    throttle, tries = Throttle(100), []

    async def refused():
        tries.append(throttle.cap)
        raise LookupError

    async def keep_calling():
        while True:
            await throttle.run(lambda: asyncio.sleep(0.001), lambda _: None)

    others = [asyncio.create_task(keep_calling()) for _ in range(50)]
    await asyncio.sleep(0)

    with pytest.raises(LookupError):
        await asyncio.wait_for(throttle.run(refused, lambda _: Setback(overload=True)), 5)
    for other in others:
        other.cancel()

    assert 1 + RETRIES < len(tries) <= 1 + RETRIES + CROWDED_RETRIES


def test_retry_after_is_read_in_each_of_its_forms():
    assert retry_after({"retry-after-ms": "1500", "retry-after": "2"}) == 1.5
    assert 25 < retry_after({"retry-after": formatdate(time.time() + 30, usegmt=True)}) <= 30
    assert {retry_after({"retry-after": value}) for value in ("", "soon", "-1", "nan")} == {None}
