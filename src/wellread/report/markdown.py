"""The Markdown view of a report. Whatever the text holds, it is shown as written."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from urllib.parse import quote

import regex

from wellread.report.model import (
    CELL,
    Block,
    Changes,
    Citations,
    Finding,
    PastReport,
    Report,
    Section,
    Source,
    Style,
    Verdict,
)
from wellread.text import ADDRESS, UNSPACED_STOPS, URL, counted, flat, shorten, spell_date

_MARKUP = regex.compile(r"[\\`*\[\]<|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = regex.compile(r"^(?:\d+\K[.)](?= |$)|[-+=#>:])")
# Viewers turn these into links whatever is escaped, unless they are code.
_AUTOLINK = regex.compile(rf"({ADDRESS.pattern}|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)")
# Side by side, these would make a link of a mark, or join two pieces of code.
_BETWEEN = {"](": "\\", "``": " "}
_STARS: dict[Style, str] = {"strong": "**", "em": "*"}
_TAGS: dict[Verdict, str] = {
    "unsupported": "(⚠ unsupported)",
    "unclear": "(? unclear)",
    "unchecked": "(not checked)",
}
_OWN = "(your words)"
_RECALLED = "↺"
LISTED_CHANGES = 8  # of each kind


class Markdown:
    """Plain CommonMark. A viewer with other habits overrides the first five methods."""

    def escape(self, text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text)

    def mark(self, finding: int, source: int) -> str:
        """Findings are numbered through the report from 1, as sources are."""
        return f"[{source}]"

    def tag(self, finding: int, words: str) -> str:
        """What follows a doubtful claim."""
        return words

    def foot(self, sources: str, total: str) -> list[str]:
        """The total comes last, which is where a terminal leaves the eye."""
        return [sources, total]

    def undecided(self, past: PastReport) -> str:
        """Points to a report on much the same question, which waits for its decision."""
        command = f"wellread memory remember {past.turn[:8]}"
        return f"{self.text(researched_before(past))} To remember it, run `{command}`."

    def report(self, report: Report) -> str:
        sources = report.citations.sources
        # A report that is all from memory says so once.
        mixed = report.citations.passages if report.citations.origin == "mixed" else {}
        recalled = [id_ for id_, passage in mixed.items() if passage.recalled]
        origin = _provenance(report) if report.remembered else _legend(report.citations)
        parts = [
            origin and f"*{self.text(origin)}*",
            *(
                f"> {self.line(notice)}" if sources else self.line(notice)
                for notice in report.notices
            ),
            *(self._changes(report.changes) if report.changes else []),
            self.body(report.sections, sources, summary(report), recalled),
            f"*{self.undecided(report.undecided)}*" if report.undecided else "",
            *(f"*{self.text(flat(hint))}*" for hint in report.hints),
        ]
        return "\n\n".join(filter(None, parts))

    def body(
        self,
        sections: Iterable[Section],
        sources: Sequence[Source],
        total: str = "",
        recalled: Collection[str] = (),
    ) -> str:
        """`recalled` are the ids of the passages that came from memory."""
        blocks = [block for section in sections for block in section.blocks]
        findings = [finding for block in blocks for finding in block.findings]
        lines = self._findings(findings, recalled, final=bool(total))
        out = ""
        depth = 0
        for previous, block in pairwise([Block(kind="paragraph"), *blocks]):
            in_list = {previous.kind, block.kind} <= {"bullet", "numbered"}
            depth = min(block.depth, depth + 1) if in_list else 0
            out += "\n" + "    " * depth if in_list else "\n\n"
            out += self._block(block, [next(lines) for _ in block.findings])
        if sources:
            # No heading, so that a report in any language stays in that language.
            listed = "\n".join(map(self._source, enumerate(sources, 1)))
            out += "\n\n".join(["\n\n---", *filter(None, self.foot(listed, total))])
        return out.lstrip("\n")

    def text(self, text: str) -> str:
        """Text to go within a line."""
        pieces = _AUTOLINK.split(text)
        return "".join(_code(p) if odd % 2 else self.escape(p) for odd, p in enumerate(pieces))

    def line(self, text: str) -> str:
        """Text that starts a line."""
        return _guard_start(self.text(flat(text)))

    def link(self, label: str, url: str) -> str:
        target = quote(url, safe="%/:?#@!$&'*+,;=").replace("&", "\\&")
        target = regex.sub(r"\\&(?!#?\w+;)", "&", target)
        return f"[{self.escape(label)}]({target})"

    def _changes(self, changes: Changes) -> list[str]:
        since = f"since {spell_date(changes.since)}"
        kinds = {
            "Changed": [
                f"{self.text(new)} *Before:* {self.text(old)}" for old, new in changes.changed
            ],
            "New": list(map(self.text, changes.new)),
            "No longer found": list(map(self.text, changes.gone)),
        }
        lines = []
        for kind, texts in kinds.items():
            more = [f"and {len(texts) - LISTED_CHANGES} more"] * (len(texts) > LISTED_CHANGES)
            lines += [f"- **{kind}:** {text}" for text in texts[:LISTED_CHANGES] + more]
        return (
            [f"**What changed {since}**", "\n".join(lines), "***"]
            if lines
            else [f"**Nothing changed {since}.**"]
        )

    def _source(self, numbered: tuple[int, Source]) -> str:
        number, source = numbered
        if not URL.match(source.url):
            return f"{number}. {self.text(source.title)} · {source.retrieved.astimezone().date()}"
        day = source.published or f"read {source.retrieved.astimezone().date()}"
        about = filter(None, [self.escape(source.site), source.kind, str(day)])
        return f"{number}. {self.link(source.title, source.url)} · {', '.join(about)}"

    def _block(self, block: Block, lines: Sequence[str]) -> str:
        prose = _guard_start(
            "".join(line + ("" if line.endswith(UNSPACED_STOPS) else " ") for line in lines).strip()
        )
        match block.kind:
            case "title" | "heading":
                level = 1 if block.kind == "title" else max(block.depth, 2)
                return "#" * level + " " + regex.sub(r"#$", r"\\#", self.text(block.text))
            case "code":
                fence = "`" * max(3, _longest_backticks(block.text) + 1)
                return f"{fence}{block.language}\n{block.text}\n{fence}"
            case "table":
                rule = CELL.join("---" for _ in block.text.split(CELL))
                rows = [self.text(block.text), rule, *lines]
                # A bar ends a cell even inside code, where nothing else needs escaping.
                rows = [regex.sub(r"(?<!\\)\|", r"\\|", row) for row in rows]
                return "\n".join(f"| {row.replace(CELL, ' | ')} |" for row in rows)
            case "bullet":
                return f"- {prose}"
            case "numbered":
                return f"{block.number}. {prose}"
            case "quote":
                return f"> {prose}"
            case "paragraph":
                return prose

    def _findings(
        self, findings: Sequence[Finding], recalled: Collection[str], *, final: bool
    ) -> Iterator[str]:
        # In a draft, or where nothing was checked, "not checked" on every claim would say nothing.
        silent = ["supported"] if final and is_checked(findings) else ["supported", "unchecked"]
        for number, finding in enumerate(findings, 1):
            line = self._finding(finding, number)
            # Two sources side by side are an aside, whose mark would seem to be of the second.
            from_memory = any(mark.passage in recalled for mark in finding.marks)
            tags = [_RECALLED] * (from_memory and finding.kind != "aside")
            if finding.kind == "own":
                tags.append(_OWN)
            elif finding.kind != "aside" and finding.verdict not in silent:
                tags.append(_TAGS[finding.verdict])
            yield " ".join([line, *(self.tag(number, words) for words in tags)])

    def _finding(self, finding: Finding, number: int) -> str:
        text = finding.text
        cuts = {0, len(text), *(mark.at for mark in finding.marks)}
        cuts |= {edge for span in finding.spans for edge in (span.start, span.end)}
        out = ""
        for start, end in pairwise(sorted(cuts)):
            style = next((s.style for s in finding.spans if s.start <= start < s.end), None)
            piece = self._styled(text[start:end], style, before=out[-1:], after=text[end : end + 1])
            out += _BETWEEN.get(out[-1:] + piece[:1], "") + piece
            if sources := sorted({mark.source for mark in finding.marks if mark.at == end}):
                out += " " + "".join(self.mark(number, source) for source in sources)
        return out

    def _styled(self, text: str, style: Style | None, before: str, after: str) -> str:
        core = text.strip()
        if not style or not core:
            return self.text(text)
        lead, _, trail = text.partition(core)
        before, after = lead or before, trail or after
        if style == "code":
            return lead + _code(core) + trail
        inner = self.text(core)
        # Stars between a letter and punctuation would show, so there the style gives way.
        stuck = (before.isalnum() and not inner[0].isalnum()) or (
            after.isalnum() and not inner[-1].isalnum()
        )
        stars = "" if stuck or before == "*" else _STARS[style]
        return lead + stars + inner + stars + trail


def is_checked(findings: Iterable[Finding]) -> bool:
    """The user's own words need no check."""
    verdicts = {f.verdict for f in findings if f.kind not in ("aside", "own")}
    return verdicts != {"unchecked"}


def is_quoted(report: Report) -> bool:
    blocks = (block for section in report.sections for block in section.blocks)
    kinds = {block.kind for block in blocks if any(f.kind != "aside" for f in block.findings)}
    return report.model is None and kinds == {"quote"}


def summary(report: Report) -> str:
    """'23 of 25 claims supported, 9 sources'."""
    verdicts = [claim.verdict for claim in report.claims if claim.kind != "own"]
    own = len(report.claims) - len(verdicts)
    claims, unchecked = counted(len(verdicts), "claim"), verdicts.count("unchecked")
    if not verdicts:
        parts = []
    elif is_quoted(report):
        parts = [counted(len(verdicts), "word-for-word quotation")]
    elif is_checked(report.claims):
        parts = [f"{verdicts.count('supported')} of {claims} supported"]
        parts += [f"{unchecked} not checked"] if unchecked else []
    else:
        parts = [f"{claims} not checked"]
    parts += [f"{own} in your own words"] if own else []
    return ", ".join([*parts, counted(len(report.citations.sources), "source")])


def researched_before(past: PastReport) -> str:
    return (
        f"You researched this on {spell_date(past.asked)}: “{shorten(past.question, 100)}”. "
        "That report is not remembered, so it was not used."
    )


def _legend(citations: Citations) -> str:
    approved = sorted(p.recalled.approved for p in citations.passages.values() if p.recalled)
    days = list(dict.fromkeys(map(spell_date, approved)))
    when = " and ".join(days) if len(days) < 3 else f"days from {days[0]} to {days[-1]}"
    what = f"{_RECALLED} marks what is" if citations.origin == "mixed" else "All of this is"
    return when and f"{what} from memory, approved on {when}."


def _provenance(report: Report) -> str:
    if all(claim.kind == "own" for claim in report.claims):
        return f"From memory, in your own words of {spell_date(report.retrieved)}"
    return f"From memory, researched on {spell_date(report.retrieved)}: “{flat(report.question)}”"


def _guard_start(line: str) -> str:
    return _BLOCK_START.sub(r"\\\g<0>", line)


def _longest_backticks(text: str) -> int:
    return max(map(len, regex.findall(r"`+", text)), default=0)


def _code(text: str) -> str:
    fence = "`" * (_longest_backticks(text) + 1)
    pad = " " if len(fence) > 1 else ""
    return fence + pad + text + pad + fence
