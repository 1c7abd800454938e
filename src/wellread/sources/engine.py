"""What is asked of a search engine, and what it gives back."""

from datetime import date
from typing import Literal

from wellread.evidence.split import Page
from wellread.report.model import Topic, Value

# A page that comes without its text is "fetched" at a further cost, or left as its snippet.
PageText = Literal["fetched", "included", "snippets"]


class Search(Value):
    query: str
    topic: Topic = "general"
    since: date | None = None
    results: int = 5
    text: PageText = "fetched"


class Found(Value):
    """No pages and no failures means that the engine was asked, and has nothing."""

    pages: list[Page] = []
    failures: dict[str, str] = {}  # why each of these addresses could not be read
    dollars: float = 0
