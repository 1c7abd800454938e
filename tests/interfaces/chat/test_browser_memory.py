"""The memory card and the memory browser, in Chromium."""

import asyncio
import re

import pytest
from playwright.async_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]

TOWER = "Tell me about the Zorn tower"
HEIGHT = "The Zorn tower is {} metres tall"
FACTS = [
    "Masons finished it in spring",
    "Its bell weighs nine tonnes",
    "Falcons nest under the roof",
    "Lightning struck twice last century",
    "Tickets are sold at the gate",
    "A spiral stair winds inside",
    "The clock runs on weights",
    "Granite came from northern quarries",
    "Ivy covers one wall",
    "The cellar floods each winter",
    "Guides speak four languages",
    "Dogs must wait outside",
]
MADE_UP = "It was sold to Venus for 77 pounds"


@pytest.fixture
def tower(web, model):
    """Sets what the one page says, and has the writer say that and perhaps more."""

    def says(*facts, more=()):
        web.pages = []
        web.add("https://towers.example/zorn", "The Zorn tower", ". ".join(facts) + ".")
        model.writings = ["\n".join(f"- {fact} [1]." for fact in (*facts, *more))]

    return says


async def test_a_card_is_curated_by_keyboard_and_keeps_the_work_through_a_reload(reader, tower):
    tower(HEIGHT.format(120), *FACTS, more=[MADE_UP])
    page, keyboard = reader.page, reader.page.keyboard
    await reader.ask(TOWER)
    card = await reader.card()
    await expect(card.get_by_role("checkbox")).to_have_count(10)
    await expect(card.get_by_role("checkbox", name=MADE_UP)).not_to_be_checked()
    await expect(card).to_contain_text("Its source does not support it.")

    for number in (2, 1):
        await reader.button(f"Edit finding {number}").press("Enter")
        await keyboard.type(" <b>Hm</b>")
        await keyboard.press("Enter")
    await reader.button("Undo").last.press("Enter")
    await reader.button("Show 4 more findings").press("Enter")
    await card.get_by_role("checkbox", name=FACTS[-1]).press("Space")
    await card.get_by_label("Shelf life of all").select_option("stable")
    await expect(card.get_by_label("Shelf life of finding 14")).to_have_value("stable")
    await card.get_by_label("Add a tag").fill("x" * 41)
    await keyboard.press("Enter")
    await expect(card.get_by_role("alert")).to_contain_text("40 characters")
    await card.get_by_label("Add a tag").fill("Old Towers")
    await keyboard.press("Enter")
    await expect(card).to_contain_text("#old-towers")
    await page.reload()

    await expect((await reader.card()).get_by_role("checkbox", name=FACTS[-1])).not_to_be_checked()
    await card.get_by_label("Add a tag").fill("trips")  # Remember takes what is still being typed
    await reader.remember()
    await page.get_by_role("link", name="Open the note").click()

    findings = page.get_by_role("list", name="Findings").get_by_role("listitem")
    await expect(findings.first).to_contain_text(re.compile("tall. <b>Hm</b>.*Your words"))
    await expect(findings.filter(has_text="Hm")).to_have_count(1)
    await expect(findings.filter(has_text=re.compile(f"{FACTS[-1]}|{MADE_UP}"))).to_have_count(0)
    await expect(page.get_by_label("Shelf life of all")).to_have_value("stable")
    await expect(page.locator(".tags")).to_contain_text(re.compile("#old-towers.*#trips"))


async def remembered_findings(reader):
    await reader.page.get_by_role("link", name="Open the note").click()
    findings = reader.page.locator(".findings .text")
    await expect(findings.first).to_be_visible()
    return [text.rstrip(".") for text in await findings.all_inner_texts()]


async def test_a_typed_yes_waits_for_unticks_that_are_slow_or_did_not_arrive(reader, tower):
    tower(HEIGHT.format(120), *FACTS[:3])
    page, held = reader.page, asyncio.Queue()
    await reader.ask(TOWER)
    card = await reader.card()
    await page.route("**/cards/*", lambda route: route.abort())
    await card.get_by_role("checkbox", name=FACTS[0]).uncheck()
    await reader.send("yes")
    await expect(card.get_by_role("alert")).to_contain_text("could not be reached")
    await page.unroute("**/cards/*")
    await expect(card.get_by_role("alert")).to_be_hidden()  # it tried again by itself
    await expect(reader.questions).to_have_count(1)

    await page.route("**/cards/*", lambda route: held.put_nowait(route), times=1)
    for fact in FACTS[1:3]:
        await card.get_by_role("checkbox", name=fact).uncheck()
    await page.press("#chat-input", "Enter")
    await (await held.get()).continue_()

    assert await remembered_findings(reader) == [HEIGHT.format(120)]


async def test_a_card_keeps_what_another_tab_unticked(reader, tower):
    tower(HEIGHT.format(120), *FACTS[:2])
    await reader.ask(TOWER)
    card, other = await reader.card(), await (await reader.another_tab()).card()

    await other.get_by_role("checkbox", name=FACTS[0]).uncheck()
    await expect(card.get_by_role("checkbox", name=FACTS[0])).not_to_be_checked()
    await card.get_by_role("checkbox", name=FACTS[1]).uncheck()
    await reader.remember()

    assert await remembered_findings(reader) == [HEIGHT.format(120)]


async def test_a_bookmark_with_a_conflict_opens_as_a_card(reader, tower, model):
    tower(HEIGHT.format(120))
    await reader.page.route("**/cards/*", asyncio.Queue().put, times=1)
    await reader.ask(TOWER)
    await reader.remember()  # though its findings never came
    tower(HEIGHT.format(150))
    model.routes = [{"intent": "simple_search"}]
    await reader.ask("Research again: How tall is the Zorn tower?")

    await reader.memory("bookmark").get_by_role("button").click()

    conflict = reader.page.get_by_role("group", name="Conflict with memory")
    await expect(conflict).to_contain_text(re.compile(rf"\d{{4}}.*150 metres.*{TOWER}.*120 metres"))
    await expect(conflict.get_by_label("Keep both")).to_be_checked()
    await reader.memory("card").get_by_role("checkbox").uncheck()
    await reader.button("Remember").click()
    await expect(reader.memory("card").get_by_role("alert")).to_contain_text("Tick one")
    await reader.memory("card").get_by_role("checkbox").check()
    await conflict.get_by_label("Replace the old").check()
    await reader.button("Remember").click()
    await expect(reader.memory("remembered")).to_have_count(2)
    await reader.page.get_by_role("link", name="Open the note").first.click()
    await expect(reader.page.get_by_role("checkbox", name="150 metres")).to_be_visible()


async def test_a_past_report_is_remembered_edited_refreshed_and_forgotten(reader, tower, web):
    page = reader.page
    tower(HEIGHT.format(120), *FACTS[:2])
    await reader.ask(TOWER)
    await reader.button("Discard").click()
    await expect(reader.button("Remember after all")).to_be_visible()
    await reader.open_memory()
    await page.get_by_role("link", name="Past reports").click()
    await reader.button("Remember…").click()
    await reader.remember()

    await reader.open_memory()
    await page.get_by_role("searchbox").fill("zorn metres")
    await expect(page.get_by_role("list", name="Notes")).to_contain_text(HEIGHT.format(120))
    await page.get_by_role("link", name=TOWER).click()
    await page.get_by_role("link", name="Evidence: towers.example").first.click()
    await expect(reader.evidence.locator("mark").first).to_contain_text("120 metres")
    await page.keyboard.press("Escape")
    await page.get_by_role("checkbox", name=FACTS[1]).uncheck()
    await reader.button("Refresh").click()
    await expect(page.get_by_role("alert")).to_contain_text("Save or revert")
    await reader.button("Save").click()
    await expect(page.get_by_role("status")).to_have_text("Saved.")
    await page.get_by_text("History", exact=True).click()
    await expect(page.locator("del").last).to_contain_text(FACTS[1])
    note = page.url

    tower(HEIGHT.format(150))
    web.gate.clear()
    await reader.button("Refresh").click()
    await expect(reader.stop).to_be_visible()
    web.gate.set()
    await expect(reader.answers).to_contain_text(re.compile("Changed: .*150.*Before: .*120"))

    await page.goto(note)
    await reader.button("Forget").click()
    await reader.button("Forget it").click()
    await expect(page.get_by_role("status")).to_contain_text("No notes yet")
