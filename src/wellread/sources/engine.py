"""What is asked of a search engine, and what it gives back."""

from datetime import date

from wellread.evidence.split import Page
from wellread.report.model import Topic, Value


class Search(Value):
    query: str
    topic: Topic = "general"
    since: date | None = None
    results: int = 5


class Found(Value):
    """No pages and no failures means that the engine was asked, and has nothing."""

    pages: list[Page] = []
    failures: dict[str, str] = {}  # why each of these addresses could not be read
    dollars: float = 0
