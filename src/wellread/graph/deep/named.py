"""The items that a request names, each of which must have a part in the plan."""

from collections.abc import Sequence

import regex

from wellread.evidence.dates import months
from wellread.evidence.terms import subject_words, terms
from wellread.graph.deep.labels import plain
from wellread.graph.rules import has_subject, listed, setting, to_search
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
# "…on heat pumps, tea and bridges", but not "…on heat pumps, focusing on cost and noise".
_PLAIN_LIST = regex.compile(
    r"(?i)\b(?:report|research|overview|analysis) (?:on|of|about|into):? (?P<list>[^.;:()?,]+"
    r"(?:, (?!\w+ing (?:on|at|to)\b|(?:\w+ly|with|in|for|from|its|their|how|wh\w+)\b)[^.;:()?,]+)+"
    r")(?<= and [^,]+)(?=[.;:?]|$)"
)
_BETWEEN = regex.compile(rf",? {_AND} |, ")
# Without spaces, only the items that stand between two of these commas have certain ends.
_UNSPACED = regex.compile(
    r"(?<=[、：（]|包括|比较|对比)(?:\w{2,10}、)+(?:\w{2,10}?(?=[等）。，]))?"
)
_INSTRUCTION = regex.compile(
    r"(?i)\b(?:\d+ (?:words|pages)|tables?|charts?|include images|bullets?|format|tone|cite"
    r"|citations|references|headings|summary|audience)\b|\d+字|表格|格式"
    r"|^(?:please )?(?:avoid|use(?! cases)|keep|make|write|be|assume|focus|limit|style|length) "
)
# What follows one of these, to the end of its sentence, may be just what is not wanted.
NEGATION = regex.compile(
    r"(?i)\b(?:not|no|never|\w+n['’]t|without|except|exclud\w+|ignor\w+|skip|omit|leave out"
    r"|other than|apart from|rather than|instead of|nicht|kein\w*|ohne|außer|sans|sauf|sin)\b.*"
    r"|(?:不要|不用|不需|不包|不含|不考虑|除了|排除).*"
)
_QUOTED_TITLE = regex.compile(r"(?<!\w)['\"“‘《](?:[^\s'\"”’》]+ ){3,}[^'\"”’》]*['\"”’》]")
_LEADS = regex.compile(r"(?i)^(?:(?:compare|the|an?|and|etc)\b\.? ?|例如|比如|如|或|其|各|想了解)+")
_TRAILS = regex.compile(r" (?:for|in|on|as|by|with|over|across|since|from|to) .*")


def items(request: str) -> list[str]:
    """The entries of its list, or else the members of its enumerations."""
    request = URL.sub("", request)
    if entries := listed(request)[1]:
        lines = (flat(entry.strip().partition("\n")[0]).rstrip(";；") for entry in entries)
        return [line for line in lines if is_subject(line) and not NEGATION.match(line)]
    found = []
    for start, end in sentences(line := flat(_QUOTED_TITLE.sub("", request))):
        sentence = NEGATION.sub("", line[start:end])
        names = [run[0] for run in _NAMES.finditer(sentence)]
        lists = [*_INTRODUCED.finditer(sentence)] or [*_PLAIN_LIST.finditer(sentence)] * (not names)
        runs = [_BETWEEN.split(run["list"]) for run in lists]
        runs = [[*run[:-1], _TRAILS.sub("", run[-1])] for run in runs]
        runs += [_BETWEEN.split(run) for run in names if "," in run or not _is_title(line)]
        runs += [run[0].strip("、").split("、") for run in _UNSPACED.finditer(sentence)]
        found += [item for run in runs if _is_enumeration(run) for item in run]
    distinct = {frozenset(terms(item)): item for item in map(_bare, found)}
    return [item for item in distinct.values() if is_subject(item)]


def is_subject(item: str) -> bool:
    """As opposed to an instruction on the report's form."""
    named = bool(terms(item)) and (item[0].isupper() or has_subject(item))
    return named and not _INSTRUCTION.search(item)


def query_for(item: str, plan: Plan, others: Sequence[str] = ()) -> str:
    """With the plan's subject beside it, but not the other items in the plan's title."""
    named = set(terms(" ".join([item, *others, *items(plan.title)])))
    subject = [word for word in setting(plan.title) if not named.issuperset(terms(word))]
    return to_search(" ".join([item, *subject[: 2 * ITEM_WORDS]]))


def with_parts_for(plan: Plan, wanted: Sequence[str], most: int) -> Plan:
    """Each item that has no part gets one, or joins the nearest when the plan is full."""
    parts = list(plan.parts)
    for item in wanted:
        # What it shares with all the others, such as their subject, does not show that it is there.
        shared = set.intersection(*(set(terms(other)) for other in wanted))
        own = set(terms(item)) - shared or set(terms(item))
        texts = [" ".join([part.wording, *part.queries]) for part in parts]
        held = [len(own & set(terms(text))) / len(own) for text in texts]
        is_long = count_words(item) > ITEM_WORDS
        if max(held, default=0) >= (0.35 if is_long else 0.6) or _abbreviates(
            item, " . ".join(texts)
        ):
            continue
        query = to_search(item) if is_long else query_for(item, plan, wanted)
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
    """Two months are a period, and what follows "Use" is a style."""
    short = all(0 < count_words(item) <= ITEM_WORDS and item[-1] != "-" for item in run)
    return (
        len(run) > 1 and short and not (months(f"in {run[0]} 2000") or _INSTRUCTION.match(run[0]))
    )


def _abbreviates(item: str, text: str) -> bool:
    """One has "US" where the other has "United States"."""

    def initials(name: str) -> str:
        return "".join(word[0] for word in name.split() if word[0].isupper())

    if item.isupper():
        return any(item.replace(".", "") in initials(name) for name in regex.findall(_NAME, text))
    return len(short := initials(item)) > 1 and bool(regex.search(rf"\b{short}A?\b", text))


def _is_title(request: str) -> bool:
    """In Title Case, “Pros And Cons” are not two names."""
    words = subject_words(request)
    return len(words) > 4 and not any(word.islower() for word in words)


def _bare(item: str) -> str:
    """Without an article, or the verb that opens its sentence."""
    return _LEADS.sub("", item.strip())
