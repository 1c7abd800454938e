"""Tavily's /search and /extract, over pages that a test can change."""

import asyncio
import re
import threading

from aiohttp import web

from tests.fakes.pages import PAGES, page
from tests.fakes.server import until

KEYLESS_CAP = "keyless cap"


def _words(text):
    return {word[:5] for word in re.findall(r"[a-z]{3,}|\d+|[^\x00-\x7f]", text.lower())} - {
        *("the", "what", "how", "who", "and", "for", "are", "does", "which", "why", "about")
    }


class FakeTavily:
    """A page may also hold `raw_content` (what a search gives as its text) and `unreadable`."""

    def __init__(self):
        self.url = None
        self.pages = list(PAGES)
        self.searches = []  # the bodies of the requests
        self.extracts = []
        self.headers = []
        self.faults = []  # statuses for the next requests, or KEYLESS_CAP; None lets one through
        self.fault = None  # for every request after those
        self.refuses = {}  # a status for each of these queries
        self.gate = threading.Event()  # clear it to hold requests
        self.gate.set()
        self.endpoints = [web.post("/search", self._search), web.post("/extract", self._extract)]

    @property
    def queries(self):
        return [body["query"] for body in self.searches]

    def add(self, url, title, text, **more):
        self.pages.append(page(url, title, text, **more))

    def answer_anything(self):
        """Every query then finds a page, which repeats it."""
        self.pages = None

    async def _receive(self, request, log):
        body = await request.json()
        log.append(body)
        self.headers.append(request.headers)
        fault = self.faults.pop(0) if self.faults else self.fault
        if body.get("query") in self.refuses:
            fault = self.refuses[body["query"]]
            await asyncio.sleep(0.5)  # a refusal would spare the searches that have not set out
        await until(self.gate)
        if len(body.get("query") or "") > 400:
            fault = 400
        if fault == KEYLESS_CAP:
            error = {"code": "hourly_cap_reached", "message": "Cap reached.", "window": "hour"}
            return body, web.json_response({"error": error}, status=429)
        if fault:
            return body, web.json_response({"detail": {"error": "Refused."}}, status=fault)
        return body, None

    async def _search(self, request):
        body, refusal = await self._receive(request, self.searches)
        if refusal is not None:
            return refusal
        query = body["query"]
        if self.pages is None:
            text = f"People often ask this. {query} The answer is well known and was recorded."
            found = [page("https://answers.example/a", "Answers", text)]
        else:
            scored = [
                (len(_words(query) & _words(p["title"] + " " + p["text"][:5000])), p)
                for p in self.pages
            ]
            found = [p for score, p in sorted(scored, key=lambda pair: -pair[0]) if score]
        results = [
            {
                "url": p["url"],
                "title": p["title"],
                "content": p["text"][:200],
                "raw_content": p.get("raw_content", p["text"]),
                "published_date": p.get("published_date"),
                "score": 0.5,
            }
            for p in found[: body["max_results"]]
        ]
        return web.json_response({"query": query, "results": results})

    async def _extract(self, request):
        body, refusal = await self._receive(request, self.extracts)
        if refusal is not None:
            return refusal
        texts = {p["url"]: p["text"] for p in self.pages or [] if not p.get("unreadable")}
        results = [{"url": url, "raw_content": texts[url]} for url in body["urls"] if url in texts]
        failed = [
            {"url": u, "error": "Failed to fetch url"} for u in body["urls"] if u not in texts
        ]
        return web.json_response({"results": results, "failed_results": failed})
