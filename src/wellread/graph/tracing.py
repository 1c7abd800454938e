"""LangSmith tracing, which is on only when the settings ask for it."""

import os

import langsmith

from wellread.settings import Settings


def configure_tracing(settings: Settings) -> langsmith.Client | None:
    """Overrides whatever the libraries would read from the environment by themselves."""
    for retired in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        os.environ.pop(retired, None)  # LangChain fails every run while one is set
    if not settings.tracing:
        langsmith.configure(enabled=False)
        return None
    client = langsmith.Client(api_url=settings.tracing_url, api_key=settings.tracing_key)
    langsmith.configure(enabled=True, client=client, project_name=settings.tracing_project)
    return client
