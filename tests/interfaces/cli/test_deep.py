"""Deep research from the command line: its depth, its plan, and continuing it."""

import asyncio
import json
import re
import signal

from tests.fakes.model import HANG
from tests.interfaces.cli.terminal import at_a_terminal, needs_a_terminal
from tests.person import eventually
from tests.runs.rows import row

SURVEY = "A survey on green tea and suspension bridges"
ASK = ("ask", "--no-remember", "--depth", "brief", SURVEY)


def test_a_pipe_never_waits_and_gets_the_parts_as_progress(wellread, model):
    ran = wellread(*ASK, "--json", WELLREAD_PLAN_REVIEW="always")

    answer = json.loads(ran.out)
    assert (ran.code, answer["intent"], answer["depth"]) == (0, "deep_research", "brief")
    assert "· Part 1: green tea\n· Part 2: suspension bridges\n" in ran.err
    assert "wellread continue" not in ran.err


def test_a_depth_in_quick_mode_is_wrong_usage(wellread, web):
    ran = wellread(*ASK, "--mode", "quick")

    assert (ran.code, web.searches) == (2, [])
    assert "--depth is for deep research" in ran.err


def test_a_report_that_lacks_a_part_names_the_command_that_completes_it(wellread, model, web):
    web.faults = [None, None, 432]
    short_id = re.search(r"run: wellread continue (\w+)", wellread(*ASK).err)[1]

    assert wellread("continue", "z").code == 1
    ran = wellread("continue", "--json", short_id)

    assert json.loads(ran.out)["complete"]
    assert "no unfinished deep research" in wellread("continue").err


@needs_a_terminal
async def test_a_key_stops_the_countdown_and_words_change_the_plan(environ, model, web):
    vague = [{"question": "Which years?", "assumption": "The last five."}]
    model.plans = [{"clarifications": vague}, {"parts": ["green tea", "heat pumps"]}]
    async with at_a_terminal(environ, *ASK, "--depth", "standard") as (process, screen):
        await eventually(lambda: "Starts in" in screen.text)
        for words in ("What is known of green tea?", "answer: The last five.", "Likely cost"):
            assert words in screen.text
        screen.type("h")
        await eventually(lambda: "> h" in screen.text)
        screen.type("eat pumps, not bridges\n")
        await eventually(lambda: screen.text.count("Press Enter to start") == 2)
        web.gate.clear()
        screen.type("\n")
        await eventually(lambda: "● heat pumps  searching" in _plain(screen.text))
        web.gate.set()

        await eventually(lambda: "claims supported" in screen.text)
        assert await process.wait() == 0
    assert "heat pumps, not bridges" in model.prompts_for("Outline")[-1]
    assert "suspension bridges" not in web.queries


@needs_a_terminal
async def test_a_plan_starts_by_itself_and_a_stop_can_be_continued(environ, model, wellread):
    model.sections = {"“suspension bridges": HANG}
    async with at_a_terminal(environ | {"WELLREAD_PLAN_SECONDS": "0.2"}, *ASK) as (process, screen):
        await eventually(lambda: "✓ green tea" in _plain(screen.text))
        process.send_signal(signal.SIGINT)

        assert await asyncio.wait_for(process.wait(), 10) == 130
        assert "Stopped.\r\nTo research what is missing, run: wellread continue" in screen.text
    model.sections = {}
    assert "cables" in (await asyncio.to_thread(wellread, "continue")).out


@needs_a_terminal
async def test_ctrl_c_at_the_plan_cancels_it(me, environ):
    async with at_a_terminal(environ, *ASK) as (process, screen):
        await eventually(lambda: "Starts in" in screen.text)
        process.send_signal(signal.SIGINT)

        assert await asyncio.wait_for(process.wait(), 10) == 130
        assert screen.text.endswith("Stopped.\r\n") and "Traceback" not in screen.text
    assert (await row(me, None)).status == "cancelled"


@needs_a_terminal
async def test_an_early_enter_starts_no_plan_and_discards_no_report(environ, model, web):
    settings = environ | {"WELLREAD_PLAN_REVIEW": "always"}
    web.gate.clear()
    async with at_a_terminal(settings, "ask", "--depth", "brief", SURVEY) as (process, screen):
        await eventually(lambda: web.searches)
        screen.type("\n")
        web.gate.set()
        await eventually(lambda: "> " in screen.text)
        screen.type("also cover heat pumps\n")
        await eventually(lambda: screen.text.count("> ") == 2)
        web.gate.clear()
        screen.type("\n")
        await eventually(lambda: "heat pumps" in str(web.queries))
        screen.type("\n")
        web.gate.set()
        await eventually(lambda: "[y/N]" in screen.text)
        screen.type("y\n")

        await eventually(lambda: "Remembered as note" in screen.text)
        assert await process.wait() == 0


def _plain(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)
