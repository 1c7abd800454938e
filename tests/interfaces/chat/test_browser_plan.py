"""The plan's card, the checklist and a deep report, in Chromium."""

import re
import threading

import pytest
from playwright.async_api import expect

from tests.fakes.model import HANG, Stream
from tests.interfaces.chat.reader import HEAT_PUMP, SURVEY
from tests.interfaces.chat.server import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]

COUNTING = re.compile(r"Starts in (5\d\d|600) s")
HELD = "It starts when you say so."


async def plan(reader, depth="Brief"):
    await reader.pick("mode", "Deep")
    await reader.pick("depth", depth)
    await reader.send(SURVEY)
    await expect(reader.countdown).to_contain_text("Starts in")
    await expect(reader.page).to_have_url(re.compile("/thread/"))


async def test_a_plan_is_edited_by_keyboard_through_a_reload_and_then_researched(
    reader, model, web
):
    model.plans = [{"clarifications": [{"question": "Is 1 < 2 & 3?", "assumption": "Yes."}]}]
    keyboard = reader.page.keyboard
    await plan(reader)
    await expect(reader.plan).to_contain_text(re.compile("Likely cost.*Is 1 < 2 & 3.*answer: Yes"))

    await reader.button("Remove part 2").press("Enter")
    await reader.button("Add a part").press("Enter")
    await keyboard.type("heat pumps", delay=20)  # while the server sends the card again
    await reader.page.reload()

    await expect(reader.field("Title of part 2")).to_have_value("heat pumps")
    await expect(reader.countdown).not_to_contain_text("Starts in")
    await expect(reader.page.locator("#mode-picker-trigger-depth")).to_have_text("Brief")
    await reader.field("Is 1 < 2").fill("Only <b>lately</b>")
    await keyboard.press("Enter")
    await expect(reader.plan).to_contain_text(re.compile("You said.*Only <b>lately</b>"))
    await expect(reader.plan).to_be_focused()

    web.gate.clear()
    await reader.button("Start").press("Enter")
    await expect(reader.checklist).to_contain_text(["green tea searching", "heat pumps searching"])
    await expect(reader.plan).to_have_count(0)
    web.gate.set()

    await expect(reader.memory("card")).to_be_attached()
    await expect(reader.checklist).to_have_count(0)
    await reader.steps.get_by_role("button", name="2 parts").click()
    await expect(reader.steps).to_contain_text(re.compile(r"✓ heat pumps \d sources?"))
    assert "suspension bridges" not in web.queries


async def test_the_message_box_holds_and_changes_a_plan_that_two_tabs_show(reader, model):
    await reader.page.clock.set_system_time("2001-01-01")
    await plan(reader)
    other = await reader.another_tab()
    await expect(reader.countdown).to_contain_text(COUNTING)
    await expect(other.countdown).to_contain_text(COUNTING)

    await reader.page.locator("#chat-input").press("a")
    await expect(other.countdown).to_have_text(HELD)
    await reader.send("also cover heat pumps")

    for tab in (reader, other):
        await expect(tab.field("Title of part 3")).to_have_value(re.compile("heat pumps", re.I))
        await expect(tab.questions).to_have_text([SURVEY])

    await reader.pick("mode", "Auto")
    await reader.ask(HEAT_PUMP)
    await other.button("Start").click()
    for tab in (reader, other):
        await expect(tab.memory("card")).to_have_count(2)
        await expect(tab.answers.first).to_contain_text("A survey")
        await expect(tab.answers.last).to_contain_text("moves heat")


async def test_a_typed_yes_keeps_the_changes_on_the_card(reader, web):
    await plan(reader)
    await reader.button("Remove part 2").click()

    await reader.page.locator("#chat-input").press_sequentially("yes", delay=100)
    await expect(reader.countdown).to_have_text(HELD)
    await expect(reader.stop).to_be_hidden()
    await expect(reader.page.locator("#chat-input")).to_have_value("yes")
    await reader.page.keyboard.press("Enter")

    await expect(await reader.card()).to_contain_text("this one again: you changed its plan")
    assert "suspension bridges" not in web.queries


async def test_a_card_shows_refusals_and_outlives_a_restart_and_then_starts_by_itself(
    own_server, browse
):
    server = own_server.start(ADMIN_PASS=PASSWORD)
    reader = await browse(server.url)
    await reader.log_in("admin")
    await plan(reader)
    for _ in range(2):
        await reader.button("Remove part 1").click()
    await reader.button("Start").click()
    await expect(reader.plan.get_by_role("alert")).to_contain_text("at least one part")

    server.stop()
    await reader.button("Add a part").click()
    await reader.field("Title of part 1").fill("heat pumps")
    await reader.button("Start").click()
    await expect(reader.plan.get_by_role("alert")).to_contain_text("could not be reached")
    server.start(ADMIN_PASS=PASSWORD, WELLREAD_PLAN_SECONDS="1")
    await reader.button("Start").click()
    await expect(reader.heading("heat pumps")).to_be_visible()

    await expect(reader.stop).to_be_hidden()
    await reader.send(SURVEY)
    await expect(reader.heading("suspension bridges")).to_be_attached()
    assert "Traceback" not in server.output


async def test_a_stopped_research_is_continued_by_its_button(reader, model):
    model.sections = {"“suspension bridges": Stream(["It hangs [1]. And ", HANG])}
    await plan(reader)
    await reader.button("Start").click()
    await expect(reader.checklist).to_contain_text(["✓ green tea", "bridges writing"])
    await reader.stop.click()
    model.sections = {}

    await reader.button("Continue the research").click()

    await expect(reader.memory("card")).to_be_attached()
    await expect(reader.questions.last).to_have_text(f"Continue the research: {SURVEY}")
    assert len(model.section_prompts("“green tea")) == 1
    await expect(reader.button("Continue the research")).to_have_count(0)


async def test_the_reader_keeps_their_place_when_the_summary_comes_above_them(reader, model):
    summary = threading.Event()
    long = "\n\n".join(f"Point number {n} is made here [1]." for n in range(20))
    model.sections = {
        "opening": Stream([summary, "Both are old [1]."]),
        "“green tea": long,
        "“suspension bridges": long.replace("Point", "Span"),
    }
    await plan(reader, "Standard")
    await reader.button("Start").click()
    line = reader.page.get_by_text("Span number 2 is")
    await expect(reader.checklist).to_contain_text(["✓", "✓"])
    await reader.heading("suspension bridges").evaluate("node => node.scrollIntoView()")
    await reader.page.evaluate("new Promise(requestAnimationFrame)")
    before = await line.bounding_box()

    summary.set()

    await expect(reader.memory("card")).to_be_attached()
    assert (await line.bounding_box())["y"] == pytest.approx(before["y"], abs=2)
