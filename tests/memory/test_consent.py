"""A card can be answered in words, and a report can be remembered long after."""

import pytest

from tests.person import shown
from wellread.errors import NotFoundError

PUMP, TEA = "What is a heat pump?", "How is green tea made?"


async def remembered(me):
    return [note.question for note in await me.notes()]


@pytest.mark.parametrize("words", ["yes", "Yes, please!", "remember that", "OK, save it."])
async def test_words_remember_the_one_card_that_waits(me, web, words):
    await me.ask(PUMP)

    reply = await me.ask(words)

    assert await remembered(me) == [PUMP] and len(web.searches) == 1
    assert shown(reply) == f"Remembered: “{PUMP}”"


@pytest.mark.parametrize("words", ["no", "No thanks", "don't remember that"])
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
