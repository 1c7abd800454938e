"""Whether a question means the same wherever and whenever it is asked."""

from dataclasses import dataclass
from datetime import date, timedelta

import regex
from dateutil.relativedelta import relativedelta

from wellread.evidence.terms import subject_words
from wellread.text import URL, spell_date

_CONTINUES = regex.compile(
    r"(?i)^\W*(?:(?:ok|okay|so|thanks|now)\W+)?(?:and|but|also|or|what about|how about|what else"
    r"|what if|same (?:for|in)|und|aber|et|mais|y|pero)\b|^那.*呢|\b(?:instead|as well|too)\W*$"
    r"|\bthe (?:former|latter|above|same (?:for|in|thing))\b"
    r"|\byou (?:just )?(?:said|wrote|mentioned)\b"
)
_REFERS = regex.compile(
    r"\b(?:[Ii]ts?|(?i:they|them|their|he|she|him|his|her|these|those|this|ones))\b"
    r"|(?i:(?:^|\b(?:is|was|does|did|do|of|about|for|on|with|explain|summari[sz]e|why) )that\b)"
    r"|(?i:\b(?:that|there)\W*$|\b(?:which|the \w+) one\b(?! of))"
)
# In "is it safe to…" and "does it rain in…", the word refers to nothing.
_EMPTY_IT = regex.compile(
    r"(?i)\bit(?:'s)? (?:(?:\w+ ){1,4}(?:to \w+ \w|that \w|if \w|when \w)|(?:rain|snow|like)\b)"
    r"|\btime is it\b|\bthese days\b"
)
_ANTECEDENT = regex.compile(
    r"(?i:\b(?:and|but|if|when|because|before|after|while)\b)|[,.?;:]|.\s\p{Lu}\w"
)
_BARE_DEFINITE = regex.compile(r"\bthe(?: (?!of |in |for )\p{Ll}+)+\W*$|\b(?:other|another|else)\b")
_PERIOD = regex.compile(
    r"(?i)\b(?:(?P<day>today|tonight|this (?:morning|afternoon|evening)"
    r"|yesterday|last night|tomorrow)"
    r"|(?<!the )(?P<which>this|last|next) (?P<unit>week|month|year)(?:end)?"
    r"|(?:past|last) (?P<count>\d{1,3} |few )?(?P<span>hour|day|week|month)s?(?! of))\b(?:['’]s)?"
)
_OTHER_DAYS = regex.compile(
    r"(?i)\b(?:(?:this|last|next) (?:\w+day|quarter|season|spring|summer|autumn|fall|winter)"
    r"|(?:days?|weeks?) ago"
    r"|heute|gestern|hoy|ayer|aujourd|demain|oggi|hoje|сегодня|вчера|आज|اليوم)\b"
    r"|今天|今日|昨天|昨日|明天|本周|上周|오늘"
)


@dataclass(frozen=True)
class Period:
    """The time that a question names by reference to the day on which it is asked."""

    words: str
    dated: str  # the same time, by its date
    since: date


def continues(question: str) -> bool:
    """Whether it is the last question again with a change, as "And in France?" is."""
    return bool(_CONTINUES.search(question)) and not _REFERS.search(question)


def leans_on_chat(question: str) -> bool:
    if URL.search(question):
        return False
    if not subject_words(question) or _CONTINUES.search(question):
        return True
    words = _OTHER_DAYS.sub("", _PERIOD.sub("", _EMPTY_IT.sub("", question)))
    refers = _REFERS.search(words)
    if not refers:
        return False
    before = words[: refers.start()]
    if refers[0] in ("their", "its") and len(subject_words(before)) > 1:  # "cats lick their paws"
        return before.endswith("of ")
    return not (subject_words(before) and _ANTECEDENT.search(before))


def may_lean_on_chat(question: str) -> bool:
    """Also true of "What are the side effects?", which only a model can tell."""
    return leans_on_chat(question) or bool(_BARE_DEFINITE.search(question))


def stands_alone(question: str) -> bool:
    on_the_day = _PERIOD.search(question) or _OTHER_DAYS.search(question)
    return not (on_the_day or leans_on_chat(question))


def period(question: str, today: date) -> Period | None:
    found = _PERIOD.search(question)
    if not found:
        return None
    if day := found["day"]:
        shift = {"yesterday": -1, "last night": -1, "tomorrow": 1}.get(day.lower(), 0)
        meant = today + timedelta(shift)
        return Period(found[0], spell_date(meant), min(meant, today) - timedelta(1))
    if span := found["span"]:
        count = {None: "1", "few ": "4"}.get(
            found["count"] and found["count"].lower(), found["count"]
        )
        days = {"hour": 1 / 24, "day": 1, "week": 7, "month": 31}[span.lower()] * int(count)
        return Period(found[0], f"{today:%B %Y}", today - timedelta(int(days) + 1))
    shift = {"last": -1, "this": 0, "next": 1}[found["which"].lower()]
    match found["unit"].lower():
        case "week":
            start = today + timedelta(7 * shift - today.weekday())
            dated = f"{start + timedelta(3):%B %Y}"
        case "month":
            start = today + relativedelta(months=shift, day=1)
            dated = f"{start:%B %Y}"
        case _:
            start = date(today.year + shift, 1, 1)
            dated = str(start.year)
    return Period(found[0], dated, min(start, today - timedelta(7)))
