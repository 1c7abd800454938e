from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.samples import passage
from wellread.report.markdown import Markdown
from wellread.report.model import Block, Citations, Finding, Report, Section, Span
from wellread.text import flat

VIEWER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TEXTS = (
    st.lists(
        st.sampled_from(
            [
                *"[]()<>!*_`|\\#-+=:.~&$1a ",
                "&amp;",
                "<b>",
                "http://a.example/_b_",
                "me@a.example",
                "茶",
            ]
        ),
        min_size=1,
        max_size=12,
    )
    .map(lambda pieces: flat("".join(pieces)))
    .filter(bool)
)


def seen(markdown):
    """The text of each line as a viewer shows it."""
    lines = [token.children for token in VIEWER.parse(markdown) if token.type == "inline"]
    return ["".join(child.content for child in line) for line in lines]


@given(TEXTS, st.sampled_from(["paragraph", "bullet", "numbered", "quote"]))
@example("site:example, $5 and $6, <b>, | or ]", "paragraph")
def test_a_finding_is_shown_as_written(text, kind):
    section = Section(blocks=[Block(kind=kind, findings=[Finding(text=text)])])

    assert seen(Markdown().body([section], [])) == [text]


@given(TEXTS, TEXTS)
def test_a_heading_and_a_table_are_shown_as_written(first, second):
    table = Block(
        kind="table", text=f"{first}\t{second}", findings=[Finding(text=f"{second}\t{first}")]
    )
    section = Section(blocks=[Block(kind="heading", text=first), table])

    assert seen(Markdown().body([section], [])) == [first, first, second, second, first]


@given(TEXTS, st.integers(0, 8), st.integers(1, 8), st.sampled_from(["strong", "em", "code"]))
def test_a_style_never_changes_the_words(text, start, length, style):
    start = min(start, len(text) - 1)
    span = Span(start=start, end=min(start + length, len(text)), style=style)
    section = Section(blocks=[Block(kind="paragraph", findings=[Finding(text=text, spans=[span])])])

    (line,) = seen(Markdown().body([section], []))
    assert line.replace(" ", "") == text.replace(" ", "")


@given(TEXTS, TEXTS)
def test_a_title_and_its_address_stay_one_link(title, path):
    cited = passage("Tea.", title=title)
    cited = cited.but(source=cited.source.but(url=f"https://a.example/{path}"))
    citations = Citations()
    citations.mark(cited, 0)
    markdown = Markdown().body([], citations.sources)

    assert seen(markdown) == [
        f"{title} · a.example, read {cited.source.retrieved.astimezone().date()}"
    ]
    assert VIEWER.render(markdown).count("<a href=") == 1


def judged(*verdicts, block="bullet", text="Tea is hot.", model="writer", **source):
    cited = passage("Tea is hot.")
    cited = cited.but(source=cited.source.but(**source))
    citations = Citations()
    marks = [citations.mark(cited, len(text.rstrip(".")))]
    findings = [Finding(text=text, marks=marks, verdict=verdict) for verdict in verdicts]
    blocks = (
        [Block(kind="paragraph", findings=[Finding(text="So:", kind="aside")])] if model else []
    )
    blocks += [Block(kind=block, text="Drink\tHeat", findings=[finding]) for finding in findings]
    return Report(
        question="?",
        intent="quick_search",
        model=model,
        sections=[Section(blocks=blocks)],
        citations=citations,
    )


def test_a_doubtful_claim_is_marked_in_words_and_a_good_one_stays_clean():
    report = judged("supported", "unclear", "unsupported", "unchecked")

    assert seen(Markdown().report(report))[:5] == [
        "So:",
        "Tea is hot [1].",
        "Tea is hot [1]. (? unclear)",
        "Tea is hot [1]. (⚠ unsupported)",
        "Tea is hot [1]. (not checked)",
    ]


def test_a_doubtful_row_is_marked_in_its_last_cell():
    report = judged("unsupported", block="table", text="Tea\thot")

    assert seen(Markdown().report(report))[3:5] == ["Tea", "hot [1] (⚠ unsupported)"]


@pytest.mark.parametrize(
    ("report", "line"),
    [
        (judged("supported", "unclear"), "1 of 2 claims supported, 1 source"),
        (judged("supported", "unchecked"), "1 of 2 claims supported, 1 not checked, 1 source"),
        (judged("unchecked", "unchecked"), "2 claims not checked, 1 source"),
        (judged("supported", block="quote", model=None), "1 word-for-word quotation, 1 source"),
    ],
)
def test_one_line_sums_up_after_the_sources(report, line):
    assert Markdown().report(report).endswith(f"\n\n{line}")


def test_a_source_is_listed_with_its_kind_and_date():
    report = judged("supported", url="https://arxiv.org/abs/1", published=date(2026, 1, 2))

    assert "A · arxiv.org, preprint, 2026-01-02" in seen(Markdown().report(report))
