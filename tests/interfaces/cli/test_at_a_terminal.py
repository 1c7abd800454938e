"""`wellread ask` as a process of its own, at a real terminal."""

import asyncio
import signal
import threading

from aiohttp.web import route

from tests.fakes.model import Stream
from tests.fakes.server import serving
from tests.interfaces.cli.terminal import at_a_terminal, needs_a_terminal
from tests.person import eventually
from tests.runs.rows import QUESTION, leftovers, row

pytestmark = needs_a_terminal


async def test_it_asks_whether_to_remember_and_pages_cannot_drive_the_screen(me, environ, web):
    odd = "\x1b]0;owned\x07 \x9b2J &#27;[2J &#x202e;"
    web.add(
        "https://zoo.example/%1B[2J%07",
        f"Quokka {odd}",
        f"A quokka is a small wallaby {odd} that lives on Rottnest Island <http://a.example/%1B[2J>.",
    )
    async with at_a_terminal(environ, "ask", "What is a quokka?") as (process, screen):
        await eventually(lambda: "Remember this report?" in screen.text)
        screen.type("y\n")

        assert await process.wait() == 0
        assert "small wallaby" in screen.text and "Remembered as note" in screen.text
        for escape in ("\x1b]0", "\x07", "\x9b", "\x1b[2J", "\u202e"):
            assert escape not in screen.text
    assert len(await me.notes()) == 1


async def test_ctrl_c_cancels_the_run(me, environ, web):
    web.gate.clear()
    async with at_a_terminal(environ, "ask", QUESTION) as (process, screen):
        await eventually(lambda: web.searches)
        process.send_signal(signal.SIGINT)

        assert await asyncio.wait_for(process.wait(), 10) == 130
        assert screen.text.endswith("Stopped.\r\n") and "Traceback" not in screen.text
    assert (await row(me, None)).status == "cancelled"
    assert await leftovers(me) == set()


async def test_ctrl_c_does_not_wait_for_a_download(me, environ):
    asked = threading.Event()

    async def stall(_):
        asked.set()
        await asyncio.Event().wait()

    with serving([route("*", "/{path:.*}", stall)]) as hub:
        environ = environ | {"HF_ENDPOINT": hub, "WELLREAD_EMBEDDING_MODEL": "not/downloaded"}
        async with at_a_terminal(environ, "ask", QUESTION) as (process, screen):
            await eventually(asked.is_set)
            async with asyncio.timeout(8):
                while process.returncode is None:  # as an impatient person would
                    process.send_signal(signal.SIGINT)
                    await asyncio.sleep(0.3)

            assert process.returncode == 130 and "Traceback" not in screen.text
    assert (await row(me, None)).status == "cancelled"


async def test_ctrl_c_at_the_question_leaves_the_report_waiting(me, environ):
    async with at_a_terminal(environ, "ask", QUESTION) as (process, screen):
        await eventually(lambda: "Remember this report?" in screen.text)
        process.send_signal(signal.SIGINT)

        assert await asyncio.wait_for(process.wait(), 10) == 0
    assert (await row(me, None)).status == "waiting"


async def test_the_report_shows_while_it_is_written(me, environ, model):
    rest = threading.Event()
    model.writings = [Stream(["A heat pump moves heat [1]. ", rest, "It uses a refrigerant [1]."])]
    async with at_a_terminal(environ, "ask", "--no-remember", QUESTION) as (process, screen):
        await eventually(lambda: "A heat pump moves heat" in screen.text)
        assert "refrigerant" not in screen.text
        rest.set()
        await eventually(lambda: "1 search · about $0.008" in screen.text)

        assert await process.wait() == 0
        assert "refrigerant" in screen.text
        assert screen.text.rindex("\x1b[?25h") > screen.text.rindex("\x1b[?25l")  # the cursor


async def test_a_note_is_edited_by_hand_and_its_text_is_never_markup(me, environ):
    text = "Keep [red]this[/red] :smile: [/nothing] \x1b]0;owned\x07 \x9b2J"
    note = await me.assistant.memory.add(me.id, text)
    async with at_a_terminal(environ, "memory", "edit", note.id) as (process, screen):
        for prompts, keys in enumerate(["edit 1", "\x1b[A too", "y"], 1):
            await eventually(lambda prompts=prompts: screen.text.count("> ") >= prompts)
            screen.type(f"{keys}\n")

        assert await process.wait() == 0
        assert "1. Keep [red]this[/red] :smile: [/nothing]" in screen.text
        assert not any(escape in screen.text for escape in ("\x1b]0", "\x07", "\x9b"))
    assert (await me.notes())[0].question.endswith("2J too")
