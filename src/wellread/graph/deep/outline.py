"""Making a plan: what code accepts of a model's outline, and what it does alone."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import regex
from pydantic import BaseModel, ValidationError

from wellread.depth import Depth, Limits
from wellread.evidence.rank import in_turn
from wellread.evidence.terms import is_english, is_foreign, terms
from wellread.graph.deep.budget import QUERIES_A_PART, first_round
from wellread.graph.deep.changes import as_wished, dropped_after, to_add
from wellread.graph.deep.labels import plain, remark
from wellread.graph.deep.named import ITEM_WORDS, items, with_parts_for
from wellread.graph.proposal import STRICT, grounded, is_translated, language_of, with_outlook
from wellread.graph.route import Route
from wellread.graph.rules import listed, setting, several_questions, to_search
from wellread.plan import TEXT_CHARS, TITLE_CHARS, Part, Plan, Question
from wellread.report.model import ShelfLife, Topic, Value
from wellread.text import flat

Ahead = Callable[[Topic, str], None]

MOST_QUESTIONS = 3
FEWEST_WORDS = 40


class _Part(BaseModel):
    model_config = STRICT

    title: str
    queries: list[str]


class _DescribedPart(_Part):
    question: str


class _Clarification(BaseModel):
    model_config = STRICT

    question: str
    assumption: str


class _Form(BaseModel):
    model_config = STRICT

    quote: str
    words: int | None
    replaces_sections: bool


class Outline(BaseModel):
    model_config = STRICT

    # First comes all that a search needs, so that searching can start while the rest is written.
    topic: Topic
    language: str
    parts: Sequence[_Part]
    in_steps: bool
    clarifications: list[_Clarification]
    title: str
    comparison: str | None
    form: _Form | None
    shelf_life: ShelfLife


class _BegunPart(BaseModel):
    queries: list[str] = []


class _Begun(BaseModel):
    topic: Topic
    language: str
    parts: list[_BegunPart]


class DescribedOutline(Outline):
    parts: Sequence[_DescribedPart]


@dataclass(frozen=True)
class Commission:
    route: Route
    depth: Depth
    limits: Limits
    plan: Plan | None = None  # the one to change
    wish: str = ""  # how: the answers to its questions, and then the `words`
    words: str = ""
    # If nobody will review the plan: takes each part's first query as soon as that is known.
    ahead: Ahead | None = None

    @property
    def shape(self) -> type[Outline]:
        """A heading and its queries say enough of a brief's short parts, and come sooner."""
        return Outline if self.depth == "brief" and not self.plan else DescribedOutline

    @property
    def said(self) -> str:
        return "\n".join([self.route.query, *(self.plan.wishes if self.plan else []), self.wish])


class Drawn(Value):
    """A plan, and the route as its maker understood the request."""

    plan: Plan
    route: Route


def by_rules(commission: Commission) -> Drawn:
    route, most = commission.route, commission.limits.parts
    if commission.plan:
        return Drawn(plan=as_wished(commission.plan, commission.words, most), route=route)
    request = to_search(route.query)
    plan = Plan(title=plain(request or route.query, TITLE_CHARS), depth=commission.depth, parts=[])
    wanted = items(route.query) or several_questions(route.query)
    # What the request says besides its items would be lost if only they were searched for.
    said = set(terms(" ".join(setting(request)) if listed(route.query)[1] else request))
    if not wanted or len(said - set(terms(" ".join(wanted)))) > ITEM_WORDS:
        whole = Part(id=1, title=plan.title, queries=[request] * bool(route.searches))
        others = with_parts_for(plan, wanted, most - 1).parts if most > 1 else []
        return Drawn(
            plan=plan.but(parts=[whole, *(p.but(id=p.id + 1) for p in others)]), route=route
        )
    return Drawn(plan=with_parts_for(plan, wanted, most), route=route)


def look_ahead(commission: Commission, scouted: str) -> Callable[[object], None] | None:
    """What watches a model's outline while it is written."""
    if not (ahead := commission.ahead):
        return None
    said, done = commission.said, 0

    def watch(so_far: object) -> None:
        nonlocal done
        with suppress(ValidationError):
            begun = _Begun.model_validate(so_far)
            translated = is_translated(said, language_of(begun.language))
            for part in begun.parts[done : commission.limits.parts]:
                if part.queries:
                    done += 1
                    for query in grounded(part.queries[:1], said, scouted, translated):
                        ahead(begun.topic, query)

    return watch


def accept(outline: Outline, commission: Commission, scouted: str) -> Drawn:
    """A part must be about the request, and a length or a format must be the user's own."""
    said, limits, old = commission.said, commission.limits, commission.plan
    language = language_of(outline.language) or commission.route.language
    route = with_outlook(commission.route, outline.topic, outline.shelf_life).but(language=language)
    dropped = dropped_after(old, commission.words) if old else []
    unwanted = [set(terms(title)) for title in dropped]
    parts: dict[str, Part] = {}
    for part in outline.parts:
        title = plain(part.title, TITLE_CHARS)
        question = plain(getattr(part, "question", ""), TEXT_CHARS)
        queries = grounded(part.queries, said, scouted, is_translated(said, language))
        queries = queries or grounded([question, title], said, "", translated=False)[:1]
        if title and queries and set(terms(title)) not in unwanted:
            made = Part(id=len(parts) + 1, title=title, question=question, queries=queries)
            parts.setdefault(f"{made.wording} {queries}".casefold(), made)
    if not parts:
        return by_rules(commission).but(route=route)

    kept = list(parts.values())[: limits.parts]
    first = in_turn(part.queries[:QUERIES_A_PART] for part in kept)[: first_round(limits)]
    form = outline.form if outline.form and _is_asked_for(outline.form, said) else None
    questions = [
        Question(text=plain(c.question, 300), assumption=plain(c.assumption, 300))
        for c in outline.clarifications
    ]
    plan = Plan(
        title=plain(outline.title, TITLE_CHARS) or kept[0].title,
        depth=commission.depth,
        parts=[
            part.but(queries=[q for q in part.queries if q in first] or part.queries[:1])
            for part in kept
        ],
        questions=[q for q in questions if q.text and q.assumption][:MOST_QUESTIONS],
        in_steps=outline.in_steps,
        comparison=remark(outline.comparison or ""),
        dropped=dropped,
        words=max(form.words, FEWEST_WORDS) if form and form.words else None,
        own_format=bool(form and form.replaces_sections),
    )
    wanted = to_add(commission.words) if old else items(commission.route.query)
    in_english = (language or "English") == "English"
    if is_foreign(said) if in_english else is_english(said):  # only names stay as they were
        wanted = [item for item in wanted if item.istitle() or item.isupper()]
    return Drawn(plan=with_parts_for(plan, wanted, limits.parts), route=route)


def _is_asked_for(form: _Form, said: str) -> bool:
    """The quotation may join the user's words from several places."""
    said = flat(said).casefold()
    pieces = [flat(p).strip("\"“”'. ") for p in regex.split(r"\.\.\.|…|[;,] | and ", form.quote)]
    quoted = any(pieces) and all(piece.casefold() in said for piece in pieces)
    return quoted or bool(
        regex.search(rf"(?<!\d){form.words} ?(?:words|字)", said.replace(",", ""))
    )
