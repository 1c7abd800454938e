"""Which words of a passage bear on a claim, and an address that scrolls to them.

This guides the reader's eye. Whether the words support the claim is the checker's business.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

import regex

from wellread.evidence.terms import terms
from wellread.text import UNSPACED, sentences

Range = tuple[int, int]

FEWEST_NEW_TERMS = 2  # one shared word is usually chance, unless the claim has few
FEW_TERMS = 3
EDGE_WORDS = 4

_TOKEN = regex.compile(
    rf"(?P<figure>\d+(?:[.,]\d+)*)|(?P<unspaced>[{UNSPACED}]+)"
    rf"|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+",
    regex.V1,
)
_OUTER_PUNCTUATION = regex.compile(r"^\W+|\W+$")


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    words: list[Range]  # those that the claim shares, as offsets in the passage


def highlight(claim: str, passage: str) -> list[Sentence]:
    """The fewest sentences that cover the claim's words, in the passage's order."""
    wanted = {term for term, _ in _tokens(claim, 0, len(claim))}
    shared = {
        bounds: [(term, at) for term, at in _tokens(passage, *bounds) if term in wanted]
        for bounds in sentences_of(passage)
    }
    chosen: list[Range] = []
    while shared:
        gains = {bounds: wanted & {term for term, _ in found} for bounds, found in shared.items()}
        best = max(gains, key=lambda bounds: len(gains[bounds]))
        has_figure = any(term[0].isdigit() for term in gains[best])
        one_will_do = has_figure or (not chosen and len(wanted) <= FEW_TERMS)
        if len(gains[best]) < (1 if one_will_do else FEWEST_NEW_TERMS):
            break
        chosen.append(best)
        wanted -= gains[best]
    return [
        Sentence(*bounds, words=_joined([at for _, at in shared[bounds]], passage))
        for bounds in sorted(chosen)
    ]


def scrolling_to(url: str, text: str) -> str:
    """The address with a text fragment. A browser that cannot find the text opens the top."""
    words = _OUTER_PUNCTUATION.sub("", text).split()
    if not words:
        return url
    # Only the two ends, since the page may have a footnote's mark in between.
    ends = [words[:EDGE_WORDS], words[-EDGE_WORDS:]] if len(words) > 2 * EDGE_WORDS else [words]
    fragment = ",".join(quote(" ".join(end), safe="").replace("-", "%2D") for end in ends)
    page, _, anchor = url.partition("#")
    return f"{page}#{anchor.partition(':~:')[0]}:~:text={fragment}"


def sentences_of(text: str) -> Iterator[Range]:
    for line in regex.finditer(r".+", text):
        for start, end in sentences(line[0]):
            yield line.start() + start, line.start() + end


def _tokens(text: str, start: int, end: int) -> Iterator[tuple[str, Range]]:
    for token in _TOKEN.finditer(text, start, end):
        if token["figure"]:
            yield regex.sub(r",(?=\d{3}\b)", "", token[0]).replace(",", "."), token.span()
        elif token["unspaced"]:
            for at, pair in enumerate(terms(token[0]), token.start()):
                yield pair, (at, at + len(pair))
        else:
            yield from ((term, token.span()) for term in terms(token[0]))


def _joined(words: list[Range], text: str) -> list[Range]:
    """Words with only small words between them read better as one phrase."""
    phrases: list[Range] = []
    for start, end in words:
        gap = text[phrases[-1][1] : start] if phrases else "."
        if regex.fullmatch(r"[\w '’-]{0,12}", gap) and not terms(gap):
            start = phrases.pop()[0]
        phrases.append((start, end))
    return phrases
