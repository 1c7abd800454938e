"""What is unticked is never served, and what is edited is the user's."""

from datetime import timedelta

import pytest
import time_machine

from tests.memory.acme import (
    ACME,
    BOSS,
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
from tests.person import shown
from wellread.curation import Choice, Curation
from wellread.errors import NotFoundError, UsageError
from wellread.storage.tables import now

STAFF_QUESTION = "How many people does Acme Kettles employ at its factories?"


async def test_an_unticked_finding_is_in_no_answer_and_in_no_evidence(
    me, web, model, either_database
):
    turn = await researched(me, web, model, MAKES, STAFF, BOSS)
    await me.decide(turn, curation=unticking(2))
    web.pages = []

    for question, mode in [
        (ACME, "auto"),
        (STAFF_QUESTION, "memory"),
        ("What do I know about Acme Kettles?", "auto"),
    ]:
        model.requests.clear()
        answer = await me.elsewhere().ask(question, mode=mode)
        assert "1,200" not in everything(answer) + "".join(model.write_prompts)
    assert "copper kettles" in shown(answer)


@pytest.mark.parametrize(
    ("sentence", "usable"),
    [
        ("Acme Kettles makes copper kettles in Portugal and dumps solvent into rivers.", True),
        (
            "Acme Kettles dumps into rivers the solvent of copper kettles it makes in Portugal.",
            False,
        ),
    ],
)
@pytest.mark.parametrize("first", [ACME, "What do I know about Acme Kettles?"])
async def test_of_two_findings_from_one_sentence_no_writer_gets_the_unticked(
    me, web, model, sentence, usable, first
):
    publish(web, sentence)
    writes(
        model, "Acme Kettles makes copper kettles in Portugal.", "Solvent is dumped into rivers."
    )
    await me.decide(
        await me.elsewhere().ask(ACME),
        curation=Curation(choices={1: Choice(keep=True), 2: Choice(keep=False)}),
    )
    web.pages = []
    await me.ask(first)
    model.requests.clear()

    again = await me.ask("Write it again")

    assert "solvent" not in "".join(model.write_prompts).lower()
    assert ("Portugal" in shown(again)) == usable


async def test_its_figure_goes_from_tables_headings_and_other_sources_too(me, web, model):
    publish(web, STAFF, BOSS)
    web.add("https://trade.example/k", "A profile", f"{MAKES} {STAFF.replace(' at ', ' in ')}")
    model.writings = [f"## A staff of 1,200\n\n- {MAKES}\n- {STAFF}"]
    await me.decide(await me.ask(ACME), curation=unticking(2))
    assert "1,200" not in everything(await me.elsewhere().ask(ACME))

    publish(web, MAKES, "The works has a payroll of 340 people.")
    model.writings = [
        "- The works has a payroll of 340 people [1].\n\n|a|b|\n|-|-|\n|Staff|340 [1]|"
    ]
    web.pages = web.pages[-1:]
    turn = await me.ask("How big is Acme Kettles?", fresh=True)
    assert ticks(await me.assistant.cards.draft(me.id, turn.id, unticking(1))) == [None, "repeats"]


async def test_an_untick_reaches_a_note_that_reused_the_passage(me, web, model):
    first = await me.decide(await researched(me, web, model, MAKES, STAFF))
    web.pages = []
    writes(model, MAKES)
    await me.elsewhere().remember("Where does Acme Kettles sell copper kettles?")

    await me.assistant.memory.edit(me.id, first.id, unticking(2))

    answer = await me.ask(STAFF_QUESTION, mode="memory", model="quote mode")
    assert "1,200" not in everything(answer)


@pytest.mark.parametrize("then", ["Tell me more", "Write it again"])
@pytest.mark.parametrize("forgets", [True, False])
async def test_a_chat_that_was_served_a_note_gets_no_evidence_that_has_left_it(
    me, web, model, then, forgets
):
    note, memory = (
        await me.decide(await researched(me, web, model, MAKES, STAFF)),
        me.assistant.memory,
    )
    await me.ask(ACME)
    await (memory.forget(me.id, note.id) if forgets else memory.edit(me.id, note.id, unticking(2)))
    model.routes = [{"intent": "follow_up", "needs_chat": True, "queries": []}]

    turn = await me.ask(then)

    offered = " ".join(passage.text for passage in await me.assistant.turns.offered(me.id, turn.id))
    assert "1,200" not in offered and ("copper" in offered) != forgets


async def test_no_edit_resets_the_age_of_what_was_researched(me, web, model):
    note = await me.decide(await researched(me, web, model, STAFF))

    with time_machine.travel(now() + timedelta(days=200)):
        for text in ("Acme Kettles employs 950 peple.", "Acme Kettles employs 950 people."):
            assert (await me.assistant.memory.edit(me.id, note.id, editing(1, text))).stale


async def test_what_repeats_an_unticked_finding_goes_with_it_unless_it_is_ticked(me, web, model):
    publish(web, MAKES, STAFF)
    model.writings = [
        f"Acme Kettles has 1,200 people in its factories [1].\n\n- {MAKES} [1]\n"
        f"- {STAFF} [1]\n\nAnalysis: It is therefore a large employer [1]."
    ]
    turn = await me.ask(ACME)
    draft = me.assistant.cards.draft

    assert ticks(await draft(me.id, turn.id, unticking(3))) == ["repeats", True, None, "repeats"]
    anyway = Curation(choices={3: Choice(keep=False), 4: Choice(keep=True)})
    assert ticks(await draft(me.id, turn.id, anyway)) == ["repeats", True, None, True]


async def test_a_deep_reports_summary_loses_what_was_unticked_in_its_parts(me, web, model):
    turn = await me.ask("Write a report on heat pumps and green tea", depth="brief")
    names = [section.name for section in turn.report.sections for _ in section.findings]
    card = await me.card(turn)
    tea = [i.number for i in card.items if "picking" in i.text]
    assert {names[number - 1] for number in tea} >= {"summary", "part 2"}

    await me.decide(turn, curation=unticking(*(n for n in tea if names[n - 1] == "part 2")))

    served = await me.elsewhere().ask("Write a report on heat pumps and green tea", depth="brief")
    assert served.report.remembered and "picking" not in everything(served)


async def test_the_card_shows_ten_findings_at_first(me, web, model):
    facts = [f"Acme Kettles opened shop number {n} beside the old market." for n in range(11, 25)]
    card = await me.card(await researched(me, web, model, *facts))

    assert (len(card.items), sum(item.key for item in card.items)) == (14, 10)


async def test_an_unsupported_finding_starts_unticked_and_that_is_no_rejection(me, web, model):
    wrong = STAFF.replace("1,200", "2,100")
    publish(web, MAKES, STAFF)
    writes(model, MAKES, wrong)
    turn = await me.ask(ACME)
    assert ticks(await me.card(turn)) == [True, "unsupported"]
    await me.decide(turn, curation=unticking(2))
    assert "2,100" not in shown(await me.ask(ACME))

    again = await researched(me, web, model, MAKES, wrong, fresh=True)

    assert ticks(await me.card(again)) == [True, True]


async def test_a_rejected_finding_starts_unticked_until_it_is_ticked_again(me, web, model):
    await me.decide(await researched(me, web, model, MAKES, STAFF), curation=unticking(2))
    reworded = "Some 1,200 people work at the two factories of Acme Kettles."

    again = await researched(me, web, model, MAKES, reworded, fresh=True)
    assert ticks(await me.card(again)) == [True, "rejected"]
    other = await researched(me, web, model, MAKES, STAFF.replace("1,200", "900"), fresh=True)
    assert ticks(await me.card(other)) == [True, True]
    theirs = await researched(colleague := await me.colleague(), web, model, MAKES, STAFF)
    assert ticks(await colleague.card(theirs)) == [True, True]

    await me.decide(again, curation=Curation(choices={2: Choice(keep=True)}))
    assert ticks(await me.card(await researched(me, web, model, STAFF, fresh=True))) == [True]


async def test_an_edited_finding_is_the_users_and_keeps_only_a_source_that_agrees(me, web, model):
    turn = await researched(me, web, model, MAKES, STAFF)
    tidied = "Acme Kettles makes copper kettles for restaurants, in Portugal."
    corrected = "Acme Kettles employs 950 people at its two factories."
    await me.decide(
        turn, curation=Curation(choices={1: Choice(text=tidied), 2: Choice(text=corrected)})
    )

    served = await me.elsewhere().ask(ACME)

    assert shown(served).count("(your words)") == 2 and "1,200" not in everything(served)
    findings = served.public()["findings"]
    assert [(f["kind"], f["text"], len(f["sources"])) for f in findings] == [
        ("own", tidied, 2),
        ("own", corrected, 1),
    ]


async def test_each_finding_has_its_own_shelf_life(me, web, model):
    turn = await researched(me, web, model, MAKES, STAFF)
    await me.decide(turn, curation=Curation(choices={2: Choice(shelf_life="fast")}))

    with time_machine.travel(now() + timedelta(days=2)):
        known = shown(await me.ask("What do I know about Acme Kettles?"))
        assert "copper" in known and "1,200" not in known and "too old" in known
        assert (await me.elsewhere().ask(ACME)).report.origin == "web"


async def test_tags_are_tidied_and_pass_to_the_note_that_replaces_it(me, web, model):
    await me.decide(
        await researched(me, web, model, MAKES),
        curation=Curation(tags=["#Kitchen ware, work", "work"]),
    )
    await me.decide(await researched(me, web, model, MAKES, fresh=True))

    assert [note.tags for note in await me.notes()] == [["kitchen-ware", "work"]]


async def test_a_draft_outlives_a_restart_and_is_what_a_typed_yes_remembers(launch, web, model):
    me = await launch()
    publish(web, MAKES, STAFF)
    writes(model, MAKES, STAFF)
    turn = await me.ask(ACME)
    await me.assistant.cards.draft(me.id, turn.id, unticking(2))
    later = await launch()
    later.conversation = me.conversation

    assert ticks(await later.card(turn)) == [True, None]
    await later.ask("yes")
    assert "1,200" not in shown(await later.ask(ACME))


@pytest.mark.parametrize(
    ("curation", "message"),
    [
        (unticking(1, 2), "No finding with evidence is ticked"),
        (unticking(9), "no finding 9"),
        (editing(1, " \x00 "), "cannot be empty"),
        (editing(1, "x" * 3000), "Shorten it"),
        (Curation(tags=["x" * 99]), "tags at most"),
    ],
)
async def test_a_bad_curation_is_refused_and_the_card_still_waits(
    me, web, model, curation, message
):
    turn = await researched(me, web, model, MAKES, STAFF)

    with pytest.raises(UsageError, match=message):
        await me.decide(turn, curation=curation)
    assert (await me.decide(turn)).decision == "remembered"


async def test_a_card_is_its_owners_alone(me, web, model):
    turn, other = await researched(me, web, model, MAKES), await me.colleague()

    with pytest.raises(NotFoundError):
        await other.card(turn)
    with pytest.raises(NotFoundError):
        await other.assistant.cards.draft(other.id, turn.id, Curation())
