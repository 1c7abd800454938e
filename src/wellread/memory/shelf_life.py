"""How long an answer stays true, as far as the question's words tell."""

from datetime import timedelta

import regex

from wellread.evidence.terms import is_foreign
from wellread.memory.periods import RELATIVE_TIME
from wellread.report.model import ShelfLife
from wellread.settings import Settings
from wellread.text import URL

_NOW = regex.compile(
    r"(?i)\b(?:now|currently|latest|newest|recently|so far|to date|at the moment|at present)\b"
)
_FAST = regex.compile(
    r"(?i)\b(?:current|recent|these days|still|yet|upcoming|next|ongoing|reigning|the last"
    r"|how old is|news|headlines?|weather|forecast|will it|prices?|how much (?:is|are)|stocks?"
    r"|shares|rates?|worth|scores?|standings|rankings?|ranked|polls?|trending|announced?|outage"
    r"|(?:down|open)(?=\W*$)|usd|eur|gbp|jpy|btc)\b"
)
# A question in the past tense with no date, such as "Did Arsenal win?", is usually about lately.
_LATELY = regex.compile(
    r"(?i)^(?:did|has|have|how did) (?!.*\d{4}).*\b(?:win|won|lose|lost|go|pass\w*)\b"
)
_SETTLED = regex.compile(
    r"(?i)\b(?:born|invent(?:ed|or)?|discover(?:ed)?|founded|built|wrote|written|painted|composed"
    r"|history of|ancient|medieval|century|who was|what year (?:was|did)|1\d{3})\b"
)
_MAY_CHANGE = regex.compile(r"(?i)\b(?:is|are|has|have|does|do|will|since|most|best|new|\w+est)\b")


def is_pressing(question: str) -> bool:
    """Its words ask for the present state of things, whatever a model thinks of it."""
    words = URL.sub("", question)
    return bool(RELATIVE_TIME.search(words) or _NOW.search(words))


def shelf_life(question: str) -> ShelfLife:
    words = URL.sub("", question)
    # These rules cannot read another language, and old news is worse than a second search.
    if is_pressing(words) or _FAST.search(words) or _LATELY.search(words) or is_foreign(words):
        return "fast"
    return "stable" if _SETTLED.search(words) and not _MAY_CHANGE.search(words) else "slow"


def duration(life: ShelfLife, settings: Settings) -> timedelta:
    days = {"fast": settings.fast_days, "slow": settings.slow_days, "stable": settings.stable_days}
    return timedelta(days=days[life])
