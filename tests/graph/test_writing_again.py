"""Choosing a writer, and writing a report again from the evidence that it had."""

from datetime import timedelta

import pytest
import time_machine

from tests.person import shown
from wellread.errors import UsageError
from wellread.storage.tables import now

QUESTION = "What is a heat pump?"
MORE = {"WELLREAD_FAST_MODEL": "small", "WELLREAD_MODELS": "large, fake,other"}


def models_asked(model, *, stream):
    return {body["model"] for body in model.requests if bool(body.get("stream")) == stream}


async def offered(me, turn):
    return await me.assistant.turns.offered(me.id, turn.id)


async def test_the_chosen_model_writes_and_the_fast_one_routes(launch, model):
    me = await launch(**MORE)

    turn = await me.ask(QUESTION, model="large")

    assert me.assistant.writers == ["fake", "small", "large", "other", "quote mode"]
    assert turn.report.model == "large"
    assert models_asked(model, stream=True) == {"large"}
    assert models_asked(model, stream=False) == {"small"}


async def test_quote_mode_can_be_chosen_and_calls_no_model(me, model):
    turn = await me.ask(QUESTION, model="quote mode")

    assert turn.report.citations.sources and not model.requests


async def test_an_unknown_model_is_refused_with_the_names_to_choose_from(me, model):
    with pytest.raises(UsageError, match="Choose from: fake, quote mode"):
        await me.ask(QUESTION, model="gpt-0")


async def test_it_is_written_from_the_same_evidence_with_no_routing_or_search(
    launch, model, web, either_database
):
    me = await launch(**MORE)
    model.routes = [{"language": "French", "shelf_life": "stable", "intent": "simple_search"}]
    first = await me.ask(QUESTION)
    await me.ask("Thanks!")

    again = await me.ask("Write it again", model="large")

    for field in ("question", "intent", "language", "shelf_life", "retrieved"):
        assert getattr(again.report, field) == getattr(first.report, field)
    assert (again.status, again.report.model, again.report.language) == (
        "waiting",
        "large",
        "French",
    )
    assert await offered(me, again) == await offered(me, first)
    assert (len(web.searches), again.usage.searches) == (1, 0)
    assert not any("Write it again" in prompt for prompt in model.route_prompts)


async def test_a_named_question_is_found_however_far_back(me):
    first = await me.ask(QUESTION)
    for _ in range(7):
        await me.ask("How is green tea brewed?")

    again = await me.ask(f"Write it again: {QUESTION.lower()}")

    assert again.report.citations == first.report.citations


@pytest.mark.parametrize("message", ["Write it again", f"Write it again: {QUESTION}"])
async def test_another_conversations_report_is_not_written_again(me, web, message):
    await me.elsewhere().ask(QUESTION)

    assert "no such report" in shown(await me.ask(message))
    assert len(web.searches) == 1


async def test_remembering_it_replaces_the_note_whichever_page_it_cites(me, model):
    model.writings = ["Heat pumps are machines [2].", "Heat pumps are machines [1]."]
    first = await me.remember(QUESTION)

    again = await me.remember("Write it again")

    assert [(n.id, n.retrieved) for n in await me.notes()] == [(again.id, first.report.retrieved)]


async def test_a_report_from_memory_is_written_from_its_cited_passages(me, model, web):
    first = await me.elsewhere().remember(QUESTION)
    assert (await me.ask(QUESTION)).report.remembered

    for _ in range(2):
        again = await me.ask("Write it again")

        assert (again.status, again.report.remembered) == ("waiting", None)
        assert [p.id for p in await offered(me, again)] == list(first.report.citations.passages)
    assert len(web.searches) == 1


async def test_a_follow_up_keeps_what_it_was_about(me, model):
    await me.ask(QUESTION)
    model.routes = [{"intent": "follow_up", "needs_chat": True, "queries": []}]
    first = await me.ask("Explain the second point")

    again = await me.ask("Write it again")

    assert (again.report.intent, again.report.question) == ("follow_up", first.report.question)
    assert "<point_asked_about>" in model.write_prompts[-1]
    assert model.write_prompts[-1] == model.write_prompts[-2]


async def test_old_evidence_is_not_passed_off_as_current(me):
    await me.ask(QUESTION)

    with time_machine.travel(now() + timedelta(days=1000)):
        await me.ask("Write it again")
        again = await me.ask("Write it again")

    assert shown(again).count("may be outdated") == 1
    assert again.report.offer is None


async def test_what_the_research_lacked_is_still_said(me):
    first = await me.ask("Compare https://drinks.example/tea and https://gone.example/page")

    again = await me.ask("Write it again")

    assert again.report.notices == first.report.notices != []
    assert not again.report.complete
