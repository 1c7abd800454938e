"""How long an answer stays true, as far as the question's words tell."""

from datetime import timedelta

import regex

from wellread.report.model import ShelfLife
from wellread.settings import Settings
from wellread.text import URL

_FAST = regex.compile(
    r"(?i)\b(?:now|today|tonight|yesterday|tomorrow|current(?:ly)?|latest|newest|recent(?:ly)?"
    r"|so far|to date|at the moment|at present|these days|still|yet|upcoming|next|ongoing|reigning"
    r"|(?:this|last|past) (?:\w+ )?(?:morning|night|week|weekend|month|quarter|season|year)"
    r"|the last (?!ice|supper)|how old is|news|headlines?|weather|forecast|prices?|stocks?|shares"
    r"|exchange rate|interest rates?|worth|scores?|standings|rankings?|ranked|polls?|trending"
    r"|heute|aktuell\w*|jetzt|hoy|ahora|actual(?:es|mente)|aujourd|actuel\w*|сегодня|сейчас)\b"
    r"|今天|今日|现在|目前|最新|最近|新闻"
)
_PAST = regex.compile(
    r"(?i)\b(?:was|were|did|born|died|invented|discovered|founded|wrote|painted|history of"
    r"|1\d{3})\b"
)
_MAY_CHANGE = regex.compile(r"(?i)\b(?:is|are|has|have|does|do|will|last|most|best|new|\w+est)\b")


def shelf_life(question: str) -> ShelfLife:
    words = URL.sub("", question)
    if _FAST.search(words):
        return "fast"
    return "stable" if _PAST.search(words) and not _MAY_CHANGE.search(words) else "slow"


def duration(life: ShelfLife, settings: Settings) -> timedelta:
    days = {"fast": settings.fast_days, "slow": settings.slow_days, "stable": settings.stable_days}
    return timedelta(days=days[life])
