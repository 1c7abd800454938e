"""A card can be answered in words, and a report can be remembered long after."""

import pytest

from tests.person import shown
from wellread.errors import NotFoundError, UsageError

PUMP, TEA = "What is a heat pump?", "How is green tea made?"


async def remembered(me):
    return [note.question for note in await me.notes()]


@pytest.mark.parametrize(
    "words",
    [
        "yes",
        "Yes, please!",
        "remember that",
        "OK, save it.",
        "Remember that for later",
        "Can you remember that report about heat pumps?",
    ],
)
async def test_words_remember_the_one_card_that_waits(me, web, words):
    await me.ask(PUMP)

    reply = await me.ask(words)

    assert await remembered(me) == [PUMP] and len(web.searches) == 1
    assert shown(reply) == f"Remembered: “{PUMP}”"


@pytest.mark.parametrize("words", ["no", "No thanks", "don't remember that", "Forget that"])
async def test_words_discard_it(me, words):
    turn = await me.ask(PUMP)
    await me.ask(words)

    assert (await me.outcome(turn)).decision == "discarded"


async def test_with_two_cards_it_asks_which(me):
    await me.ask(PUMP)
    await me.ask(TEA)

    for words in ("yes", "remember that"):
        assert "2 reports are waiting" in shown(await me.ask(words))
    assert not await me.notes()
    await me.ask("remember the last one")
    assert await remembered(me) == [TEA]


async def test_only_a_card_is_answered_by_a_bare_yes(me):
    await me.ask("Where is the capital of Spain?")

    await me.ask("yes")
    assert not await me.notes()
    await me.ask("remember that")
    assert len(await me.notes()) == 1


async def test_a_card_in_another_conversation_is_not_meant(me, web):
    await me.ask(PUMP)

    assert "not waiting" in shown(await me.elsewhere().ask("remember that"))
    assert not await me.notes() and len(web.searches) == 1


async def test_an_undecided_report_is_pointed_to_and_never_used(me, web):
    first = await me.ask("How does a heat pump work in damp weather?")
    web.pages = []

    again = await me.elsewhere().ask("How do heat pumps work in damp weather")

    assert again.report.undecided.turn == first.id and not again.report.citations.sources
    assert "You researched this on" in shown(again)
    assert not (await me.elsewhere().ask(TEA)).report.undecided
    assert not (await (await me.colleague()).ask(first.request.message)).report.undecided


async def test_a_discarded_or_forgotten_report_can_be_found_and_remembered(me, either_database):
    past = me.assistant.past
    turn = await me.decide(await me.ask(PUMP), remember=False)
    await me.ask(TEA)

    (found,) = await past.search(me.id, "REFRIGERANT pump")
    assert (found.turn, found.decision) == (turn.id, "discarded")
    for _ in range(2):
        assert (await me.decide(await me.assistant.reopen(me.id, turn.id))).decision == "remembered"
        assert (await me.assistant.reopen(me.id, turn.id)).status == "done"
        assert (await me.elsewhere().ask(PUMP)).report.remembered
        await me.assistant.memory.forget(me.id, turn.id)
    with pytest.raises(NotFoundError):
        await past.find((await me.colleague()).id, turn.id)


@pytest.mark.parametrize(
    "words", ["Remember that {}", "Also remember, {}", "Can you remember that {}?"]
)
async def test_a_dictated_note_is_kept_and_never_searched_for(me, web, words):
    fact = "my installer is Zebedee"

    reply = await me.ask(words.format(fact))

    assert await remembered(me) == [fact] and fact in shown(reply) and not web.searches


async def test_a_setting_for_a_request_is_no_note(me, web):
    await me.ask("Remember that I live in Leeds. Find me a heat pump installer.")

    assert web.searches and not await me.notes()


async def test_forget_that_takes_back_a_dictated_note_and_leaves_the_card(me):
    card = await me.ask(PUMP)
    await me.ask("Remember that my boiler is from 2009")

    await me.ask("Forget that")

    assert not await me.notes() and (await me.outcome(card)).status == "waiting"


async def test_a_dictated_note_that_contradicts_another_says_so(me):
    await me.ask("Remember that my gas boiler is from 2009")

    assert "from 2009" in shown(await me.ask("Remember that my gas boiler is from 2024"))


async def test_a_note_that_is_dictated_while_a_plan_waits_does_not_reach_the_planner(me, model):
    await me.ask("Write a report on heat pumps and green tea", review="always")

    await me.ask("Also remember that my installer is Zebedee")

    assert await me.notes() and "Zebedee" not in "".join(model.prompts_for("Outline"))


@pytest.mark.parametrize(
    "remark",
    [
        "Keep the report about 100 words",
        "No?",
        "Remember the report on bridges",
        "Remember my last question?",
        "Remember I'm vegan, suggest a dinner",
    ],
)
async def test_a_remark_decides_no_card_and_is_no_note(me, remark):
    card = await me.ask(PUMP)

    await me.ask(remark)

    assert (await me.outcome(card)).status == "waiting" and not await me.notes()


async def test_a_card_can_be_named_by_its_subject(me):
    await me.ask(PUMP)
    await me.ask(TEA)

    await me.ask("Remember the report about heat pumps")

    assert await remembered(me) == [PUMP]


async def test_a_yes_that_is_refused_for_its_model_decides_nothing(me):
    await me.ask(PUMP)

    with pytest.raises(UsageError, match="no model"):
        await me.ask("yes", model="unknown")

    assert not await me.notes()
