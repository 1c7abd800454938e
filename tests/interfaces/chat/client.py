"""What the page does over HTTP and its socket, without a browser."""

from uuid import uuid4

import aiohttp
import socketio

from tests.interfaces.chat.server import PASSWORD
from tests.person import eventually


class Client:
    def __init__(self, url):
        self.url = url
        self.name = None
        self.token = None
        self._http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        self._sockets = []

    @property
    def cookie(self):
        return {"Cookie": f"access_token={self.token}"} if self.token else {}

    async def request(self, method, path, headers=None, **options):
        headers = self.cookie | (headers or {})
        response = await self._http.request(method, self.url + path, headers=headers, **options)
        await response.read()
        return response

    async def status(self, method, path, **options):
        return (await self.request(method, path, **options)).status

    async def json(self, method, path, **options):
        response = await self.request(method, path, **options)
        assert response.ok, await response.text()
        return await response.json()

    async def log_in(self, name, password=PASSWORD, **options):
        form = {"username": name, "password": password}
        response = await self.request("POST", "/login", data=form, **options)
        if response.ok:
            self.name, self.token = name, response.cookies["access_token"].value
        return response

    async def page(self, first=35, cursor=None, **filters):
        body = {"pagination": {"first": first, "cursor": cursor}, "filter": filters}
        return await self.json("POST", "/project/threads", json=body)

    async def titles(self, **filters):
        return [thread["name"] for thread in (await self.page(**filters))["data"]]

    async def decide(self, turn, remember=True):
        return await self.request("POST", "/decide", json={"turn": turn, "remember": remember})

    async def connect(self, conversation="", transport="websocket", **headers):
        socket = Socket(self.cookie | headers)
        self._sockets.append(socket)
        await socket.io.connect(
            self.url,
            auth={"clientType": "webapp", "sessionId": str(uuid4()), "threadId": conversation},
            transports=[transport],
            socketio_path="/ws/socket.io",
            wait_timeout=30,
        )
        await socket.io.call("connection_successful")
        return socket

    async def close(self):
        for socket in self._sockets:
            await socket.close()
        await self._http.close()


class Socket:
    def __init__(self, headers):
        self.events = []
        self._http = aiohttp.ClientSession(headers=headers)
        self.io = socketio.AsyncClient(
            reconnection=False, handle_sigint=False, http_session=self._http
        )
        self.io.on("*", lambda name, data=None: self.events.append((name, data)))

    async def close(self):
        """As a closed tab does. A polite goodbye would wait for the end of a long poll."""
        await self._http.close()
        await self.io.eio.disconnect(abort=True)

    def all(self, name):
        return [data for event, data in self.events if event == name]

    @property
    def conversation(self):
        return self.all("first_interaction")[0]["thread_id"]

    @property
    def answers(self):
        latest = {step["id"]: step for step in self.all("new_message")}
        for step in self.all("delete_message"):
            latest.pop(step["id"], None)
        return [step["output"] for step in latest.values() if step["type"] == "assistant_message"]

    @property
    def memory(self):
        """The props of the newest card."""
        return self.props("Memory")[-1]

    def props(self, name):
        return [element["props"] for element in self.all("element") if element["name"] == name]

    async def send(self, message, modes=None):
        await self.io.emit("client_message", {"message": {"output": message, "modes": modes}})

    async def ask(self, message, modes=None):
        before = len(self.answers)
        await self.send(message, modes)
        await eventually(lambda: len(self.answers) > before and self.is_idle)
        return self.answers[-1]

    @property
    def is_idle(self):
        return [name for name, _ in self.events if name.startswith("task_")][-1] == "task_end"
