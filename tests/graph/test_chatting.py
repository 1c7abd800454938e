"""Turns that lean on the chat, and turns that must not."""

from datetime import timedelta

import pytest
import time_machine

from tests.fakes.model import between
from tests.person import shown
from wellread.storage.tables import now

QUESTION = "What is a heat pump?"


@pytest.mark.parametrize(
    "message", ["thanks", "Hello!", "ok thanks, bye", "What can you do?", "Danke!"]
)
async def test_small_talk_is_never_searched_whatever_the_router_would_say(me, model, web, message):
    model.routes = [{"question": "What is cloud computing?", "queries": ["cloud computing"]}]

    turn = await me.ask(message)

    assert (turn.report.intent, turn.status, shown(turn)) == (
        "conversation",
        "done",
        "Glad to help.",
    )
    assert web.searches == []


async def test_the_router_cannot_change_the_subject(me, model, web):
    model.routes = [{"question": "What is cloud computing?", "queries": ["cloud computing"]}]

    turn = await me.ask(QUESTION)

    assert (turn.report.question, web.queries) == (QUESTION, [QUESTION])


@pytest.mark.parametrize("message", [QUESTION, "heat pumps", "I want to know about heat pumps"])
async def test_a_factual_question_is_searched_even_if_the_router_calls_it_chat(
    me, model, web, message
):
    model.routes = [{"intent": "conversation", "queries": []}]

    assert (await me.ask(message)).public()["sources"]


async def test_tea_stays_out_of_the_bridges_report(me, model, web):
    await me.ask("How is green tea made?")
    turn = await me.ask("How does a suspension bridge stand?")

    assert "tea" not in " ".join([web.queries[1], model.write_prompts[1], shown(turn)]).lower()


async def test_a_question_that_leans_on_the_chat_is_rewritten_and_remembered_so(me, model, web):
    await me.ask("What is the capital of Spain?")
    model.routes = [
        {"question": "What is the capital of France?", "queries": ["capital of France"]}
    ]

    turn = await me.remember("And in France?")

    assert "What is the capital of Spain?" in model.route_prompts[1]
    assert turn.report.question == between("question", model.write_prompts[1])
    assert (await me.elsewhere().ask("What is the capital of France?")).report.origin == "memory"


async def test_a_rewritten_question_is_looked_up_in_memory(me, model, web):
    await me.elsewhere().remember("What is the capital of France?")
    await me.ask("What is the capital of Spain?")
    model.routes = [{"question": "What is the capital of France?"}]

    assert (await me.ask("And in France?")).report.origin == "memory"
    assert len(web.searches) == 2


async def test_quote_mode_carries_the_subject_over(me, web):
    await me.ask("What is the capital of Spain?")
    turn = await me.ask("And in France?")

    assert web.queries[1] == "capital France"
    assert shown(turn).startswith("> The capital of France is Paris")


@pytest.mark.parametrize("message", ["Why?", "Tell me more", "What do you mean by that?"])
async def test_why_is_answered_from_the_report_at_hand(me, model, web, message):
    await me.ask(QUESTION)
    await me.ask("thanks")

    turn = await me.ask(message)

    assert (turn.report.intent, turn.report.offer, len(web.searches)) == (
        "follow_up",
        "bookmark",
        1,
    )
    assert "moves heat" in between("earlier_answer", model.write_prompts[-1])
    assert turn.public()["sources"]


@pytest.mark.parametrize("from_memory", [False, True])
async def test_the_second_point_is_found_after_a_restart_or_a_memory_hit(
    launch, model, web, from_memory
):
    before = await launch()
    first = await before.remember(QUESTION)
    if from_memory:
        before = before.elsewhere()
        assert (await before.ask(QUESTION)).report.origin == "memory"
    me = await launch()
    me.conversation = before.conversation

    await me.ask("Explain the second point")

    (point,) = first.report.points[1]
    assert between("point_asked_about", model.write_prompts[-1]) == point.text
    assert point.text[:-1] in between("passages", model.write_prompts[-1]).split("\n\n")[0]
    assert len(web.searches) == 1


async def test_quote_mode_explains_a_point_with_its_whole_passage(me, web):
    first = (await me.ask(QUESTION)).report

    turn = await me.ask("explain the 2nd point")

    passage = first.citations.passages[first.points[1][0].marks[0].passage]
    assert turn.report.findings[0].text == passage.text
    assert len(web.searches) == 1


async def test_a_point_that_does_not_exist_is_asked_about(me, model):
    await me.ask(QUESTION)

    assert "makes 3 points" in shown(await me.ask("Explain point 9"))


@pytest.mark.parametrize("message", ["Why?", "Summarise this", "research again", "???"])
async def test_with_nothing_at_hand_the_person_is_asked_for_a_subject(me, web, message):
    assert "Say what you would like researched" in shown(await me.ask(message))
    assert web.searches == []


async def test_a_follow_up_searches_only_for_what_its_passages_lack(me, web):
    await me.ask("How is green tea made?")

    await me.ask("Why is it bitter?")
    assert len(web.searches) == 1
    await me.ask("Does it contain caffeine?")
    assert web.queries[1:] == ["green tea made contain caffeine"]


async def test_a_follow_up_on_old_evidence_says_how_old_it_is(me):
    await me.ask(QUESTION)

    with time_machine.travel(now() + timedelta(days=400)):
        turn = await me.ask("Why?")

    assert "may be outdated" in shown(turn)
    assert turn.report.offer is None


async def test_one_point_after_another_is_of_the_same_report(me, model):
    first = await me.ask(QUESTION)
    model.writings = ["It is so [1]."]
    await me.ask("Explain the second point")

    await me.ask("Explain the third point")

    assert between("point_asked_about", model.write_prompts[-1]) == first.report.points[2][0].text


@pytest.mark.parametrize(
    "message", ["Any downsides?", "As a table", "Explain [1]", "Pros and cons?"]
)
async def test_quote_mode_keeps_the_subject_of_a_question_that_has_none(me, message):
    await me.ask(QUESTION)

    assert (await me.ask(message)).report.intent == "follow_up"


@pytest.mark.parametrize(
    "message",
    [
        "How many bridges are there?",
        "Also, what is the capital of Spain?",
        "Is it worth brewing tea?",
    ],
)
async def test_quote_mode_does_not_join_a_new_question_to_the_last(me, web, message):
    await me.ask(QUESTION)
    await me.ask(message)

    assert web.queries[1] == message


async def test_the_model_can_tell_the_rules_that_a_question_is_new(me, model):
    await me.ask(QUESTION)
    message = "Why is it so bitter, green tea?"

    assert (await me.ask(message)).report.question == message
    assert "heat pump" not in model.write_prompts[1]


async def test_a_rewrite_in_another_language_than_the_chat_is_accepted(me, model, web):
    await me.ask(QUESTION)
    rewrite = "Wie teuer ist eine Wärmepumpe?"
    model.routes = [{"question": rewrite, "queries": ["heat pump costs"], "language": "German"}]

    assert (await me.ask("Wie teuer ist das?")).report.question == rewrite
    assert web.queries[1] == "heat pump costs"


@pytest.mark.parametrize(
    "message", ["Vielen Dank, das war hilfreich", "Thanks, now I see why it is cheap"]
)
async def test_longer_thanks_are_small_talk_when_the_model_says_so(me, model, web, message):
    model.routes = [{"intent": "conversation", "queries": []}]

    assert (await me.ask(message)).report.intent == "conversation"


async def test_a_new_question_about_a_stale_report_is_searched(me, model, web):
    model.routes = [{"shelf_life": "fast"}]
    await me.ask("What do heat pumps cost?")
    model.routes = [
        {"intent": "follow_up", "question": "Are heat pump costs rising?", "queries": []}
    ]

    with time_machine.travel(now() + timedelta(days=20)):
        report = (await me.ask("Is the trend rising?")).report
        assert now() - report.retrieved < timedelta(minutes=1)

    assert report.shelf_life == "fast"
