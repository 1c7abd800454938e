"""Tries each configured service, and says what to fix."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from wellread.assistant import Assistant
from wellread.errors import WellreadError
from wellread.evidence.index import ChromaIndex
from wellread.graph.quote_author import ADD_A_MODEL
from wellread.llm.client import Model, Prompt, unrecorded
from wellread.settings import Settings
from wellread.sources.engine import Search
from wellread.text import counted, shorten


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str


async def examine(settings: Settings) -> AsyncIterator[Check]:
    """It spends one search credit and a few tokens."""
    try:
        assistant = Assistant(settings)
    except WellreadError as error:
        yield Check("Set-up", False, str(error))
        return
    async with assistant:
        checks: list[tuple[str, str, Callable[[], Awaitable[str]]]] = [
            ("Database", "LANGGRAPH_DATABASE_URL", partial(_database, assistant)),
            ("Embeddings", "WELLREAD_EMBEDDING_MODEL", partial(_embeddings, assistant)),
            ("Index", "CHROMA_URL", partial(asyncio.to_thread, _index, settings)),
            ("Search", "TAVILY_BASE_URL", partial(_search, assistant)),
            *(("Model", "WELLREAD_MODEL", partial(_model, model)) for model in assistant.models),
            ("Tracing", "LANGSMITH_API_KEY", partial(asyncio.to_thread, _tracing, settings)),
        ]
        for name, setting, check in checks:
            try:
                yield Check(name, True, await check())
            except WellreadError as error:
                yield Check(name, False, str(error))
            except Exception as error:  # noqa: BLE001 - reporting any failure is the job here
                cause = shorten(str(error), 160).rstrip(".") or type(error).__name__
                yield Check(name, False, f"{cause}. Check {setting}.")
        if not assistant.models:
            yield Check(
                "Model", True, "None. Answers are " + ADD_A_MODEL[0].lower() + ADD_A_MODEL[1:]
            )


async def _database(assistant: Assistant) -> str:
    await assistant.driver.open()
    notes = await assistant.memory.all((await assistant.accounts.admin()).id)
    settings = assistant.settings
    where = "PostgreSQL" if settings.database_url else f"SQLite in {settings.home}"
    return f"{where}; the administrator has {counted(len(notes), 'note')}."


async def _embeddings(assistant: Assistant) -> str:
    vectors = await assistant.services.embedder.embed(["Wellread"])
    return f"{assistant.services.embedder.name}, {vectors.shape[1]} dimensions."


def _index(settings: Settings) -> str:
    if not settings.chroma_url:
        return "Chroma in the data folder. The chat opens it, and fills it from the database."
    ChromaIndex(settings).close()
    return f"Chroma at {settings.chroma_url}."


async def _search(assistant: Assistant) -> str:
    engine = assistant.services.engine
    found = await engine.search(Search(query="history of the printing press", results=1))
    key = " It is keyless, and so limited; set TAVILY_API_KEY for more." if engine.keyless else ""
    return f"Tavily answered with {counted(len(found.pages), 'page')}.{key}"


async def _model(model: Model) -> str:
    prompt = Prompt("You are being tested.", "Reply with the one word: ready")
    await model.write(prompt, 1, lambda _: None, unrecorded)
    provider = model.provider
    return f"{provider.model} answered; its context is taken as {provider.context_tokens:,} tokens."


def _tracing(settings: Settings) -> str:
    from wellread.graph.tracing import configure_tracing

    if client := configure_tracing(settings):
        next(client.list_projects(limit=1), None)
        return f"To the LangSmith project {settings.tracing_project}."
    return "Off."
