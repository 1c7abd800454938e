"""Cutting from passages what the user has not approved."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

import regex

from wellread.evidence.terms import terms
from wellread.memory.comparing import Relation, relation
from wellread.memory.statements import OMITTED, Statement, basis, pieces
from wellread.report.model import Finding, Passage

_CLAUSE = regex.compile(r"(?<=[,;:] |[，；、])|(?<= )(?=(?:and|but|while|which) )")


def trimmed(
    passage: Passage, unwanted: Sequence[Statement], findings: Iterable[Finding]
) -> tuple[Passage, bool]:
    """Without what says the unwanted things, and whether it could be rid of them all.

    What the `findings` that cite it rest on stays.
    """
    sentences = pieces(passage.text)
    saying = {s: [u.text for u in unwanted if _says(s, u)] for s in sentences}
    if not any(saying.values()):
        return passage, True
    citing = (f for f in findings if any(mark.passage == passage.id for mark in f.marks))
    needs = {text: basis(text, passage.text) for f in citing for text in pieces(f.plain)}
    if not all(needs.values()):  # words cannot show what a claim in another language rests on
        return passage, False
    kept: list[str] = []
    clean = True
    for sentence in sentences:
        needing = [text for text, its in needs.items() if sentence in its]
        needing = [text for text in needing if _between(text, sentence) != "conflict"]
        if not saying[sentence]:
            kept.append(sentence)
        elif not needing:
            kept.append("")
        else:
            clauses = _clauses(sentence, saying[sentence], needing)
            clean &= clauses is not None
            kept += clauses or [sentence]
    runs = [" ".join(run) for there, run in groupby(kept, bool) if there]
    return passage.but(text=OMITTED.join(runs)), clean


def _says(sentence: str, unwanted: Statement) -> bool:
    return sentence in unwanted.basis or _between(unwanted.text, sentence) == "same"


def _between(a: str, b: str) -> Relation | None:
    return relation(Statement(text=a), Statement(text=b))


def _clauses(sentence: str, unwanted: Collection[str], needed: Collection[str]) -> list[str] | None:
    """Its clauses, with a blank for each unwanted one. None if the two cannot be parted."""
    bad, good = (set(terms(" ".join(texts))) for texts in (unwanted, needed))
    clauses = [(text.strip(), set(terms(text))) for text in _CLAUSE.split(sentence)]
    tainted = [held for _, held in clauses if held & (bad - good)]
    if not tainted or any(held & (good - bad) for held in tainted) or len(tainted) == len(clauses):
        return None
    return ["" if held in tainted else text for text, held in clauses]
