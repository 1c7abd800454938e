"""The strict test of whether two questions are the same. A miss is better than a wrong hit."""

import unicodedata
from difflib import SequenceMatcher
from hashlib import sha256

import regex

from wellread.evidence.figures import figures
from wellread.evidence.negation import denials
from wellread.evidence.terms import is_foreign, subject_words, terms
from wellread.memory.framing import EARLY_FRAMES, FRAMES, can_be_reframed, in_plural, orders
from wellread.text import UNSPACED, URL

# Nearness only nominates: swapped names or another year score higher than this too.
NEAR_ENOUGH = 0.8
VERY_NEAR = 0.9  # for other wording: a plural with a sense of its own mostly scores lower
ALIKE = 0.5  # the share of their tokens that twins have in common

# Every sign is a token, since any of them can be what is asked about.
_TOKEN = regex.compile(
    rf"{URL.pattern}|\d+(?:[.,:]\d+)*|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+|\S", regex.V1
)
_DIRECTED = regex.compile(r"(?i)\b(?:to|into|from|than|over|before|after|for|on|by|with|beat)\b")
_SPELLINGS = [
    (regex.compile(pattern, regex.I), plain)
    for pattern, plain in {
        r"[‘’]": "'",
        r"[“”„]": '"',
        r"^[¿¡]|(?: ?[?.。؟।]|(?<=\p{L}{2}|\?)!)+$|(?<=\p{L}),(?= |\p{Han})": "",
        r"(?<=\p{L}{2})-(?=\p{L}{2})": " ",
        r"\b(what|who|where|how|when|why)'?s\b": r"\1 is",
        r"\b(is|are|was|were|do|does|did|has|have|should|would|could)n't\b": r"\1 not",
    }.items()
]
# Ways of asking that change nothing about what is asked.
_MANNERS = [
    (regex.compile(pattern, regex.I), plain)
    for pattern, plain in {
        r"^(?:(?:hi|hello|hey)\b[,!]? )?(?:please )?(?:(?:can|could|would) you (?:please )?)?"
        r"(?:tell me|explain)(?: to me)?[,:]? (?=wh|how)": "",
        r"^please,? |,? please\W*$|[,.?]? thank(?:s| you)\W*$": "",
        r"^how (?:do|can) (?:i|you|we|one)\b": "how to",
        r"(?-i:\bthe) ": "",
    }.items()
]


def question_key(question: str) -> str:
    """Equal for questions that differ only in case, spacing and punctuation."""
    return sha256(" ".join(_tokens(question, _SPELLINGS)).casefold().encode()).hexdigest()


def correction_key(question: str) -> str:
    """Equal also for questions that differ in their manners."""
    return question_key(" ".join(_tokens(question, _SPELLINGS + _MANNERS)))


def same_words(a: str, b: str) -> bool:
    """Whether two questions have the same words, numbers and signs, in order, manners aside."""
    return any(
        _agree(_tokens(a, rules), _tokens(b, rules), _are_cased(a, b))
        for rules in (_SPELLINGS, _SPELLINGS + _MANNERS)
    )


def is_same(a: str, b: str, similarity: float) -> bool:
    """Whether a note on one answers the other, with no model to ask."""
    near = similarity >= NEAR_ENOUGH or question_key(a) == question_key(b)
    return (near and same_words(a, b)) or _is_reframed(a, b, similarity)


def may_be_same(a: str, b: str, similarity: float) -> bool:
    """Whether a model may be asked. No opinion outweighs a figure, a name, a denial or an order.

    These can be told only in English.
    """
    if similarity < NEAR_ENOUGH or is_foreign(a) or is_foreign(b):
        return False
    turned = _is_turned(terms(a), terms(b)) and _DIRECTED.search(f"{a} {b}")
    return (not turned and _particulars(a) == _particulars(b)) or _is_reframed(a, b, similarity)


def is_twin(a: str, b: str) -> bool:
    """Whether they look alike, but differ in a figure, a name, a sign, a denial or an order.

    A name need not have a capital, so any subject that takes another's place counts as one.
    """
    if same_words(a, b) or _is_reframed(a, b, similarity=1):
        return False
    first, second = (_tokens(text.casefold(), _SPELLINGS + _MANNERS) for text in (a, b))
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    subjects = set(terms(a)), set(terms(b))
    apart = subjects[0].isdisjoint(subjects[1]) and max(map(len, subjects)) > 1
    if apart or matcher.quick_ratio() < ALIKE:
        return False
    changes = [  # none, if they differ in a capital alone
        (terms(" ".join(first[i:j])), terms(" ".join(second[k:m])))
        for change, i, j, k, m in matcher.get_opcodes()
        if change != "equal"
    ]
    return (
        is_foreign(a)  # where a denial or a name cannot be told from any other word
        or is_foreign(b)
        or (len(changes) < 2 and all(old and new and old != new for old, new in changes))
        or _is_turned(terms(a), terms(b))
        or _particulars(a) != _particulars(b)
    )


def _is_turned(first: list[str], second: list[str]) -> bool:
    shared = [
        [t for t in dict.fromkeys(own) if t in first and t in second] for own in (first, second)
    ]
    return shared[0] != shared[1]


def _is_reframed(a: str, b: str, similarity: float) -> bool:
    if similarity < VERY_NEAR or not (can_be_reframed(a) and can_be_reframed(b)):
        return False
    rules = _SPELLINGS + EARLY_FRAMES + _MANNERS + FRAMES
    first, second = _tokens(in_plural(a, b), rules), _tokens(in_plural(b, a), rules)
    return any(_agree(order, second, _are_cased(a, b)) for order in orders(first))


def _are_cased(*questions: str) -> bool:
    """Written all in one case, a question says nothing by its capitals."""
    return not any(text.islower() or text.isupper() for text in questions)


def _agree(first: list[str], second: list[str], cased: bool) -> bool:
    if not (0 < len(first) == len(second) and all(map(_same_token, first, second, ["", *first]))):
        return False
    recased = [x + y for x, y in zip(first[1:], second[1:], strict=True) if x != y]
    # One capital among others is meant: Turkey and turkey, SAD and sad.
    return not (cased and len(recased) == 1 and len(recased[0]) > 2)


def _particulars(question: str) -> tuple[list[str], list[float], int]:
    tokens = _tokens(question, _SPELLINGS + _MANNERS)
    names = {word for word in subject_words(question) if not word.islower()}
    marked = [
        token
        for before, token in zip(["", *tokens], tokens, strict=False)
        if token in names or not token.isalpha() or before[-1:].isdigit()
    ]
    amounts = [float(figure.value) for figure in figures(question)]
    return marked, amounts, len(denials(question, 0, implied=True))


def _tokens(question: str, rules: list[tuple[regex.Pattern[str], str]]) -> list[str]:
    # Not NFKC, which would make 10² of 102; full-width letters and digits alone are folded.
    text = regex.sub(r"[！-～]", lambda wide: chr(ord(wide[0]) - 0xFEE0), question)
    text = " ".join(unicodedata.normalize("NFC", text).split())
    for pattern, plain in rules:
        text = pattern.sub(plain, text)
    return _TOKEN.findall(text)


def _same_token(a: str, b: str, before: str) -> bool:
    if a == b:
        return True
    if a.casefold() != b.casefold() or URL.match(a):
        return False
    # Case tells apart units (5 mW, 5 MW), options (-d, -D) and some names (Mb, MB; WHO, Who).
    is_symbol = len(a) <= 4 and (before[-1:].isdigit() or before in ("-", "%", "\\", "`"))
    return not is_symbol and (a.islower() or b.islower())
