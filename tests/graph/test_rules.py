from datetime import date

import pytest

from wellread.graph.route import Asked
from wellread.graph.rules import route_by_rules


def route(message):
    return route_by_rules(Asked(message, [], date(2027, 1, 14)))


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("hi there", "conversation"),
        ("Thanks a lot, that was helpful!", "conversation"),
        ("are you a real person", "conversation"),
        ("你好", "conversation"),
        ("Thanks for the explanation", "conversation"),
        ("What's new in AI?", "quick_search"),
        ("How do you make friends?", "quick_search"),
        ("What is AT&T?", "quick_search"),
        ("What is matter?", "quick_search"),
        ("How do I write a report?", "quick_search"),
        ("What is a literature review?", "quick_search"),
        ("bitcoin", "quick_search"),
        ("Hello, what is a heat pump?", "quick_search"),
        ("Can you tell me about the Great Fire?", "quick_search"),
        ("What is Thanksgiving?", "quick_search"),
        ("What is love?", "quick_search"),
        ("Can you explain AI?", "quick_search"),
        ("Tell me about Nice", "quick_search"),
        ("What is dark matter?", "quick_search"),
        ("What is a list?", "quick_search"),
        ("东京的人口是多少？", "quick_search"),
        ("Who wrote Middlemarch?", "simple_search"),
        ("Write an in-depth report on tea", "deep_research"),
    ],
)
def test_the_intent_follows_the_words(message, intent):
    assert route(message).intent == intent


def test_each_numbered_part_gets_a_search():
    searches = route("Write a report on: (1) How is tea made? (2) Who built the bridge?").searches

    assert searches == ["How is tea made?", "Who built the bridge?"]


@pytest.mark.parametrize(
    ("message", "search", "topic", "since"),
    [
        (
            "What happened yesterday?",
            "What happened yesterday? 13 January 2027",
            "news",
            date(2027, 1, 12),
        ),
        ("Oil news this week", "Oil news this week January 2027", "news", date(2027, 1, 7)),
        ("Acme earnings last year", "Acme earnings last year 2026", "finance", date(2026, 1, 1)),
        ("Who owns USA Today?", "Who owns USA Today?", "general", None),
        ("The last year of the war", "The last year of the war", "general", None),
    ],
)
def test_relative_dates_are_spelt_out(message, search, topic, since):
    found = route(message)

    assert (found.searches, found.topic, found.since) == ([search], topic, since)
