"""The plan: what goes into it, and what its review can do."""

import asyncio

import pytest

from tests.fakes.model import HANG, Stream, between
from tests.graph.deep.survey import PARTS, REQUEST, headings, titles
from tests.person import eventually, shown
from tests.runs.rows import in_checkpoints, quit_, tidied
from wellread.errors import NotFoundError, UsageError
from wellread.events import Paused, Resumed, Settled
from wellread.plan import Edit, Review


async def planned(me, message=REQUEST, **options):
    turn = await me.ask(message, **{"review": "always"} | options)
    assert turn.status == "planned", turn
    return turn


async def review(me, turn, **said):
    said = Review(version=turn.plan.version, **said)
    return await me.outcome(await me.assistant.review(me.id, turn.id, said))


def edits(turn):
    return [Edit(id=p.id, title=p.title, question=p.question) for p in turn.plan.parts]


async def test_a_scouting_search_informs_the_plan_and_nothing_else_is_paid_for_yet(me, model, web):
    turn = await planned(me)

    assert (len(web.searches), len(model.requests)) == (1, 1)
    assert "A heat pump is a machine" in between("results", model.prompts_for("Outline")[0])
    assert titles(turn) == PARTS
    assert "4 to 25 searches" in turn.plan.cost and "keyless" not in turn.plan.cost


async def test_searching_starts_while_a_plan_that_nobody_reviews_is_written(me, model, web):
    begun = '{"topic": "news", "language": "English", "parts": [{"title": "Tea", "queries": ["tea",'
    model.plans = [Stream([begun, HANG])]

    turn = await me.start(REQUEST)

    await eventually(lambda: "tea" in web.queries)
    assert web.searches[-1]["topic"] == "news"
    await me.assistant.cancel(me.id, turn.id)


async def test_memory_is_consulted_before_any_scouting(me, model, web):
    await me.remember(REQUEST)
    searches, calls = len(web.searches), len(model.requests)

    turn = await me.elsewhere().ask(REQUEST, review="always")

    assert turn.report.origin == "memory"
    assert (len(web.searches), len(model.requests)) == (searches, calls)


async def test_a_brief_note_does_not_answer_a_deeper_request(me, model):
    await me.remember(REQUEST, depth="brief")

    assert (await me.elsewhere().ask(REQUEST, depth="brief")).report.origin == "memory"
    deeper = await me.elsewhere().remember(REQUEST)
    assert (deeper.report.origin, deeper.report.depth) == ("web", "standard")
    assert (await me.elsewhere().ask(REQUEST, depth="brief")).report.depth == "standard"
    assert len(await me.notes()) == 1


async def test_the_card_says_when_search_is_keyless(launch, model):
    assert "keyless" in (await planned(await launch(TAVILY_API_KEY=""))).plan.cost


async def test_an_item_that_the_model_forgot_gets_a_part(me, model):
    model.plans = [{"title": "Capitals", "parts": ["The capital of Spain"]}]

    turn = await planned(me, "Write a report on the capitals of Spain, France and Peru")

    assert titles(turn) == ["The capital of Spain", "France", "Peru"]
    assert turn.plan.parts[2].queries == ["Peru Capitals"]


async def test_a_part_on_something_else_and_a_length_never_asked_for_are_refused(me, model):
    form = {"quote": "in 50 words", "words": 50, "replaces_sections": True}
    model.plans = [{"parts": [*PARTS, "Cloud computing"], "form": form}]

    turn = await planned(me)

    assert (titles(turn), turn.plan.words, turn.plan.own_format) == (PARTS, None, False)


async def test_rules_plan_when_the_model_cannot(me, model):
    model.plans = ["not JSON", "still not"]

    turn = await planned(me, "Write a report on: (1) What is a heat pump? (2) What is green tea?")

    assert titles(turn) == ["What is a heat pump?", "What is green tea?"]


async def test_a_removed_part_is_neither_searched_nor_written(me, model, web, either_database):
    turn = await planned(me)
    first, _, last = edits(turn)

    turn = await review(me, turn, start=True, parts=[first, last, Edit(title="capital of Spain")])

    assert not any("tea" in query for query in web.queries[1:])
    assert headings(turn)[1:4] == ["heat pumps", "suspension bridges", "capital of Spain"]
    assert "Green tea is" not in shown(turn) and "Madrid" in shown(turn)
    assert all("leave it out entirely: green tea" in p for p in model.write_prompts)


async def test_a_report_on_a_changed_plan_does_not_answer_the_plain_request(me, model):
    turn = await planned(me)
    await me.decide(await review(me, turn, start=True, parts=edits(turn)[:1]))

    again = await me.elsewhere().ask(REQUEST)
    assert not again.report.remembered and again.report.origin == "mixed"


async def test_three_revisions_repeat_no_paid_call(me, model, web):
    turn = await planned(me)

    for wish in ("also cover Spain", "[EDIT PLAN] add France", "Can you also cover frost?"):
        again = await me.ask(wish)
        assert (again.id, again.status, again.starts) == (turn.id, "planned", None)

    assert titles(again) == [*PARTS, "Spain", "France", "Frost"]
    assert (len(web.searches), len(model.requests)) == (1, 4)
    done = await me.ask("[ACCEPTED]")
    assert (done.id, done.status, len(model.prompts_for("Outline"))) == (turn.id, "waiting", 4)


async def test_answers_reach_the_planner_and_assumptions_reach_the_report(me, model):
    asks = [{"question": f"Which {n}?", "assumption": f"Assumption {n}"} for n in range(5)]
    model.plans = [{"clarifications": asks}, {"clarifications": asks[1:2]}]
    turn = await planned(me)
    assert len(turn.plan.questions) == 3

    turn = await review(me, turn, start=True, answers=["In Wales", ""])

    assert "Which 0? In Wales" in model.prompts_for("Outline")[1]
    assert "Assume: Assumption 1" in model.write_prompts[0]
    assert "Assumption 1" in shown(turn) and "Assumption 0" not in shown(turn)


async def test_answering_no_adds_nothing(me, model):
    ask = {"question": "Should it cover costs and subsidies?", "assumption": "It should not."}
    model.plans = [{"clarifications": [ask]}]

    assert titles(await review(me, await planned(me), answers=["No"])) == PARTS


async def test_a_part_dropped_in_words_stays_out_until_it_is_asked_for_again(me, model):
    await planned(me)

    turn = await me.ask("drop green tea")  # which the fake model does not do
    assert (len(titles(turn)), turn.plan.dropped) == (2, ["green tea"])

    turn = await me.ask("[ACCEPTED] also cover green tea")
    assert "80 degrees" in shown(turn) and "Left out" not in shown(turn)


async def test_a_chinese_request_for_an_english_report_keeps_its_english_queries(me, model):
    model.plans = [{"parts": PARTS}]

    assert (
        titles(await planned(me, "请用英文写一份报告：热泵、绿茶、悬索桥。", mode="deep")) == PARTS
    )


async def test_a_form_may_be_quoted_from_two_places(me, model):
    form = {"quote": "in one page ... as a letter", "words": 500, "replaces_sections": True}
    model.plans = [{"parts": PARTS, "form": form}]

    plan = (await planned(me, f"{REQUEST} in one page. Put it as a letter.")).plan

    assert (plan.words, plan.own_format) == (500, True)


async def test_without_a_model_plain_wishes_still_change_the_plan(me, web):
    await planned(me, "Write a report on the capitals of Spain and France")

    assert titles(await me.ask("drop Spain and also cover Peru")) == ["France", "Peru"]
    assert "unchanged" in (await me.ask("make it livelier")).plan.notice
    assert not web.searches
    assert "Paris" in shown(await me.ask("yes"))


async def test_a_new_question_leaves_the_plan_waiting(me, model):
    turn = await planned(me)

    other = await me.ask("What is the capital of Spain?")

    assert other.id != turn.id and "Madrid" in shown(other)
    with pytest.raises(UsageError, match="No plan is waiting"):
        await me.ask("[ACCEPTED]")
    assert (await review(me, turn, start=True)).status == "waiting"


async def test_the_first_review_of_a_version_stands(me, model, either_database):
    turn = await planned(me)
    said = [Review(version=1, words="also cover Spain"), Review(version=1, start=True)]

    results = await asyncio.gather(
        *(me.assistant.review(me.id, turn.id, one) for one in said), return_exceptions=True
    )

    assert sum(isinstance(result, UsageError) for result in results) == 1
    assert len((await me.outcome(turn)).reviews) == 1


@pytest.mark.parametrize(
    "parts", [[], [Edit(title=" ")], [Edit(title="x")] * 11, [Edit(title="x" * 999)]]
)
async def test_a_bad_edit_is_refused_and_the_plan_still_waits(me, model, parts):
    turn = await planned(me)

    with pytest.raises(UsageError):
        await review(me, turn, start=True, parts=parts)

    assert (await me.outcome(turn)).status == "planned"


async def test_another_user_cannot_review_hold_or_answer_it(me, model):
    turn = await planned(me, review="countdown")
    other = await me.colleague()
    other.conversation = me.conversation

    await me.assistant.hold(other.id, turn.id)
    for attempt in (review(other, turn, start=True), other.ask("also cover Spain")):
        with pytest.raises(NotFoundError):
            await attempt

    assert (await me.outcome(turn)).starts == turn.starts


async def test_the_countdown_is_the_servers_and_outlives_a_restart(launch, model, either_database):
    me = await launch(WELLREAD_PLAN_SECONDS="0.2")
    turn = await planned(me, review="countdown")
    events = aiter(me.assistant.follow(me.id, turn.id))
    told = [await anext(events)]
    while not isinstance(told[-1], Paused):
        told.append(await anext(events))

    await launch(serving=True)

    told += [event async for event in events]
    assert Resumed() in told and told[-1] == Settled(status="waiting")


async def test_a_touch_stops_the_countdown(launch, model):
    me = await launch(WELLREAD_PLAN_SECONDS="0.01")
    held = await planned(me, review="countdown")
    await me.assistant.hold(me.id, held.id)
    untouched = await planned(me.elsewhere(), review="countdown")

    await launch(serving=True)

    await eventually(lambda: model.write_prompts)
    assert (await me.outcome(untouched)).status == "waiting"
    assert (await me.outcome(held)).status == "planned"


@pytest.mark.parametrize("checkpoint", ["kept", "lost"])
async def test_a_plan_can_be_started_after_a_restart(me, launch, model, web, checkpoint):
    turn = await planned(me)
    await quit_(me)
    if checkpoint == "lost":
        in_checkpoints(me, "DELETE FROM checkpoints")

    turn = await review(await launch(), turn, start=True)

    assert (turn.status, len(model.prompts_for("Outline")), len(web.searches)) == ("waiting", 1, 4)


async def test_a_cancelled_plan_leaves_nothing_behind(me, model):
    turn = await planned(me)

    assert (await me.ask("wait")).id == turn.id
    assert (await me.ask("cancel the plan")).status == "cancelled"

    assert await tidied(me)
    with pytest.raises(UsageError, match="no longer waiting"):
        await review(me, turn, start=True)
