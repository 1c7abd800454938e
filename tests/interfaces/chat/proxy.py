"""A reverse proxy that serves the chat under a prefix, and nothing outside it."""

import asyncio

import aiohttp
from aiohttp import web

PREFIX = "/research"
_OWN_HOP = ("host", "connection", "upgrade", "transfer-encoding", "content-length")


class Proxy:
    """Like nginx unless it is told otherwise, it sends the server's own address as the host."""

    def __init__(self, target):
        self.strips = False
        self.sockets = 0
        self.endpoints = [web.route("*", PREFIX + "{rest:.*}", self._forward)]
        self._target = target

    async def _forward(self, request):
        url = self._target + request.path_qs.removeprefix(PREFIX if self.strips else "")
        headers = _passed_on(request.headers)
        async with aiohttp.ClientSession(auto_decompress=False) as session:
            if request.headers.get("Upgrade") == "websocket":
                async with session.ws_connect(url, headers=headers) as server:
                    browser = web.WebSocketResponse()
                    await browser.prepare(request)
                    self.sockets += 1
                    await asyncio.gather(_pump(browser, server), _pump(server, browser))
                    return browser
            body = await request.read() or None
            reply = await session.request(
                request.method, url, headers=headers, data=body, allow_redirects=False
            )
            return web.Response(
                status=reply.status, headers=_passed_on(reply.headers), body=await reply.read()
            )


def _passed_on(headers):
    return [
        (name, value)
        for name, value in headers.items()
        if name.lower() not in _OWN_HOP and not name.lower().startswith("sec-websocket")
    ]


async def _pump(source, sink):
    async for message in source:
        await sink.send_str(message.data)
    await sink.close()
