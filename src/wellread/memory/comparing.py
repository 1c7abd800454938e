"""Whether two statements say the same thing, or contradict each other."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal

import regex

from wellread.errors import EmbeddingError
from wellread.evidence.conflicts import rival_figures, unmatched
from wellread.evidence.dates import months
from wellread.evidence.embedder import Embedder
from wellread.evidence.figures import figures
from wellread.evidence.negation import denials
from wellread.evidence.particulars import evidence, fold, names_in
from wellread.evidence.terms import terms
from wellread.memory.statements import Statement

# In an "update" something has changed, but both may be true: a figure for another year, say.
Relation = Literal["same", "conflict", "update"]
Relations = dict[tuple[Statement, Statement], Relation]

CANDIDATES = 3  # for each statement
# Shares of the shorter statement's words that the other has, and similarities of their vectors.
WORTH_COMPARING = 0.3
SAME_WORDS = 0.75
SAME_MEANING = 0.8
ONE_FRAME = 0.6  # the share of their words that two sentences have in the same order
SYNONYM = 0.95  # of two in one frame: "copper" for "steel" scores less
FEWEST_WORDS = 2
HALF_THE_WORDS = 0.5
MUCH_THE_MEANING = 0.7

# Vectors cannot tell these apart, and neither can a count of words.
_OPPOSITES = [
    (set(terms(one)), set(terms(other)))
    for one, other in {
        "rise rose risen increase grow grew grown gain raise higher larger longer faster": (
            "fall fell fallen decrease decline drop shrink shrank cut reduce lower smaller shorter"
            " slower"
        ),
        "win won approve accept pass succeed": "lose lost reject fail",
        "open reopen begin began start launch": "close shut end cancel discontinue",
        "allow permit legal": "ban forbid prohibit illegal",
        "safe harmless": "unsafe dangerous harmful toxic",
        "profit surplus": "loss deficit",
    }.items()
]
# Only one can hold such a place, whereas many can be "a member of".
_SOLE = regex.compile(
    r"(?i)\bthe (?:\w+ ){1,3}(?:of|at)\b|\b(?:is|was|as) the\b|['’]s \w+ (?:\w+ )?(?:is|was)\b"
    r"|\b(?:leads?|led|heads?|headed|chairs?|chaired|runs|owns?|owned|based|headquartered)\b"
)
_STAGE = regex.compile(
    r"(?i)\b(?:(?P<ahead>will|plans? to|planned|expect\w*|propos\w+|may|might|alleged\w*)"
    r"|(?P<over>former\w*|no longer|used to|stopped|ceased|abandon\w*|cancel\w*|called off"
    r"|suspend\w*|postpon\w+|delay\w*|withdr[ae]w\w*|resign\w*|cleared|scrapped))\b"
)
_TOKEN = regex.compile(r"\p{Han}|[^\W\p{Han}]+")
_CLOCK = regex.compile(r"\d:\d\d")
_NUMBERED = regex.compile(r"(?<=\p{Lu}\w+ )\d[\d.]*")  # the 3 of "Model 3"
_BEING = regex.compile(r"\b(?:is|are|was|were|of)\b")
_NAME = regex.compile(r"\p{Lu}[\p{L}\p{M}]+(?:[ -]\p{Lu}[\p{L}\p{M}]+)*+(?!\p{Sc})")


async def relations(
    ours: Sequence[Statement], theirs: Sequence[Statement], embedder: Embedder, every: bool = False
) -> Relations:
    """By one of ours and one of theirs. "Same" means that theirs says all that ours does.

    Unless `every` relation is wanted, one that is there word for word is compared with no other.
    """
    pairs = await asyncio.to_thread(lambda: list(_candidates(ours, theirs, every)))
    unclear = [(a.text, b.text) for a, b in pairs if all(_own_words(a.text, b.text))]
    texts = [text for text in dict.fromkeys(sum(unclear, ())) if embedder.reads(text)]
    vectors = {}
    with suppress(EmbeddingError):
        vectors = dict(zip(texts, await embedder.embed(texts), strict=True)) if texts else {}

    def judged() -> Iterator[tuple[tuple[Statement, Statement], Relation]]:
        for a, b in pairs:
            known = a.text in vectors and b.text in vectors
            if found := relation(a, b, float(vectors[a.text] @ vectors[b.text]) if known else 0):
                yield (a, b), found

    return await asyncio.to_thread(lambda: dict(judged()))


def relation(a: Statement, b: Statement, similarity: float = 0) -> Relation | None:
    if a.text == b.text:
        return "same" if _one_subject(a, b) or a.basis & b.basis else None
    shared, one_source = overlap(a.text, b.text), bool(a.basis & b.basis)
    agreeing = len(figures(a.text)) - len(unmatched(a.text, b.text))
    if not (one_source or len(_words(a.text) & _words(b.text)) + agreeing >= FEWEST_WORDS):
        return None
    signs = [shared >= HALF_THE_WORDS, similarity >= MUCH_THE_MEANING, one_source]
    signs.append(1 < agreeing == len(figures(a.text)))
    if not (shared >= SAME_WORDS or similarity >= SAME_MEANING or sum(signs) > 1):
        return None
    if not (one_source or _one_subject(a, b)):
        return None
    ours, theirs = unmatched(a.text, b.text), unmatched(b.text, a.text)
    renamed = [_other_names(a, b), _other_names(b, a)]
    if all(renamed):
        sole = all(_SOLE.search(s.text) for s in (a, b)) and not (one_source or ours or theirs)
        return "conflict" if sole and [*map(len, renamed)] == [1, 1] else None
    if ours and theirs:
        return _of_figures(a.text, b.text, one_source)
    if _opposed(a.text, b.text):  # in a freer rewording, the denial may be of something else
        return "conflict" if shared >= SAME_WORDS or _swapped(a.text, b.text) else "update"
    if one_source:
        return None if ours or renamed[0] else "same"
    if _has_moved_on(a, b, similarity):
        return "update"
    return None if ours or renamed[0] or _another_subject(a.text, b.text) else "same"


def overlap(a: str, b: str) -> float:
    first, second = _words(a), _words(b)
    return len(first & second) / max(min(len(first), len(second)), 1)


def _of_figures(a: str, b: str, one_source: bool) -> Relation | None:
    """Two figures from one sentence are two facts, and so are imports and exports."""
    numbered = [set(_NUMBERED.findall(text)) for text in (a, b)]
    other_model = all(numbered) and numbered[0] != numbered[1] and len(unmatched(a, b)) > 1
    if one_source or other_model or _CLOCK.search(a) or _measure_other_things(a, b):
        return None
    if rival_figures(a, b):
        return "conflict" if months(a) == months(b) else "update"
    dated = any(figure.is_year or figure.is_day for figure in unmatched(a, b))
    return "update" if dated else "conflict" if overlap(a, b) >= SAME_WORDS else None


def _measure_other_things(a: str, b: str) -> bool:
    """They differ in one word, and that is not just another verb, as "sells for" is for "costs"."""
    if not (swapped := _swapped(a, b)):
        return False
    before = " ".join(regex.split(r"\p{Sc}?\d", a)[0].split()[-2:])
    is_verb = swapped[0] in terms(fold(before)) and not _BEING.search(before)
    return not is_verb or swapped[0][-4:] == swapped[1][-4:]  # to upload, and to download


def _own_words(a: str, b: str) -> tuple[frozenset[str], frozenset[str]]:
    return _words(a) - _words(b), _words(b) - _words(a)


def _swapped(a: str, b: str) -> list[str]:
    """The one word that each has and the other lacks, if that is all."""
    own = _own_words(a, b)
    return [word for words in own for word in words] if [*map(len, own)] == [1, 1] else []


def _another_subject(a: str, b: str) -> bool:
    return bool(swapped := _swapped(a, b)) and swapped == [terms(fold(t))[0] for t in (a, b)]


def _has_moved_on(a: Statement, b: Statement, similarity: float) -> bool:
    """It is at another stage or date, or its source's sentence was edited and not just reworded."""
    if _another_subject(a.text, b.text):
        return False
    stages = [{found.lastgroup for found in _STAGE.finditer(s.text)} for s in (a, b)]
    dates = [months(s.text) for s in (a, b)]
    if stages[0] != stages[1] or (all(dates) and dates[0] != dates[1]):
        return True
    return any(_edited(x, y, similarity) for x in a.basis or [a.text] for y in b.basis or [b.text])


def _edited(a: str, b: str, similarity: float) -> bool:
    first, second = (_TOKEN.findall(fold(text)) for text in (a, b))
    ours, theirs = _own_words(a, b)
    if not (ours or theirs):
        return ("by" in first) == ("by" in second) and _changed_places(a, b)
    in_one_frame = SequenceMatcher(None, first, second, autojunk=False).ratio() >= ONE_FRAME
    if not in_one_frame or bool(denials(fold(a), 1)) != bool(denials(fold(b), 1)):
        return False  # a denial in other words has been compared already
    return len(ours) != len(theirs) or similarity < SYNONYM


def _changed_places(a: str, b: str) -> bool:
    """Who bought whom, or which figure is which town's."""

    def orders(text: str) -> list[list[str]]:
        names = [word for word in _TOKEN.findall(text) if word.istitle() and terms(word)]
        return [names, [f.written for f in figures(text) if not (f.is_year or f.is_day)]]

    pairs = zip(orders(a), orders(b), strict=True)
    return any(x != y and sorted(x) == sorted(y) for x, y in pairs)


def _opposed(a: str, b: str) -> bool:
    first, second = _words(a), _words(b)
    only = _own_words(a, b)
    turned = any(x & up and y & down for up, down in _OPPOSITES for x, y in (only, reversed(only)))
    denied = [
        [its & other for its in denials(fold(t), 3)] for t, other in ((a, second), (b, first))
    ]
    negated = any(denied[0]) != any(denied[1])
    if turned:
        return not negated
    return negated and not all(denials(fold(text), 1, implied=True) for text in (a, b))


def _other_names(a: Statement, b: Statement) -> list[str]:
    """The names in one that the other has no word of, even in its titles."""
    named = names_in(a.text) | names_in(" ".join([*a.basis, a.question, b.text]))
    runs = [run for run in _NAME.findall(a.text) if " " in run or fold(run) in named]
    there = evidence(b.text if _SOLE.search(b.text) else f"{b.text} {b.titles}")
    return [run for run in runs if not any(map(there.has_word, _plain(run)))]


def _plain(name: str) -> list[str]:
    return [fold(word) for word in regex.split(r"[ -]", name) if terms(word)] or [fold(name)]


def _one_subject(a: Statement, b: Statement) -> bool:
    """What one was asked about, and names, the other must know of: green tea is not black tea."""
    for one, other in ((a, b), (b, a)):
        known = _words(f"{other.text} {other.question} {other.titles}")
        if (_words(one.text) & _words(one.question)) - known:
            return False
    return True


@lru_cache(maxsize=16_384)
def _words(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(fold(text)) if not term[0].isdigit())


def _candidates(
    ours: Sequence[Statement], theirs: Sequence[Statement], every: bool
) -> Iterator[tuple[Statement, Statement]]:
    having = defaultdict(list)
    for at, statement in enumerate(theirs):
        for word in (*_words(statement.text), *statement.basis):
            having[word].append(at)
    for a in ours:
        shared = Counter(at for word in (*_words(a.text), *a.basis) for at in having[word])
        close = [theirs[at] for at, _ in shared.most_common(4 * CANDIDATES)]
        close.sort(key=lambda b: (a.text != b.text, not a.basis & b.basis))
        verbatim = close and close[0].text == a.text and not every
        for b in close[: 1 if verbatim else CANDIDATES]:
            if a.basis & b.basis or overlap(a.text, b.text) >= WORTH_COMPARING:
                yield a, b
