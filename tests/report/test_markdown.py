from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.samples import passage
from wellread.report.markdown import Markdown
from wellread.report.model import Block, Citations, Finding, Section, Span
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

    assert seen(markdown) == [f"{title} · a.example"]
    assert VIEWER.render(markdown).count("<a href=") == 1
