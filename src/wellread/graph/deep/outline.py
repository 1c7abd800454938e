"""Making and changing a plan: what code accepts of a model's outline, and what it does alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex
from pydantic import BaseModel

from wellread.depth import Depth, Limits
from wellread.evidence.rank import in_turn
from wellread.evidence.terms import is_english, terms
from wellread.graph.deep.budget import QUERIES_A_PART, first_round
from wellread.graph.deep.labels import plain
from wellread.graph.deep.named import ITEM_WORDS, is_subject, items, query_for, with_parts_for
from wellread.graph.proposal import STRICT, grounded, language_of, with_outlook
from wellread.graph.route import Route
from wellread.graph.rules import to_search
from wellread.plan import TEXT_CHARS, TITLE_CHARS, Edit, Part, Plan, Question
from wellread.report.model import ShelfLife, Topic, Value
from wellread.text import flat, sentences

MOST_QUESTIONS = 3
FEWEST_WORDS = 40
NOT_UNDERSTOOD = "Say “also cover …” or “drop …”, or edit the parts themselves."
_ADDS = regex.compile(
    r"(?i)\b(?:(?:also |please )*(?:add|cover|include)|(?:what|how) about)"
    r" (?:(?:a|an|one) (?:part|section) (?:on|about|for) )?"
    r"(?P<items>.+?)(?:,? (?:too|as well))?\W*$"
)
_DROPS = regex.compile(
    r"(?i)\b(?:drop|remove|skip|leave out|delete|exclude|(?:don['’]t|do not) (?:add|cover|include))"
    r" (?:the (?:part|section) (?:on|about) )?(?P<items>.+?)\W*$"
)
_CLAUSES = regex.compile(r"(?i)[;.] |,? (?:and|but) (?=also|add|cover|include|drop|remove|skip|do)")
_AND = regex.compile(r",? (?:and|or) |, ")


class _Part(BaseModel):
    model_config = STRICT

    title: str
    queries: list[str]
    waits: bool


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

    language: str
    clarifications: list[_Clarification]
    parts: Sequence[_Part]
    title: str
    comparison: str | None
    form: _Form | None
    topic: Topic
    shelf_life: ShelfLife


class DescribedOutline(Outline):
    parts: Sequence[_DescribedPart]


@dataclass(frozen=True)
class Commission:
    route: Route
    depth: Depth
    limits: Limits
    plan: Plan | None = None  # the one to change
    wish: str = ""  # how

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
        return Drawn(plan=_changed_by_rules(commission.plan, commission.wish, most), route=route)
    request = to_search(route.query)
    plan = Plan(title=plain(request or route.query, TITLE_CHARS), depth=commission.depth, parts=[])
    line = flat(route.query)
    asked = [line[start:end] for start, end in sentences(line) if line[end - 1] in "?？"]
    wanted = items(route.query) or (asked if len(asked) > 1 else [])
    # What the request says besides its items would be lost if only they were searched for.
    if not wanted or len(set(terms(request)) - set(terms(" ".join(wanted)))) > ITEM_WORDS:
        whole = Part(id=1, title=plan.title, queries=[request] * bool(route.searches))
        others = with_parts_for(plan, wanted, most - 1).parts if most > 1 else []
        return Drawn(
            plan=plan.but(parts=[whole, *(p.but(id=p.id + 1) for p in others)]), route=route
        )
    return Drawn(plan=with_parts_for(plan, wanted, most), route=route)


def accept(outline: Outline, commission: Commission, scouted: str) -> Drawn:
    """A part must be about the request, and a length or a format must be the user's own."""
    said, limits, old = commission.said, commission.limits, commission.plan
    language = language_of(outline.language) or commission.route.language
    foreign = (language or "English") != "English"
    route = with_outlook(commission.route, outline.topic, outline.shelf_life).but(language=language)
    dropped = [set(terms(title)) for title in (old.dropped if old else [])]
    parts: dict[str, Part] = {}
    for part in outline.parts:
        title = plain(part.title, TITLE_CHARS)
        question = plain(getattr(part, "question", ""), TEXT_CHARS)
        # Words cannot be compared across languages, so there the model is taken at its word.
        queries = grounded(part.queries, said, scouted, foreign and not is_english(said))
        queries = queries or grounded([question, title], said, "", translated=False)[:1]
        if title and queries and set(terms(title)) not in dropped:
            made = Part(id=len(parts) + 1, title=title, question=question, queries=queries)
            parts.setdefault(f"{made.wording} {queries}".casefold(), made.but(waits=part.waits))
    if not parts:
        return by_rules(commission).but(route=route)

    kept = list(parts.values())[: limits.parts]
    first = in_turn(part.queries[:QUERIES_A_PART] for part in kept)[: first_round(limits)]
    form = outline.form if outline.form and _is_quoted(outline.form.quote, said) else None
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
        comparison=plain(outline.comparison or "", 300),
        words=max(form.words, FEWEST_WORDS) if form and form.words else None,
        own_format=bool(form and form.replaces_sections),
    )
    wanted = _wished(commission.wish)[0] if old else items(commission.route.query)
    if foreign and is_english(said):  # only names are then the same in the request and the plan
        wanted = [item for item in wanted if item.istitle() or item.isupper()]
    return Drawn(plan=with_parts_for(plan, wanted, limits.parts), route=route)


def edited(plan: Plan, edits: list[Edit]) -> Plan:
    """A part keeps its queries only while it keeps its words."""
    parts, dropped = [], {part.id: part for part in plan.parts}
    for id_, edit in enumerate(edits, 1):
        was = dropped.pop(edit.id or 0, None)
        if was and (edit.title, edit.question) == (was.title, was.question):
            parts.append(was.but(id=id_))
            continue
        title = edit.title or plain(edit.question, TITLE_CHARS)
        question = edit.question
        # A question that was left as it was, under a title on something else, is about the old one.
        if was and question == was.question and not {*terms(was.title)} <= {*terms(title)}:
            question = ""
        query = query_for(flat(f"{edit.title} {question}") or title, plan)
        parts.append(Part(id=id_, title=title, question=question, queries=[query]))
    changed = [part.wording for part in parts] != [part.wording for part in plan.parts]
    return plan.but(
        parts=parts,
        dropped=[*plan.dropped, *(part.title for part in dropped.values())],
        changed=plan.changed or changed,
    )


def _changed_by_rules(plan: Plan, wish: str, most: int) -> Plan:
    added, removed = _wished(wish)
    kept = [
        Edit(id=part.id, title=part.title, question=part.question)
        for number, part in enumerate(plan.parts, 1)
        if not any(_means(item, number, part) for item in removed)
    ]
    new = with_parts_for(edited(plan, kept), added, most)
    if new.parts and new.parts != plan.parts:
        return new
    return plan.but(notice=f"The plan is unchanged. {NOT_UNDERSTOOD}")


def _wished(wish: str) -> tuple[list[str], list[str]]:
    """What it plainly asks to add, and to remove."""

    def named(found: Iterable[regex.Match[str] | None]) -> list[str]:
        return [item for match in found if match for item in _AND.split(match["items"])]

    clauses = _CLAUSES.split(wish)
    adding = [clause for clause in clauses if not _DROPS.search(clause)]
    added = [item for item in named(map(_ADDS.search, adding)) if is_subject(item)]
    return added, named(map(_DROPS.search, clauses))


def _means(item: str, number: int, part: Part) -> bool:
    if numbered := regex.fullmatch(r"(?i)(?:part |step |section )?(\d\d?)", item):
        return int(numbered[1]) == number
    return bool(terms(item)) and set(terms(item)) <= set(terms(part.title))


def _is_quoted(quote: str, said: str) -> bool:
    quote = flat(quote).strip("\"“”'. ").casefold()
    return bool(quote) and quote in flat(said).casefold()
