"""A card waits for as long as it takes, and the first decision stands."""

import asyncio

import pytest

from tests.runs.rows import QUESTION, in_checkpoints, leftovers, quit_, tidied
from wellread.errors import NotFoundError, StorageError

pytestmark = pytest.mark.usefixtures("either_database")

DAMAGE = {
    "whole": ("SELECT 1", "SELECT 1"),
    "deleted": ("DELETE FROM checkpoints",) * 2,
    "garbled": (
        "UPDATE checkpoints SET checkpoint = x'c1c1c1'",
        "UPDATE checkpoint_blobs SET blob = 'junk', type = 'msgpack'",
    ),
    "of another version": (
        "UPDATE checkpoints SET checkpoint = CAST(replace(checkpoint, 'query', 'other') AS BLOB)",
        "UPDATE checkpoints SET checkpoint = replace(checkpoint::text, 'query', 'other')::jsonb",
    ),
}


@pytest.mark.parametrize("checkpoint", DAMAGE)
async def test_a_card_survives_a_restart(checkpoint, launch, web, either_database):
    before = await launch()
    turn = await before.ask(QUESTION)
    await quit_(before)
    in_checkpoints(before, DAMAGE[checkpoint][bool(either_database)])

    after = await launch()
    decided = await after.decide(turn)

    assert (decided.status, decided.decision) == ("done", "remembered")
    assert [note.id for note in await after.notes()] == [turn.id]
    assert len(web.searches) == 1
    assert await tidied(after)


async def test_a_card_still_works_after_a_new_question(me):
    tea = await me.ask("How is green tea brewed?")
    bridges = await me.ask("What holds up a suspension bridge?")

    assert (await me.decide(tea)).decision == "remembered"
    assert (await me.outcome(bridges)).status == "waiting"
    assert [note.id for note in await me.notes()] == [tea.id]
    await quit_(me)
    assert in_checkpoints(me, "SELECT DISTINCT thread_id FROM checkpoints") == [(bridges.id,)]


async def test_decisions_made_at_once_agree(launch):
    one, other = await launch(), await launch()
    turn = await one.ask(QUESTION)

    results = await asyncio.gather(
        one.decide(turn), other.decide(turn, False), other.decide(turn), one.decide(turn, False)
    )

    (decision,) = {result.decision for result in results}
    assert len(await one.notes()) == {"remembered": 1, "discarded": 0}[decision]


@pytest.mark.parametrize("first", [True, False])
async def test_the_first_decision_stands(first, launch):
    one, other = await launch(), await launch()
    turn = await one.ask(QUESTION)
    decided = await one.decide(turn, first)

    assert await other.decide(turn, not first) == await other.decide(turn, first) == decided
    assert len(await one.notes()) == first


async def test_a_decision_that_could_not_be_carried_out_can_be_tried_again(me, monkeypatch):
    async def full(*_):
        raise StorageError("The disk is full.")

    turn = await me.ask(QUESTION)
    with monkeypatch.context() as patch:
        patch.setattr(me.assistant.memory, "settle", full)
        failed = await me.decide(turn)

    assert (failed.status, failed.error) == ("waiting", "The disk is full.")
    assert (await me.decide(turn)).decision == "remembered"


async def test_another_user_cannot_touch_a_turn(me, web):
    them = await me.colleague()
    web.gate.clear()
    turn = await me.start(QUESTION)
    await me.assistant.cancel(them.id, turn.id)
    web.gate.set()
    assert (await me.outcome(turn)).status == "waiting"

    for attempt in (
        me.assistant.turns.get(them.id, turn.id),
        anext(me.assistant.follow(them.id, turn.id)),
        them.decide(turn),
        me.assistant.ask(them.id, "Why?", conversation=me.conversation),
    ):
        with pytest.raises(NotFoundError):
            await attempt
    assert await me.assistant.turns.of_conversation(them.id, me.conversation) == []
    assert await me.assistant.turns.offered(them.id, turn.id) == []
    assert (await me.outcome(turn)).status == "waiting"
    assert await leftovers(me) == {turn.id}
