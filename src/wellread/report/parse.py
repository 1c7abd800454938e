"""A model's Markdown, read into a section. Code builds every citation; the model's links go."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import regex
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from wellread.report.inline import Line
from wellread.report.model import CELL, Block, Citations, Finding, Passage, Section, Span
from wellread.text import clean, sentences

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("reference")
# The model was asked for no list of sources, and one that it writes anyway cannot be trusted.
_OWN_SOURCES = regex.compile(
    r"(?im)^[#*_ ]*(?:sources?|references?|citations|bibliography|quellen|fuentes|参考文献|来源)"
    r"[*_:： ]*(?:$(?P<list>(?:\n(?!#).*)*)|(?<=:[*_ ]*)\[\d.*)"
    r"|^ *\[\^?\d+\]: .*"
)
# A list of the sources of iron, by contrast, has a mark after each item.
_CITED = regex.compile(r"\p{L}[.。]? ?(?:\[\d+\])+[.。 |]*$", regex.M)


Origin = Callable[[str], Passage | None]


def parse_section(
    markdown: str, offered: Sequence[Passage], citations: Citations, origin: Origin = lambda _: None
) -> Section:
    """`[n]` in the text is the nth offered passage, and `origin` finds an unmarked finding's.

    What is cited is added to `citations`.
    """
    markdown = _OWN_SOURCES.sub(
        lambda found: found[0] if _CITED.search(found["list"] or "") else "", clean(markdown)
    )
    blocks = _Reader(offered, citations, origin).blocks(SyntaxTreeNode(_MARKDOWN.parse(markdown)))
    return Section(blocks=[block for block in blocks if block.findings or block.text.strip()])


@dataclass
class _Reader:
    offered: Sequence[Passage]
    citations: Citations
    origin: Origin

    def blocks(self, parent: SyntaxTreeNode, depth: int = 0) -> Iterator[Block]:
        for node in parent.children:
            match node.type:
                case "paragraph":
                    line = self.line([node])
                    findings = self.findings(line, _sentences(line))
                    yield Block(kind="paragraph", findings=findings)
                case "heading":
                    text = self.line([node]).text.strip()
                    yield Block(kind="heading", text=text, depth=int(node.tag[1]))
                case "fence" | "code_block":
                    text = Line(self.offered).vetted(node.content.rstrip("\n"))
                    language = regex.match(r"[\w+#-]*", node.info)
                    yield Block(kind="code", text=text, language=language[0] if language else "")
                case "blockquote":
                    yield from self.blocks(node, depth)
                case "bullet_list" | "ordered_list":
                    yield from self.items(node, depth)
                case "table":
                    header, *rows = (row for part in node.children for row in part.children)
                    findings = [finding for row in rows for finding in self.whole(row.children)]
                    yield Block(
                        kind="table", text=self.line(header.children).text, findings=findings
                    )

    def items(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            own = [child for child in item.children if child.type == "paragraph"]
            yield Block(
                kind="bullet" if node.type == "bullet_list" else "numbered",
                findings=self.whole(own, " "),
                depth=depth,
                number=number,
            )
            item.children = [child for child in item.children if child not in own]
            yield from self.blocks(item, depth + 1)

    def line(self, nodes: Sequence[SyntaxTreeNode], separator: str = CELL) -> Line:
        line = Line(self.offered)
        for position, node in enumerate(nodes):
            line.text += separator if position else ""
            if node.children and (inline := node.children[0].token):
                line.read(inline)
        return line

    def whole(self, nodes: Sequence[SyntaxTreeNode], separator: str = CELL) -> list[Finding]:
        line = self.line(nodes, separator)
        return self.findings(line, [(0, len(line.text.rstrip(" ")))] if line.text.strip() else [])

    def findings(self, line: Line, bounds: list[tuple[int, int]]) -> list[Finding]:
        if not bounds:
            return []
        ends = [end for _, end in bounds]
        if line.cites and line.cites[0].at == 0:
            # This writer puts a mark before its sentence; the reader expects it after.
            for cite in line.cites:
                if cite.at == 0 or (cite.spaced and cite.at in ends[:-1]):
                    cite.at = next(end for end in ends if end > cite.at)
        findings = []
        for previous_end, (start, end) in zip([0, *ends], bounds, strict=False):
            cited = {
                (max(cite.at - start, 0), cite.passage.id): cite.passage
                for cite in line.cites
                if previous_end < cite.at <= end
            }
            if not cited and (passage := self.origin(line.text[start:end])):
                cited = {(end - start, passage.id): passage}
            marks = [self.citations.mark(passage, at) for (at, _), passage in cited.items()]
            spans = [
                Span(start=max(s.start - start, 0), end=min(s.end, end) - start, style=s.style)
                for s in line.spans
                if s.start < end and s.end > start
            ]
            findings.append(Finding(text=line.text[start:end], marks=marks, spans=spans))
        return findings


def _sentences(line: Line) -> list[tuple[int, int]]:
    bounds: list[tuple[int, int]] = []
    for start, end in sentences(line.text):
        if bounds and any(s.style == "code" and s.start < start < s.end for s in line.spans):
            start = bounds.pop()[0]
        bounds.append((start, end))
    return bounds
