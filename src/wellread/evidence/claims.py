"""A section's findings as claims: what each says, and the passages that must bear it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import regex

from wellread.evidence.particulars import NEGATION, Setting, evidence, fold
from wellread.evidence.support import Support, support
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
_OF_THE_SOURCES = regex.compile(r"(?i)\b(?:sources?|passages?|pages found|information)\b")


@dataclass(frozen=True)
class Claim:
    finding: Finding
    text: str  # as a reader takes it: a table's row with its headers
    passages: list[Passage]  # those that it cites, or should
    local: Support
    context: str = ""  # the sentence before, which says what "it" is

    @property
    def needs_opinion(self) -> bool:
        """Code settles a claim that is nearly verbatim, or that has a certain fault."""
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
        if opinion in ("unclear", "unsupported"):
            return opinion, _DOUBTS[opinion]
        return "unchecked", ""


def claims_of(block: Block, offered: Sequence[Passage], setting: Setting) -> Iterator[Claim]:
    by_id = {passage.id: passage for passage in offered}
    cited = [
        [by_id[id_] for id_ in dict.fromkeys(m.passage for m in f.marks)] for f in block.findings
    ]
    analysis = False
    for at, finding in enumerate(block.findings):
        label = _ANALYSIS.match(finding.text)
        # In a paragraph, a label holds to the end.
        analysis = bool(label) or (analysis and block.kind == "paragraph")
        if _is_aside(finding):
            finding = finding.but(kind="aside")
        elif analysis:
            finding = finding.but(kind="analysis")
        words = finding.text[label.end() if label else 0 :].strip()

        def against(
            passages: list[Passage], words: str = words, analysis: bool = analysis
        ) -> Support:
            return support(words, "\n".join(map(_as_evidence, passages)), setting, derived=analysis)

        # Writers often cite once, at the end of the sentences that draw on a passage.
        near = cited[at:] + cited[at::-1] if block.kind == "paragraph" else [cited[at]]
        passages = next(filter(None, near), [])
        before = block.findings[at - 1].text if at and block.kind == "paragraph" else ""
        claim = Claim(finding, _as_read(finding, block), passages, against(passages), before)
        if finding.kind == "fact" and finding.verdict == "unchecked" and not claim.local.is_strong:
            other = origin(words, offered, setting)
            fit = against([other]) if other else claim.local
            if other and (claim.local.lacks or fit.score > claim.local.score + BETTER_BY):
                claim = replace(claim, passages=[other], local=fit)
        yield claim


def origin(
    sentence: str, offered: Sequence[Passage], setting: Setting | None = None
) -> Passage | None:
    """The passage that a sentence plainly restates, if there is one."""
    wanted = set(terms(fold(sentence)))
    if len(wanted) < FEWEST_TERMS:
        return None
    texts = {passage: _as_evidence(passage) for passage in offered}
    likeliest = sorted(offered, key=lambda p: -len(wanted & evidence(texts[p]).terms))[:2]
    return next((p for p in likeliest if support(sentence, texts[p], setting).is_strong), None)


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
    leads = text.endswith((":", "：", "?")) and not regex.search(r"\d", text)
    return leads or not terms(text) or bool(_OF_THE_SOURCES.search(text) and NEGATION.search(text))
