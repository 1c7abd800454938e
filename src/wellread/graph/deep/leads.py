"""The analyst's work with no model: it follows the names that the best passages bring up."""

from collections.abc import Iterator

import regex

from wellread.evidence.rank import in_turn
from wellread.evidence.terms import names, subject_words, terms
from wellread.graph.deep.dossier import Analysis, Dossier, Score, Strand
from wellread.report.model import Passage
from wellread.text import sentences

BEST = 2  # passages of each round
LEADS = 3  # for each part, in one round
_TITLE_NOTE = regex.compile(r" \(| [-–—|·] |: ")  # what follows is a gloss, or the site's name


def analyse(dossier: Dossier) -> Analysis:
    searched = [strand for strand in dossier.to_analyse if strand.searched]
    return Analysis(scores=[Score(part=s.part.id, queries=_leads(s, dossier)) for s in searched])


def _leads(strand: Strand, dossier: Dossier) -> list[str]:
    """New names, each with the words of the question that its passage leaves unanswered."""
    question = strand.searched[0]
    known = set(terms(" ".join(strand.searched)))
    # A later passage was found through the first round's best, so what that said is answered.
    earlier = dossier.public(strand.found[0][:1]) if len(strand.found) > 1 else []
    by_passage = []
    for passage in dossier.public(strand.found[-1][:BEST]):
        held = set(terms(" ".join(p.in_context for p in [passage, *earlier])))
        rest = [word for word in subject_words(question) if not held.issuperset(terms(word))]
        if not rest:
            break
        new = [name for name in _names(passage, question) if not known.issuperset(terms(name))]
        by_passage.append([" ".join([name, *rest]) for name in new])
    return in_turn(by_passage)[:LEADS]


def _names(passage: Passage, question: str) -> Iterator[str]:
    """The likeliest links first: the page's subject, then those nearest the question's words."""
    yield _TITLE_NOTE.split(passage.source.title)[0]
    wanted = set(terms(question))
    found = [
        # One capitalised word is as often a month or a nationality as a name.
        ((" " in name, len(wanted.intersection(terms(sentence)))), name)
        for sentence in (passage.text[start:end] for start, end in sentences(passage.text))
        for name in names(sentence)
    ]
    yield from (name for _, name in sorted(found, key=lambda pair: pair[0], reverse=True))
