"""One article on four sites is one source."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

import regex

from wellread.report.kinds import STANDING
from wellread.report.model import Passage

SHINGLE_CHARS = 20
COPIED_SHARE = 0.6  # of a passage's shingles
EDITED_SHARE = 0.35  # what is left of them when every sixth word is changed
COPIED_PAGE_SHARE = 0.75  # a page that adds more than the rest is an update, and keeps what it adds
_WORD = regex.compile(r"\w+")
_FIGURE = regex.compile(r"\d+(?:[.,]\d+)*")


class _Page:
    def __init__(self, passages: list[Passage]) -> None:
        self.passages = {passage: _shingles(passage.text) for passage in passages}
        self.shingles = set[str]().union(*self.passages.values())
        self.url = passages[0].source.url
        self.standing = STANDING.get(passages[0].source.kind, 0)
        self.published = passages[0].source.published

    def is_excerpt_of(self, other: "_Page") -> bool:
        """Unless it is the original, which the longer page quotes."""
        earlier = self.published and other.published and self.published < other.published
        if self.standing > other.standing or (self.standing == other.standing and earlier):
            return False
        shared = len(self.shingles & other.shingles)
        return len(self.shingles) < shared / COPIED_SHARE <= len(other.shingles)


def without_copies(
    pages: Iterable[list[Passage]], held: Iterable[Passage] = ()
) -> list[list[Passage]]:
    """The pages in order. What several say is left to the most primary, and then the earliest.

    What is `held` already, from other pages, comes before them all.
    """
    every = [_Page(passages) for passages in pages if passages]
    whole = [page for page in every if not any(map(page.is_excerpt_of, every))]
    excerpts = [page for page in every if page not in whole]
    whole.sort(key=lambda page: (-page.standing, page.published or date.max))
    kept: dict[_Page, list[Passage]] = {}
    seen: dict[str, str] = {}  # each shingle, with the text that had it
    urls = {page.url for page in every}
    for passage in held:
        if passage.source.url not in urls:
            seen |= dict.fromkeys(_shingles(passage.text), passage.text)
    for page in whole + excerpts:
        kept[page] = list(_own(page, seen))
        for passage in kept[page]:
            seen |= dict.fromkeys(page.passages[passage], passage.text)
    return [kept[page] for page in every if kept[page]]


def _own(page: _Page, seen: dict[str, str]) -> Iterator[Passage]:
    """The same words around other figures are an update or another case, and so are kept."""
    originals = {
        passage: Counter(seen[shingle] for shingle in shingles if shingle in seen)
        for passage, shingles in page.passages.items()
    }
    shares = {p: originals[p].total() / len(shingles) for p, shingles in page.passages.items()}
    edited = sum(len(passage.text) for passage in shares if shares[passage] > EDITED_SHARE)
    is_copy = edited > COPIED_PAGE_SHARE * sum(len(passage.text) for passage in shares)
    for passage, share in shares.items():
        revised = share > EDITED_SHARE and _figures_differ(passage.text, originals[passage])
        if revised or not (is_copy or share > COPIED_SHARE):
            yield passage


def _figures_differ(text: str, originals: Counter[str]) -> bool:
    """One has taken another's place. A figure that was only added may be a dateline."""
    own, nearest = _figures(text), _figures(originals.most_common(1)[0][0])
    return bool(own - _figures(" ".join(originals)) and nearest - own)


def _figures(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in _FIGURE.findall(text)}


def _shingles(text: str) -> set[str]:
    text = " ".join(_WORD.findall(text.casefold()))
    # They start at a word, or at any character in scripts without spaces, so shifts do not matter.
    starts = (
        at for at, char in enumerate(" " + text[:-SHINGLE_CHARS]) if char == " " or char > "\u2e7f"
    )
    return {text[at : at + SHINGLE_CHARS] for at in starts}
