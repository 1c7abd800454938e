"""Ask, get a cited report, approve it, and get it back from memory."""

import pytest

from tests.person import shown
from wellread.turn import Usage

pytestmark = pytest.mark.usefixtures("either_database")

QUESTION = "What is a heat pump?"


async def test_an_approved_report_answers_the_same_question_at_no_cost(me, web, model):
    first = await me.ask(QUESTION)
    assert first.status == "waiting"
    assert (first.usage.model_calls, first.usage.searches) == (2, 1)
    assert "moves heat from a cold place to a warm one [1]." in shown(first)
    assert "1. [Heat pumps](https://energy.example/heat-pumps)" in shown(first)
    assert await me.notes() == []

    assert (await me.decide(first)).decision == "remembered"
    again = await me.elsewhere().ask(QUESTION)

    assert (again.status, again.report.origin, again.usage) == ("done", "memory", Usage())
    assert again.report.findings == first.report.findings
    assert shown(again).startswith("*From memory, researched on ")
    assert (len(model.requests), len(web.searches)) == (2, 1)


async def test_a_discarded_report_is_researched_again(me, web):
    assert (await me.decide(await me.ask(QUESTION), remember=False)).decision == "discarded"

    assert (await me.elsewhere().ask(QUESTION)).report.origin == "web"
    assert len(web.searches) == 2
    assert await me.notes() == []


async def test_an_undecided_report_is_not_served(me):
    await me.ask(QUESTION)

    assert (await me.elsewhere().ask(QUESTION)).report.origin == "web"
