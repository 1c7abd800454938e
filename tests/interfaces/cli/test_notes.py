"""`wellread memory`."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.interfaces.cli.terminal import MAIN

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


def test_an_unknown_or_short_id_forgets_nothing(wellread, note):
    for id_ in ("nothing", "", "%", "\udcff"):
        ran = wellread("memory", "forget", id_)
        assert ran.code == 1 and "wellread memory list" in ran.err
    assert f"memory forget {note[:8]}" in wellread("memory", "forget", note[0]).err

    assert QUESTION in wellread("memory", "list").out


def test_evidence_is_shown_under_each_numbered_finding(wellread, note):
    shown = json.loads(wellread("memory", "show", "--json", note).out)
    finding, out = shown["findings"][0], wellread("memory", "show", "--evidence", note).out

    assert f"{finding['number']}. {finding['text']}" in out and "slow, until" in out
    assert f"> {' '.join(finding['evidence'][0]['text'].split())}" in out
    assert finding["evidence"][0]["url"] in out


def test_a_search_gives_notes_with_the_findings_that_match(wellread, note):
    wellread("memory", "add", "The spare key is under the mat.")

    (found,) = json.loads(wellread("memory", "search", "--json", "refrigerant").out)
    nothing = wellread("memory", "search", "zebra")

    assert found["id"] == note and "refrigerant" in found["findings"][0]
    assert (nothing.code, nothing.out) == (0, "") and "memory reports zebra" in nothing.err


def test_listing_imports_nothing_heavy(environ, note):
    script = f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {MAIN}"
    words = [sys.executable, "-c", script, "memory", "list"]
    out = subprocess.check_output(words, env=os.environ | environ, text=True)

    heavy = {"chainlit", "chromadb", "fastembed", "langgraph", "openai"}
    assert QUESTION in out and not heavy.intersection(out.split())
