"""Markdown as Chainlit must be given it."""

import regex
from chainlit.config import config

from wellread.report.markdown import Markdown, is_checked, is_quoted, researched_before
from wellread.report.model import PastReport, Report
from wellread.text import flat
from wellread.turn import Turn

NOT_CHECKED = "These claims were not checked against their sources."

_SECTION_BREAK = regex.compile(r"(?ms)^(`{3,}).*?^\1$(*SKIP)(*FAIL)|\n\n(?=## |---\n)")


class ChatMarkdown(Markdown):
    def escape(self, text: str) -> str:
        # Chainlit drops ":word" as a directive, and draws a zero-width space as its cursor.
        text = text.replace("\u200b", "")
        return regex.sub(r":(?=[\p{L}\p{N}])", r"\\:", super().escape(text))

    def foot(self, sources: str, total: str) -> list[str]:
        return [total, sources]

    def undecided(self, past: PastReport) -> str:
        address = f"{config.run.root_path}/thread/{past.conversation}#step-{past.turn}-question"
        return f"{self.text(researched_before(past))} {self.link('Open that report', address)}"

    def report(self, report: Report) -> str:
        unchecked = report.citations.sources and not is_checked(report.claims)
        warnings = [NOT_CHECKED] if unchecked and not is_quoted(report) else []
        # Set as quotations, notices could not be told from the passages of quote mode.
        notices = map(self.notice, report.notices + warnings)
        return "\n\n".join(filter(None, [*notices, super().report(report.but(notices=[]))]))

    def notice(self, text: str) -> str:
        return f"**{self.text(flat(text))}**"


class LinkedMarkdown(ChatMarkdown):
    """Each mark and tag is a link to its own evidence.

    A draft's link counts within its section, so it stays true while earlier sections grow.
    """

    def __init__(self, turn: Turn) -> None:
        self._root = f"{config.run.root_path}/evidence/{turn.id}"
        self._report = turn.report
        drafts = [] if turn.report else turn.shown_drafts
        self._places = [(d, n) for d in drafts for n, _ in enumerate(d.section.findings, 1)]
        self._sources = turn.draft[1].sources if drafts else []

    def mark(self, finding: int, source: int) -> str:
        own = source
        if not self._report:
            draft, _ = self._places[finding - 1]
            urls = [cited.url for cited in draft.citations.sources]
            own = urls.index(self._sources[source - 1].url) + 1
        return self.link(f"[{source}]", f"{self._address(finding)}/{own}")

    def tag(self, finding: int, words: str) -> str:
        return self.link(words, f"{self._address(finding)}/all")

    def _address(self, finding: int) -> str:
        if self._report:
            return f"{self._root}/{self._report.version}/{finding}"
        draft, number = self._places[finding - 1]
        return f"{self._root}/draft-{draft.index}/{number}"


MARKDOWN = ChatMarkdown()


def in_sections(markdown: str) -> list[str]:
    """Cut before each main heading and before the sources, but never within code."""
    return _SECTION_BREAK.split(markdown)[::2]
