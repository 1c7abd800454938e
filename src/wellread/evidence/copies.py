"""One article on four sites is one source."""

from collections.abc import Iterable

from wellread.report.model import Passage

SHINGLE_CHARS = 30
COPIED_SHARE = 0.7


def without_copies(pages: Iterable[list[Passage]]) -> list[list[Passage]]:
    """The pages in order, less those that mostly repeat earlier ones, and repeated passages."""
    kept = []
    seen_shingles: set[str] = set()
    seen_texts: set[str] = set()
    for passages in pages:
        shingles = {shingle for passage in passages for shingle in _shingles(passage.text)}
        if len(shingles & seen_shingles) > COPIED_SHARE * len(shingles):
            continue
        if fresh := [passage for passage in passages if passage.text not in seen_texts]:
            kept.append(fresh)
        seen_shingles |= shingles
        seen_texts |= {passage.text for passage in passages}
    return kept


def _shingles(text: str) -> Iterable[str]:
    # They start at a word, or at any character in scripts without spaces, so shifts do not matter.
    starts = (
        at for at, char in enumerate(" " + text[:-SHINGLE_CHARS]) if char == " " or char > "\u2e7f"
    )
    return (text[at : at + SHINGLE_CHARS].casefold() for at in starts)
