"""Filling the prompts of planning, analysis and editing."""

from collections.abc import Sequence

from wellread.evidence.rank import in_turn
from wellread.evidence.split import Page
from wellread.evidence.terms import terms
from wellread.graph.deep import budget
from wellread.graph.deep.dossier import Dossier, Strand
from wellread.graph.deep.labels import Labels
from wellread.graph.deep.outline import Commission, DescribedOutline
from wellread.graph.prompting import fill, outside, terms_of, within
from wellread.graph.route import Route
from wellread.llm.client import Prompt
from wellread.report.model import Finding, Passage
from wellread.text import counted, flat, sentences, shorten

Headed = tuple[str, Sequence[Finding]]  # a section's heading and its sentences

QUESTION_FIELD = (
    '- "question": one sentence on what it must find out, with the figures, cases or period.\n'
)
WHOLE_EXCERPTS = 2  # for each part; the rest are cut to their most telling sentence
EXCERPT_CHARS = 240
ANALYSIS_INSTRUCTIONS = 550  # tokens, with the schema


def plan_prompt(commission: Commission, scouted: Sequence[Page], context: int) -> Prompt:
    limits, plan = commission.limits, commission.plan
    room = min(int(budget.SCOUTING * limits.tokens), context // 8) * 4 // max(len(scouted), 1)
    results = [
        shorten(f"- {page.source.title} ({page.source.site_and_date}): {page.text[:room]}", room)
        for page in scouted
    ]
    revision = ""
    if plan:
        parts = [
            f"{n}. {part.wording} (queries: {'; '.join(part.queries)})"
            for n, part in enumerate(plan.parts, 1)
        ]
        revision = (
            "\n<plan>\n{}\n</plan>\n{}\nThe user has read this plan, and says: {}\n\n"
            "Send the whole plan, changed as they say. Keep the rest word for word, and ask "
            "nothing that they have answered."
        ).format(within("\n".join(parts), context // 5), terms_of(plan), commission.wish)
    return fill(
        "plan",
        parts=limits.parts,
        words=f"{limits.words:,}",
        queries=budget.first_round(limits),
        question=QUESTION_FIELD if commission.shape is DescribedOutline else "",
        results=outside("\n".join(results)),
        request=within(commission.route.query, context // 4),
        revision=revision,
    )


def analysis_prompt(
    route: Route, dossier: Dossier, tokens: int, searches: int
) -> tuple[Prompt, list[Passage]]:
    """With the passages that its numbers stand for."""
    request = within(route.query, tokens // 4) + terms_of(dossier.plan).rstrip()
    heads = [_head(n, strand) for n, strand in enumerate(dossier.strands, 1)]
    room = tokens - ANALYSIS_INSTRUCTIONS - budget.tokens_of(" ".join([request, *heads]))
    fresh = dossier.to_analyse
    shown: list[Passage] = []
    lines = []
    for head, strand in zip(heads, dossier.strands, strict=True):
        lines.append(f"\n{head}")
        if strand not in fresh:
            lines.append(f"Nothing new since it was scored {strand.coverage or 1}. {strand.gap}")
            continue
        left = room // len(fresh)
        for rank, passage in enumerate(dossier.public(in_turn(reversed(strand.found)))):
            text = passage.text if rank < WHOLE_EXCERPTS else _excerpt(passage, strand)
            source = f"{shorten(passage.source.title, 60)} ({passage.source.site_and_date})"
            line = f"[{len(shown) + 1}] {source}: {text}"
            if (left := left - budget.tokens_of(line)) < 0 and rank:
                break
            shown.append(passage)
            lines.append(line)
    return fill(
        "analyse",
        language=route.language or "the request's language",
        left=f"The next round has room for {counted(max(searches, 1), 'search', 'searches')}.",
        request=request,
        evidence=outside("\n".join(lines).strip()),
    ), shown


def repeats_prompt(sections: Sequence[Headed]) -> Prompt:
    lines, number = [], 0
    for heading, findings in sections:
        lines.append(f"## {heading}")
        lines += [f"{n}. {finding.text}" for n, finding in enumerate(findings, number + 1)]
        number += len(findings)
    return fill("repeats", sentences=outside("\n".join(lines)))


def labels_prompt(language: str) -> Prompt:
    return fill("labels", language=language, labels=Labels().model_dump_json())


def _head(number: int, strand: Strand) -> str:
    searched = "; ".join(strand.asked) or "nothing yet"
    held = counted(len(strand.ids), "passage")
    return f"Part {number}. {strand.part.wording}\nSearched for: {searched}. Gathered: {held}."


def _excerpt(passage: Passage, strand: Strand) -> str:
    wanted = set(terms(" ".join([strand.part.wording, *strand.asked])))
    text = flat(passage.text)
    each = [text[start:end] for start, end in sentences(text)]
    return shorten(max(each, key=lambda one: len(wanted & set(terms(one)))), EXCERPT_CHARS)
