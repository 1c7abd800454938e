"""Whether a text supports a claim, as far as their words can tell."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import regex

from wellread.evidence.particulars import Evidence, Lack, Setting, evidence, fold, lacks
from wellread.evidence.terms import is_mostly_english, terms

# Chosen on the first half of each set of claims in docs/benchmarks.md.
SUPPORTED_FROM = 0.4
PARTLY_FROM = 0.2
UNSUPPORTED_BELOW = -0.025
STRONG_FROM = 0.6
FOR_EACH_MISSING = 0.02  # a long claim can share most of its words and still add a fact
STEM = 5  # letters; shorter than a stemmer's, so that "decided" and "decision" meet

FEW_WORDS = "The passage says little of this."
OTHER_WORDS = "The passage says only part of this, or says it in other words."
OTHER_LANGUAGE = "The passage is in another language, and no model compared the two."


@dataclass(frozen=True)
class Support:
    score: float  # 1 at best
    lacks: list[Lack]
    verbatim: bool  # it needs no second opinion
    translated: bool

    @property
    def fault(self) -> str | None:
        """What is wrong with the claim whatever a model says."""
        return next((lack.reason for lack in self.lacks if lack.certain), None)

    @property
    def is_strong(self) -> bool:
        return self.score >= STRONG_FROM and not self.lacks

    @property
    def judgement(self) -> tuple[Literal["supported", "unclear", "unsupported"], str]:
        """The verdict with no model, and its reason."""
        if self.fault:
            # A claim that only adds a name to what the passage says is borne out in part.
            adds = all(lack.only_silent for lack in self.lacks if lack.certain)
            return "unclear" if adds and self.score >= PARTLY_FROM else "unsupported", self.fault
        if self.translated:
            return "unclear", OTHER_LANGUAGE
        if self.score < UNSUPPORTED_BELOW:
            return "unsupported", FEW_WORDS
        if self.lacks:
            return "unclear", self.lacks[0].reason
        return ("supported", "") if self.score >= SUPPORTED_FROM else ("unclear", OTHER_WORDS)


def support(
    claim: str, text: str, setting: Setting | None = None, *, derived: bool = False
) -> Support:
    """A `derived` claim is analysis: it may work out a figure or deny a thing by itself."""
    given = evidence(text)
    setting = setting or Setting(english=is_mostly_english(claim))
    found = lacks(claim, given, setting, derived=derived)
    return Support(
        score=_overlap(claim, given),
        lacks=found,
        verbatim=not found and _is_verbatim(claim, given),
        translated=setting.english != given.english,
    )


def _overlap(claim: str, given: Evidence) -> float:
    """How many of the claim's words the text has, and how many of them in the same order."""
    stems = [term[:STEM] for term in terms(fold(claim))]
    wanted, pairs = set(stems), set(pairwise(stems))
    held = [[term[:STEM] for term in sentence] for _, sentence in given.sentences]
    missing = wanted.difference(*held)
    found = 1 - len(missing) / len(wanted) if wanted else 0
    in_order = pairs.intersection(pair for sentence in held for pair in pairwise(sentence))
    ordered = len(in_order) / len(pairs) if pairs else found
    return (found + ordered) / 2 - FOR_EACH_MISSING * min(len(missing), 10)


def _is_verbatim(claim: str, given: Evidence) -> bool:
    """It is a whole statement of the text, articles and punctuation aside.

    A part would not do: it could follow "It is a myth that", or come before "only if".
    """
    whole = given.nearest(set(terms(fold(claim))))[0]
    return bool(regex.search(r"[.。।][\"”’)]*$", whole)) and _bare(claim) == _bare(whole)


def _bare(text: str) -> list[str]:
    words = regex.findall(r"\p{Han}|[^\W\p{Han}]+|[%$€£]", text.casefold())
    return [word for word in words if word not in ("a", "an", "the")]
