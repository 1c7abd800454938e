"""A model's proposal for a route, and how much of it code accepts.

The model understands the message better than the rules do. Code only stops it from changing the
subject, from answering without sources, and from passing a leaning question off as standing alone.
"""

from typing import Any

import regex
from pydantic import BaseModel, ConfigDict

from wellread.evidence.terms import is_english, names, terms
from wellread.graph.route import Asked, Route
from wellread.graph.rules import has_subject, new_question, to_rank_by, to_search
from wellread.graph.small_talk import may_be_small_talk
from wellread.memory.context import leans_on_chat
from wellread.memory.periods import with_date
from wellread.memory.same import same_words
from wellread.memory.shelf_life import is_pressing
from wellread.report.model import Intent, ShelfLife, Topic
from wellread.storage.tables import now
from wellread.text import UNSPACED, clean, count_words, flat

QUERY_WORDS = 15
_LANGUAGE = regex.compile(r"[\p{L}\p{M}]{2,20}(?: \(?[\p{L}\p{M}]{2,20}\)?)?")


def _strict(schema: dict[str, Any]) -> None:
    """Strict schemas must forbid other fields, but a model that adds one has done no harm."""
    schema["additionalProperties"] = False
    for field in schema["properties"].values():
        field.pop("title", None)  # it only repeats the name, at a price


STRICT = ConfigDict(json_schema_extra=_strict)


class Proposal(BaseModel):
    model_config = STRICT

    intent: Intent
    needs_chat: bool
    question: str
    queries: list[str]
    topic: Topic
    language: str
    shelf_life: ShelfLife


def accept(proposal: Proposal, asked: Asked, by_rules: Route) -> Route:
    message = asked.message
    language = language_of(proposal.language) or by_rules.language
    if proposal.intent == "conversation" and may_be_small_talk(message) and not by_rules.links:
        return Route(intent="conversation", query=message, language=language)

    translated = is_translated(message, language)
    route = _question(proposal, asked, by_rules, translated)
    life = "fast" if is_pressing(message) else proposal.shelf_life
    route = with_outlook(route, proposal.topic, life).but(language=language)
    if route.links and not has_subject(message):
        return route

    searches = grounded(proposal.queries, route.query, "", translated)
    wanted = list(dict.fromkeys([*map(to_rank_by, searches), *route.wanted]))
    if proposal.intent == "follow_up" and asked.at_hand and not route.links:
        turn, earlier = asked.at_hand
        # Its writer sees the earlier report, so it stands alone only as a question of its own.
        own = route.query != message and not same_words(route.query, earlier.question)
        route = route.but(intent="follow_up", standalone=route.standalone and own)
        return route.but(earlier=route.earlier or turn, searches=searches, wanted=wanted)
    if route.intent != "follow_up":
        route = route.but(intent=proposal.intent if "search" in proposal.intent else "quick_search")
    return route.but(searches=searches or route.searches, wanted=wanted)


def is_translated(message: str, language: str | None) -> bool:
    """Words cannot be compared across languages, so there the model is taken at its word."""
    unspaced = regex.search(rf"[{UNSPACED}]{{4}}", message)  # whatever it is to be answered in
    return bool((language or "English") != "English" or unspaced) and not is_english(message)


def language_of(named: str) -> str | None:
    return named.strip() if _LANGUAGE.fullmatch(named.strip()) else None


def with_outlook(route: Route, topic: Topic, life: ShelfLife) -> Route:
    fast = is_pressing(route.query) or topic == "news"
    return route.but(topic=topic, shelf_life="fast" if fast else life)


def _question(proposal: Proposal, asked: Asked, by_rules: Route, translated: bool) -> Route:
    """The route of the question as it should be put: rewritten, joined to the last, or as it is."""
    message, rewrite = asked.message, flat(clean(proposal.question))
    if not asked.chat or by_rules.links:
        return by_rules
    if _is_faithful(rewrite, asked, translated):
        route = new_question(rewrite, asked)
        if by_rules.point is not None and proposal.intent == "follow_up":
            return route.but(point=by_rules.point, earlier=by_rules.earlier)
        return route
    own = set(terms(message))
    earlier = {term for turn in asked.chat for term in terms(turn.request.message)}
    borrows = any(earlier & set(terms(query)) - own for query in proposal.queries)
    if proposal.needs_chat or proposal.intent == "follow_up" or (borrows and not names(message)):
        return by_rules.but(standalone=False)
    # The rules may have taken an idle "it" for a reference; with one word left, they are right.
    return new_question(message, asked) if len(own) > 1 else by_rules


def _is_faithful(rewrite: str, asked: Asked, translated: bool) -> bool:
    """It keeps what the user said, and what it adds comes from the chat."""
    own, new = set(terms(asked.message)), set(terms(rewrite))
    added = new - own
    if not added or leans_on_chat(rewrite) or len(rewrite) > len(asked.message) + 400:
        return False
    if not {term for term in own if term.isdigit()} <= new:
        return False
    if translated:
        return bool(own & new) or len(own) < 3
    reports = [turn.report for turn in asked.chat if turn.report]
    said = [turn.request.message for turn in asked.chat]
    said += [text for r in reports for text in (r.question, *(f.text for f in r.findings))]
    from_chat = added & set(terms(" ".join(said)))
    named = set(terms(" ".join(names(asked.message))))
    keeps = (len(own) < 3 or 2 * len(own & new) >= len(own)) and (not named or named & new)
    return bool(keeps and from_chat) and len(added) <= 2 * len(from_chat) + 2


def grounded(queries: list[str], question: str, read: str, translated: bool) -> list[str]:
    """The queries that are about the question, or about what has been read for it."""
    subject = set(terms(f"{question} {read}"))
    searches = []
    for query in map(clean, queries):
        # A small model may write out an answer from its own head in place of a query.
        brief = count_words(query) <= max(QUERY_WORDS, count_words(question) + 5)
        search = to_search(with_date(query, now().astimezone().date()))
        if brief and has_subject(search) and (translated or subject & set(terms(search))):
            searches.append(search)
    return list(dict.fromkeys(searches))
