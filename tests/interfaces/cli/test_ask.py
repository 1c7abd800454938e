"""`wellread ask`, in a pipe."""

import asyncio
import io
import json
import subprocess
import sys

import pytest

QUESTION = "What is a heat pump?"


def asked(wellread, *options):
    return json.loads(wellread("ask", "--json", QUESTION, *options).out)


def test_the_report_goes_to_stdout_and_progress_to_stderr(wellread, model):
    ran = wellread("ask", *QUESTION.split())

    assert ran.code == 0
    assert "to a warm one [1]." in ran.out and "(https://energy.example/heat-pumps)" in ran.out
    assert f"Searching for “{QUESTION}”" in ran.err
    assert "Searching" not in ran.out and "warm one" not in ran.err


def test_json_is_one_object_of_the_promised_shape(wellread, model):
    result = asked(wellread)

    assert (result["intent"], result["origin"]) == ("quick_search", "web")
    assert result["id"] and "[1]" in result["report"]
    source, finding = result["sources"][0], result["findings"][0]
    assert (source["n"], source["title"]) == (1, "Heat pumps")
    assert source["url"] == "https://energy.example/heat-pumps"
    assert (finding["sources"], finding["verdict"]) == ([1], "supported")
    assert finding["text"].rstrip(".") in finding["quotes"][0]
    usage = result["usage"]
    assert (usage["model_calls"], usage["searches"]) == (2, 1)
    assert min(usage["tokens_in"], usage["tokens_out"], usage["seconds"]) > 0


def test_a_pipe_is_never_asked_and_nothing_is_remembered(wellread, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))

    assert "Remember" not in wellread("ask", QUESTION).err
    assert asked(wellread)["origin"] == "web"


def test_a_remembered_report_answers_until_fresh_is_given(wellread, web):
    assert "Remembered as note" in wellread("ask", "--remember", QUESTION).err

    again = wellread("ask", QUESTION)
    assert "From memory" in again.out and "--fresh" in again.err
    assert len(web.searches) == 1
    assert asked(wellread, "--fresh")["origin"] == "web"


def test_memory_mode_never_searches(wellread, web):
    assert asked(wellread, "--mode", "memory")["findings"] == []
    wellread("memory", "add", "A heat pump is a fridge turned inside out.")

    assert "fridge" in asked(wellread, "--mode", "memory")["report"]
    assert web.searches == []


def test_no_remember_discards(wellread):
    assert asked(wellread, "--no-remember")["decision"] == "discarded"
    assert asked(wellread)["origin"] == "web"


def test_a_quick_note_does_not_answer_in_deep_mode(wellread):
    assert asked(wellread, "--mode", "quick", "--remember")["intent"] == "quick_search"

    deep = asked(wellread, "--mode", "deep")

    assert (deep["intent"], deep["origin"]) == ("deep_research", "web")


async def test_each_user_has_their_own_memory(wellread, me):
    them = await me.colleague("ann")

    await asyncio.to_thread(wellread, "ask", "--user", "ann", "--remember", QUESTION)

    assert (len(await them.notes()), len(await me.notes())) == (1, 0)


def test_no_sources_is_an_answer_that_cannot_be_remembered(wellread):
    ran = wellread("ask", "--remember", "Quorvex Ltd 2026 revenue")

    assert ran.code == 0 and "No sources" in ran.out and "Not remembered" in ran.err


def test_quote_mode_after_a_model_failure_is_an_answer(wellread, model):
    model.fault = 401
    ran = wellread("ask", QUESTION)

    assert ran.code == 0 and "OPENAI_API_KEY" in ran.out and "moves heat" in ran.out


def test_a_failed_run_exits_1_and_names_the_fix(wellread, web):
    web.fault = 401
    plain, as_json = wellread("ask", QUESTION), wellread("ask", "--json", QUESTION)

    assert (plain.code, plain.out, as_json.code) == (1, "", 1)
    assert "TAVILY_API_KEY" in plain.err.splitlines()[-1]
    assert json.loads(as_json.out)["status"] == "failed"


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["ask", " \n"], "no question"),
        (["ask", "x" * 9000], "Shorten"),
        (["ask"], "QUESTION"),
        (["ask", "--mode", "slow", QUESTION], "--mode"),
        (["ask", "--user", "nobody", QUESTION], "no user 'nobody'"),
        (["ask", "--mode", "memory", "--fresh", QUESTION], "leave out"),
        (["ask", "--mode", "memory", "--depth", "brief", QUESTION], "--mode memory"),
        (["ask", "--tag", "x" * 50, QUESTION], "40 characters"),
        (["memory"], "ACTION"),
        (["--port", "99999"], "--port"),
    ],
)
def test_wrong_usage_exits_2(words, advice, wellread, web):
    ran = wellread(*words)

    assert (ran.code, ran.out, web.searches) == (2, "", [])
    assert advice in ran.err


def test_help_imports_nothing_heavy():
    script = """
import sys
before = set(sys.modules)
from wellread.interfaces.cli.main import main
try:
    main(["--help"])
finally:
    new = {name.partition(".")[0] for name in set(sys.modules) - before}
    print(*new - sys.stdlib_module_names, file=sys.stderr)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)

    assert "doctor" in ran.stdout
    assert ran.stderr.split() == ["wellread"]


def test_a_note_in_other_words_can_be_corrected_for_good(wellread):
    reframed = "What is the best way to brew green tea?"
    wellread("ask", "--remember", "How can I brew green tea?")
    assert "add --not-the-same" in wellread("ask", reframed).err

    for options in (["--not-the-same"], []):
        assert json.loads(wellread("ask", "--json", *options, reframed).out)["origin"] == "web"
