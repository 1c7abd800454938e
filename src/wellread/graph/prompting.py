"""Filling the prompts, so that they fit the model's context.

A file in prompts/ holds the system message, a line of `---`, and the user's message.
"""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from string import Template

import regex

from wellread.evidence.claims import Claim
from wellread.graph.brief import Assignment, Brief
from wellread.graph.route import Asked
from wellread.llm.client import Prompt, estimate_tokens
from wellread.memory.context import leans_on_chat
from wellread.plan import Plan
from wellread.report.model import CELL, Finding, Intent, Passage
from wellread.storage.tables import now
from wellread.text import shorten, spell_date

_PROMPTS = files("wellread.graph") / "prompts"
_TASKS = tomllib.loads((_PROMPTS / "tasks.toml").read_text("utf-8"))
_TEMPLATES = {
    file.name.removesuffix(".md"): file.read_text("utf-8").split("\n---\n")
    for file in _PROMPTS.iterdir()
    if file.name.endswith(".md")
}
_CLOSING_TAG = regex.compile(r"</(?=passages|results|evidence|sentences|report_so_far)")
_FORMS: dict[Intent, str] = {
    "simple_search": "Answer in one to three sentences.",
    "follow_up": "The question is about the earlier answer. Go further than it did.",
    "quick_search": "Write a brief: the answer, then the key points as a list or a table.",
}


def route_prompt(asked: Asked, context: int) -> Prompt:
    lines = []
    for turn in asked.chat:
        lines.append(f"User: {shorten(turn.request.message, 300)}")
        if turn.report and turn.report.citations.sources and not turn.report.private:
            length = 1500 if turn is asked.chat[-1] else 300
            answer = shorten(_plain(turn.report.findings), length)
            lines.append(f"Answer to “{shorten(turn.report.question, 200)}”: {answer}")
    while estimate_tokens("\n".join(lines)) > context // 4:
        del lines[0]
    chat = "<chat>\n{}\n</chat>\n".format("\n".join(lines)) if lines else ""
    return fill("route", chat=chat, message=within(asked.message, context // 4))


def reply_prompt(brief: Brief, context: int) -> Prompt:
    return fill("reply", message=within(brief.message, context // 4))


def write_prompt(brief: Brief, context: int) -> tuple[Prompt, list[Passage], int]:
    """The prompt, the passages that fitted into it, and the number of words that it asks for."""
    words = min(brief.words, context // 8)
    offered = list(brief.passages)
    while True:
        common = {
            "passages": "\n\n".join(_listed(n, passage) for n, passage in enumerate(offered, 1)),
            "request": within(brief.route.query, context // 5),
            "language": brief.route.language or "the question's language",
            "words": words,
        }
        if brief.assignment:
            prompt = fill("section", **common, **_of_section(brief.assignment, offered, context))
        else:
            earlier = _earlier(brief, context)
            prompt = fill("write", **common, earlier=earlier, form=_FORMS[brief.route.intent])
        over = prompt.tokens + 2 * words - context
        if over <= 0 or len(offered) == 1:
            return prompt, offered, words
        while over > 0 and len(offered) > 1:
            over -= estimate_tokens(_listed(len(offered), offered.pop()))


def _earlier(brief: Brief, context: int) -> str:
    if not brief.earlier:
        return ""
    answer = within(_plain(brief.earlier.claims), min(context // 8, 2000))
    earlier = f"\n<earlier_answer>\n{answer}\n</earlier_answer>\n"
    if brief.route.point is not None:
        point = within(_plain(brief.earlier.points[brief.route.point]), context // 16)
        earlier += f"\n<point_asked_about>\n{point}\n</point_asked_about>\n"
    return earlier


def _of_section(assignment: Assignment, offered: list[Passage], context: int) -> dict[str, str]:
    numbers = {passage.id: f"[{n}]" for n, passage in enumerate(offered, 1)}

    def marked(finding: Finding) -> str:
        marks = dict.fromkeys(numbers.get(mark.passage, "") for mark in finding.marks)
        return f"{_plain([finding])} {''.join(marks)}".strip()

    share = context // 4 // max(len(assignment.so_far), 1)
    sections = [within(" ".join(map(marked, findings)), share) for findings in assignment.so_far]
    so_far = outside("\n\n".join(sections))
    gaps = "".join(f"Not found, so claim no more than that allows: {g}\n" for g in assignment.gaps)
    alone = assignment.role == "analysis" and not assignment.so_far
    task = _TASKS["outlook" if alone else assignment.role]
    return {
        "so_far": so_far and f"\n<report_so_far>\n{so_far}\n</report_so_far>\n",
        "outline": "; ".join(part.title for part in assignment.plan.parts),
        "terms": within(terms_of(assignment.plan) + gaps, context // 10),
        "task": Template(task).substitute(subject=assignment.subject),
    }


def terms_of(plan: Plan) -> str:
    """What the review of the plan has settled, beyond the request."""
    lines = [
        *(f"Assume: {question.assumption}" for question in plan.questions),
        *(f"The user added: {wish}" for wish in plan.wishes),
        *(f"The user removed this, so leave it out entirely: {title}" for title in plan.dropped),
    ]
    return "".join(f"\n{line}" for line in lines) + "\n" * bool(lines)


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
    return fill("check", passages=listed, claims="\n".join(lines))


def fill(name: str, **values: object) -> Prompt:
    filled = (
        Template(part).substitute(values, today=spell_date(now())) for part in _TEMPLATES[name]
    )
    return Prompt(*(part.strip() for part in filled))


def _listed(number: int, passage: Passage) -> str:
    source = passage.source
    title = " > ".join(filter(None, [source.title, passage.heading]))
    return outside(f"[{number}] {title} ({source.site_and_date})\n{passage.text}")


def outside(text: str) -> str:
    """A page must not be able to close the tag that marks it as somebody else's text."""
    return _CLOSING_TAG.sub("< /", text)


def _plain(findings: list[Finding]) -> str:
    return " ".join(finding.text.replace(CELL, ", ") for finding in findings)


def within(text: str, tokens: int) -> str:
    """A text that is too long loses its middle: a question's end matters as its start does."""
    if estimate_tokens(text) <= tokens:
        return text
    half = len(text) * tokens // estimate_tokens(text) // 2
    return f"{text[:half]} … {text[-half:]}"
