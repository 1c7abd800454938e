"""What the nodes share: the state, which is checkpointed, and the services, which are not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

from wellread.evidence.embedder import Embedder
from wellread.graph.author import Author
from wellread.graph.route import Route
from wellread.memory.cards import Cards
from wellread.memory.library import Memory
from wellread.memory.past import Past
from wellread.memory.recall import Recall
from wellread.report.model import Intent, Topic
from wellread.settings import Settings
from wellread.sources.tavily import Tavily
from wellread.storage.journal import Journal
from wellread.storage.turns import Turns


class State(TypedDict, total=False):
    """Ids and small JSON values. Pages, passages and reports stay in the record."""

    turn: str
    user: str
    message: str
    author: str | None
    route: dict[str, Any]
    intent: Intent
    query: str
    topic: Topic
    cache_hit: bool
    note: str | None
    gaps: list[str]  # what the researcher could not get
    unmentioned: list[str]
    hints: list[str]
    to_review: bool
    to_search: bool
    to_analyse: bool
    to_check: bool
    offer: str | None
    save_to_chroma: bool | None


@dataclass(frozen=True)
class Services:
    settings: Settings
    authors: dict[str, Author]  # by name, the default first
    engine: Tavily
    embedder: Embedder
    turns: Turns
    memory: Memory
    recall: Recall
    cards: Cards
    past: Past
    journal: Callable[[str], Journal]

    def author(self, name: str | None = None) -> Author:
        """The default one also stands in for a name that has left the settings."""
        return self.authors.get(name or "") or next(iter(self.authors.values()))


def route_of(state: State) -> Route:
    return Route.model_validate(state["route"])


def routed(route: Route) -> State:
    """The route as state, with its main fields where Studio shows them."""
    return State(
        route=route.model_dump(mode="json"),
        intent=route.intent,
        query=route.query,
        topic=route.topic,
    )
