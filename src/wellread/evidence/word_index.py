"""Finding texts by their rarer words. It needs no model, so it serves every language.

A text is kept as the checksums of its terms, and so a change to one text rebuilds nothing.
"""

from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wellread.evidence.index import Stack, best
from wellread.evidence.terms import loose_terms, terms

Checksums = NDArray[np.uint32]


def words(text: str) -> list[str]:
    """Its terms, with their parts in the scripts where stems miss more."""
    if text.isascii():
        return terms(text)
    return [term for term in loose_terms(text) if not (term.endswith("-") and term.isascii())]


def checksum(text: str) -> int:
    return crc32(text.encode())


def checksums(text: str) -> Checksums:
    return np.array([*map(checksum, set(words(text)))], dtype="<u4")


def by_words(stack: Stack, query: str, count: int) -> tuple[dict[str, float], dict[str, float]]:
    """The best keys, and the share of the query's weight that each of its terms carries."""
    wanted = list(dict.fromkeys(words(query)))
    if not (wanted and (whole := stack.whole())):
        return {}, {}
    keys, starts, held = whole
    sums = np.array([*map(checksum, wanted)], dtype="<u4")
    # A table of the low bits passes over nearly every word at a glance.
    likely = np.zeros(2**16, dtype=bool)
    likely[sums.astype(np.uint16)] = True
    places = np.flatnonzero(likely[held.astype(np.uint16)])
    owners = [np.searchsorted(starts, places[held[places] == s], "right") - 1 for s in sums]
    # As if among more texts, or in a small memory the only words that it has would count least.
    weights = np.log((len(keys) + 50) / (np.array([*map(len, owners)]) + 1))
    weights /= weights.sum()
    scores = np.zeros(len(keys))
    for having, weight in zip(owners, weights, strict=True):
        scores[having] += weight
    # Of two with the same words, the shorter is more about them.
    scores /= np.diff(starts, append=len(held)) ** 0.1
    found = {key: score for key, score in best(keys, scores, count).items() if score}
    return found, dict(zip(wanted, map(float, weights), strict=True))
