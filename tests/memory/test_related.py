"""What memory covers is not searched for again, and the reader sees what came from it."""

from datetime import timedelta

import pytest
import time_machine

from tests.memory.acme import ACME, MAKES, STAFF, everything, researched
from tests.person import shown
from wellread.curation import Choice, Curation
from wellread.storage.tables import now
from wellread.text import spell_date

PUMP, TEA = "What is a heat pump?", "How is green tea made?"
BRIDGE = "What holds the cables of a suspension bridge?"
THREE = f"(1) {PUMP} (2) {TEA} (3) {BRIDGE}"


async def knowing(me, web, *questions):
    for question in questions:
        await me.elsewhere().remember(question)
    web.searches.clear()


def verdicts(*answered):
    return {
        "needs": [{"number": n, "lacking": "", "answered": a} for n, a in enumerate(answered, 1)]
    }


@pytest.mark.parametrize("intro", ["Answer these questions:", "Write a report covering:"])
async def test_of_three_parts_only_the_one_that_is_not_remembered_is_searched(me, web, intro):
    await knowing(me, web, PUMP, TEA)

    turn = await me.ask(f"{intro} {THREE}", depth="brief")

    assert web.queries and all("bridge" in query for query in web.queries)
    assert turn.report.origin == "mixed"
    for finding in turn.public()["findings"]:
        assert bool(finding["remembered"]) == ("bridge" not in finding["text"])
    assert f"↺ marks what is from memory, approved on {spell_date(now())}" in shown(turn)


@pytest.mark.parametrize("review", ["never", "always"])
async def test_nor_does_a_planner_search_for_them_in_words_of_its_own(me, web, model, review):
    await knowing(me, web, PUMP, TEA)
    queries = ["heat pump definition", "green tea production", "suspension bridge cables"]
    model.plans = [{"parts": queries}]

    turn = await me.ask(f"Write a report covering: {THREE}", review=review)
    if review == "always":
        turn = await me.ask("start")

    assert web.queries == ["suspension bridge cables"] and turn.report.complete


async def test_a_part_of_a_remembered_report_covers_that_question(me, web):
    await me.remember(f"Write a report covering: (1) {PUMP} (2) {TEA}", depth="brief")
    web.searches.clear()

    turn = await me.elsewhere().ask(TEA)

    assert (
        not web.searches and "leaves" in shown(turn) and "All of this is from memory" in shown(turn)
    )


async def test_a_part_whose_findings_were_all_unticked_is_not_covered(me, web):
    turn = await me.ask(f"(1) {PUMP} (2) {TEA}")
    tea = [item.number for item in (await me.card(turn)).items if "tea" in item.text]
    await me.decide(turn, curation=Curation(choices=dict.fromkeys(tea, Choice(keep=False))))

    assert (await me.elsewhere().ask(TEA)).usage.searches == 1


async def test_a_list_about_another_place_is_not_covered(me, web):
    await knowing(me, web, PUMP, TEA)

    await me.ask(f"In Iceland: (1) {PUMP} (2) {TEA}")

    assert len(web.searches) == 2


async def test_a_near_note_adds_evidence_but_spares_no_search(me, web):
    await knowing(me, web, PUMP)
    web.pages = [page for page in web.pages if "energy" not in page["url"]]

    turn = await me.ask("Which refrigerant does a heat pump use, and what does it cost?")

    assert turn.usage.searches == 1 and turn.report.origin == "mixed"
    assert (await me.elsewhere().ask(BRIDGE)).report.origin == "web"


@pytest.mark.parametrize(
    ("reply", "searches"), [((True, False), 0), ((False, False), 1), ((True, True), 1)]
)
async def test_a_model_that_passes_the_control_may_find_it_answered(
    me, web, model, reply, searches
):
    await me.decide(await researched(me, web, model, MAKES, STAFF))
    model.coverages = [verdicts(*reply)]

    turn = await me.ask("How many people does Acme Kettles employ?")

    assert turn.usage.searches == searches and STAFF in model.prompts_for("Coverage")[0]


async def test_one_search_for_two_different_questions_does_not_make_them_one(me, web, model):
    model.routes = [{"queries": ["heat pump frost", "heat pump cost"]}] * 2
    await knowing(me, web, "Are heat pumps good for flats?")

    await me.ask("Are heat pumps not good for flats?")

    assert len(web.searches) == 2


@pytest.mark.parametrize(("days", "topped_up"), [(6, False), (8, True)])
async def test_the_best_of_something_gets_one_search_for_what_is_newer(me, web, days, topped_up):
    best, read = "What is the best way to brew green tea?", now().date()
    await knowing(me, web, PUMP, best)

    with time_machine.travel(now() + timedelta(days=days)):
        await me.ask(f"(1) {PUMP} (2) {best}")

    searched = [(search["query"], search.get("start_date")) for search in web.searches]
    assert searched == [(best, read.isoformat())] * topped_up


async def test_a_stale_passage_is_no_evidence_and_neither_is_one_too_old_for_the_question(me, web):
    await knowing(me, web, PUMP)
    web.pages = []

    for days, question in [(91, f"(1) {PUMP} (2) {TEA}"), (2, "What is a heat pump right now?")]:
        with time_machine.travel(now() + timedelta(days=days)):
            assert not (await me.elsewhere().ask(question)).report.citations.sources


async def test_reuse_resets_neither_age_nor_shelf_life(me, web, model):
    turn = await me.ask(PUMP)
    fast = dict.fromkeys(turn.report.numbered, Choice(shelf_life="fast"))
    await me.decide(turn, curation=Curation(choices=fast))
    (first,) = await me.notes()
    model.routes = [{"queries": [PUMP, TEA], "shelf_life": "stable"}]

    with time_machine.travel(now() + timedelta(hours=20)):
        await me.elsewhere().remember(f"(1) {PUMP} (2) {TEA}")

    assert {note.expires for note in await me.notes()} == {first.expires}


async def test_fresh_takes_nothing_from_memory(me, web):
    await knowing(me, web, PUMP, TEA)

    assert (await me.ask(THREE, fresh=True)).report.origin == "web" and len(web.searches) == 3


async def test_memory_mode_never_searches(me, web, model):
    await knowing(me, web, PUMP)

    near = await me.ask("How does frost form on the coil of a heat pump?", mode="memory")
    assert near.report.origin == "memory" and not near.report.offer and "Frost" in shown(near)
    for message in (BRIDGE, "Summarise https://civil.example/bridges", "Write a report on tea"):
        assert "Nothing that you have remembered" in shown(
            await me.elsewhere().ask(message, mode="memory")
        )
    assert "takes a search" in shown(await me.ask("Research it again", mode="memory"))
    assert not (web.searches or web.extracts)


async def test_memory_mode_names_a_stale_note_and_does_not_answer_from_it(me, web):
    await knowing(me, web, PUMP)

    with time_machine.travel(now() + timedelta(days=100)):
        turn = await me.ask(PUMP, mode="memory")

    assert "too old" in shown(turn) and not turn.report.citations.sources and not web.searches


@pytest.mark.parametrize("mode", ["auto", "deep"])
async def test_what_do_i_know_lists_the_findings_with_no_search_and_no_model(me, web, model, mode):
    await knowing(me, web, PUMP, TEA)

    turn = await me.ask("What do I know about heat pumps?", mode=mode)

    assert "moves heat" in shown(turn) and "tea" not in shown(turn)
    assert (turn.usage.searches, turn.usage.model_calls, turn.status) == (0, 0, "done")
    theirs = await (await me.colleague()).ask("What do I know about heat pumps?")
    assert "moves heat" not in everything(theirs)


async def test_the_users_own_words_reach_the_writer_and_no_call_that_writes_a_query(me, web, model):
    secret = "Our heat pump was installed by Zebedee for 9,100 pounds"
    assert "private note" in shown(await me.ask(f"Remember that {secret}"))
    model.writings = ["It cost 9,100 pounds, and was installed by Zebedee [1]."]

    await me.ask("Who installed our heat pump, and for how many pounds?")
    await me.ask("And is that a lot?")
    await me.ask("Write a report on what our heat pump was installed for", depth="standard")

    assert any(secret in prompt for prompt in model.write_prompts)
    seen = [*model.route_prompts, *model.prompts_for("Outline"), *model.prompts_for("Assessment")]
    assert model.prompts_for("Assessment") and "Zebedee" not in "".join([*seen, *web.queries])


async def test_a_note_that_falls_short_does_not_stand_in_for_deeper_research(me, web, model):
    await me.decide(await researched(me, web, model, MAKES))
    model.plans = [{"parts": [ACME]}]

    turn = await me.elsewhere().ask(ACME, mode="deep")

    assert turn.report.origin == "web" and not turn.report.changes


async def test_yesterdays_today_covers_nothing(me, web, model):
    today, queries = "What happened to heat pumps today?", ["heat pump frost", "heat pump cost"]
    model.routes = [{"queries": queries}] * 2
    night = now().astimezone().replace(hour=23, minute=50)
    with time_machine.travel(night):
        await knowing(me, web, today)

    with time_machine.travel(night + timedelta(minutes=20)):
        assert (await me.ask(today)).report.origin == "web" and len(web.searches) == 2


async def test_a_note_that_was_not_what_was_asked_does_not_cover_it_either(me, web):
    reframed = "What is the best way to brew green tea?"
    await knowing(me, web, "How can I brew green tea?")
    assert (await me.ask(reframed)).report.remembered
    await me.ask("Not what I asked")

    assert (await me.elsewhere().ask(reframed)).usage.searches == 1


@pytest.mark.parametrize(
    ("title", "fact", "remembered", "asked"),
    [
        (
            "Sertraline",
            "Common side effects are nausea and a dry mouth.",
            "What is sertraline?",
            "What are the common side effects of metformin?",
        ),
        (
            "Work in France",
            "The minimum wage is 11 euros an hour.",
            "What is the minimum wage in France?",
            "Spain minimum wage",
        ),
        (
            "Vitamin D",
            "Adults need 10 micrograms of the vitamin a day.",
            "What is vitamin D for?",
            "How much vitamin A do adults need a day?",
        ),
    ],
)
async def test_a_finding_on_a_neighbouring_subject_is_no_evidence(
    me, web, title, fact, remembered, asked
):
    web.pages = []
    web.add("https://facts.example/a", title, fact)
    await me.remember(remembered)

    assert not (await me.elsewhere().ask(asked, mode="memory")).report.citations.sources


async def test_what_we_know_is_a_question_about_the_world(me, web):
    assert (await me.ask("What do we know about green tea?")).report.origin == "web"
