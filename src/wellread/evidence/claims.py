"""A section's findings as claims: what each says, and the passages that must bear it out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import regex

from wellread.evidence.dates import YEAR
from wellread.evidence.particulars import Setting, evidence, fold
from wellread.evidence.support import STRONG_FROM, Support, support
from wellread.evidence.terms import terms
from wellread.report.model import CELL, Block, Finding, Passage, Verdict

# What a model may say of a claim. Only one that cites nothing can turn out to claim nothing.
Opinion = Literal["supported", "unclear", "unsupported", "no_claim"]

FEWEST_TERMS = 3
BETTER_BY = 0.2  # a mark moves only to a passage that fits clearly better
NO_SOURCE = "It cites no source, and none of the passages was found to say it."
_DOUBTS: dict[Opinion, str] = {
    "unclear": "The checking model found that the passage bears out only part of this.",
    "unsupported": "The checking model did not find this in the passage.",
}
_ANALYSIS = regex.compile(
    r"(?i)\W*(?:analysis|analyse|análisis|analisi|análise|анализ|分析) ?[:：]"
)
_LEFT_OPEN = regex.compile(
    r"(?i)(?:^|[,;] (?:but |though |although )?)(?:however,? )?"
    r"(?:(?:the |these )(?:\w+ )?(?:sources|passages)"
    r" (?:do not|don['’]t)|(?:no|none of the) (?:source|passage)s?) "
    r"(?:say|give|state|mention|cover|specif|report|address|provide|include|explain)[^,;]*"
)
# A rank, a step's number and a cell that says only yes or no are the writer's, not the passage's.
_FURNITURE = regex.compile(
    r"(?i)^\d\d?\.?(?=\t)|^(?:step|phase|option|tip) \d+\b"
    r"|(?<=^|\t)(?:yes|no|none|n/a|unknown|not \w+)(?=\t|$)"
)
_SCALED = regex.compile(r"(?i)thousand|illion|\b(?:bn|mn|k|m)\b|000")


@dataclass(frozen=True)
class Claim:
    finding: Finding
    text: str  # as a reader takes it: a table's row with its headers
    passages: list[Passage]  # those that it cites, or should
    local: Support
    context: str = ""  # the heading and the sentence before, which say what it is about
    as_cited: Support | None = None  # when `passages` are others than it cites, how those fared

    @property
    def needs_opinion(self) -> bool:
        """Code settles a claim that repeats a whole sentence, or that has a certain fault."""
        settled = self.local.verbatim or (self.local.fault and self.finding.marks)
        return self.finding.kind != "aside" and self.finding.verdict == "unchecked" and not settled

    def judged(self, opinion: Opinion | None) -> Finding:
        """With its verdict. None means that the model was not asked, or did not say."""
        finding = self.finding
        if finding.kind == "aside" or finding.verdict != "unchecked":
            return finding
        if opinion == "no_claim" and not finding.marks and not self.local.fault:
            return finding.but(kind="aside")
        verdict, reason = self._verdict(opinion)
        return finding.but(verdict=verdict, reason=reason)

    def _verdict(self, opinion: Opinion | None) -> tuple[Verdict, str]:
        # A sentence with no mark of its own needs some of the passage's words too.
        related = self.finding.marks or self.local.translated or self.local.score > 0
        agreed = opinion == "supported" and self.passages and related
        if self.local.verbatim or (agreed and not self.local.fault):
            return "supported", ""
        if not self.finding.marks:
            return "unsupported", NO_SOURCE
        if self.local.fault:
            return self.local.judgement
        if self.as_cited and self.as_cited.fault:
            return self.as_cited.judgement
        if opinion in ("unclear", "unsupported"):
            return opinion, _DOUBTS[opinion]
        return "unchecked", ""


def claims_of(
    block: Block, offered: Sequence[Passage], setting: Setting, heading: str = ""
) -> Iterator[Claim]:
    by_id = {passage.id: passage for passage in offered}
    cited = [
        [by_id[id_] for id_ in dict.fromkeys(m.passage for m in f.marks)] for f in block.findings
    ]
    in_prose = block.kind == "paragraph"
    under_label = analysis = bool(_ANALYSIS.match(f"{heading}:"))
    for at, finding in enumerate(block.findings):
        # In a paragraph, a label holds to the end.
        analysis = under_label or bool(_ANALYSIS.match(finding.text)) or (analysis and in_prose)
        if _is_aside(finding):
            finding = finding.but(kind="aside")
        elif analysis:
            finding = finding.but(kind="analysis")
        # Writers often cite once, at the end of the sentences that draw on a passage.
        passages = next(filter(None, cited[at:] + cited[at::-1] if in_prose else [cited[at]]), [])
        before = block.findings[at - 1].text if at and in_prose else ""
        fit = partial(_fit, finding, block, setting)
        context = ": ".join(filter(None, [heading, before]))
        claim = Claim(finding, _as_read(finding, block), passages, fit(passages), context)
        yield _moved(claim, offered, fit) if finding.kind == "fact" else claim


def _fit(finding: Finding, block: Block, setting: Setting, passages: list[Passage]) -> Support:
    words = _FURNITURE.sub("", _LEFT_OPEN.sub("", _ANALYSIS.sub("", finding.text, count=1)))
    header = block.text if block.kind == "table" else ""
    words = " ".join([words.strip(), *regex.findall(rf"\b{YEAR}\b", header)])
    text = "\n".join(map(_as_evidence, passages))
    fit = support(words, text, setting, derived=finding.kind == "analysis")
    if _SCALED.search(header):  # the cells' figures are then not the passage's own
        fit = replace(fit, lacks=[replace(lack, certain=False) for lack in fit.lacks])
    # A header, such as "Myth", can turn a sentence round.
    return replace(fit, verbatim=False) if header else fit


def _moved(
    claim: Claim, offered: Sequence[Passage], fit: Callable[[list[Passage]], Support]
) -> Claim:
    """Against another passage, if that fits clearly better. The model must then agree."""
    own = claim.local
    # A passage that has the same sentence with another figure is the right one, and says otherwise.
    if claim.finding.verdict != "unchecked" or own.score >= STRONG_FROM:
        return claim
    for other in _likeliest(claim.finding.text, offered):
        better = fit([other])
        closer = better.score > own.score + BETTER_BY or (
            better.translated and own.fault and better.score > own.score
        )
        if closer and not better.lacks:
            return replace(
                claim, passages=[other], local=replace(better, verbatim=False), as_cited=own
            )
    return claim


def origin(sentence: str, offered: Sequence[Passage]) -> Passage | None:
    """The passage that a sentence plainly restates, if there is one."""
    if len(set(terms(sentence))) < FEWEST_TERMS:
        return None
    likeliest = _likeliest(sentence, offered)
    return next((p for p in likeliest if support(sentence, _as_evidence(p)).is_strong), None)


def _likeliest(text: str, offered: Sequence[Passage]) -> list[Passage]:
    wanted = set(terms(fold(text)))
    return sorted(offered, key=lambda p: -len(wanted & evidence(_as_evidence(p)).terms))[:2]


def _as_evidence(passage: Passage) -> str:
    """A claim may take its subject from the title, and its date or its publisher from the page."""
    source = passage.source
    published = f"{source.published:%d %B %Y}" if source.published else ""
    return "\n".join([source.title, passage.heading, passage.text, f"{source.site} {published}"])


def _as_read(finding: Finding, block: Block) -> str:
    if block.kind != "table":
        return finding.text
    cells = zip(block.text.split(CELL), finding.text.split(CELL), strict=False)
    return "; ".join(f"{head}: {cell}" if head else cell for head, cell in cells if cell)


def _is_aside(finding: Finding) -> bool:
    """It leads into a list, or says what the sources leave open."""
    text = finding.text
    if finding.marks:
        return False
    leads = text.endswith((":", "：", "?")) and len(terms(text)) <= FEWEST_TERMS
    return leads or not terms(_LEFT_OPEN.sub("", text))
