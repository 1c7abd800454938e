"""The changes to a plan that code makes by itself: edits to its parts, and plain wishes."""

import regex

from wellread.evidence.terms import terms
from wellread.graph.deep.labels import plain
from wellread.graph.deep.named import (
    ITEM_WORDS,
    NEGATION,
    is_subject,
    items,
    query_for,
    with_parts_for,
)
from wellread.plan import TITLE_CHARS, Edit, Part, Plan
from wellread.text import count_words, flat

NOT_UNDERSTOOD = "Say “also cover …” or “drop …”, or edit the parts themselves."
_OPENING = r"(?i)^\W*(?:(?:also|please|yes|ok|and|but|can you|could you),? )*"
_ADDS = regex.compile(
    rf"{_OPENING}(?:add|cover|include|(?:what|how) about)"
    r" (?:(?:a|an|one) (?:part|section) (?:on|about|for) )?"
    r"(?P<items>.+?)(?:,? (?:too|as well))?\W*$"
)
_DROPS = regex.compile(
    rf"{_OPENING}(?:drop|remove|skip|leave out|delete|exclude"
    r"|(?:don['’]t|do not) (?:add|cover|include))"
    r" (?:the (?:part|section) (?:on|about) )?(?P<items>.+?)\W*$"
)
_CLAUSES = regex.compile(r"(?i)[;.] |,? (?:and|but) (?=also|add|cover|include|drop|remove|skip|do)")
_VAGUE = regex.compile(r"(?i)(?:more|less|fewer|some|any|all|only|just|better|recent)\b")
_AND = regex.compile(r",? (?:and|or) |, ")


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
    gone = [*plan.dropped, *(part.title for part in dropped.values())]
    kept = [set(terms(part.title)) for part in parts]
    gone = [title for title in gone if set(terms(title)) not in kept]
    return plan.but(parts=parts, dropped=gone, changed=plan.changed or changed)


def as_wished(plan: Plan, words: str, most: int) -> Plan:
    gone = dropped_after(plan, words)
    kept = [
        Edit(id=p.id, title=p.title, question=p.question) for p in plan.parts if p.title not in gone
    ]
    new = with_parts_for(edited(plan, kept), to_add(words), most).but(dropped=gone)
    if new.parts and new.parts != plan.parts:
        return new
    return plan.but(notice=f"The plan is unchanged. {NOT_UNDERSTOOD}")


def to_add(words: str) -> list[str]:
    """Only what is plainly a subject to add. The rest is left to a model."""
    asked = _objects(_ADDS, NEGATION.sub("", words))
    short = [item for item in asked if count_words(item) <= ITEM_WORDS]
    return [item for item in short if is_subject(item) and not _VAGUE.match(item)]


def dropped_after(plan: Plan, words: str) -> list[str]:
    """The titles that are left out, once these words have removed some and brought some back."""
    removed = _objects(_DROPS, words)
    now = [p.title for n, p in enumerate(plan.parts, 1) if any(_means(i, n, p) for i in removed)]
    said = set(terms(NEGATION.sub("", words))) - set(terms(" ".join(removed)))
    added = [set(terms(item)) for item in to_add(words)]

    def is_back(title: str) -> bool:
        return said >= set(terms(title)) or any(item <= set(terms(title)) for item in added)

    return [*(title for title in plan.dropped if not is_back(title)), *now]


def _objects(verb: regex.Pattern[str], words: str) -> list[str]:
    clauses = filter(None, map(verb.search, _CLAUSES.split(words)))
    return [item for clause in clauses for item in _AND.split(clause["items"])]


def _means(item: str, number: int, part: Part) -> bool:
    if numbered := regex.fullmatch(r"(?i)(?:part |step |section )?(\d\d?)", item):
        return int(numbered[1]) == number
    named = bool(terms(item)) and set(terms(item)) <= set(terms(part.title))
    return named and not (item.istitle() and items(part.title))  # not for one name of several
