"""A page's text, cut into passages, leaving out what is not evidence."""

from collections.abc import Iterator

import regex

from wellread.report.model import Passage, Source, Value
from wellread.text import count_words, flat, sentences

PASSAGE_CHARS = 700
# A line shorter than this, with no full stop, is a heading, a list item or a menu entry.
SHORT_LINE_WORDS = 7
BLOCK_PAGE_CHARS = 2000
WORDS_FOR_EACH_SIGN = 80

_BLOCK_PAGE = regex.compile(
    r"(?i)(?:enable|turn on|allow) (?:javascript|cookies)|javascript is (?:disabled|required)"
    r"|you(?: have|['’]ve) been blocked|access (?:is |to this page has been )?denied"
    r"|(?:verify|verifying|confirm) (?:that )?you(?: are|['’]re) (?:a )?(?:human|not a robot)"
    r"|cloudflare ray id|checking your browser|are you a robot|unusual traffic|403 forbidden"
    r"|page not found"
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
_FOOTNOTE = regex.compile(
    r"(?:(?<=[.,;:!?\"”)])|(?<=\w) )(?:\[(?:\d{1,3}|[a-z]|note \d+)\])+"
    r"|\[(?:edit|citation needed)\]"
)
_IMAGE = regex.compile(r"!\[[^\]\n]{0,300}\]\([^)\n]{0,2000}\)")
_LINK = regex.compile(r"\[([^\]\n]{0,300})\]\((?:https?:|/|#)[^)\n]{0,2000}\)")
_SEPARATOR = regex.compile(r" [|·•»›>/] ")
_STOP = regex.compile(r"\p{Sentence_Terminal}[\"”’)]*$")
_FIGURE = regex.compile(r"\d")


class Page(Value):
    source: Source
    text: str


def split(page: Page) -> list[Passage]:
    if len(page.text) < BLOCK_PAGE_CHARS and _is_block_page(page.text):
        return []
    texts: list[str] = []
    for paragraph in _paragraphs(page.text):
        texts += _pieces(paragraph)
    return [Passage(source=page.source, text=text) for text in dict.fromkeys(texts)]


def is_prose(text: str) -> bool:
    return bool(_STOP.search(text[-4:]))


def _is_block_page(text: str) -> bool:
    """It says little else. An article about such pages has many more words for each sign."""
    return count_words(text) < WORDS_FOR_EACH_SIGN * len(_BLOCK_PAGE.findall(text))


def _paragraphs(text: str) -> Iterator[str]:
    """Prose, and lists or tables with their short lines joined."""
    short: list[str] = []
    introduced = ""
    for raw in text.splitlines():
        line = flat(_LINK.sub(r"\1", _IMAGE.sub("", raw)) if "](" in raw else raw)
        if not line or _is_reference(line):
            continue
        line = _FOOTNOTE.sub("", line) if "[" in line else line
        entries = _SEPARATOR.split(line)
        if (
            not is_prose(line)
            and not line.endswith(":")
            and max(map(count_words, entries)) < SHORT_LINE_WORDS
        ):
            short.append(line)
            continue
        yield from _joined(introduced, short)
        short, introduced = [], ""
        if line.endswith(":"):
            introduced = line
        else:
            yield line
    yield from _joined(introduced, short)


def _joined(introduced: str, short: list[str]) -> Iterator[str]:
    """Short lines count when prose introduces them or they hold figures; else they are a menu."""
    figures = sum(bool(_FIGURE.search(line)) for line in short)
    if introduced or (len(short) > 1 and 3 * figures >= len(short)):
        yield f"{introduced} {'; '.join(short)}".strip()


def _is_reference(line: str) -> bool:
    return len(line) < 600 and sum(bool(sign.search(line)) for sign in _REFERENCE_SIGNS) >= 2


def _pieces(paragraph: str) -> Iterator[str]:
    """Whole sentences, in passages of about equal length."""
    if len(paragraph) <= PASSAGE_CHARS:
        yield paragraph
        return
    aim = len(paragraph) / -(-len(paragraph) // PASSAGE_CHARS)
    begin = 0
    for start, end in sentences(paragraph):
        if start > begin and (start + end) / 2 - begin > aim:
            yield paragraph[begin:start].rstrip()
            begin = start
        while end - begin > 2 * PASSAGE_CHARS:  # text with no stops
            cut = paragraph.rfind(" ", begin + PASSAGE_CHARS // 2, begin + PASSAGE_CHARS)
            cut = cut if cut > 0 else begin + PASSAGE_CHARS
            yield paragraph[begin:cut].strip()
            begin = cut
    yield paragraph[begin:].strip()
