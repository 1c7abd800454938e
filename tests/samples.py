"""Small values for tests that need no Assistant."""

from datetime import UTC, datetime

from wellread.evidence.split import Page
from wellread.report.model import Passage, Source


def source(name="a", title=None):
    retrieved = datetime(2026, 5, 3, 12, tzinfo=UTC)
    return Source(url=f"https://{name}.example/", title=title or name.upper(), retrieved=retrieved)


def passage(text, name="a", title=None):
    return Passage(source=source(name, title), text=text)


def page(text, name="a"):
    return Page(source=source(name), text=text)
