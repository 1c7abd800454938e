"""What a report says, sentence by sentence, and which of its sources' sentences that rests on."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from wellread.evidence.highlight import highlight, sentences_of
from wellread.report.model import Finding, Passage, Report, Value
from wellread.text import flat

OMITTED = " … "  # between the pieces of a quotation, and where a sentence was cut from a passage


class Statement(Value):
    text: str
    number: int = 0  # of its finding
    basis: frozenset[str] = frozenset()
    question: str = ""  # that it was written for
    titles: str = ""  # of its sources, which may name a subject that it leaves unsaid


def pieces(text: str) -> list[str]:
    parts = text.split(OMITTED)
    return [flat(part[start:end]) for part in parts for start, end in sentences_of(part)]


@lru_cache(maxsize=4096)
def basis(claim: str, passage: str) -> frozenset[str]:
    if passage and claim in passage and not set(pieces(claim)) - set(pieces(passage)):
        return frozenset(pieces(claim))
    found = (passage[sentence.start : sentence.end] for sentence in highlight(claim, passage))
    return frozenset(piece for text in found for piece in pieces(text))


def of_finding(report: Report, number: int, finding: Finding) -> list[Statement]:
    """A finding is one sentence, unless it is a quotation or the user's own."""
    passages = report.citations.behind(finding)
    return [
        Statement(
            text=text,
            number=number,
            basis=frozenset().union(*(basis(text, passage.text) for passage in passages)),
            question=report.question,
            titles=". ".join(passage.source.title for passage in passages),
        )
        for text in pieces(finding.plain)
    ]


def of_report(report: Report) -> list[Statement]:
    return [s for n, finding in report.numbered.items() for s in of_finding(report, n, finding)]


def of_passages(passages: Iterable[Passage], question: str = "") -> Iterator[Statement]:
    for passage in passages:
        for text in pieces(passage.text):
            about = {"question": question, "titles": passage.source.title}
            yield Statement(text=text, basis=frozenset([text]), **about)
