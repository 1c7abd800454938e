"""What is asked of a search engine, and what it gives back."""

from datetime import date
from typing import Literal

from wellread.evidence.split import Page
from wellread.report.model import Topic, Value


class Search(Value):
    query: str
    topic: Topic = "general"
    since: date | None = None
    results: int = 5
    # A page that comes without its text is "fetched" at a further cost, or left as its snippet.
    text: Literal["fetched", "included", "snippets"] = "fetched"


class Found(Value):
    """No pages and no failures means that the engine was asked, and has nothing."""

    pages: list[Page] = []
    failures: dict[str, str] = {}  # why each of these addresses could not be read
    dollars: float = 0
