import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import page, passage
from wellread.evidence.copies import without_copies
from wellread.evidence.embedder import Embedder
from wellread.evidence.rank import rank
from wellread.evidence.split import PASSAGE_CHARS, split
from wellread.settings import Settings

PROSE = "A heat pump moves heat from a cold place to a warm one, and uses little electricity."


def texts(text):
    return [piece.text for piece in split(page(text))]


@pytest.mark.parametrize(
    "junk",
    [
        "Home\nHeat pumps\nBoilers\nAbout us\nContact",
        "Home | Heat pumps | Boilers | About us | Log in | Heat pump offers",
        "We use cookies to give you the best experience of heat pumps.",
        "© 2026 Heat Pump Weekly. All rights reserved.",
        "[Home](/) [Heat pumps](/pumps)",
        'Smith, J. (2019). "Heat pumps in cold climates". Energy Review. 12 (3): 45-67.',
        '^ "How heat pumps work". Archived from the original. Retrieved 3 May 2021.',
        "12. Lee K, Park S. Heat pump efficiency. J Energy. 2020;4(2):11. doi:10.1000/1",
        "Ann Lee writes on heat pumps. Follow her on Mastodon at @annlee.",
        "Contributing: Ann Lee, Heat Pump Weekly; Bo Park, Boiler News.",
        "This story has been updated with new information.",
        "Read more: Ten things to know before you buy a heat pump.",
        "Like heat pumps? Sign up for the weekly newsletter.",
        "What we know:",
        ".",
    ],
)
def test_menus_and_bibliographies_are_not_evidence(junk):
    assert texts(f"{junk}\n{PROSE}\n{junk}") == [PROSE]


@pytest.mark.parametrize(
    "text",
    [
        "Please enable cookies.\nSorry, you have been blocked.",
        "Verifying you are human. This may take a while.",
    ],
)
def test_a_block_page_is_not_evidence(text):
    assert texts(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Smith (2019) found that heat pumps work well in the cold, as Lee did before.",
        "To enable cookies in this browser, open its settings. " + f"{PROSE} " * 6,
        "In a trial in The Lancet (doi:10.1000/1, vol. 397), the vaccine cut deaths by 90%.",
        "A 403 Forbidden error means that the server understood the request and refused it.",
        "Residents can sign up to get the grant from Monday.",
        "The regulator found that the website uses cookies without consent.",
        "Email the help desk at help@pumps.example to claim a refund.",
        "Boiling point: 100 °C",
        "东京是日本的首都。人口约一千四百万。",
    ],
)
def test_prose_that_only_looks_like_junk_is_kept(text):
    assert texts(text)


def test_short_lines_are_kept_when_they_are_a_list_or_hold_figures():
    text = "The plan has three tiers:\nBasic\nPlus\nPro\nIt is billed monthly.\n"
    text += "Height 330 m\nOpened 1889"

    assert texts(text) == [
        "The plan has three tiers: Basic; Plus; Pro",
        "It is billed monthly.",
        "Height 330 m; Opened 1889",
    ]


def test_a_pages_footnotes_cannot_pass_for_our_marks():
    text = "Tea is hot.[12][13] It is wet [4], and f(a)[1] is code.[citation needed]"

    assert texts(text) == ["Tea is hot. It is wet, and f(a)[1] is code."]


@given(st.lists(st.integers(1, 400), min_size=1, max_size=12), st.sampled_from([" ", ""]))
def test_a_long_paragraph_is_cut_up_and_nothing_is_lost(lengths, space):
    text = " ".join(
        "Start " + space.join(f"w{n}x{at}" for at in range(length)) + " end."
        for n, length in enumerate(lengths)
    )

    pieces = texts(text)

    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, pieces)) <= 2 * PASSAGE_CHARS


def test_a_page_that_only_shares_a_quotation_is_not_a_copy():
    first = [
        passage(PROSE, "a"),
        passage("Its makers have sold a great many of them abroad since the spring.", "a"),
    ]
    own = [
        passage(f"Reviewer {n} had quite another thing to say about it, {n} times.", "b")
        for n in range(4)
    ]

    assert without_copies([first, [passage(PROSE, "b"), *own]]) == [first, own]


async def test_meaning_finds_the_passage_that_shares_no_word():
    passages = [
        passage("The bridge opened in spring."),
        passage("Physicians advise sleeping more."),
    ]

    best = await rank(passages, ["What do doctors recommend?"], 1, Embedder(Settings()))

    assert best == [passages[1]]


async def test_each_part_of_a_question_gets_its_passage():
    tea = [passage(f"Green tea fact {n}: green tea is tea.") for n in range(9)]
    bridge = passage("One bridge has cables.")

    assert bridge in await rank([*tea, bridge], ["green tea", "bridge"], 2, None)


def test_a_passage_keeps_its_heading_and_a_list_within_an_article_is_kept():
    text = "Version 2\nThis release removed it.\nVersion 1\nThis release added it.\n"
    text += "Austria\nBelgium\nCroatia\nThose have signed."

    assert [(p.heading, p.text) for p in split(page(text))] == [
        ("Version 2", "This release removed it."),
        ("Version 1", "This release added it."),
        ("Version 1", "Austria; Belgium; Croatia"),
        ("", "Those have signed."),
    ]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("What is a heat pump?", True),
        ("What does 热泵 mean in English?", True),
        ("1889", True),
        ("什么是热泵？", False),
        ("iPhone 15 Pro 的价格是多少？", False),
        ("हीट पंप क्या है?", False),
        ("ما هي المضخة الحرارية؟", False),
    ],
)
def test_an_english_model_does_not_read_other_scripts(text, read, tmp_path):
    (tmp_path / "config.json").write_text('{"vocab_size": 250037}')
    multilingual = Embedder(Settings.load({"WELLREAD_EMBEDDING_MODEL": str(tmp_path)}))

    assert Embedder(Settings()).reads(text) == read
    assert multilingual.reads(text)
