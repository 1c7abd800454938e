"""The items that a request names, each of which must have a part in the plan."""

from collections.abc import Sequence

import regex

from wellread.evidence.terms import subject_words, terms
from wellread.graph.deep.labels import plain
from wellread.graph.rules import has_subject, listed, to_search
from wellread.plan import TITLE_CHARS, Part, Plan
from wellread.text import URL, count_words, flat, sentences

ITEM_WORDS = 5
_NAME = r"\p{Lu}[\w+#&’'-]*(?:\.\w+)*(?: (?:of |de )?[\p{Lu}\d][\w+#&’'-]*(?:\.\w+)*)*"
_AND = r"(?:and|or|vs\.?|versus|und|oder|et|y)"
_NAMES = regex.compile(
    rf"(?<![\w-])(?:the )?{_NAME}(?:(?:, (?:the )?{_NAME})*,? {_AND} (?:the )?{_NAME}"
    rf"|(?:, (?:the )?{_NAME}){{2,}})"
)
_INTRODUCED = regex.compile(
    r"(?i)\b(?:such as|including|namely|e\.g\.,?|compare|comparing|covering) (?P<list>[^.;:()?\n]+)"
)
_BETWEEN = regex.compile(rf",? {_AND} |, ")
# Without spaces, only the items that stand between two of these commas have certain ends.
_UNSPACED = regex.compile(
    r"(?<=[、：（]|包括|比较|对比)(?:\w{2,10}、)+(?:\w{2,10}?(?=[等）。，]))?"
)
_ABOUT_FORM = regex.compile(
    r"(?i)\b(?:\d+ (?:words|pages)|tables?|charts?|include images|"
    r"bullets?|format|tone|cite|citations"
    r"|references|headings|summary|write in|be (?:concise|brief))\b|\d+字|表格|格式"
)
_QUOTED_TITLE = regex.compile(r"(?<!\w)['\"“‘《](?:[^\s'\"”’》]+ ){3,}[^'\"”’》]*['\"”’》]")
_LEADS = regex.compile(r"(?i)^(?:(?:compare|the|an?|and|etc)\b\.? ?|例如|比如|如|或|其|各|想了解)+")
_TRAILS = regex.compile(r" (?:for|in|on|as|by|with|over|across|since|from|to) .*")


def items(request: str) -> list[str]:
    """The entries of its list, or else the members of its enumerations."""
    request = URL.sub("", request)
    if entries := listed(request)[1]:
        wanted = (flat(entry.strip().partition("\n")[0]).rstrip(";；") for entry in entries)
        return [entry for entry in wanted if is_subject(entry)]
    found = []
    for start, end in sentences(line := flat(_QUOTED_TITLE.sub("", request))):
        sentence = line[start:end]
        runs = [_BETWEEN.split(run["list"]) for run in _INTRODUCED.finditer(sentence)]
        runs = [[*run[:-1], _TRAILS.sub("", run[-1])] for run in runs]
        names = [run[0] for run in _NAMES.finditer(sentence)]
        runs += [_BETWEEN.split(run) for run in names if "," in run or not _is_title(line)]
        runs += [run[0].strip("、").split("、") for run in _UNSPACED.finditer(sentence)]
        found += [item for run in runs if _is_enumeration(run) for item in run]
    distinct = {frozenset(terms(item)): item for item in map(_bare, found)}
    return [item for item in distinct.values() if is_subject(item)]


def is_subject(item: str) -> bool:
    """As opposed to an instruction on the report's form."""
    return (
        bool(terms(item))
        and (item[0].isupper() or has_subject(item))
        and not _ABOUT_FORM.search(item)
    )


def query_for(item: str, plan: Plan, others: Sequence[str] = ()) -> str:
    """A short item needs the plan's subject beside it, but not the other items in its title."""
    if count_words(item) > ITEM_WORDS:
        return to_search(item)
    named = set(terms(" ".join([item, *others, *items(plan.title)])))
    subject = [word for word in subject_words(plan.title) if not named.issuperset(terms(word))]
    return to_search(" ".join([item, *subject[: 2 * ITEM_WORDS]]))


def with_parts_for(plan: Plan, wanted: Sequence[str], most: int) -> Plan:
    """Each item that has no part gets one, or joins the nearest when the plan is full."""
    parts = list(plan.parts)
    for item in wanted:
        # What it shares with all the others, such as their subject, does not show that it is there.
        shared = set.intersection(*(set(terms(other)) for other in wanted))
        own = set(terms(item)) - shared or set(terms(item))
        held = [len(own & set(terms(" ".join([p.wording, *p.queries])))) / len(own) for p in parts]
        is_long = count_words(item) > ITEM_WORDS
        if max(held, default=0) >= (0.35 if is_long else 0.6):
            continue
        query = query_for(item, plan, wanted)
        if len(parts) < most:
            title = plain(item[0].upper() + item[1:], TITLE_CHARS)
            id_ = max((part.id for part in parts), default=0) + 1
            question = item if title.endswith("…") else ""
            parts.append(Part(id=id_, title=title, question=question, queries=[query]))
        else:
            at = max(range(len(parts)), key=lambda at: (held[at], -len(parts[at].queries), at))
            question = f"{parts[at].question} + {item}".strip()
            parts[at] = parts[at].but(question=question, queries=[*parts[at].queries, query])
    return plan.but(parts=parts)


def _is_enumeration(run: list[str]) -> bool:
    return len(run) > 1 and all(0 < count_words(item) <= ITEM_WORDS for item in run)


def _is_title(request: str) -> bool:
    """In Title Case, “Pros And Cons” are not two names."""
    words = subject_words(request)
    return len(words) > 4 and not any(word.islower() for word in words)


def _bare(item: str) -> str:
    """Without an article, or the verb that opens its sentence."""
    return _LEADS.sub("", item.strip())
