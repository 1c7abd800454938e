"""Single-turn calls to an OpenAI-compatible model: JSON in a schema, or streamed text."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pydantic import BaseModel

from wellread.errors import ModelError
from wellread.lazy import IMPORTING, Lazy
from wellread.llm.providers import Provider
from wellread.llm.replies import before_loop, read_begun, read_json, without_reasoning
from wellread.text import clean, count_words, shorten
from wellread.turn import Usage

if TYPE_CHECKING:
    from collections.abc import AsyncGenerator

    from langchain_core.messages import AIMessageChunk, UsageMetadata
    from langchain_openai import ChatOpenAI

M = TypeVar("M", bound=BaseModel)
R = TypeVar("R")
Spend = Callable[[Usage], Awaitable[None]]
Options = dict[str, Any]

REASONING_TOKENS = 4000  # a cap counts the reasoning that comes before the reply
STREAM_TIMEOUTS = 5  # a whole stream may last this many times the wait for one chunk
CHARS_A_TOKEN_AT_MOST = 8


async def unrecorded(usage: Usage) -> None:
    """The `Spend` of a call that belongs to no turn."""


def estimate_tokens(text: str) -> int:
    """On the high side in every script, so that a prompt that seems to fit does."""
    return len(text.encode()) // 3 + 1


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.system + self.user)

    @property
    def messages(self) -> list[tuple[str, str]]:
        return [("system", self.system), ("human", self.user)]


@dataclass
class _Reply:
    raw: str = ""
    finish: str | None = None
    usage: "UsageMetadata | None" = None

    def add(self, chunk: "AIMessageChunk") -> str:
        self.usage = chunk.usage_metadata or self.usage
        self.finish = chunk.response_metadata.get("finish_reason") or self.finish
        self.raw += chunk.text
        return self.raw


class Model:
    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self.client: Lazy[ChatOpenAI] = Lazy(self._connect)
        self._refused: set[str] = set()

    async def decide(
        self,
        prompt: Prompt,
        shape: type[M],
        spend: Spend,
        tokens: int = 500,
        watch: Callable[[Any], None] | None = None,
    ) -> M:
        """A reply of this shape, within `tokens`. After an invalid one it is asked for again.

        `watch` is shown the JSON, unvalidated, as it grows.
        """
        schema = {"name": shape.__name__, "strict": True, "schema": shape.model_json_schema()}
        wanted = {"response_format": {"type": "json_schema", "json_schema": schema}}

        async def ask(client: "ChatOpenAI", options: Options) -> str:
            if watch:
                reply = _Reply()
                async with self._streaming(client, prompt, options, reply, spend) as texts:
                    async for text in texts:
                        watch(read_begun(text))
                        if len(reply.raw) > CHARS_A_TOKEN_AT_MOST * (tokens + REASONING_TOKENS):
                            break
                return reply.raw
            async with asyncio.timeout(self.provider.timeout):
                whole = await client.ainvoke(prompt.messages, extra_body=options)
            await spend(self._usage(whole.usage_metadata, prompt, whole.text))
            return whole.text

        # Some servers take a schema only for a reply that is not streamed.
        kind = "streamed json" if watch else "json"
        for _ in range(2):
            text = await self._call(kind, ask, self._options(prompt, tokens) | wanted)
            try:
                return read_json(text, shape)
            except ValueError as error:
                fault = f"Your last reply was not valid: {shorten(str(error), 200)}"
                prompt = Prompt(prompt.system, f"{prompt.user}\n\n{fault}\nSend only the JSON.")
        raise ModelError(f"The model {self.provider.model} did not send valid JSON.")

    async def write(
        self, prompt: Prompt, words: int, show: Callable[[str], None], spend: Spend
    ) -> None:
        """Calls `show` with the whole text so far. Raises ModelError if that is not finished."""
        most_words = 4 * words + 400
        most_tokens = 2 * most_words
        reply = _Reply()

        async def stream(client: "ChatOpenAI", options: Options) -> str | None:
            text = ""
            async with self._streaming(client, prompt, options, reply, spend) as texts:
                async for raw in texts:
                    text = clean(without_reasoning(raw))
                    if (once := before_loop(text)) is not None:
                        show(once)
                        return "kept repeating itself, and was stopped"
                    show(text)
                    too_long = len(text) > most_words and count_words(text) > most_words
                    if too_long or len(raw) > CHARS_A_TOKEN_AT_MOST * (
                        most_tokens + REASONING_TOKENS
                    ):
                        return "ran far past the length asked for, and was stopped"
            if not text.strip():
                return "sent an empty reply"
            if reply.finish == "length":
                return "reached its length limit"
            return "stopped early" if reply.finish in (None, "content_filter", "error") else None

        options = self._options(prompt, most_tokens)
        if problem := await self._call("text", stream, options, begun=lambda: bool(reply.raw)):
            raise ModelError(f"The model {self.provider.model} {problem}. Ask again to retry.")

    async def price(self, tokens_in: int, tokens_out: int) -> float | None:
        await self.client.get()  # which loads the prices
        from wellread.llm.prices import dollars

        return dollars(self.provider, tokens_in, tokens_out)

    async def close(self) -> None:
        if client := self.client.built:
            await client.root_async_client.close()

    @asynccontextmanager
    async def _streaming(
        self, client: "ChatOpenAI", prompt: Prompt, options: Options, reply: _Reply, spend: Spend
    ) -> AsyncIterator[AsyncIterator[str]]:
        """Yields the text so far at each chunk. What came is paid for, however it ends."""
        chunks = cast(
            "AsyncGenerator[AIMessageChunk]",
            client.astream(prompt.messages, extra_body=options, stream_usage=bool(options)),
        )
        try:
            async with asyncio.timeout(STREAM_TIMEOUTS * self.provider.timeout), aclosing(chunks):
                yield (reply.add(chunk) async for chunk in chunks)
        finally:
            if reply.raw or reply.usage:
                await spend(self._usage(reply.usage, prompt, reply.raw))

    def _options(self, prompt: Prompt, reply_tokens: int) -> Options:
        room = self.provider.context_tokens - prompt.tokens
        options: Options = {self.provider.cap_field: min(reply_tokens + REASONING_TOKENS, room)}
        if self.provider.reasoning_effort:
            options["reasoning_effort"] = self.provider.reasoning_effort
        return options

    async def _call(
        self,
        kind: str,
        call: Callable[["ChatOpenAI", Options], Awaitable[R]],
        options: Options,
        begun: Callable[[], bool] = lambda: False,
    ) -> R:
        """A server that refuses the options gets the bare request, then and from then on.

        A call whose text has `begun` is never repeated.
        """
        client = await self.client.get()
        from openai import BadRequestError, UnprocessableEntityError

        from wellread.llm.failures import FAILURES, explain, setback

        async def send(options: Options) -> R:
            return await self.provider.throttle.run(
                lambda: call(client, options), lambda error: None if begun() else setback(error)
            )

        try:
            if kind not in self._refused:
                try:
                    return await send(options)
                except (BadRequestError, UnprocessableEntityError):
                    pass
            result = await send({})
        except FAILURES as error:
            raise explain(error, self.provider) from error
        self._refused.add(kind)
        return result

    def _connect(self) -> "ChatOpenAI":
        with IMPORTING:
            from langchain_openai import ChatOpenAI
            from openai import DefaultAsyncHttpxClient

            import wellread.llm.failures
            import wellread.llm.prices  # noqa: F401

            # It logs each time-out, which the throttle may yet mend, and else is told to the user.
            logging.getLogger("langchain_openai").setLevel(logging.ERROR)
            return ChatOpenAI(
                model=self.provider.model,
                base_url=self.provider.url,
                # Always a value, or the library would send a key that it finds in the environment.
                api_key=self.provider.key or "none",
                timeout=self.provider.timeout,
                stream_chunk_timeout=self.provider.timeout,
                max_retries=0,  # the throttle retries, so that it counts every request
                use_responses_api=False,
                http_async_client=DefaultAsyncHttpxClient(),
                # Unchecked model text must not reach those who stream the graph's messages.
                tags=["nostream"],
            )

    def _usage(self, reported: "UsageMetadata | None", prompt: Prompt, reply: str) -> Usage:
        from wellread.llm.prices import dollars

        read = reported["input_tokens"] if reported else prompt.tokens
        wrote = reported["output_tokens"] if reported else estimate_tokens(reply)
        price = dollars(self.provider, read, wrote)
        return Usage(model_calls=1, tokens_in=read, tokens_out=wrote, dollars=price)
