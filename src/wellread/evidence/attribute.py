"""Finding the passage behind a sentence that its writer left without a mark.

Small models often restate a passage and cite nothing. This says where the words came from; it
does not judge whether the passage supports them.
"""

from collections.abc import Sequence

import regex

from wellread.evidence.split import is_prose
from wellread.evidence.terms import subject_words, terms
from wellread.report.model import Passage
from wellread.text import sentences

FEWEST_TERMS = 4
SHARED = 0.8
_NEGATION = regex.compile(r"(?i)\b(?:no|not|never|none|neither|cannot|without)\b|n['’]t\b")


class Attribution:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = [(passage, set(terms(passage.in_context))) for passage in passages]

    def __call__(self, sentence: str) -> Passage | None:
        """The passage that has all of its names and numbers, and nearly all of its other words."""
        wanted = set(terms(sentence))
        if len(wanted) < FEWEST_TERMS or not is_prose(sentence):
            return None
        exact = set(terms(" ".join(w for w in subject_words(sentence) if not w.islower())))
        shares = [
            (len(wanted & held) / len(wanted), passage)
            for passage, held in self._passages
            if exact <= held
        ]
        share, passage = max(shares, key=lambda pair: pair[0], default=(0.0, None))
        if passage is None or share < SHARED:
            return None
        own = [passage.text[start:end] for start, end in sentences(passage.text)]
        nearest = max(own, key=lambda text: len(wanted & set(terms(text))))
        return (
            passage if bool(_NEGATION.search(nearest)) == bool(_NEGATION.search(sentence)) else None
        )
