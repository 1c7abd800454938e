"""Tavily's search and extract, through its own client."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import httpx
from dateutil import parser as dates
from pydantic import BaseModel, HttpUrl, ValidationError

from wellread.errors import SearchError
from wellread.evidence.split import Page
from wellread.lazy import IMPORTING, Lazy
from wellread.report.model import Source
from wellread.settings import Settings
from wellread.sources.engine import Found, Search
from wellread.storage.tables import now
from wellread.text import clean, shorten
from wellread.throttle import Setback, Throttle, retry_after

if TYPE_CHECKING:
    from tavily import AsyncTavilyClient

QUERY_CHARS = 400
EXTRACT_URLS = 20
PAGE_CHARS = 300_000
AT_ONCE = 8
CREDIT_DOLLARS = 0.008  # a search takes one credit
EXTRACTS_A_CREDIT = 5
_LIMITED = "Tavily is limiting requests (429). Try again in a minute."


class SearchRefusedError(SearchError):
    """Searching again will not help until the user acts."""


class _SetbackError(SearchError):
    def __init__(self, message: str, *, overload: bool = False, wait: float | None = None) -> None:
        super().__init__(message)
        self.setback = Setback(overload=overload, wait=wait)


class QueryRejectedError(SearchError):
    """It is this request that is at fault, and others may succeed."""


class _Result(BaseModel):
    url: str
    title: str | None = None
    content: str | None = None
    raw_content: str | None = None
    published_date: str | None = None
    error: str | None = None

    def page(self, text: str | None) -> Page:
        title = shorten(clean(self.title or ""), 160) or self.url.partition("//")[2][:80]
        source = Source(url=self.url, title=title, retrieved=now(), published=self._published())
        return Page(source=source, text=clean((text or "")[:PAGE_CHARS]))

    @property
    def on_the_web(self) -> bool:
        with suppress(ValueError):
            return self.url.isprintable() and bool(
                HttpUrl(self.url) and urlsplit(self.url).hostname
            )
        return False

    def _published(self) -> date | None:
        with suppress(ValueError, OverflowError):
            return dates.parse(self.published_date or "", ignoretz=True).date()
        return None


class _Reply(BaseModel):
    results: list[_Result]
    failed_results: list[_Result] = []


class Tavily:
    def __init__(self, settings: Settings) -> None:
        self.keyless = not settings.tavily_key
        self.credit_dollars = 0 if self.keyless else CREDIT_DOLLARS
        self._settings = settings
        self._throttle = Throttle(AT_ONCE, settings.searches_a_minute)
        self.client: Lazy[AsyncTavilyClient] = Lazy(self._connect)

    async def search(self, search: Search) -> Found:
        reply = await self._call(
            lambda client: client.search(
                shorten(search.query, QUERY_CHARS),
                topic=search.topic,
                start_date=search.since and search.since.isoformat(),
                max_results=search.results,
                search_depth="basic",
                include_raw_content=search.text != "snippets" and "text",
                include_published_date=True,
                timeout=self._settings.search_timeout,
            )
        )
        results = [result for result in reply.results if result.on_the_web]
        texts = {r.url: r.raw_content for r in results if r.raw_content and r.raw_content.strip()}
        extracted = Found()
        bare = [result.url for result in results if result.url not in texts]
        if bare and search.text == "fetched":
            with suppress(SearchError):
                extracted = await self.extract(bare)
        texts |= {page.source.url: page.text for page in extracted.pages}
        return Found(
            pages=[result.page(texts.get(result.url) or result.content) for result in results],
            dollars=self.credit_dollars + extracted.dollars,
        )

    async def extract(self, urls: Sequence[str]) -> Found:
        reply = await self._call(
            lambda client: client.extract(
                list(urls[:EXTRACT_URLS]), format="text", timeout=self._settings.search_timeout
            )
        )
        pages = [r.page(r.raw_content) for r in reply.results if r.on_the_web and r.raw_content]
        # A page may come back under the address that it redirects to.
        unread = [url for url in urls if url not in {page.source.url for page in pages}]
        causes = {r.url: shorten(clean(r.error or ""), 120) for r in reply.failed_results}
        failed = unread if len(pages) < len(urls) else []
        return Found(
            pages=pages,
            failures={url: causes.get(url) or "no text" for url in failed},
            dollars=self.credit_dollars * len(reply.results) / EXTRACTS_A_CREDIT,
        )

    async def close(self) -> None:
        if client := self.client.built:
            await client.close()

    async def _call(self, call: Callable[["AsyncTavilyClient"], Awaitable[Any]]) -> _Reply:
        client = await self.client.get()
        return await self._throttle.run(
            lambda: self._attempt(call, client),
            lambda error: error.setback if isinstance(error, _SetbackError) else None,
        )

    async def _attempt(
        self, call: Callable[["AsyncTavilyClient"], Awaitable[Any]], client: "AsyncTavilyClient"
    ) -> _Reply:
        from tavily import errors

        try:
            return _Reply.model_validate(await call(client))
        except errors.TavilyKeylessLimitError:
            raise SearchRefusedError(
                "Tavily's limit for searching without a key is reached. Set TAVILY_API_KEY; "
                "tavily.com has free keys."
            ) from None
        except errors.InvalidAPIKeyError:
            raise SearchRefusedError(
                "Tavily refused the key (401). Check TAVILY_API_KEY."
            ) from None
        except errors.ForbiddenError:
            raise SearchRefusedError(
                "Tavily refused to search: the credits are used up, or the key is barred. "
                "Check your Tavily account, or set another TAVILY_API_KEY."
            ) from None
        except errors.BadRequestError as error:
            said = shorten(clean(str(error)), 160)
            raise QueryRejectedError(f"Tavily refused the request: “{said}”. Reword it.") from None
        except errors.UsageLimitExceededError:
            raise _SetbackError(_LIMITED, overload=True) from None
        except errors.TimeoutError:
            raise _SetbackError(
                "Tavily did not answer in time. Try again, or raise WELLREAD_SEARCH_TIMEOUT.",
                overload=True,
            ) from None
        except httpx.HTTPStatusError as error:
            status, wait = error.response.status_code, retry_after(error.response.headers)
            if status == 429:
                raise _SetbackError(_LIMITED, overload=True, wait=wait) from None
            failed = f"Tavily failed ({status}). Try again later.{self._check}"
            raise _SetbackError(failed, wait=wait) from None
        except httpx.HTTPError:
            raise _SetbackError(
                f"Tavily could not be reached. Check the network.{self._check}"
            ) from None
        except (ValidationError, ValueError, AttributeError):
            raise _SetbackError(
                f"Tavily's reply could not be read. Try again.{self._check}"
            ) from None

    @property
    def _check(self) -> str:
        return " Check TAVILY_BASE_URL." if "tavily_url" in self._settings.model_fields_set else ""

    def _connect(self) -> "AsyncTavilyClient":
        with IMPORTING:
            from tavily import AsyncTavilyClient

            # An empty key means keyless; None would make the client look in the environment.
            key = self._settings.tavily_key or ""
            client = AsyncTavilyClient(api_key=key, api_base_url=self._settings.tavily_url)
        if not self.keyless:  # without a key, the client must read a 429 to tell the cap
            client._client.event_hooks["response"].append(_raise_rate_limit)
        return client


async def _raise_rate_limit(response: httpx.Response) -> None:
    """Before Tavily's client does, since its own error leaves out Retry-After."""
    if response.status_code == 429:
        response.raise_for_status()
