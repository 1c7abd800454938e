"""Small talk with no model, and what a model is allowed to call small talk."""

from datetime import date

import pytest

from wellread.errors import EmbeddingError
from wellread.evidence.embedder import Embedder
from wellread.graph.likeness import Likeness
from wellread.graph.route import Asked
from wellread.graph.rules import route_by_rules
from wellread.graph.small_talk import may_be_small_talk, sounds_like_small_talk
from wellread.settings import Settings

TALK = ["It was a joy to chat with you", "Which name do you go by?", "What topics can you handle?"]


async def intent(message):
    asked = Asked(message, [], date(2027, 1, 14))
    return (await Likeness(Embedder(Settings())).route(asked, route_by_rules(asked))).intent


async def test_quote_mode_does_not_search_for_small_talk_even_after_a_report(me, web):
    await me.ask("What is a heat pump?")

    assert {(await me.ask(message)).report.intent for message in TALK} == {"conversation"}
    assert len(web.searches) == 1


@pytest.mark.parametrize(
    "message",
    ["How do you boil eggs?", "Hi, what is a bot?", "What's the time?", "Who created AI?"],
)
async def test_a_question_in_the_words_of_small_talk_is_searched(message):
    assert (await intent(message)).endswith("search")


@pytest.mark.parametrize("message", ["bitcoin", "What is a heat pump?", "Do you know about Peru?"])
def test_an_ordinary_question_does_not_wait_for_the_embedding_model(message):
    assert not sounds_like_small_talk(message)


async def test_with_no_embedding_model_the_plain_rules_decide(monkeypatch):
    async def fail(*_):
        raise EmbeddingError("No model.")

    monkeypatch.setattr(Embedder, "embed", fail)

    assert (await intent("thanks"), await intent(TALK[2])) == ("conversation", "quick_search")


@pytest.mark.parametrize("message", TALK)
def test_a_model_may_call_small_talk_so(message):
    assert may_be_small_talk(message)


@pytest.mark.parametrize(
    "message",
    ["How do you make friends?", "I need the population of Peru", "What can I do about damp?"],
)
def test_a_model_may_not_leave_a_question_unsourced(message):
    assert not may_be_small_talk(message)
