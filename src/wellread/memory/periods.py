"""Times that a question names by reference to the day on which it is asked."""

from dataclasses import dataclass
from datetime import date, timedelta

import regex
from dateutil.relativedelta import relativedelta

from wellread.text import spell_date

_PERIOD = regex.compile(
    r"\b(?:(?P<day>today|tonight|this (?:morning|afternoon|evening)|yesterday|last night|tomorrow)"
    r"|(?<!the )(?P<which>this|last|next) (?P<unit>week|month|year)(?:end)?"
    r"|(?:past|last) (?P<count>[0-9]{1,3} |few )?(?P<span>hour|day|week|month)s?(?! of))\b"
)
RELATIVE_TIME = regex.compile(
    rf"(?i){_PERIOD.pattern}"
    r"|\b(?:(?:this|last|next) (?:quarter|season|spring|summer|autumn|fall|winter)"
    r"|(?:on|this|last|next) (?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:days?|weeks?) (?:ago|until)"
    r"|(?:time|day|date) is it|right now|heute|gestern|morgen|diese woche|hoy|ayer|mañana|aujourd"
    r"|demain|oggi|hoje|сегодня|вчера|завтра|आज|कल|इस (?:हफ़्ते|हफ्ते|सप्ताह|महीने|साल)|اليوم"
    r"|أمس|غدا|هذا ال(?:أسبوع|شهر|عام))\b|[今昨明][天日年]|去年|[本上下这]个?[周月]|오늘"
)


@dataclass(frozen=True)
class Period:
    dated: str  # the same time, by its date
    since: date


def period(question: str, today: date) -> Period | None:
    # A capital in mid-sentence makes a name of it, as in "USA Today".
    found = _PERIOD.search(question[:1].lower() + question[1:])
    if not found:
        return None
    if day := found["day"]:
        meant = today + timedelta({"yesterday": -1, "last night": -1, "tomorrow": 1}.get(day, 0))
        return Period(spell_date(meant), min(meant, today) - timedelta(1))
    if span := found["span"]:
        count = int({None: "1", "few ": "4"}.get(found["count"], found["count"]))
        days = {"hour": 1 / 24, "day": 1, "week": 7, "month": 31}[span] * count
        since = today - timedelta(int(days) + 1)
        return Period(" to ".join(dict.fromkeys([f"{since:%B %Y}", f"{today:%B %Y}"])), since)
    shift = {"last": -1, "this": 0, "next": 1}[found["which"]]
    match found["unit"]:
        case "week":
            start = today + timedelta(7 * shift - today.weekday())
            dated = f"{start + timedelta(3):%B %Y}"
        case "month":
            start = today + relativedelta(months=shift, day=1)
            dated = f"{start:%B %Y}"
        case _:
            start = date(today.year + shift, 1, 1)
            dated = str(start.year)
    return Period(dated, min(start, today - timedelta(7)))


def with_date(query: str, today: date) -> str:
    """A search engine does not know when "last month" was."""
    when = period(query, today)
    return f"{query} {when.dated}" if when and when.dated not in query else query
