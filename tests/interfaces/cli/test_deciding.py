"""What is remembered of a report: chosen at a terminal, or told on stderr."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.person import eventually
from wellread.text import spell_date

QUESTION = "What does installing a heat pump cost?"
OLD = "Installing a heat pump in a small house costs between 7,000 and 13,000 pounds"
NEW = OLD.replace("7,000 and 13,000", "9,000 and 15,000")
RADIATORS = "Larger radiators are often needed"
INVENTED = "The state pays 99,000 pounds to everyone"


def writes(model, *findings):
    model.writings = ["\n".join(f"- {finding} [1]." for finding in findings)]


def notes(wellread):
    listed = json.loads(wellread("memory", "list", "--json").out)
    return [json.loads(wellread("memory", "show", "--json", note["id"]).out) for note in listed]


def said(note):
    return [finding["text"].rstrip(".") for finding in note["findings"]]


@pytest.fixture
def outdated(wellread, model, web):
    """The id of a note whose figures have changed since."""
    writes(model, OLD, RADIATORS)
    id_ = json.loads(wellread("ask", "--json", "--remember", "--tag", "home", QUESTION).out)["id"]
    web.pages = [page | {"text": page["text"].replace(OLD, NEW)} for page in web.pages]
    writes(model, NEW, RADIATORS)
    return id_


def test_findings_are_unticked_edited_and_tagged_on_the_card(wellread, model, keys):
    writes(model, OLD, RADIATORS, INVENTED)
    keys += ["eh", "c", "1", "edit 2", "Mine were too small.", "life stable 2", "tag a b"]
    keys += ["untag a", "y"]

    ran = wellread("ask", "--tag", "#Home", QUESTION)

    before_the_question = ran.out.partition("\neh\n")[0]
    assert f"[ ]   3. {INVENTED}" in before_the_question
    assert "Its source does not support it." in before_the_question
    (note,) = notes(wellread)
    assert (ran.code, said(note), note["tags"]) == (0, ["Mine were too small"], ["home", "b"])
    assert (note["findings"][0]["own"], note["shelf_life"]) == (True, "stable")


def test_a_slip_on_the_card_is_explained_and_loses_nothing(wellread, model, keys):
    writes(model, OLD, RADIATORS)
    slips = {
        "7": "no finding 7",
        "untick": "by their numbers",
        "²": "by their numbers",
        "edit 1-2 x": "one finding at a time",
        "edit 1 " + "x" * 3000: "Shorten",
        "life long": "fast, slow or stable",
        "tag": "Name a tag",
        "both": "no conflict",
        "no way": "Type ?",
    }
    keys += ["c", "untick all", "y", "tick 2", *slips, "?", "show 2", "y"]

    ran = wellread("ask", QUESTION)

    for advice in ("No finding with evidence is ticked", *slips.values()):
        assert advice in ran.err
    assert "since the water is cooler" in ran.out
    assert [said(note) for note in notes(wellread)] == [[RADIATORS]]


def test_the_findings_beyond_the_key_ones_are_listed_on_request(wellread, keys):
    note = wellread("memory", "add", "--json", "\n".join(f"Fact {n}." for n in range(1, 13)))
    keys += ["all", "n"]

    first, then = wellread("memory", "edit", json.loads(note.out)["id"]).out.split("> all")

    assert "2 more findings" in first and "Fact 11." not in first and "Fact 12." in then


def test_a_card_that_is_left_keeps_its_choices_for_later(wellread, model, keys):
    writes(model, OLD, RADIATORS)
    keys += ["c", "2"]
    id_ = wellread("ask", QUESTION).err.split("wellread memory remember ")[1].strip()
    assert "  undecided  " in wellread("memory", "reports").out
    keys += ["y"]

    with time_machine.travel(datetime.now(UTC) + timedelta(days=100)):
        ran = wellread("memory", "remember", id_)

    assert f"Researched on {spell_date(datetime.now(UTC))}" in ran.out
    assert "pounds [1]. (stale)" in ran.out
    assert [said(note) for note in notes(wellread)] == [[OLD]]


def test_a_conflict_is_shown_before_the_question_and_both_can_be_kept(wellread, outdated, keys):
    keys += ["c", "both 1", "both c1", "y"]

    ran = wellread("memory", "refresh", outdated[:8])

    today, before_the_question = spell_date(datetime.now(UTC)), ran.out.partition("\nc\n")[0]
    assert f"New, of {today}: {NEW}" in before_the_question
    assert f"Old, of {today}: {OLD}" in before_the_question
    assert "Name a conflict: c1." in ran.err
    assert [said(note) for note in notes(wellread)] == [[NEW, RADIATORS, OLD]]


def test_remember_tells_what_was_left_out_and_replaced(wellread, model, outdated):
    writes(model, NEW, RADIATORS, INVENTED)

    ran = wellread("memory", "refresh", "--remember", "--json", "--tag", "money", outdated)

    assert json.loads(ran.out)["changes"]["changed"] == [[f"{OLD}.", f"{NEW}."]]
    assert f"Left out finding 3, “{INVENTED}.” Its source does not support it." in ran.err
    assert f"Replaced “{OLD}.”" in ran.err
    (note,) = notes(wellread)
    assert (said(note), note["tags"]) == ([NEW, RADIATORS], ["home", "money"])
    history = wellread("memory", "show", "--history", note["id"]).out
    assert f"researched again\n  - {OLD}.\n  + {NEW}.\n" in history
    assert "history of a newer note" in wellread("memory", "remember", outdated).err


def test_a_refresh_in_a_pipe_leaves_the_note_as_it_is(wellread, outdated):
    ran = wellread("memory", "refresh", outdated)

    assert ran.code == 0 and NEW in ran.out and "wellread memory remember" in ran.err
    assert [said(note) for note in notes(wellread)] == [[OLD, RADIATORS]]


async def test_a_note_that_is_forgotten_during_its_refresh_stays_so(wellread, me, web):
    note = await me.remember(QUESTION)
    web.searches.clear()
    web.gate.clear()
    words = ("memory", "refresh", "--remember", note.id)
    refreshing = asyncio.create_task(asyncio.to_thread(wellread, *words))
    await eventually(lambda: web.searches)
    await me.assistant.memory.forget(me.id, note.id)
    web.gate.set()

    ran = await refreshing

    assert ran.code == 0 and "forgotten meanwhile" in ran.err and not await me.notes()


@pytest.mark.parametrize("options", [["--remember"], ["--remember", "--json"], []])
def test_a_report_with_nothing_to_tick_is_still_an_answer(options, wellread, model, keys):
    writes(model, INVENTED)
    keys += ["y"]

    ran = wellread("ask", *options, QUESTION)

    assert ran.code == 0 and INVENTED in ran.out and notes(wellread) == []
    assert "Not remembered. No finding with evidence is ticked." in ran.err
    id_ = ran.err.split()[-1]
    assert wellread("memory", "remember", "--json", id_).code == 1


def test_a_discarded_report_is_found_and_remembered_later(wellread):
    wellread("ask", "--no-remember", QUESTION)
    assert wellread("memory", "reports", "zebra").out == ""
    (past,) = json.loads(wellread("memory", "reports", "--json", "RADIATORS").out)
    assert (past["question"], past["decision"]) == (QUESTION, "discarded")

    ran = wellread("memory", "remember", "--tag", "home", past["id"][:8])

    assert (ran.code, ran.out) == (0, "") and "Remembered as note" in ran.err
    assert notes(wellread)[0]["tags"] == ["home"]
    assert "already remembered as note" in wellread("memory", "remember", past["id"]).err
    assert "wellread memory reports" in wellread("memory", "remember", "nothing").err
