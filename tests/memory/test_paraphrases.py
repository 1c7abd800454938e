"""A paraphrase is served if a model confirms it, until the user says that it is not the same."""

from datetime import timedelta

import pytest
import time_machine

from tests.fakes.model import between
from tests.person import shown
from tests.runs.rows import QUESTION
from wellread.storage.tables import now

ASKED = "How does a heat pump work?"
REWORDED = "By what principle does a heat pump operate?"


def saying(*same):
    return {"pairs": [{"number": n, "difference": "", "same": s} for n, s in enumerate(same, 1)]}


async def test_a_confirmed_paraphrase_is_served_with_the_remembered_question(me, model, web):
    await me.remember(ASKED)
    model.comparisons = [saying(True, False)]

    turn = await me.elsewhere().ask(REWORDED)

    assert (turn.report.origin, len(web.searches)) == ("memory", 1)
    assert f"“{ASKED}”" in shown(turn) and turn.report.remembered.asked == REWORDED
    assert ASKED not in model.route_prompts[-1]


@pytest.mark.parametrize(
    "reply", [saying(False, False), saying(True, True), saying(True), 500, "?"]
)
async def test_a_model_that_denies_fails_or_agrees_to_anything_serves_nothing(me, model, reply):
    await me.remember(ASKED)
    model.comparisons = [reply] * 3

    assert (await me.elsewhere().ask(REWORDED)).report.origin == "web"
    assert ASKED in between("pairs", model.prompts_for("Comparison")[0])


@pytest.mark.parametrize(
    ("remembered", "asked"),
    [
        ("Who won the 2018 World Cup?", "Who won the 2022 World Cup?"),
        ("How do I convert CSV to JSON?", "How do I convert JSON to CSV?"),
        ("Which foods are safe for dogs?", "Which foods are not safe for dogs?"),
        ("What is new in C++?", "What is new in C#?"),
        ("What can a 5 mW laser do?", "What can a 5 MW laser do?"),
        ("how do i convert csv to json", "how do i convert json to csv"),
        ("WHO guidelines on salt intake", "NHS guidelines on salt intake"),
        ("How much should a two year old sleep?", "How much should a ten year old sleep?"),
        ("what can a 5 mw laser do", "what can a 5 kw laser do"),
        ("Which foods can dogs eat?", "Which foods cannot dogs eat?"),
        ("Was ist gut für Hunde?", "Was ist nicht gut für Hunde?"),
        ("东京的人口是多少？", "北京的人口是多少？"),
    ],
)
async def test_no_model_can_overrule_a_difference_that_code_sees(me, model, web, remembered, asked):
    web.answer_anything()
    await me.remember(remembered)
    model.comparisons = [saying(True, False)]

    assert (await me.elsewhere().ask(asked)).report.origin == "web"


async def test_not_what_i_asked_researches_and_is_not_forgotten(me, model, either_database):
    await me.remember(ASKED)
    model.comparisons = [saying(True, False)] * 9
    chat = me.elsewhere()
    await chat.ask(REWORDED)

    turn = await chat.ask("That's not what I asked")

    assert (turn.report.origin, turn.report.question) == ("web", REWORDED)
    assert (await me.elsewhere().ask(f"Please, {REWORDED}")).report.origin == "web"
    await me.elsewhere().remember(ASKED, fresh=True)  # which takes the first note's place
    assert (await me.elsewhere().ask(REWORDED)).report.origin == "web"
    assert (await me.elsewhere().ask(ASKED)).report.origin == "memory"


async def test_the_button_names_its_question_however_far_back(me, model):
    await me.remember(ASKED)
    model.comparisons = [saying(True, False)]
    chat = me.elsewhere()
    await chat.ask(REWORDED)
    await chat.ask("How is green tea brewed?")

    turn = await chat.decide(await chat.ask(f"Not what I asked: {REWORDED}"))

    assert turn.report.question == REWORDED and len(await me.notes()) == 2


async def test_a_note_must_be_fresh_enough_for_the_new_question(me, model):
    with time_machine.travel(now() - timedelta(days=5)):
        await me.remember(ASKED)
    model.comparisons = [saying(True, False)] * 2

    assert (await me.elsewhere().ask("How does a heat pump work now?")).report.origin == "web"
    assert (await me.elsewhere().ask(REWORDED)).report.origin == "memory"


async def test_a_correction_keeps_the_mode_and_takes_an_explanation(me, model):
    await me.remember(ASKED, mode="deep", depth="brief")
    model.comparisons = [saying(True, False)]
    chat = me.elsewhere()
    await chat.ask(REWORDED, mode="deep", depth="brief")
    await chat.ask("Write it again")

    report = (await chat.ask("Not what I asked: I meant the refrigerant")).report

    assert (report.question, report.depth) == (f"{REWORDED} I meant the refrigerant", "brief")


async def test_after_a_researched_answer_it_asks_for_other_words(me, model, web):
    await me.ask(QUESTION)

    assert "other words" in shown(await me.ask("Not what I asked"))
    assert len(web.searches) == 1
