"""An OpenAI-compatible model. Unless a test says otherwise, it answers from the request."""

import asyncio
import json
import re
import threading
from dataclasses import dataclass, field

from aiohttp import web

from tests.fakes.server import until

HANG = object()  # as a reply, or a piece of a stream: nothing more ever comes
CUT = object()  # as a piece of a stream: the connection drops


@dataclass
class Stream:
    """Pieces are text, a whole chunk as a dict, a threading.Event to wait for, HANG or CUT."""

    pieces: object = field(default_factory=list)
    finish: str | None = "stop"


def between(tag, text):
    found = re.search(rf"<{tag}>\n(.*?)\n</{tag}>", text, re.S)
    return found[1] if found else None


def prompt_of(body):
    return "\n".join(message["content"] for message in body["messages"])


class FakeModel:
    """`routes` and `writings` script the next replies; an int among them is an error status.

    A route is a dict of fields to change, or raw text. So are `plans` and `analyses`, and a
    plan's part may be just its title. A writing is text or a Stream. Sections are written side by
    side, so `sections` scripts them by some words of their task.
    """

    def __init__(self):
        self.url = None
        self.requests = []
        self.headers = []
        self.routes = []
        self.writings = []
        self.plans = []
        self.analyses = []
        self.edits = []
        self.comparisons = []
        self.coverages = []
        self.translations = []
        self.sections = {}
        self.checks = []  # each a list of verdicts in the claims' order, or raw text
        self.fault = None  # a status for every request that is not scripted
        self.refuses = set()  # fields of a request that get a 400
        self.gate = threading.Event()  # clear it to hold requests
        self.gate.set()
        self.endpoints = [web.post("/v1/chat/completions", self._complete)]

    @property
    def route_prompts(self):
        return [p for p in map(prompt_of, self.requests) if between("message", p)]

    @property
    def check_prompts(self):
        return [p for p in map(prompt_of, self.requests) if between("claims", p)]

    @property
    def write_prompts(self):
        return [prompt_of(body) for body in self.requests if _is_writing(body)]

    def prompts_for(self, shape):
        return [prompt_of(body) for body in self.requests if _shape(body) == shape]

    def section_prompts(self, words=""):
        return [prompt for prompt in self.write_prompts if words in _task(prompt)]

    async def _complete(self, request):
        body = await request.json()
        self.requests.append(body)
        self.headers.append(request.headers)
        await until(self.gate)
        if self.refuses & set(body):
            return _error(400)
        claims = between("claims", prompt_of(body))
        script, usual = {
            "Outline": (self.plans, _plan),
            "Assessment": (self.analyses, _analysis),
            "Repeats": (self.edits, lambda _: {"repeats": []}),
            "Comparison": (self.comparisons, lambda _: {"pairs": []}),
            "Coverage": (self.coverages, lambda _: {"needs": []}),
            "Translation": (self.translations, lambda _: {}),
        }.get(_shape(body), (self.checks if claims else self.routes, _route))
        if _is_writing(body):
            task = _task(prompt_of(body))
            script = [r for words, r in self.sections.items() if words in task] or self.writings
        reply = script.pop(0) if script else self.fault
        if reply is HANG:
            await until(threading.Event())
        if isinstance(reply, int):
            return _error(reply)
        if _is_writing(body) or isinstance(reply, Stream):
            return await _stream(request, body, _write(body) if reply is None else reply)
        text = reply
        if not isinstance(reply, str):
            text = json.dumps(_check(claims, reply) if claims else _filled(usual(body), reply))
        if body.get("stream"):
            return await _stream(request, body, text)
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": text},
            "finish_reason": "stop",
        }
        return web.json_response(_head(body) | {"choices": [choice], "usage": _usage(body, text)})


def _route(body):
    message = between("message", prompt_of(body))
    return {
        "intent": "quick_search",
        "needs_chat": False,
        "question": message,
        "queries": [message],
        "topic": "general",
        "language": "English",
        "shelf_life": "slow",
    }


def _shape(body):
    return (
        body.get("response_format", {})
        .get("json_schema", {})
        .get("name", "")
        .removeprefix("Described")
    )


def _is_writing(body):
    return body.get("stream") and not _shape(body)


def _task(prompt):
    return prompt.partition("Your task: ")[2].partition("\n")[0]


def _filled(usual, changes):
    reply = usual | (changes or {})
    if "clarifications" in reply:
        reply["parts"] = [_part(p) if isinstance(p, str) else _part(**p) for p in reply["parts"]]
    return reply


def _part(title, **changes):
    part = {"title": title, "question": f"What is known of {title}?", "queries": [title]}
    return part | changes


def _plan(body):
    """A part for each thing after "on", or those of the plan that is to be changed."""
    prompt = prompt_of(body)
    subject = between("request", prompt).rpartition(" on ")[2].strip(".?")
    titles = re.findall(r"(?m)^\d+\. (.+?)(?::| \(queries)", between("plan", prompt) or "")
    return {
        "topic": "general",
        "language": "English",
        "parts": titles or re.split(r",? and |, ", subject),
        "in_steps": False,
        "clarifications": [],
        "title": "A survey",
        "comparison": None,
        "form": None,
        "shelf_life": "slow",
    }


def _analysis(body):
    numbers = map(int, re.findall(r"(?m)^Part (\d+)\.", prompt_of(body)))
    return {"parts": [score(number) for number in numbers], "contradictions": []}


def score(number, coverage=5, gap="", queries=()):
    """An analyst's entry for one part."""
    return {"number": number, "coverage": coverage, "gap": gap, "next_queries": list(queries)}


def _check(claims, verdicts):
    verdicts = verdicts or ["supported"] * len(claims.splitlines())
    return dict(enumerate(verdicts, 1))


def _write(body):
    """A bullet for each of the first three passages, made of its first sentence."""
    passages = re.findall(r"(?m)^\[(\d+)\] .*\n(.+?)[.。]", prompt_of(body))
    return "\n".join(f"- {text} [{n}]." for n, text in passages[:3]) or "Glad to help."


async def _stream(request, body, reply):
    if isinstance(reply, str):
        reply = Stream(re.findall(r"(?s).{1,12}", reply))
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)

    async def send(chunk):
        await response.write(f"data: {json.dumps(_head(body) | chunk)}\n\n".encode())
        await asyncio.sleep(0)

    text = ""
    for piece in reply.pieces:
        if piece is CUT:
            request.transport.close()
            return response
        if piece is HANG or isinstance(piece, threading.Event):
            await until(threading.Event() if piece is HANG else piece)
        elif isinstance(piece, dict):
            await send(piece)
        else:
            text += piece
            await send(
                {"choices": [{"index": 0, "delta": {"role": "assistant", "content": piece}}]}
            )
    if reply.finish:
        await send({"choices": [{"index": 0, "delta": {}, "finish_reason": reply.finish}]})
        if body.get("stream_options", {}).get("include_usage"):
            await send({"choices": [], "usage": _usage(body, text)})
        await response.write(b"data: [DONE]\n\n")
    return response


def _head(body):
    kind = "chat.completion.chunk" if body.get("stream") else "chat.completion"
    return {"id": "fake", "object": kind, "created": 0, "model": body["model"]}


def _usage(body, text):
    read, wrote = len(prompt_of(body)) // 4, len(text) // 4
    return {"prompt_tokens": read, "completion_tokens": wrote, "total_tokens": read + wrote}


def _error(status):
    # The header keeps the client's retries short.
    return web.json_response(
        {"error": {"message": "Refused."}}, status=status, headers={"retry-after-ms": "1"}
    )
