"""The evidence for one claim, as a small page. The chat's dialog shows that page's article."""

from collections.abc import Sequence
from html import escape
from typing import Annotated, Literal, TypeVar

from chainlit.config import config
from fastapi import APIRouter, Path
from fastapi.responses import HTMLResponse

from wellread.assistant import Assistant
from wellread.errors import NotFoundError
from wellread.evidence.highlight import Sentence, highlight, scrolling_to
from wellread.interfaces.chat.ids import IdInPath
from wellread.interfaces.chat.login import LoggedIn
from wellread.report.markdown import is_quoted
from wellread.report.model import CELL, Citations, Finding, Passage, Report, Source, Verdict
from wellread.storage.tables import now
from wellread.text import URL, spell_date
from wellread.turn import Turn

T = TypeVar("T")

_VERDICTS: dict[Verdict, tuple[str, str]] = {
    "supported": ("✓ Supported", "The check found this in the cited text."),
    "unclear": ("? Unclear", "The check could not tell whether the cited text says this."),
    "unsupported": ("⚠ Unsupported", "The check did not find this in the cited text."),
    "unchecked": ("Not checked", "Read the passage, and judge for yourself."),
}
_DRAFTED = ("Not checked yet", "The report is still being written.")
_QUOTED = ("Quotation", "These are the source's own words.")
_ANALYSIS = ("✓ Premises supported", "The conclusion is the writer's, drawn from the cited text.")
_OWN = ("Your words", "You wrote or edited this, so it is not checked against a source.")
_NOTE_CHANGED = "The note has changed since this link was made. Open the note again."
_GONE = "The report has changed since this link was made. Open the claim from the report again."

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Evidence · Wellread</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="{prefix}/favicon"><link rel="stylesheet" href="{prefix}/public/evidence.css">
</head><body class="evidence"><main><header><h1>Evidence</h1>
<a href="{prefix}/{back}">Back to Wellread</a></header><article>{article}</article></main></body>
</html>"""


def add_evidence(router: APIRouter, assistant: Assistant) -> None:
    @router.get("/evidence/{turn}/{version}/{finding}/{source}")
    async def evidence(
        user: LoggedIn,
        turn: IdInPath,
        version: Annotated[str, Path(pattern=r"^(draft-)?[0-9]{1,9}$")],
        finding: int,
        source: int | Literal["all"],
    ) -> HTMLResponse:
        try:
            found = await assistant.turns.get(user.identifier, turn)
            article = _of_turn(found, version, finding, source)
        except NotFoundError as error:
            return _page(_tag("p", str(error)), back="", status=404)
        return _page(article, back=f"thread/{found.conversation}", status=200)

    @router.get("/evidence/note/{note}/{stamp}/{finding}/all")
    async def remembered(user: LoggedIn, note: IdInPath, stamp: str, finding: int) -> HTMLResponse:
        try:
            head, report = await assistant.memory.open(user.identifier, note)
            if head.stamp != stamp or not (claim := report.numbered.get(finding)):
                raise NotFoundError(_NOTE_CHANGED)
        except NotFoundError as error:
            return _page(_tag("p", str(error)), back="memory", status=404)
        standing = _verdict(claim, report)
        if (expires := assistant.memory.expiry_of(report, claim)) <= now():
            stale = f"Stale since {spell_date(expires)}"
            standing = _box("stale", stale, "It may no longer be true.") + standing
        article = _article(claim, report.citations, standing)
        return _page(article, back=f"memory/{note}", status=200)


def _page(article: str, back: str, status: int) -> HTMLResponse:
    page = _PAGE.format(prefix=escape(config.run.root_path), back=escape(back), article=article)
    return HTMLResponse(page, status, headers={"Cache-Control": "no-store"})


def _of_turn(turn: Turn, version: str, number: int, source: int | Literal["all"]) -> str:
    finding, citations, numbered = _find(turn, version, number)
    only = None if source == "all" else _nth(numbered.sources, source).url
    verdict = _verdict(finding, turn.report, drafting=turn.status == "running" and not turn.report)
    return _article(finding, citations, verdict, only)


def _article(finding: Finding, citations: Citations, verdict: str, only: str | None = None) -> str:
    """With the passages of all its sources, or `only` of the one at that address."""
    cited: dict[int, dict[str, Passage]] = {}
    for mark in finding.marks:
        cited.setdefault(mark.source, {})[mark.passage] = citations.passages[mark.passage]
    shown = [n for n in sorted(cited) if only in (None, citations.sources[n - 1].url)]
    if only and not shown:
        raise NotFoundError(_GONE)
    parts = [
        _tag("h3", "The claim"),
        _tag("p", finding.text.replace(CELL, " · "), "claim"),
        verdict,
    ]
    parts += [_source(n, list(cited[n].values()), finding) for n in shown]
    if others := "".join(f"[{n}]" for n in sorted(cited) if n not in shown):
        parts.append(
            _tag("p", f"The claim also cites {others}. The verdict rests on all.", "about")
        )
    if not cited and not finding.reason:
        parts.append(_tag("p", "This claim cites no source.", "about"))
    return "".join(parts)


def _find(turn: Turn, version: str, number: int) -> tuple[Finding, Citations, Citations]:
    """The finding, the citations as the reader sees them, and those that its link counts by."""
    if report := turn.report:
        if version == str(report.version):
            return _nth(report.findings, number), report.citations, report.citations
    else:
        sections, citations = turn.draft
        for section, draft in zip(sections, turn.shown_drafts, strict=True):
            if version == f"draft-{draft.index}":
                return _nth(list(section.findings), number), citations, draft.citations
    raise NotFoundError(_GONE)


def _nth(items: Sequence[T], number: int) -> T:
    if not 1 <= number <= len(items):
        raise NotFoundError(_GONE)
    return items[number - 1]


def _verdict(finding: Finding, report: Report | None, *, drafting: bool = False) -> str:
    if finding.kind == "aside":
        return ""
    if finding.kind == "own":
        return _box("own", *_OWN)
    name, meaning = _VERDICTS[finding.verdict]
    if report and is_quoted(report):
        name, meaning = _QUOTED
    elif finding.verdict == "unchecked" and drafting:
        name, meaning = _DRAFTED
    elif finding.verdict == "supported" and finding.kind == "analysis":
        name, meaning = _ANALYSIS
    return _box(finding.verdict, name, finding.reason or meaning)


def _box(style: str, name: str, meaning: str) -> str:
    return f'<p class="verdict {style}">{_tag("strong", name)} {_tag("span", meaning)}</p>'


def _source(number: int, passages: list[Passage], finding: Finding) -> str:
    source = passages[0].source
    parts = [_tag("h3", f"[{number}] {source.title}", "title"), _tag("p", _about(source), "about")]
    for passage in passages:
        found = highlight(finding.text, passage.text)
        heading = _tag("p", passage.heading, "about") if passage.heading else ""
        parts.append(f'<blockquote dir="auto">{heading}{_marked(passage.text, found)}</blockquote>')
        if passage.recalled:
            approved = spell_date(passage.recalled.approved)
            parts.append(_tag("p", f"↺ From memory, approved on {approved}", "about"))
        if URL.match(source.url):
            text = passage.text[found[0].start : found[0].end] if found else passage.text
            parts.append(
                f'<a class="onward" href="{escape(scrolling_to(source.url, text))}" target="_blank"'
                f' rel="noopener noreferrer">See this text on {escape(source.site)}</a>'
            )
    return f"<section>{''.join(parts)}</section>"


def _about(source: Source) -> str:
    if not URL.match(source.url):
        return f"Private · {spell_date(source.retrieved)}"
    published = f"Published {spell_date(source.published)}" if source.published else "Undated"
    kind = (source.kind or "").capitalize()
    read = f"Read {spell_date(source.retrieved)}"
    facts = filter(None, [source.site, kind, published, read])
    return " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)


def _marked(text: str, found: list[Sentence]) -> str:
    out, at = "", 0
    for sentence in found:
        edges = [edge for start, end in sentence.words for edge in ((start, "<b>"), (end, "</b>"))]
        for offset, markup in [(sentence.start, "<mark>"), *edges, (sentence.end, "</mark>")]:
            out += escape(text[at:offset]) + markup
            at = offset
    return out + escape(text[at:])


def _tag(name: str, text: str, style: str = "") -> str:
    return f'<{name} class="{style}" dir="auto">{escape(text)}</{name}>'
