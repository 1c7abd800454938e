import pytest
from hypothesis import given
from hypothesis import strategies as st

from wellread.text import URL, clean, count_words, flat, sentences, shorten


def test_cleaning_removes_what_breaks_databases_and_terminals():
    assert clean("a\x00b\ud800c\x1b[2Jd\r\ne\u202e") == "abc[2Jd\ne"


def test_cleaning_keeps_the_joiners_that_scripts_and_emoji_need():
    text = "می\u200cخواهم 👩\u200d🔬"
    assert clean(text) == text


@given(st.text().map(clean).map(flat))
def test_sentences_hold_all_of_the_text_in_order(line):
    pieces = [line[start:end] for start, end in sentences(line)]
    assert "".join(pieces).replace(" ", "") == line.replace(" ", "")


@pytest.mark.parametrize(
    ("line", "count"),
    [("Dr. Lee came. She left.", 2), ("Am 3. Mai kam sie.", 1), ("茶很热。冰很冷。", 2)],
)
def test_sentences_end_where_a_reader_would_end_them(line, count):
    assert len(sentences(line)) == count


@given(st.text(), st.integers(2, 40))
def test_a_shortened_text_fits(text, limit):
    assert len(shorten(text, limit)) <= limit


def test_words_are_counted_in_scripts_without_spaces():
    assert count_words("东京的人口 is large") == 5


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("Read https://a.example/b.", "https://a.example/b"),
        ("(see https://a.example/Tea_(drink))", "https://a.example/Tea_(drink)"),
        ("总结https://a.example/b。", "https://a.example/b"),
    ],
)
def test_a_link_ends_before_the_punctuation_around_it(text, url):
    assert URL.findall(text) == [url]
