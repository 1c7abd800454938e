"""Memory never answers the wrong question, and never passes old news as current."""

from datetime import datetime, timedelta

import pytest
import time_machine

from tests.person import shown
from wellread.errors import NotFoundError
from wellread.storage.tables import now

QUESTION = "What is a heat pump?"
NO_MODEL = {"OPENAI_BASE_URL": "", "OPENAI_API_KEY": "", "WELLREAD_MODEL": ""}


async def origin(person, question, **options):
    return (await person.elsewhere().ask(question, **options)).report.origin


@pytest.mark.parametrize(
    ("remembered", "asked", "expected"),
    [
        ("Who won the 2018 World Cup?", "Who won the 2022 World Cup?", "web"),
        ("How do I convert CSV to JSON?", "How do I convert JSON to CSV?", "web"),
        ("Which foods are safe for dogs?", "Which foods are not safe for dogs?", "web"),
        ("What is new in C++?", "What is new in C#?", "web"),
        ("东京的人口是多少？", "北京的人口是多少？", "web"),
        ("Is 1.5 mg of melatonin safe?", "Is 15 mg of melatonin safe?", "web"),
        ("What can a 5 mW laser do?", "What can a 5 MW laser do?", "web"),
        ("What is a heat pump?", "what is a heat pump", "memory"),
        ("东京的人口是多少？", "东京的人口是多少", "memory"),
        ("How do I convert CSV to JSON?", "How to convert CSV to JSON, please", "memory"),
    ],
)
async def test_only_the_same_question_is_served(me, web, remembered, asked, expected):
    web.answer_anything()
    await me.remember(remembered)

    assert await origin(me, asked) == expected


async def test_a_repeat_within_a_chat_costs_nothing_either(me, model):
    await me.remember(QUESTION)
    await me.ask("How is green tea made?")

    assert (await me.ask(QUESTION)).usage.model_calls == 0


async def test_a_question_that_leans_on_one_chat_is_not_served_in_another(me, web):
    web.answer_anything()
    await me.ask("What is the capital of Spain?")
    await me.remember("And in France?")
    other = me.elsewhere()
    await other.ask("What is the capital of Spain?")

    assert (await other.ask("And in France?")).report.origin == "web"
    assert await origin(me, "And in France?") == "web"


async def test_a_follow_up_is_never_served_as_the_answer_to_the_first_question(me, model):
    await me.ask(QUESTION)
    model.routes = [{"intent": "follow_up", "question": QUESTION, "queries": []}]
    await me.remember("Is it a pump?")

    assert await origin(me, QUESTION) == "web"


async def test_today_is_another_question_after_midnight(me, web):
    web.answer_anything()
    evening = datetime(2027, 1, 14, 23, 50).astimezone()
    with time_machine.travel(evening):
        await me.remember("What happened in markets today?")

    with time_machine.travel(evening + timedelta(minutes=20)):
        assert await origin(me, "What happened in markets today?") == "web"


@pytest.mark.parametrize(("life", "days"), [("fast", 1), ("slow", 90), ("stable", 730)])
async def test_a_note_is_served_until_its_shelf_life_ends(me, model, life, days):
    model.routes = [{"shelf_life": life}]
    turn = await me.ask(QUESTION)
    end = now() + timedelta(days=days)
    with time_machine.travel(end - timedelta(hours=1)):
        await me.decide(turn)  # a late approval does not make the evidence younger
        assert await origin(me, QUESTION) == "memory"

    with time_machine.travel(end + timedelta(hours=1)):
        again = await me.elsewhere().ask(QUESTION)

    assert again.report.origin == "web"
    assert "past its shelf life" in shown(again)


async def test_a_question_about_now_is_fast_whatever_the_model_says(me, model, web):
    web.answer_anything()
    model.routes = [{"shelf_life": "stable"}]
    with time_machine.travel(now() - timedelta(days=365)):
        await me.remember("Who leads the ECB now?")

    assert await origin(me, "Who leads the ECB now?") == "web"


async def test_a_quick_answer_does_not_serve_a_deep_request_but_a_deep_one_serves_both(me):
    await me.remember(QUESTION)
    assert await origin(me, QUESTION, mode="deep") == "web"

    await me.remember(QUESTION, mode="deep")
    assert [await origin(me, QUESTION, mode=m) for m in ("auto", "quick", "deep")] == ["memory"] * 3


async def test_a_quoted_answer_is_written_again_once_there_is_a_model(launch, model):
    await (await launch(**NO_MODEL)).remember(QUESTION)
    me = await launch()

    assert (await me.remember(QUESTION)).report.model == "fake"
    assert await origin(await launch(**NO_MODEL), QUESTION) == "memory"
    assert len(await me.notes()) == 1


async def test_another_users_note_is_out_of_reach(me, either_database):
    note = await me.remember(QUESTION)
    other = await me.colleague()

    turn = await other.ask(QUESTION)
    await me.assistant.memory.forget(other.id, note.id)

    assert (turn.report.origin, await other.notes()) == ("web", [])
    assert "memory" not in shown(turn).lower()
    assert await me.assistant.memory.report(other.id, note.id) is None
    with pytest.raises(NotFoundError):
        await me.assistant.memory.find(other.id, note.id)
    assert len(await me.notes()) == 1


async def test_fresh_and_research_again_pass_memory_by(me, web):
    await me.remember(QUESTION, mode="deep")
    assert await origin(me, QUESTION, fresh=True) == "web"

    for message in ("research again", f"Research again: {QUESTION}"):
        await me.ask(QUESTION)
        report = (await me.ask(message)).report
        assert (report.origin, report.question, report.intent) == ("web", QUESTION, "deep_research")


async def test_a_newer_report_takes_the_notes_place_and_forgetting_removes_both(
    me, web, either_database
):
    old = await me.remember(QUESTION)
    web.pages = [web.pages[0] | {"text": "A heat pump is now described in newer words."}]
    new = await me.remember(QUESTION, fresh=True)

    assert [note.id for note in await me.notes()] == [new.id]
    assert "newer words" in shown(await me.elsewhere().ask(QUESTION))

    await me.assistant.memory.forget(me.id, new.id)
    assert await origin(me, QUESTION) == "web"
    assert (await me.decide(new)).decision == (await me.decide(old)).decision == "forgotten"
    assert await me.notes() == []


async def test_approving_an_older_card_does_not_displace_newer_evidence(me, web):
    old = await me.ask(QUESTION)
    web.pages = [web.pages[0] | {"text": "A heat pump is now described in newer words."}]
    new = await me.remember(QUESTION)
    await me.decide(old)

    assert "newer words" in shown(await me.elsewhere().ask(QUESTION))
    await me.assistant.memory.forget(me.id, new.id)
    assert await origin(me, QUESTION) == "web"


@pytest.mark.parametrize(
    ("message", "route"),
    [
        ("Any downsides?", {}),
        ("Which maker sells most?", {}),
        ("Welche Nachteile gibt es?", {"language": "German"}),
        ("Which maker sells most?", {"needs_chat": True, "queries": ["maker sales"]}),
    ],
)
async def test_an_answer_that_drew_on_one_chat_is_not_served_in_another(
    me, model, web, message, route
):
    web.answer_anything()
    await me.ask(QUESTION)
    model.routes = [{"queries": [f"heat pump {message}"]} | route]
    await me.remember(message)
    other = me.elsewhere()
    await other.ask("What is green tea?")

    assert (await other.ask(message)).report.origin == "web"


async def test_a_note_is_replaced_under_another_wording_too(me):
    await me.remember("How do I brew green tea?")
    new = await me.remember("How to brew green tea", fresh=True)

    assert [note.id for note in await me.notes()] == [new.id]
