"""Adding, tagging and editing notes."""

import io
import json
import sys
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

LINES = ["Zoë services the boiler.", "The loft is insulated.", "The meter is in the cellar."]


@pytest.fixture
def note(wellread):
    return json.loads(wellread("memory", "add", "--json", "\n".join(LINES)).out)["id"]


def findings(wellread, note, field="text"):
    shown = json.loads(wellread("memory", "show", "--json", note).out)
    return [finding[field] for finding in shown["findings"]]


def piped(wellread, monkeypatch, raw):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
    return wellread("memory", "add", "--json", "-")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_stdin_is_read_as_people_save_it(encoding, wellread, monkeypatch):
    ran = piped(wellread, monkeypatch, ("\r\n\r\n".join(LINES) + "\r\n").encode(encoding))

    assert findings(wellread, json.loads(ran.out)["id"]) == LINES


def test_colour_codes_are_not_remembered(wellread, monkeypatch):
    ran = piped(wellread, monkeypatch, b"The \x1b[01;31m\x1b[Kboiler\x1b[m is old.")

    assert json.loads(ran.out)["question"] == "The boiler is old."


@pytest.mark.parametrize("raw", [b"", b"\xef\xbb\xbf\r\n", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_what_is_not_text_is_not_remembered(raw, wellread, monkeypatch):
    assert piped(wellread, monkeypatch, raw).code == 2


def test_tags_are_added_removed_and_listed_by(wellread, note):
    wellread("memory", "add", "--tag", "Old House", "--tag", "work", "Something", "else.")
    wellread("memory", "tag", note, "old house", "#heat,work")

    assert "#old-house #heat." in wellread("memory", "tag", "--remove", note, "WORK").err
    assert len(wellread("memory", "list", "--tag", "Old House").out.splitlines()) == 2
    both = wellread("memory", "list", "--tag", "old-house", "--tag", "work")
    assert both.out.endswith("Something else.  #old-house #work\n") and note[:8] not in both.out
    assert "No note is tagged #none" in wellread("memory", "list", "--tag", "none").err


def test_options_edit_a_note_and_its_history_shows_it(wellread, note):
    options = ["--drop", "2", "--set", "3", "The meter is outside.", "--shelf-life", "slow"]

    assert wellread("memory", "edit", note, *options).code == 0

    assert findings(wellread, note) == [LINES[0], "The meter is outside."]
    assert findings(wellread, note, "shelf_life") == ["slow", "slow"]
    history = wellread("memory", "show", "--history", note).out
    for line in (f"- {LINES[1]}", "+ The meter is outside.", "~ From stable to slow: Zoë"):
        assert line in history


def test_a_wrong_edit_changes_nothing(wellread, note):
    for options, advice in {
        (): "--drop",
        ("--drop", "1", "--drop", "4"): "no finding 4",
        ("--drop", "1-3"): "Forget it instead",
        ("--set", "one", "text"): "by their numbers",
        ("--set", "1", " "): "cannot be empty",
    }.items():
        ran = wellread("memory", "edit", note, *options)
        assert ran.code == 2 and advice in ran.err

    assert findings(wellread, note) == LINES


def test_it_says_which_findings_went_with_a_dropped_one(wellread, model):
    moves = "A heat pump moves heat from a cold place to a warm one"
    again = "A heat pump is a machine that moves heat from a cold place to a warm one"
    model.writings = [f"- {moves} [1].\n- It uses a refrigerant [1].\n- {again} [1]."]
    note = json.loads(wellread("ask", "--json", "--remember", "What is a heat pump?").out)["id"]

    ran = wellread("memory", "edit", note, "--drop", "1")

    assert f"Left out finding 3, “{again}.” It repeats" in ran.err
    assert findings(wellread, note) == ["It uses a refrigerant."]


def test_an_edit_at_a_terminal_is_saved_only_on_yes(wellread, note, keys):
    keys += ["1-2", "n", "1, 3", "3", "y"]

    assert "as it was" in wellread("memory", "edit", note).err
    assert findings(wellread, note) == LINES
    assert "with 2 findings" in wellread("memory", "edit", note).err
    assert findings(wellread, note) == LINES[1:]


def test_a_stale_finding_is_marked_in_every_view(wellread, note, keys):
    keys += ["life fast 2", "y"]
    wellread("memory", "edit", note)

    with time_machine.travel(datetime.now(UTC) + timedelta(days=2)):
        assert findings(wellread, note, "stale") == [False, True, False]
        for view in (["show"], ["show", "--evidence"], ["edit"]):
            lines = wellread("memory", *view, note).out.splitlines()
            (marked,) = (line for line in lines if "(stale)" in line)
            assert LINES[1] in marked
        assert f"(stale) {LINES[1]}" in wellread("memory", "search", "loft").out
