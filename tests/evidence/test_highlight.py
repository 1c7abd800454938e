import pytest
from hypothesis import given
from hypothesis import strategies as st

from wellread.evidence.highlight import highlight, scrolling_to

PASSAGE = "Frost forms in damp weather. Pumps cost 7,000 pounds to install. Radiators are larger."


def marked(claim, passage=PASSAGE):
    return {
        passage[found.start : found.end]: [passage[start:end] for start, end in found.words]
        for found in highlight(claim, passage)
    }


def test_the_supporting_sentence_is_found_with_its_words_and_figures():
    assert marked("Installing a pump takes 7000 pounds.") == {
        "Pumps cost 7,000 pounds to install.": ["Pumps", "7,000 pounds to install"]
    }


def test_a_figure_that_differs_is_not_marked():
    assert list(marked("Pumps cost 7,500 pounds.").values()) == [["Pumps cost", "pounds"]]


def test_a_further_sentence_needs_more_than_one_shared_word():
    assert len(marked("Pumps cost pounds, and need larger radiators.")) == 2
    assert len(marked("Pumps cost pounds, in any weather.")) == 1


def test_text_without_spaces_is_marked():
    assert marked("绿茶用80度的水", "红茶很浓。冲泡绿茶需要80度的热水。") == {
        "冲泡绿茶需要80度的热水。": ["绿茶", "80度的"]
    }


def test_nothing_is_marked_when_nothing_is_shared():
    assert marked("Tea is bitter.") == {}


@given(*[st.text("ab 1,.\n绿茶。İß", max_size=40)] * 2)
def test_marks_nest_and_never_overlap(claim, passage):
    edges = [0]
    for found in highlight(claim, passage):
        edges += [found.start, *(edge for word in found.words for edge in word), found.end]

    assert [*edges, len(passage)] == sorted([*edges, len(passage)])


@pytest.mark.parametrize(
    ("anchor", "text", "fragment"),
    [
        ("", "Air-source, R&D.", "#:~:text=Air%2Dsource%2C%20R%26D"),
        ("#top:~:text=old", "茶。", "#top:~:text=%E8%8C%B6"),
        ("", "a b c d e f g h i", "#:~:text=a%20b%20c%20d,f%20g%20h%20i"),
        ("", "…", ""),
    ],
)
def test_an_address_scrolls_to_the_text(anchor, text, fragment):
    assert scrolling_to(f"https://a.example/{anchor}", text) == f"https://a.example/{fragment}"


def test_one_word_in_common_with_a_long_claim_is_not_highlighted():
    claim = "By March oil had gone up to nearly four times its level."

    assert highlight(claim, "The system limited old oil. Motorists queued.") == []
