"""The changes to a plan that code makes by itself: edits to its parts, and plain wishes."""

from collections.abc import Iterable

import regex

from wellread.evidence.terms import terms
from wellread.graph.deep.labels import plain
from wellread.graph.deep.named import is_subject, query_for, with_parts_for
from wellread.plan import TITLE_CHARS, Edit, Part, Plan
from wellread.text import flat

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


def as_wished(plan: Plan, wish: str, most: int) -> Plan:
    added, removed = named_in(wish)
    kept = [
        Edit(id=part.id, title=part.title, question=part.question)
        for number, part in enumerate(plan.parts, 1)
        if not any(_means(item, number, part) for item in removed)
    ]
    new = with_parts_for(edited(plan, kept), added, most)
    if new.parts and new.parts != plan.parts:
        return new
    return plan.but(notice=f"The plan is unchanged. {NOT_UNDERSTOOD}")


def named_in(wish: str) -> tuple[list[str], list[str]]:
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
