"""Rounds of searching, their budget, and what goes wrong in them."""

import asyncio
import os
import sys
import threading

import pytest

from tests.fakes.model import HANG, Stream, between, score
from tests.graph.deep.survey import PARTS, REQUEST, headings, section, stages
from tests.person import eventually, shown
from tests.runs.rows import change, row
from wellread.runs.ledger import LONG_AGO

MAKER = "Write a report on the birthplace of the maker of the Zorblat kettle"


def wanting(*queries, coverage=2):
    return {"parts": [score(1, coverage, "Where the maker was born.", queries)]}


@pytest.fixture
def two_hops(web, model):
    web.add("https://kettles.example/z", "Kettles", "The Zorblat kettle was made by Quillon Works.")
    web.add("https://firms.example/q", "Firms", "Quillon Works was founded in Tromsø in 1901.")
    model.plans = [{"parts": ["Zorblat kettle"]}]
    model.analyses = [wanting("Quillon founded")]


@pytest.mark.parametrize(("depth", "name"), [("standard", "part 1"), ("brief", "further")])
async def test_a_second_round_builds_on_what_the_first_found(me, model, two_hops, depth, name):
    turn = await me.ask(MAKER, depth=depth)

    assert "Quillon Works" in between("evidence", model.prompts_for("Assessment")[0])
    assert "Tromsø" in section(turn, name)
    assert "Tromsø" in between("passages", model.section_prompts("opening")[0])
    assert "What could not be found" not in headings(turn)


async def test_a_brief_is_written_while_the_analyst_works(me, model):
    model.analyses = [HANG]

    turn = await me.start(REQUEST, depth="brief")

    await eventually(lambda: len(model.check_prompts + model.write_prompts) >= 3)
    assert not model.section_prompts("opening")
    await me.assistant.cancel(me.id, turn.id)


async def test_a_brief_waits_for_the_analyst_when_a_part_needs_another(me, model, two_hops):
    model.plans = [{"parts": ["Zorblat kettle"], "in_steps": True}]

    assert "Tromsø" in section(await me.ask(MAKER, depth="brief"), "part 1")


async def test_research_stops_when_a_round_adds_nothing(me, model, web, two_hops):
    model.analyses = [wanting("Zorblat kettle maker"), wanting("Quillon founded")]

    turn = await me.ask(MAKER)

    assert len(model.prompts_for("Assessment")) == 1
    assert "found nothing new" in shown(turn)
    assert "Where the maker was born." in section(turn, "not found")
    assert turn.report.offer == "card"


async def test_a_search_is_not_made_twice_nor_on_another_subject(me, model, web, two_hops):
    model.analyses = [wanting("kettles of Zorblat", "cloud computing")]

    await me.ask(MAKER)

    assert web.queries[1:] == ["Zorblat kettle"]


@pytest.mark.parametrize(
    ("limit", "searches"),
    [({"CREDITS": "4"}, 4), ({"ROUNDS": "2"}, 4), ({"TOKENS": "5000"}, 2), ({}, 8)],
)
async def test_an_analyst_that_is_never_satisfied_stops_at_the_budget(
    launch, model, web, limit, searches
):
    me = await launch(**{f"WELLREAD_STANDARD_{name}": value for name, value in limit.items()})
    web.answer_anything()
    model.plans = [{"parts": ["Zorblat kettle"]}]
    model.analyses = [wanting(f"Zorblat lid 1{n}", f"Zorblat spout 2{n}") for n in range(5)]

    turn = await me.ask(MAKER)

    assert len(web.searches) == turn.usage.searches == searches
    assert "ended at its limit" in shown(turn)


async def test_no_round_starts_after_the_time_limit(launch, model, web, two_hops):
    me = await launch(WELLREAD_STANDARD_SECONDS="1")
    turn = await me.ask(MAKER, review="always")
    web.gate.clear()
    await me.start("[ACCEPTED]")
    await eventually(lambda: len(web.searches) == 2)
    await asyncio.sleep(1)
    web.gate.set()

    turn = await me.outcome(turn)

    assert "Quillon founded" not in web.queries and "ended at its limit" in shown(turn)


@pytest.mark.parametrize("depth", ["brief", "standard"])
async def test_the_tokens_read_stay_within_the_limit_however_much_there_is(
    launch, model, web, depth
):
    me = await launch(WELLREAD_CONTEXT_TOKENS="128000")
    for n, part in enumerate(PARTS * 4):
        lines = (f"Fact {n}-{k} on {part} is {f'w{n}x{k} ' * 60}end." for k in range(40))
        web.add(f"https://long{n}.example/", part, "\n".join(lines))

    turn = await me.ask(REQUEST, depth=depth)

    limit = me.assistant.settings.limits(depth).tokens
    assert limit / 6 < turn.usage.tokens_in <= limit


@pytest.mark.parametrize(("fault", "cause"), [(401, "refused the key"), (503, "503")])
async def test_when_every_search_fails_the_run_ends_with_the_cause(me, model, web, fault, cause):
    web.fault = fault

    turn = await me.ask(REQUEST)

    assert turn.status == "failed" and turn.error.count(cause) == 1
    assert not model.write_prompts and not model.prompts_for("Assessment")


async def test_one_rejected_query_stops_nothing_else(me, model, web, two_hops):
    model.plans = [{"parts": [{"title": "Kettle", "queries": ["Zorblat kettle", "kettle odd"]}]}]
    web.refuses = {"kettle odd": 400}

    turn = await me.ask(MAKER)

    assert "Tromsø" in shown(turn) and turn.report.offer == "card"


async def test_continuing_tries_an_unread_link_again(me, model, web):
    model.plans = [{"parts": ["green tea"]}]
    turn = await me.ask("Write a report on green tea, with https://own.example/memo")
    assert "Could not read" in shown(turn)
    web.add("https://own.example/memo", "Memo", "Our canteen serves green tea from a samovar.")

    turn = await me.ask("Continue the research")

    assert turn.report.offer == "card" and "samovar" in model.section_prompts("“green tea")[-1]


async def test_continuing_twice_writes_no_whole_part_again(me, model, web):
    web.refuses = {"green tea": 432}
    await me.ask(REQUEST)
    web.refuses, model.requests[:] = {}, []
    web.gate.clear()
    stopped = await me.start("Continue the research")
    while not (await me.assistant.turns.get(me.id, stopped.id)).progress:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await me.assistant.cancel(me.id, stopped.id)
    web.gate.set()

    assert (await me.ask("Continue the research")).report.offer == "card"
    assert len(model.section_prompts("Write the section")) == 1


async def test_a_full_brief_gives_every_writer_enough_to_write_from(me, model, web):
    parts = [*PARTS, "rivers", "clocks"]
    for n, part in enumerate(parts):
        lines = (f"Fact {n}-{k} on {part} is {f'w{n}x{k} ' * 60}end." for k in range(20))
        web.add(f"https://long{n}.example/", part, "\n".join(lines))
    model.plans = [{"parts": parts, "comparison": "all five"}]

    await me.ask(f"{REQUEST}, rivers and clocks", depth="brief")

    assert len(model.write_prompts) == 8 and all("\n[5] " in p for p in model.write_prompts)


async def test_no_results_give_no_report(me, model, web):
    web.pages = []

    turn = await me.ask(REQUEST)

    assert "No sources were found" in shown(turn)
    assert (turn.status, model.write_prompts, stages(turn)) == ("done", [], ["missing"] * 3)


@pytest.mark.parametrize("depth", ["brief", "standard"])
async def test_when_credit_runs_out_the_rest_is_named_and_can_be_continued(
    me, model, web, depth, either_database
):
    web.refuses = {"green tea": 432}
    turn = await me.ask(REQUEST, depth=depth)

    assert turn.report.notices[0].startswith("Not researched: “green tea”. Tavily refused")
    assert "moves heat" in shown(turn) and "green tea" in section(turn, "not found")
    assert (turn.report.offer, turn.can_continue) == (None, True)
    assert stages(turn) == ["done", "missing", "done"]

    web.refuses, web.searches[:], model.requests[:] = {}, [], []
    turn = await me.ask("Continue the research")

    assert web.queries == ["green tea"]
    assert len(model.section_prompts("Write the section")) == 1
    assert headings(turn)[1:4] == PARTS and stages(turn) == ["done"] * 3
    assert (turn.report.offer, turn.report.question) == ("card", REQUEST)
    assert "is unfinished" in shown(await me.ask("Continue the research"))


async def test_a_stop_ends_the_calls_keeps_what_was_written_and_can_be_continued(me, model, web):
    model.sections = {"“heat pumps": Stream(["It moves heat [1]. ", HANG])}
    turn = await me.start(REQUEST)
    while [p.stage for p in turn.progress.values()].count("done") < 2 or 1 not in turn.drafts:
        turn = await me.assistant.turns.get(me.id, turn.id)
    assert headings(turn) == ["heat pumps"]

    await me.assistant.cancel(me.id, turn.id)

    turn = await me.outcome(turn)
    assert headings(turn)[:3] == PARTS and "It moves heat" in shown(turn)
    model.sections, web.searches[:], model.requests[:] = {}, [], []
    turn = await me.ask("continue")
    assert (web.searches, len(model.section_prompts("Write the section"))) == ([], 1)
    assert turn.report.offer == "card"


@pytest.mark.parametrize("depth", ["brief", "standard"])
async def test_after_a_kill_the_server_finishes_and_repeats_no_finished_call(
    me, launch, environ, web, model, two_hops, depth, either_database
):
    model.plans = [{"parts": ["Zorblat kettle", "green tea"]}]
    release = threading.Event()
    model.sections = {"opening": Stream([release, "It was made there [1]."])}
    command = "from wellread.interfaces.cli.main import main; main()"
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", command, "ask", "--depth", depth, f"{MAKER} and green tea"),
        env=os.environ | environ,
    )
    try:
        await eventually(lambda: model.section_prompts("opening"))
        await asyncio.sleep(2)  # for the other sections to be stored
    finally:
        process.kill()
        await process.wait()
    release.set()
    killed = await row(me, None)
    await change(me, killed.id, heartbeat=LONG_AGO)
    searches, before = len(web.searches), list(model.requests)

    turn = await (await launch(serving=True)).outcome(killed)

    assert turn.status == "waiting" and "Tromsø" in shown(turn)
    repeated = [body for body in model.requests[len(before) :] if body in before]
    assert len(web.searches) == searches
    assert len(repeated) == 1 and len(model.section_prompts("opening")) == 2
