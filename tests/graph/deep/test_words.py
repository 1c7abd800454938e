"""What code reads from a request, and from a reply to its plan."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wellread.graph.deep.changes import edited, to_add
from wellread.graph.deep.named import items, with_parts_for
from wellread.graph.deep.replies import as_review
from wellread.plan import Edit, Part, Plan

PLAN = Plan(title="Rail travel", depth="brief", parts=[Part(id=1, title="Fares in France")])


@pytest.mark.parametrize(
    ("request_", "named"),
    [
        ("Compare Rust, Go and C++ for servers", ["Rust", "Go", "C++"]),
        ("Rents in New York, the UK and São Paulo", ["New York", "UK", "São Paulo"]),
        ("Write on therapies (e.g., laser, IPL, LED).", ["laser", "IPL", "LED"]),
        ("Cover: 1) fares; 2) delays; 3) use a table", ["fares", "delays"]),
        ("Report on:\n- fares\n- delays\nBe brief.", ["fares", "delays"]),
        ("比较中国、日本、韩国。", ["中国", "日本", "韩国"]),
        ("EV sales in Europe. Do not cover Norway or Sweden.", []),
        ("Chad and Laos, excluding Tesla and BYD", ["Chad", "Laos"]),
        ("Solar power.\n- Audience: the board\n- Avoid jargon\n- Don't cover Peru", []),
        ("Sales between January and March 2026. Use APA or MLA.", []),
        ("Die Vor- und Nachteile der Atomkraft", []),
        ("Report on the Normans, steam engines and oxygen", ["Normans", "steam engines", "oxygen"]),
        ("Write a report on heat pumps, focusing on cost and noise", []),
        ("Write a clear, detailed and accurate report on tea", []),
        ("What Are The Pros And Cons Of Working From Home", []),
    ],
)
def test_the_items_of_a_request(request_, named):
    assert items(request_) == named


@given(
    st.lists(st.sampled_from(["Peru", "Chad", "Laos", "Fiji", "Oman", "France"]), unique=True),
    st.integers(1, 4),
)
def test_every_item_is_searched_for_however_few_parts_are_allowed(wanted, most):
    parts = with_parts_for(PLAN, wanted, most).parts

    planned = " ".join(" ".join([part.title, *part.queries]) for part in parts)
    assert len(parts) <= most and all(item in planned for item in wanted)


@pytest.mark.parametrize(
    ("item", "title"), [("United States", "US fares"), ("UK", "The United Kingdom")]
)
def test_an_abbreviation_is_not_a_missing_item(item, title):
    plan = PLAN.but(parts=[Part(id=1, title=title)])

    assert with_parts_for(plan, [item], 5) == plan


@pytest.mark.parametrize(
    "words", ["No need to cover Japan", "Please include more recent numbers", "Don't add Japan"]
)
def test_code_adds_nothing_that_was_not_plainly_asked_for(words):
    assert to_add(words) == []


def test_an_edited_part_is_searched_for_with_the_plans_subject():
    edit = Edit(id=1, title="Fares in France", question="How have they changed since 2022?")

    assert edited(PLAN, [edit]).parts[0].queries[0].endswith("since 2022? Rail travel")


@given(st.text(max_size=200))
def test_any_request_can_be_read(text):
    assert with_parts_for(PLAN, items(text), 5).parts


@pytest.mark.parametrize(
    ("message", "start", "words"),
    [
        ("[ACCEPTED]", True, ""),
        ("Looks good, go ahead!", True, ""),
        ("[edit plan] What about costs?", False, "What about costs?"),
        ("What about Japan?", False, "What about Japan?"),
        ("yes, but drop France", False, "yes, but drop France"),
        ("Can Japan be added?", False, "Can Japan be added?"),
        ("能加上日本吗？", False, "能加上日本吗？"),
        ("也包括日本", False, "也包括日本"),
    ],
)
def test_a_reply_to_the_plan(message, start, words):
    review = as_review(message, PLAN)

    assert (review.start, review.words) == (start, words)


@pytest.mark.parametrize(
    "message",
    [
        "Who wrote Emma?",
        "Write a report on tea",
        "thanks",
        "history of Rome",
        "wait",
        "Summarise https://a.example",
    ],
)
def test_what_is_not_a_reply_to_the_plan(message):
    assert as_review(message, PLAN) is None
