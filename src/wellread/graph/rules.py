"""Routing with no model. It is quote mode's router, and the measure of a model's proposal."""

from dataclasses import replace

import regex

from wellread.evidence.terms import subject_words, terms
from wellread.graph.route import Asked, Route
from wellread.graph.small_talk import is_small_talk
from wellread.memory.context import JOINED, continues, leans_on_chat
from wellread.memory.periods import period, with_date
from wellread.memory.shelf_life import shelf_life
from wellread.report.model import Intent, Report, Topic, shortest
from wellread.sources.tavily import EXTRACT_URLS, QUERY_CHARS
from wellread.text import URL, counted, flat, sentences, shorten

_DEEP = regex.compile(
    r"(?i)(?:^|[.?!:] )(?:please |can you |could you |i (?:need|want) )*"
    r"(?:(?:write|prepare|produce|give|compile) (?:me )?an? (?:[\w-]+ )?report\b"
    r"|(?:(?:write|prepare|produce|give|compile|do) (?:me )?)?(?:an? |some )?"
    r"(?:deep[ -](?:dive|research)|in[ -]depth|literature review (?:on|of)"
    r"|(?:comprehensive|thorough|detailed|full) (?:report|analysis|review|overview|comparison)))"
    r"|\bin depth\W*$|写一[份篇].*报告|深[度入](?:研究|调研|分析)"
)
# How an answer is asked for. Left in, these words would find pages about reports and news.
_FRAME = regex.compile(
    r"(?i)^(?:please )?(?:(?:can|could) you )?"
    r"(?:(?:write|prepare|produce|give|compile|do) (?:me )?)?"
    r"(?:an? |some )?(?:(?:in.depth|deep|comprehensive|thorough|detailed|full|short|brief) )*"
    r"(?:report|research|dive|analysis|overview|summary) (?:on|about|of|into):? (?=\S)"
)
_NEWS_FRAME = regex.compile(r"(?i)\b(?:latest|recent|news|headlines|developments|updates?)\b")
_ONE_FACT = regex.compile(
    r"(?i)^(?:(?:in|on|at) )?(?:who|when|where|how (?:many|much|old|long|far|tall)"
    r"|(?:what|which) (?:year|day|date|time)|what is the (?:capital|population|name)|define)\b"
)
_NAMES_A_THING = regex.compile(
    r"(?i)^(?:what|who|where) (?:is|are|was|were) (?!the|your|it\b|th\w+\b|s?he\b)\w"
)
_SOURCE = regex.compile(r"(?i)\[(?P<n>\d{1,3})\]|\bsource (?P<n>\d{1,3})\b")
_FINANCE = regex.compile(
    r"(?i)\b(?:stocks|(?:stock|share) (?:price|market)s?|earnings|dividends?|market cap\w*"
    r"|exchange rates?|bond yields?|nasdaq|ftse|s&p)\b"
)
_NEWS = regex.compile(r"(?i)\b(?:news|headlines?|breaking|latest (?:on|developments))\b|新闻")
_HAPPENED = regex.compile(r"(?i)\b(?:happen\w*|announce\w*|won|results?)\b")
_PART = regex.compile(r"(?:^|\s)\(?\d\d?\)\s|\n\s*(?:(?:\d\d?\.|[-*•])\s|\d\d?、)|（\d\d?）")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_PIECE = r"(?:point|bullet|item|finding|claim|sentence|paragraph|quote|passage|one)"
_POINT = regex.compile(
    rf"(?i)\b(?:(?P<word>{'|'.join(_ORDINALS)}|last)|(?P<n>\d{{1,3}})(?:st|nd|rd|th)) {_PIECE}\b"
    rf"|\b{_PIECE}s? (?:number |#)?(?P<n>\d{{1,3}})(?:(?:,| and| to) \d+)*\b"
)
# Words about an answer or a page, as opposed to its subject.
_ABOUT_TEXT = frozenset(
    terms(
        """answer article bit briefly case come continue deeper detail evidence exactly example
        further go happen key link main matter page plain point post read report say sense short
        shorter simple simpler simply site source summary sure terms text tl dr tldr true
        understand words bullet table"""
    )
)
_ABOUT_A_LIST = frozenset(terms("answer brief cover following part question report research write"))


def route_by_rules(asked: Asked) -> Route:
    message = asked.message
    if is_small_talk(message):
        return Route(intent="conversation", query=message)
    if links := list(dict.fromkeys(URL.findall(message))):
        wanted = [to_search(message)] if has_subject(message) else []
        route = new_question(message, asked)
        return route.but(links=links[:EXTRACT_URLS], searches=[], wanted=wanted)
    about_text = not has_subject(message) and not _NAMES_A_THING.match(message)
    if (at_hand := _meant(asked)) and (about_text or leans_on_chat(message)):
        return _from_the_chat(asked, *at_hand)
    if about_text and not _one_word(message):
        notice = "There is no report here for that to refer to. Say what you would like researched."
        return Route(intent="conversation", query=message, notice=notice)
    return new_question(message, asked)


def asks_for_report(message: str) -> bool:
    return bool(_DEEP.search(message))


def listed(message: str) -> tuple[str, list[str]]:
    """What leads into its list, and the list's entries if it has one."""
    intro, *entries = _PART.split(message)
    return (intro, entries) if len(entries) > 1 else (message, [])


def several_questions(message: str) -> list[str]:
    line = flat(message)
    asked = [line[start:end] for start, end in sentences(line) if line[end - 1] in "?？"]
    return asked if len(asked) > 1 else []


def has_subject(text: str) -> bool:
    return not _ABOUT_TEXT.issuperset(terms(_SOURCE.sub("", _POINT.sub("", URL.sub("", text)))))


def setting(text: str) -> list[str]:
    """The words before any list in it that bear on the entries' subject, as "For France:" does."""
    words = subject_words(_FRAME.sub("", _PART.split(text)[0] + " ."))
    return [word for word in words if not _ABOUT_A_LIST.issuperset(terms(word))]


def to_search(text: str) -> str:
    """The text as a query. One too long for that keeps its subject words, questions first."""
    text = _FRAME.sub("", flat(URL.sub("", text)))
    if len(text) > QUERY_CHARS:
        parts = [text[start:end] for start, end in sentences(text)]
        parts.sort(key=lambda part: not part.endswith(("?", "？")))
        words = dict.fromkeys(word for part in parts for word in part.split() if terms(word))
        text = shorten(" ".join(words), QUERY_CHARS).removesuffix("…")
    return text


def to_rank_by(search: str) -> str:
    subject = flat(_NEWS_FRAME.sub("", search)) if _NEWS.search(search) else search
    return subject if terms(subject) else search


def _one_word(message: str) -> bool:
    return len(message.split()) == 1 and bool(terms(message))


def new_question(question: str, asked: Asked) -> Route:
    when = period(question, asked.today)
    intro, parts = listed(question)
    if not parts:
        parts = [question]
    elif not asks_for_report(intro):
        parts = [f"{intro} {part}" for part in parts]
    searches = [to_search(with_date(part, asked.today)) for part in parts]
    topic: Topic = "general"
    if _FINANCE.search(question):
        topic = "finance"
    elif _NEWS.search(question) or (when and _HAPPENED.search(question)):
        topic = "news"
    intent: Intent = "quick_search"
    if asks_for_report(question):
        intent = "deep_research"
    elif _ONE_FACT.search(question) and len(parts) == 1:
        intent = "simple_search"
    return Route(
        intent=intent,
        query=question,
        searches=searches,
        wanted=list(map(to_rank_by, searches)),
        topic=topic,
        since=when.since if when else None,
        shelf_life=shelf_life(question),
    )


def _meant(asked: Asked) -> tuple[str, Report] | None:
    """After "explain the second point", "the third point" is still of the report before."""
    if _POINT.search(asked.message):
        chat = [turn for turn in asked.chat if not _POINT.search(turn.request.message)]
        return replace(asked, chat=chat).at_hand or asked.at_hand
    return asked.at_hand


def _from_the_chat(asked: Asked, turn: str, report: Report) -> Route:
    """Rules cannot rewrite a question, so they join it to the one before."""
    message = asked.message
    before = shorten(report.question.partition(JOINED)[0], QUERY_CHARS)
    route = Route(
        intent="follow_up",
        query=before + JOINED + message,
        standalone=False,
        topic=report.topic,
        language=report.language,
        shelf_life=shortest(shelf_life(message), report.shelf_life),
        earlier=turn,
    )
    if named := _POINT.search(message):
        points = len(report.points)
        word = (named["word"] or "").lower()
        number = int(named["n"] or (points if word == "last" else _ORDINALS.index(word) + 1))
        if not 1 <= number <= points:
            notice = f"That report makes {counted(points, 'point')}. Which do you mean?"
            return Route(intent="conversation", query=message, notice=notice)
        route = route.but(point=number - 1)
    elif cited := _SOURCE.search(message):
        marks = [[mark.source for f in point for mark in f.marks] for point in report.points]
        citing = (at for at, sources in enumerate(marks) if int(cited["n"]) in sources)
        route = route.but(point=next(citing, None))
    if not has_subject(message):
        return route
    search = _in_context(_POINT.sub("", message), before)
    if continues(message):
        return route.but(intent="quick_search", searches=[search], wanted=[search], earlier=None)
    known = {term for p in report.citations.passages.values() for term in terms(p.text)}
    lacking = set(terms(_POINT.sub("", message))) - known - _ABOUT_TEXT
    return route.but(searches=[search] if lacking else [], wanted=[search])


def _in_context(message: str, before: str) -> str:
    """In "And in France?", the new name or number takes the place of the old."""
    new = subject_words(message)
    old = subject_words(URL.sub("", before))
    if continues(message):
        for kind in (str.istitle, str.isdigit):
            if any(map(kind, new)):
                old = [word for word in old if not kind(word)]
    return to_search(" ".join([*old, *new]))
