"""How long an answer stays true, as far as the question's words tell."""

from datetime import timedelta

import regex

from wellread.evidence.terms import is_foreign
from wellread.memory.periods import RELATIVE_TIME
from wellread.report.model import ShelfLife
from wellread.settings import Settings
from wellread.storage.tables import now
from wellread.text import URL

_NOW = regex.compile(
    r"(?i)\b(?:now|currently|latest|newest|recently|so far|to date|at the moment|at present)\b"
)
_PRESENT = regex.compile(
    r"(?i)\b(?:current|recent|the present|these days|still|yet|upcoming|next|ongoing|reigning"
    r"|the last|(?:when|date) (?:did|was|were) .{1,200} last"
    r"|how old is|will it|(?:down|open)(?=\W*$))\b"
)
_MOVING = regex.compile(
    r"(?i)\b(?:news|headlines?|weather|forecast|prices?|how much (?:is|are)|stocks?|shares|rates?"
    r"|worth|scores?|standings|rankings?|ranked|polls?|trending|announced?|outage"
    r"|usd|eur|gbp|jpy|btc)\b"
    # True until the next comes along: a count so far, whoever holds a place, a record.
    r"|\bhow (?:many|long) .{0,200}\b(?:(?:has|have) \w|are there\b)|^who(?: is| are|['’]s) the\b"
    r"|\b(?:the|on|world) record\b|\bthe most \w+s\b|\bmost[ -](?:\w+ed|popular|valuable)\b"
    r"|\b(?:(?:high|low|larg|bigg|rich|fast|old|young|long)est|best-\w+|champions?|winners?)\b"
    # With no date, "Did Arsenal win?" is about lately.
    r"|\b(?:won|happened)(?![\w'’])|(?:^ha(?:s|ve)|\bdid) .{0,200}\b(?:win|los[et]|say|pass|go\W*$)"
)
_HOW_TO = regex.compile(
    r"(?i)\b(?:how (?:to|(?:do|can|should) (?:i|you))|ways? to|how do(?:es)? .{1,200} work)\b"
)
_YEAR = regex.compile(r"(?i)(?<![$€£]|\b(?:after|under|over) )\b(?:1[1-9]|20)\d\d(?=s?\b)")
_UNFINISHED = regex.compile(r"(?i)\b(?:since|has|have|will|would)\b")
_PRESENT_TENSE = regex.compile(r"(?i)\b(?:is|are|does|do|can|should)\b|\w['’]s the\b")
_PAST_TENSE = regex.compile(r"(?i)\b(?:did|was|were|won|\w\w+[^e\W]ed)\b")
_ORIGIN = regex.compile(
    r"(?i)\b(?:born|invented|discovered|founded|built|wrote|written|painted|composed|history of"
    r"|ancient|medieval|century|(?:who|was|were|the) first(?! \d))\b"
)
_TIMELESS = regex.compile(
    r"(?i)^(?:who|what) (?:is|was) the (?:author|creator|founder|inventor|capital|origin) of\b"
    r"|^(?:in|on) (?:what|which) (?:city|country|state|continent) is the\b"
    r"|\b(?:located|buried|native to|named after|mythology|stand for)\b"
)
# It asks when, where or who. "What did Apple earn?" and "Why did it fall?" may mean lately.
_EVENT = regex.compile(
    r"(?i)\b(?:when|where|how (?:long|old|many years)|wh(?:at|ich)(?: \w+){1,4}) (?:did|was|were)\b"
    r"|^who (?:was (?-i:\p{Lu})|\w+ed\b)"
)


def is_pressing(question: str) -> bool:
    """Its words ask for the present state of things, whatever a model thinks of it."""
    words = URL.sub("", question)
    return bool(RELATIVE_TIME.search(words) or _NOW.search(words))


def shelf_life(question: str) -> ShelfLife:
    words = URL.sub("", question)
    # These rules cannot read another language, and old news is worse than a second search.
    if is_pressing(words) or _PRESENT.search(words) or is_foreign(words):
        return "fast"
    if _HOW_TO.search(words):
        return "slow"
    year = max(map(int, _YEAR.findall(words)), default=0)
    if year >= (this_year := now().year):
        return "fast"
    finished = not _UNFINISHED.search(words)
    past = finished and not _PRESENT_TENSE.search(words)
    if past and (year or _ORIGIN.search(words)) and _PAST_TENSE.search(words):
        return "stable"
    # In the present tense, last year may still stand for now: its figures are the newest.
    if finished and (_TIMELESS.search(words) or (f" in {year}" in words and year < this_year - 1)):
        return "stable"
    if _MOVING.search(words):
        return "fast"
    return "stable" if past and (_ORIGIN.search(words) or _EVENT.search(words)) else "slow"


def duration(life: ShelfLife, settings: Settings) -> timedelta:
    days = {"fast": settings.fast_days, "slow": settings.slow_days, "stable": settings.stable_days}
    return timedelta(days=days[life])
