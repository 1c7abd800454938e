"""One line of a model's Markdown, read into plain text, styles and cited passage numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import regex
from markdown_it.token import Token

from wellread.report.model import Passage, Span, Style
from wellread.text import ADDRESS

# Passage numbers start at 1 and stay under 1,000, so `a[0]` and `[2018]` are plain text.
_NUMBER = r"[1-9]\d{0,2}"
_RANGE = regex.compile(rf"({_NUMBER})(?:\s*[-–]\s*({_NUMBER}))?")
_NUMBERS = rf"(?:\^|(?i:passages?|sources?)\s*)?{_NUMBER}(?:\s*[-–,;，、]\s*{_NUMBER})*"
_MARK = rf"(?:\[\[{_NUMBERS}\]\]|[\[【［]{_NUMBERS}(?:†[^\]】]*)?[\]】］])"
_MARKS = rf"{_MARK}(?:[\s,;]*{_MARK})*"
_MARK_OR_URL = regex.compile(
    rf"(?P<marks>\({_MARKS}\)|{_MARKS})|\({ADDRESS.pattern}\)|{ADDRESS.pattern}"
)
# "The list [1, 2, 3]", "between [1, 100]" and "arr[1] is" cite nothing.
_DATA = regex.compile(
    r"(?<=(?:\b(?:list|array|interval|range|vector|tuple|returns|is|or|to|in|between|of)|=) )"
    r"\[\d+, ?\d|(?<=[a-z_])\[\d+\] ?(?:[=+]|(?:is|returns|gives|holds)\b)"
)
_HARMLESS = regex.compile(r"https?://(?:localhost|127\.0\.0\.1|(?:\w+\.)?example\.com)(?:[:/]|$)")
_LINKED_MARK = regex.compile(rf"{_NUMBERS}|{_MARK}")


@dataclass
class Cite:
    at: int
    passage: Passage
    spaced: bool  # it stood apart from the word before it


@dataclass
class Line:
    offered: Sequence[Passage]
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    cites: list[Cite] = field(default_factory=list)

    def read(self, inline: Token) -> None:
        styles: list[Style] = []
        link_start = 0
        link = ""
        for token in inline.children or []:
            match token.type:
                case "text":
                    self._add_prose(token.content, styles[0] if styles else None)
                case "code_inline":
                    self.add(self.vetted(token.content), "code")
                case "softbreak" | "hardbreak":
                    self.add(" ")
                case "strong_open" | "em_open":
                    styles.append("strong" if token.tag == "strong" else "em")
                case "strong_close" | "em_close":
                    styles.pop()
                case "link_open":
                    link_start, link = len(self.text), str(token.attrs["href"])
                case "link_close":
                    self._end_link(link_start, link)

    def add(self, text: str, style: Style | None = None) -> None:
        text = regex.sub(r"\s+", " ", text)
        if not self.text or self.text[-1].isspace():
            text = text.lstrip()
        if style and text:
            start = len(self.text)
            if self.spans and (self.spans[-1].end, self.spans[-1].style) == (start, style):
                start = self.spans.pop().start
            self.spans.append(Span(start=start, end=len(self.text + text), style=style))
        self.text += text

    def _add_prose(self, text: str, style: Style | None) -> None:
        at = 0
        for found in _MARK_OR_URL.finditer(text):
            self.add(text[at : found.start()], style)
            at = found.end()
            if found["marks"] and _DATA.match(text, found.start()):
                data, bracket, marks = found["marks"].partition("]")
                self.add(data + bracket, style)
                at -= len(marks)
                return self._add_prose(text[at:], style)
            if found["marks"]:
                self._cite(found["marks"])
            elif self._retrieved(found[0]):
                self.add(found[0], style)
            else:
                self._cut(len(self.text.rstrip(" ")))
        return self.add(text[at:], style)

    def vetted(self, code: str) -> str:
        """Code gets copied and run, so an invented address in it does more harm than a link."""
        return ADDRESS.sub(
            lambda url: url[0] if self._retrieved(url[0]) or _HARMLESS.match(url[0]) else "ADDRESS",
            code,
        )

    def _retrieved(self, text: str) -> bool:
        url = ADDRESS.search(text)
        known = (known for p in self.offered for known in (p.source.url, *ADDRESS.findall(p.text)))
        return url is not None and url[0] in known

    def _end_link(self, start: int, url: str) -> None:
        """A link keeps its words and loses its target, which at most becomes a citation."""
        label = self.text[start:]
        if _LINKED_MARK.fullmatch(label):
            self._cut(start)
            self._cite(label)
        elif label and (passage := next((p for p in self.offered if p.source.url == url), None)):
            self.cites.append(Cite(len(self.text), passage, spaced=False))

    def _cite(self, marks: str) -> None:
        spaced = self.text.endswith(" ")
        self._cut(len(self.text.rstrip(" ")))
        for first, last in _RANGE.findall(regex.sub(r"†[^\]】]*", "", marks)):
            for passage in self.offered[int(first) - 1 : int(last or first)]:
                self.cites.append(Cite(len(self.text), passage, spaced))

    def _cut(self, end: int) -> None:
        self.text = self.text[:end]
        self.spans = [s.but(end=min(s.end, end)) for s in self.spans if s.start < end]
        for cite in self.cites:
            cite.at = min(cite.at, end)
