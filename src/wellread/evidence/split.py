"""A page's text, cut into passages, leaving out what is not evidence."""

from collections.abc import Iterator

import regex

from wellread.report.model import Passage, Source, Value
from wellread.text import count_words, flat, sentences

PASSAGE_CHARS = 700
WINDOW_CHARS = 6000  # finding sentences takes time with the square of a text's length
# A line shorter than this, with no full stop, is a heading, a list item or a menu entry.
SHORT_LINE_WORDS = 7
LABEL_WORDS = 4  # "What we know:" says nothing itself, and heads what follows
BLOCK_PAGE_CHARS = 2000
WORDS_FOR_EACH_SIGN = 80

_BLOCK_PAGE = regex.compile(
    r"(?i)please (?:enable|turn on|allow) (?:javascript|cookies|js)|enable (?:javascript and )?"
    r"cookies(?: to continue|[,.])|javascript is (?:disabled|required)"
    r"|you need to enable javascript"
    r"|you(?: have|['’]ve) been blocked|access to this page has been denied|just a moment\.\.\."
    r"|(?:verify|verifying|confirm) (?:that )?you(?: are|['’]re) (?:a )?(?:human|not a robot)"
    r"|request is being verified|cloudflare ray id|checking your browser|are you a robot"
    r"|unusual traffic|bitte aktivieren sie|zugriff verweigert"
    r"|(?m:^\W*(?:access denied|403 forbidden|(?:404\W+)?page not found)\W*$)"
)
# A site speaking of itself, or bidding its reader. "Residents can sign up to get it" is news.
_BIDDING = r"(?:^\W*|[.?!:] ?|\b(?:please|you can(?: also)?|be sure to) )"
_BOILERPLATE = regex.compile(
    r"(?i)\b(?:we use|(?:this|our) (?:site|website) uses) cookies|all rights reserved"
    r"|^(?:©|copyright ©)|\b(?:sign up for|subscribe to) our\b|\bmay earn (?:a |an affiliate )?comm"
    r"|\b(?:to|in) your inbox\b.{0,30}$|^contributing:|\bcontributed to this (?:report|story)\W*$"
    r"|^\W*this (?:story|article) (?:was|has been) updated\b[^\d]{0,50}$"
    r"|^(?:read more|see also|related|advertisement)(?: here)?(?::.{0,150}|\W*)$"
    rf"|{_BIDDING}(?:(?:subscribe|sign up|log in|sign in) (?:now |today |here )?"
    r"(?:to (?:continue|read|get)|for .{0,40}newsletter)"
    r"|follow [^.]{1,60}?\b(?:at|on) [^@]{0,25}@\w|follow us on"
    r"|(?:reach|contact|email) (?:him|her) at)"
)
_REFERENCE_SIGNS = [
    regex.compile(sign)
    for sign in (
        r"^(?:[\^↑]|\[\d+\]|\d+\. +[\^↑])",
        r"^\W*(?:\d+\W+)?\p{Lu}[\p{L}'’-]+,? "
        r"(?:\p{Lu}\.|\p{Lu}{1,2}[,.]|\p{Lu}\p{Ll}+(?: \p{Lu}\.)?(?:;| \(\d))",
        r"\((?:\d{1,2} )?(?:\p{L}+ )?(?:\d{1,2}, )?(?:1[89]|20)\d\d[a-z]?\)[.:]",
        r"(?i)\b(?:doi[: ]|doi\.org|ISBN|ISSN|PMID|arXiv:)",
        r"\b(?:Retrieved|Accessed|Archived from)\b",
        r"\bpp?\. ?\d|\b\d+ ?\(\d+\)[:,] ?\d|\b[Vv]ol\. ?\d",
    )
]
_NOTES = r"(?:\[(?:\d{1,3}|[a-z]|note \d+)\])+"
_FOOTNOTE = regex.compile(
    rf"(?<=[\p{{Terminal_Punctuation}}\"”\p{{Han}}]){_NOTES}|(?<=\w) {_NOTES}(?=[.,;]|$)"
    r"|\[(?:edit|citation needed)\]"
)
_IMAGE = regex.compile(r"!\[[^\]\n]{0,300}\]\([^)\n]{0,2000}\)")
_LINK = regex.compile(r"\[([^\]\n]{0,300})\]\((?:https?:|/|#)[^)\n]{0,2000}\)")
_SEPARATOR = regex.compile(r" [|·•»›>/] ")
_STOP = regex.compile(r"\p{Sentence_Terminal}[\"”’)]*$")
_INTRODUCES = regex.compile(r"\b(?:below|following|as follows)\b[^.]{0,40}\.$")
_FIGURE = regex.compile(r"\d")
_COLONS = (":", "：")


class Page(Value):
    source: Source
    text: str


def split(page: Page) -> list[Passage]:
    if len(page.text) < BLOCK_PAGE_CHARS and _is_block_page(page.text):
        return []
    headed = {
        text: heading
        for heading, paragraph in _paragraphs(page.text)
        for window in _cut(paragraph, WINDOW_CHARS)
        for text in _pieces(window)
        if any(map(str.isalnum, text))
    }
    return [Passage(source=page.source, text=text, heading=head) for text, head in headed.items()]


def is_prose(text: str) -> bool:
    return bool(_STOP.search(text[-4:]))


def _is_block_page(text: str) -> bool:
    """It says little else. An article about such pages has many more words for each sign."""
    return count_words(text) < WORDS_FOR_EACH_SIGN * len(_BLOCK_PAGE.findall(text))


def _paragraphs(text: str) -> Iterator[tuple[str, str]]:
    """Prose, and lists or tables with their short lines joined, each with its heading."""
    short: list[str] = []
    heading = introduced = ""
    in_article = False
    for line in _lines(text):
        if not (is_prose(line) or line.endswith(_COLONS)) and _is_short(line):
            short.append(line)
            continue
        # Between two paragraphs, short lines are a list. Before the first, they are a menu.
        if introduced and not short and count_words(introduced) <= LABEL_WORDS:
            heading = introduced.rstrip("".join(_COLONS))
        elif introduced or (in_article and _is_data(short)) or _has_figures(short):
            yield heading, f"{introduced} {'; '.join(short)}".strip()
        if short and not introduced:
            heading = short[-1].lstrip("# ") if len(short) <= 2 and not _is_data(short) else ""
        short, in_article = [], True
        introduced = line if line.endswith(_COLONS) or _INTRODUCES.search(line) else ""
        if not introduced:
            yield heading, line
    if (introduced and short) or count_words(introduced) > LABEL_WORDS or _has_figures(short):
        yield heading, f"{introduced} {'; '.join(short)}".strip()


def _lines(text: str) -> Iterator[str]:
    for raw in text.splitlines():
        line = flat(_LINK.sub(r"\1", _IMAGE.sub("", raw)) if "](" in raw else raw)
        if line and not (len(line) < 600 and (_is_reference(line) or _BOILERPLATE.search(line))):
            yield _FOOTNOTE.sub("", line) if "[" in line else line


def _is_short(line: str) -> bool:
    return max(map(count_words, _SEPARATOR.split(line))) < SHORT_LINE_WORDS


def _is_data(short: list[str]) -> bool:
    return len(short) > 2 or any(": " in line or " | " in line for line in short)


def _has_figures(short: list[str]) -> bool:
    figures = sum(bool(_FIGURE.search(line)) for line in short)
    return 3 * figures >= len(short) > 1 or any(regex.search(r": \D?\d", line) for line in short)


def _is_reference(line: str) -> bool:
    """Prose may give a DOI and a volume too, but it does not open or date itself as an entry."""
    signs = [bool(sign.search(line)) for sign in _REFERENCE_SIGNS]
    return sum(signs) >= (2 if any(signs[:3]) else 3)


def _cut(text: str, limit: int) -> Iterator[str]:
    """Parts of at most `limit`, ending at a full stop or else a space where there is one."""
    while len(text) > limit:
        stops = (text.rfind(stop, limit // 2, limit) + 1 for stop in (". ", "。", "।", " "))
        end = next(filter(None, stops), limit)
        yield text[:end].strip()
        text = text[end:].lstrip()
    yield text


def _pieces(paragraph: str) -> Iterator[str]:
    """Whole sentences, in passages of about equal length."""
    if len(paragraph) <= PASSAGE_CHARS:
        yield paragraph
        return
    aim = len(paragraph) / -(-len(paragraph) // PASSAGE_CHARS)
    begin = 0
    for start, end in sentences(paragraph):
        if start > begin and (start + end) / 2 - begin > aim:
            yield from _cut(paragraph[begin:start].rstrip(), 2 * PASSAGE_CHARS)
            begin = start
    yield from _cut(paragraph[begin:], 2 * PASSAGE_CHARS)
