"""The guard against stray network use. Its "outside" is our own listener, still on loopback."""

import asyncio
import socket
import sys
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.conftest import loopback_only

OUTSIDE = "127.0.0.2"


@pytest.fixture
def outside():
    try:
        listener = socket.create_server((OUTSIDE, 0))
    except OSError:
        pytest.skip(f"This system has no {OUTSIDE}.")
    with listener:
        yield listener.getsockname()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@contextmanager
def caught_though_swallowed(host):
    with pytest.raises(pytest.fail.Exception, match=host), loopback_only(), suppress(Exception):
        yield


@pytest.mark.parametrize("method", ["connect", "connect_ex"])
def test_a_connection_fails_the_test(outside, method):
    with caught_though_swallowed(OUTSIDE), socket.socket() as client:
        getattr(client, method)(outside)


async def test_an_asyncio_connection_fails_the_test(outside):
    with caught_though_swallowed(OUTSIDE):
        await asyncio.open_connection(*outside)


async def test_a_look_up_in_another_thread_fails_the_test(outside):
    with caught_though_swallowed(OUTSIDE):
        await asyncio.get_running_loop().getaddrinfo(*outside)


def test_a_name_is_refused_before_it_is_looked_up():
    with caught_though_swallowed("name.invalid"):
        sys.audit("socket.getaddrinfo", b"name.invalid", 443, 0, 0, 0)  # the notice, not the deed


def test_an_http_request_fails_the_test(outside):
    with caught_though_swallowed(OUTSIDE):
        httpx.get(f"http://{OUTSIDE}:{outside[1]}", trust_env=False)


def test_a_fake_may_be_reached(web):
    with loopback_only():
        assert httpx.post(f"{web.url}/extract", json={"urls": []}).is_success
