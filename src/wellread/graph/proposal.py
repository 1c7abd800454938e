"""A model's proposal for a route, and how much of it code accepts."""

import regex
from pydantic import BaseModel, ConfigDict

from wellread.evidence.terms import subject_words, terms
from wellread.graph.route import Asked, Route
from wellread.graph.rules import has_subject, to_rank_by, to_search
from wellread.graph.small_talk import REQUEST
from wellread.memory.context import leans_on_chat, period
from wellread.memory.same import same_words
from wellread.memory.shelf_life import shelf_life
from wellread.report.model import Intent, ShelfLife, Topic
from wellread.text import clean, count_words, flat

QUERY_WORDS = 18
_ASKS = regex.compile(
    r"(?i)[?？؟\d]|^\W*(?:wh\w+|how|is|are|does|do|did|can|tell|explain|list|give|compare|name)\b"
)
_PERSONAL = regex.compile(r"(?i)[!！]|\b(?:i|you|we|that|this|it)\b")
_LANGUAGE = regex.compile(r"[\p{L}\p{M}]{2,20}(?: \(?[\p{L}\p{M}]{2,20}\)?)?")


class Proposal(BaseModel):
    # Strict schemas must forbid other fields, but a model that adds one has done no harm.
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})

    intent: Intent
    question: str
    queries: list[str]
    topic: Topic
    language: str
    shelf_life: ShelfLife


def accept(proposal: Proposal, asked: Asked, by_rules: Route) -> Route:
    """The proposal where it is grounded in what the user wrote, and the rules' route elsewhere."""
    message = asked.message
    language = proposal.language.strip()
    route = by_rules.but(
        topic=proposal.topic,
        language=language if _LANGUAGE.fullmatch(language) else by_rules.language,
        shelf_life=proposal.shelf_life,
    )
    if proposal.intent == "conversation" and _may_be_chat(message) and not route.links:
        return Route(intent="conversation", query=message, language=route.language)
    if question := _rewritten(flat(clean(proposal.question)), asked):
        route = route.but(query=question, standalone=True, wanted=[to_search(question)])
    if "fast" in (by_rules.shelf_life, shelf_life(route.query)) or route.topic == "news":
        route = route.but(shelf_life="fast")

    searches = _grounded(proposal.queries, route.query, asked)
    if route.links and not has_subject(message):
        return route
    if proposal.intent == "follow_up" and asked.at_hand and not route.links:
        wanted = list(dict.fromkeys(route.wanted + searches))
        # Its writer sees the earlier report, so it stands alone only as a question of its own.
        return route.but(
            intent="follow_up",
            earlier=asked.at_hand[0],
            searches=searches,
            wanted=wanted,
            standalone=bool(question and not same_words(question, asked.at_hand[1].question)),
        )
    if not (searches or route.links):
        searches = route.wanted if question else route.searches or route.wanted
    route = route.but(
        searches=searches, wanted=list(dict.fromkeys([*map(to_rank_by, searches), *route.wanted]))
    )
    if by_rules.intent == "follow_up" and not question:
        return route
    intent = proposal.intent if proposal.intent.endswith("search") else "quick_search"
    return route.but(intent=intent, earlier=None, point=None)


def _may_be_chat(message: str) -> bool:
    """Neither a question nor a bare subject, such as "bitcoin", is ever answered unsourced."""
    asks = _ASKS.search(message) or REQUEST.search(message)
    return not asks and bool(_PERSONAL.search(message)) and len(message) < 200


def _rewritten(question: str, asked: Asked) -> str | None:
    """The user's own words are kept, unless the rewrite adds to them from the chat."""
    own, new = set(terms(asked.message)), set(terms(question))
    chat = {
        term
        for turn in asked.chat
        for text in (
            turn.request.message,
            *(f.text for f in (turn.report.findings if turn.report else [])),
        )
        for term in terms(text)
    }
    numbers = {term for term in own if term.isdigit()}
    names = set(terms(" ".join(w for w in subject_words(asked.message)[1:] if w.istitle())))
    keeps_own = numbers <= new and (len(own) < 3 or 2 * len(own & new) >= len(own))
    if names and not names & new:
        keeps_own = False
    added = new - own
    from_chat = 0 < len(added) <= 2 * len(added & chat) + 1 and bool(added & chat)
    fits = len(question) < len(asked.message) + 400 and not leans_on_chat(question)
    return question if keeps_own and from_chat and fits else None


def _grounded(queries: list[str], question: str, asked: Asked) -> list[str]:
    """The queries that are about the question, with a relative date spelt out."""
    subject = set(terms(question))
    searches = []
    for query in map(clean, queries):
        if when := period(query, asked.today):
            query = query.replace(when.words, when.dated)
        # A small model may write out an answer from its own head in place of a query.
        brief = count_words(query) <= max(QUERY_WORDS, count_words(question) + 5)
        if brief and has_subject(query) and subject & set(terms(to_search(query))):
            searches.append(to_search(query))
    return list(dict.fromkeys(searches))
