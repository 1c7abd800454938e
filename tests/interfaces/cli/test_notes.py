"""`wellread memory`."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

QUESTION = "What is a heat pump?"


@pytest.fixture
def note(wellread):
    return json.loads(wellread("ask", "--json", "--remember", QUESTION).out)["id"]


def test_an_empty_memory_says_how_to_fill_it(wellread):
    ran = wellread("memory", "list")

    assert (ran.code, ran.out) == (0, "") and "--remember" in ran.err
    assert json.loads(wellread("memory", "list", "--json").out) == []


def test_a_listed_note_is_shown_by_its_short_id(wellread, note):
    short, _, state, question = wellread("memory", "list").out.strip().split("  ")
    (listed,) = json.loads(wellread("memory", "list", "--json").out)

    assert (state, question) == ("fresh", QUESTION)
    assert (listed["id"], listed["question"], listed["stale"]) == (note, QUESTION, False)
    assert "https://energy.example/heat-pumps" in wellread("memory", "show", short).out


def test_an_old_note_is_marked_stale(wellread, note):
    with time_machine.travel(datetime.now(UTC) + timedelta(days=1000)):
        assert "  stale  " in wellread("memory", "list").out
        assert "past its shelf life" in wellread("memory", "show", note).out


def test_a_forgotten_note_is_researched_again(wellread, note):
    assert QUESTION in wellread("memory", "forget", note).err

    assert wellread("memory", "list").out == ""
    assert json.loads(wellread("ask", "--json", QUESTION).out)["origin"] == "web"


def test_an_unknown_id_forgets_nothing(wellread, note):
    for id_ in ("nothing", "", "%", "\udcff"):
        ran = wellread("memory", "forget", id_)
        assert ran.code == 1 and "wellread memory list" in ran.err

    assert QUESTION in wellread("memory", "list").out
