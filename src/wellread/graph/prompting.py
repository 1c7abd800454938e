"""Filling the prompts, so that they fit the model's context.

A file in prompts/ holds the system message, a line of `---`, and the user's message.
"""

from collections.abc import Sequence
from datetime import date
from importlib.resources import files
from string import Template

from wellread.evidence.claims import Claim
from wellread.graph.author import Brief
from wellread.graph.route import Asked
from wellread.llm.client import Prompt, estimate_tokens
from wellread.memory.context import leans_on_chat
from wellread.report.model import CELL, Finding, Intent, Passage
from wellread.storage.tables import now
from wellread.text import shorten, spell_date

_TEMPLATES = {
    file.name.removesuffix(".md"): file.read_text("utf-8").split("\n---\n")
    for file in (files("wellread.graph") / "prompts").iterdir()
}
_FORMS: dict[Intent, str] = {
    "simple_search": "Answer in one to three sentences.",
    "follow_up": "The question is about the earlier answer. Go further than it did.",
    "quick_search": "Write a brief: the answer, then the key points as a list or a table.",
    "deep_research": (
        "Write a report: a paragraph that answers the question, then a section under a ## heading "
        "for each of its parts, with a table for any comparison."
    ),
}


def route_prompt(asked: Asked, context: int) -> Prompt:
    lines = []
    for turn in asked.chat:
        lines.append(f"User: {shorten(turn.request.message, 300)}")
        if turn.report and turn.report.citations.sources:
            length = 1500 if turn is asked.chat[-1] else 300
            answer = shorten(_plain(turn.report.findings), length)
            lines.append(f"Answer to “{shorten(turn.report.question, 200)}”: {answer}")
    while estimate_tokens("\n".join(lines)) > context // 4:
        del lines[0]
    chat = "<chat>\n{}\n</chat>\n".format("\n".join(lines)) if lines else ""
    return _fill("route", asked.today, chat=chat, message=_within(asked.message, context // 4))


def reply_prompt(brief: Brief, context: int) -> Prompt:
    return _fill("reply", now(), message=_within(brief.message, context // 4))


def write_prompt(brief: Brief, context: int) -> tuple[Prompt, list[Passage], int]:
    """The prompt, the passages that fitted into it, and the number of words that it asks for."""
    route = brief.route
    words = min(brief.effort.words, context // 8)
    question = _within(route.query, context // 5)
    earlier = ""
    if brief.earlier:
        earlier = _within(_plain(brief.earlier.findings), min(context // 8, 2000))
        earlier = f"\n<earlier_answer>\n{earlier}\n</earlier_answer>\n"
        if route.point is not None:
            point = _within(_plain(brief.earlier.points[route.point]), context // 16)
            earlier += f"\n<point_asked_about>\n{point}\n</point_asked_about>\n"

    offered = list(brief.passages)
    while True:
        prompt = _fill(
            "write",
            now(),
            passages="\n\n".join(_listed(n, passage) for n, passage in enumerate(offered, 1)),
            earlier=earlier,
            question=question,
            form=_FORMS[route.intent],
            language=route.language or "the question's language",
            words=words,
        )
        if prompt.tokens + 2 * words <= context or len(offered) == 1:
            return prompt, offered, words
        offered.pop()


def check_prompt(claims: Sequence[Claim]) -> Prompt:
    passages = list(dict.fromkeys(passage for claim in claims for passage in claim.passages))
    lines = []
    for number, claim in enumerate(claims, 1):
        cites = "".join(f"[{passages.index(passage) + 1}]" for passage in claim.passages)
        about = ["analysis"] * (claim.finding.kind == "analysis") + [f"cites {cites or 'nothing'}"]
        if claim.context and (claim.as_cited or leans_on_chat(claim.text)):
            about.append(f"follows “{shorten(claim.context, 200)}”")
        lines.append(f"Claim {number} ({'; '.join(about)}): {claim.text}")
    listed = "\n\n".join(_listed(n, passage) for n, passage in enumerate(passages, 1))
    return _fill("check", now(), passages=listed, claims="\n".join(lines))


def _fill(name: str, today: date, **values: object) -> Prompt:
    filled = (
        Template(part).substitute(values, today=spell_date(today)) for part in _TEMPLATES[name]
    )
    return Prompt(*(part.strip() for part in filled))


def _listed(number: int, passage: Passage) -> str:
    source = passage.source
    title = " > ".join(filter(None, [source.title, passage.heading]))
    # A page must not be able to close the tag that marks it as somebody else's text.
    listed = f"[{number}] {title} ({source.site_and_date})\n{passage.text}"
    return listed.replace("</passages", "< /passages")


def _plain(findings: list[Finding]) -> str:
    return " ".join(finding.text.replace(CELL, ", ") for finding in findings)


def _within(text: str, tokens: int) -> str:
    """A text that is too long loses its middle: a question's end matters as its start does."""
    if estimate_tokens(text) <= tokens:
        return text
    half = len(text) * tokens // estimate_tokens(text) // 2
    return f"{text[:half]} … {text[-half:]}"
