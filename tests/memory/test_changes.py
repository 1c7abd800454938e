"""Researching again shows what changed, and a contradiction is put to the user."""

import asyncio
from datetime import timedelta

import pytest
import time_machine

from tests.memory.acme import (
    ACME,
    BOSS,
    EXPORTS,
    MAKES,
    STAFF,
    editing,
    everything,
    publish,
    researched,
    ticks,
    unticking,
    writes,
)
from tests.person import eventually, shown
from wellread.curation import Choice, Curation
from wellread.errors import UsageError
from wellread.storage.tables import now
from wellread.text import spell_date

MORE_STAFF = STAFF.replace("1,200", "1,500")
WORKFORCE = "Which workforce has Acme Kettles got?"


async def refreshed(me, note):
    return await me.outcome(await me.assistant.refresh(me.id, note.id))


async def test_a_stale_note_is_researched_again_and_the_changes_are_shown(me, web, model):
    await me.decide(await researched(me, web, model, MAKES, STAFF, BOSS))
    day = spell_date(now())

    with time_machine.travel(now() + timedelta(days=365)):
        turn = await researched(me, web, model, MAKES, MORE_STAFF, EXPORTS)

    changes = turn.report.changes
    assert (changes.new, changes.changed, changes.gone) == (
        [EXPORTS],
        [(STAFF, MORE_STAFF)],
        [BOSS],
    )
    assert f"What changed since {day}" in shown(turn) and turn.report.origin == "web"
    await me.decide(turn)
    assert "1,200" not in everything(await me.ask(ACME))


async def test_the_same_facts_in_other_words_are_no_change(me, web, model):
    note = await me.decide(await researched(me, web, model, MAKES, STAFF))
    reworded = [
        "Some 1,200 people work in the two plants that belong to Acme Kettles.",
        "Restaurants in Portugal buy the copper kettles which Acme Kettles manufactures.",
    ]
    publish(web, *reworded, url="https://acme.example/new")
    writes(model, *reworded)

    assert "Nothing changed since" in shown(await refreshed(me, note))


async def test_what_a_writer_picks_from_an_unchanged_page_is_no_change(me, web, model):
    publish(web, MAKES, STAFF, BOSS, EXPORTS)
    writes(model, MAKES, STAFF, EXPORTS)
    note = await me.decide(await me.ask(ACME), curation=unticking(3))
    writes(model, BOSS, EXPORTS)

    assert "Nothing changed" in shown(await refreshed(me, note))


async def test_a_search_that_finds_nothing_is_never_no_change(me, web, model):
    note = await me.decide(await researched(me, web, model, MAKES))
    web.pages = []

    turn = await refreshed(me, note)

    assert not turn.report.changes and "could not be checked" in shown(turn)


@pytest.mark.parametrize("remembered", [True, False])
async def test_whats_new_since_then_researches_the_report_at_hand(me, web, model, remembered):
    publish(web, MAKES)
    turn = await me.ask(ACME)
    if remembered:
        await me.decide(turn)
        await me.ask(ACME)
    publish(web, MAKES, EXPORTS)
    writes(model, MAKES, EXPORTS)

    assert (await me.ask("What's new since then?")).report.changes.new == [EXPORTS]


async def test_a_note_that_is_forgotten_while_it_is_refreshed_stays_forgotten(me, web, model):
    note = await me.decide(await researched(me, web, model, MAKES, STAFF))
    publish(web, MAKES)
    web.gate.clear()
    turn = await me.assistant.refresh(me.id, note.id)
    await eventually(lambda: len(web.searches) == 2)
    await me.assistant.memory.forget(me.id, note.id)
    web.gate.set()

    assert "1,200" not in everything(await me.outcome(turn))
    assert (await me.decide(turn)).decision == "forgotten" and not await me.notes()
    assert (await me.decide(await me.assistant.reopen(me.id, turn.id))).decision == "remembered"


async def test_a_refresh_keeps_the_history_and_the_users_own_words(me, web, model):
    mine = "Acme Kettles owes us for the June order."
    note = await me.decide(await researched(me, web, model, MAKES, BOSS), curation=editing(2, mine))

    new = await me.decide(await refreshed(me, note))

    (version,) = await me.assistant.memory.history(me.id, new.id)
    assert version.why == "researched again" and version.report.claims[1].text == mine
    assert mine in shown(await me.ask("What do I know about Acme Kettles?"))


async def test_a_note_of_ones_own_cannot_be_refreshed(me):
    note = await me.assistant.memory.add(me.id, "The spare key is under the third pot.")

    with pytest.raises(UsageError, match="own words"):
        await refreshed(me, note)


@pytest.fixture
async def contradicted(me, web, model):
    """A note, and a card for another question with another figure."""
    with time_machine.travel(now() - timedelta(days=30)):
        old = await me.decide(await researched(me, web, model, MAKES, STAFF))
    return old, await researched(me, web, model, MORE_STAFF, question=WORKFORCE, fresh=True)


async def test_a_contradiction_is_shown_with_both_dates_and_both_are_kept(me, contradicted):
    old, turn = contradicted

    (conflict,) = (await me.card(turn)).conflicts

    assert (conflict.note, conflict.old_text, conflict.text) == (old.id, STAFF, MORE_STAFF)
    assert (conflict.retrieved - conflict.old_retrieved).days in (29, 30) and not conflict.replace
    await me.decide(turn)
    known = shown(await me.ask("What do I know about Acme Kettles?"))
    assert "1,200" in known and "1,500" in known


async def test_replacing_puts_the_new_finding_in_the_old_note(me, either_database, contradicted):
    old, turn = contradicted
    (conflict,) = (await me.card(turn)).conflicts

    await me.decide(turn, curation=Curation(replace={conflict.id: True}))

    served = await me.ask(ACME)
    assert served.report.remembered.note == old.id
    assert "1,500" in shown(served) and "1,200" not in everything(served)
    (version,) = await me.assistant.memory.history(me.id, old.id)
    assert version.report.claims[1].text == STAFF


async def test_an_unticked_finding_contradicts_nothing(me, web, model, contradicted):
    turn = await researched(me, web, model, MORE_STAFF, EXPORTS, question=WORKFORCE, fresh=True)

    assert not (await me.assistant.cards.draft(me.id, turn.id, unticking(1))).conflicts


async def test_the_old_figure_can_be_kept_when_its_note_is_replaced(me, web, model):
    await me.decide(await researched(me, web, model, MAKES, STAFF))
    turn = await researched(me, web, model, MAKES, MORE_STAFF, fresh=True)
    (conflict,) = (await me.card(turn)).conflicts
    assert conflict.replace

    await me.decide(turn, curation=Curation(replace={conflict.id: False}))

    served = shown(await me.ask(ACME))
    assert served.index("1,500") < served.index("Kept from") < served.index("1,200")
    again = await researched(me, web, model, MAKES, MORE_STAFF, fresh=True)
    assert "Nothing changed" in shown(again)
    await me.decide(again)
    assert "1,200" in shown(await me.ask(ACME))


@pytest.mark.parametrize(
    ("said", "changed"),
    [((True, False, True), False), ((False, False, True), True), ((False, False, False), False)],
)
async def test_a_model_tells_rewording_from_change_where_words_cannot(
    me, web, model, said, changed
):
    note = await me.decide(await researched(me, web, model, MAKES))
    reworded = "Restaurants in Portugal buy the copper kettles which Acme Kettles manufactures."
    publish(web, reworded)
    writes(model, reworded)
    pairs = [{"number": n, "difference": "", "same": same} for n, same in enumerate(said, 1)]
    model.comparisons = [{"pairs": pairs}]

    assert (await refreshed(me, note)).report.changes.changed == [(MAKES, reworded)] * changed


async def test_a_refresh_does_not_undo_what_the_user_chose(me, web, model):
    choices = {1: Choice(shelf_life="stable"), 2: Choice(text=MORE_STAFF)}
    await me.decide(
        await researched(me, web, model, MAKES, STAFF), curation=Curation(choices=choices)
    )

    again = await researched(me, web, model, MAKES, STAFF, fresh=True)

    card = await me.card(again)
    assert ticks(card) == [True, "rejected"] and card.items[0].shelf_life == "stable"
    await me.decide(again)
    served = await me.ask(ACME)
    assert "1,500" in shown(served) and "1,200" not in everything(served)


async def test_an_old_card_does_not_undo_a_newer_note_and_its_edits_are_kept(me, web, model):
    old = await researched(me, web, model, STAFF, BOSS)
    with time_machine.travel(now() + timedelta(days=20)):
        await me.decide(await researched(me, web, model, MAKES, MORE_STAFF))
        assert "is newer" in (await me.card(old)).effect

        await me.decide(old, curation=editing(2, "They owe us for the June order."))

        served = shown(await me.ask(ACME))
    assert "1,500" in served and "1,200" not in served and "June order" in served


async def test_two_processes_that_approve_one_question_leave_one_note(me, launch, web, model):
    other = await launch()
    first = await researched(me, web, model, MAKES, STAFF)
    second = await researched(other, web, model, MAKES, MORE_STAFF)

    await asyncio.gather(me.decide(first), other.decide(second))

    assert [note.id for note in await me.notes()] == [second.id]


async def test_replacing_one_sentence_keeps_the_rest_of_a_quotation(me, web):
    publish(web, MAKES, STAFF)
    await me.remember(ACME)
    publish(web, MORE_STAFF, url="https://acme.example/staff")
    turn = await me.elsewhere().ask("How many people does Acme Kettles employ?", fresh=True)
    (conflict,) = (await me.card(turn)).conflicts

    await me.decide(turn, curation=Curation(replace={conflict.id: True}))

    served = await me.ask(ACME)
    assert (
        "copper" in shown(served) and "1,500" in shown(served) and "1,200" not in everything(served)
    )


async def test_a_finding_with_no_evidence_replaces_nothing(me, web, model, contradicted):
    publish(web, MAKES)
    model.writings = [f"- {MAKES} [1]\n- {MORE_STAFF}"]
    turn = await me.ask(WORKFORCE, fresh=True)

    card = await me.assistant.cards.draft(me.id, turn.id, Curation(choices={2: Choice(keep=True)}))

    assert ticks(card) == [True, True] and not card.conflicts


async def test_a_replaced_figure_is_not_evidence_through_a_copy_of_its_passage(me, web, model):
    await me.decide(await researched(me, web, model, MAKES, STAFF))
    publish(web, MORE_STAFF, url="https://acme.example/staff")
    model.writings = [f"- {MAKES}\n- {MORE_STAFF}"]
    turn = await me.ask("Who do Acme Kettles employ, and which kettles do they make?")
    (conflict,) = (await me.card(turn)).conflicts
    await me.decide(turn, curation=Curation(replace={conflict.id: True}))

    await me.elsewhere().ask("How many people does Acme Kettles employ?", mode="memory")

    assert "1,500" in model.write_prompts[-1] and "1,200" not in model.write_prompts[-1]
