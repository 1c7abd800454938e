"""The evidence view and an answer's controls, in Chromium."""

import re
import threading

import pytest
from playwright.async_api import expect

from tests.fakes.model import Stream
from tests.interfaces.chat.reader import HEAT_PUMP

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]

WIDGET = "What is a widget?"
SMALL = "A widget is a small part of a large machine"
WEIGHT = "A widget weighs about 40 grams when it is dry"


@pytest.fixture
def widgets(web, model):
    web.pages = []
    web.add(
        "https://parts.example/widgets",
        "Widgets",
        f"{SMALL}. {WEIGHT}.",
        published_date="Tue, 03 Nov 2026 09:00:00 GMT",
    )
    model.writings = [f"{SMALL} [1]. {WEIGHT} [1]."]


async def test_a_mark_opens_its_own_evidence_also_after_a_reload_and_from_memory(reader, widgets):
    async def check():
        await reader.mark().last.click()
        await expect(reader.evidence.locator("mark")).to_have_text(f"{WEIGHT}.")
        for words in ("Widgets", "parts.example", "Published 3 November 2026", "✓ Supported"):
            await expect(reader.evidence).to_contain_text(words)
        onward = await reader.evidence.get_by_role("link").get_attribute("href")
        assert onward.startswith("https://parts.example/widgets#:~:text=A%20widget%20weighs")
        await reader.button("Close").click()
        await expect(reader.evidence).to_be_hidden()

    await expect(await reader.ask(WIDGET)).to_contain_text("2 of 2 claims supported, 1 source")
    await check()
    await reader.page.reload()
    await check()
    await reader.remember()
    await reader.new_conversation()
    await expect(await reader.ask(WIDGET)).to_contain_text("From memory")
    await check()


async def test_the_keyboard_opens_a_doubt_and_gets_its_focus_back(reader, widgets, model):
    model.writings = [f"{SMALL} [1]. {WEIGHT.replace('40', '95')} [1]."]
    await reader.ask(WIDGET)
    await expect(reader.memory("card")).to_be_visible()
    await reader.mark().last.focus()

    await reader.page.keyboard.press("Tab")
    await reader.page.keyboard.press("Enter")

    await expect(reader.evidence.locator(".verdict")).to_contain_text(re.compile("Unsupported.*95"))
    await reader.page.keyboard.press("Escape")
    await expect(reader.evidence).to_be_hidden()
    await expect(reader.mark("(⚠ unsupported)")).to_be_focused()


async def test_a_press_and_the_focus_outlast_streaming(reader, widgets, model):
    second, third, last = (threading.Event() for _ in range(3))
    pieces = [f"{SMALL} [1]. ", second, "It is dry [1]. ", third, "It weighs 40 grams [1].", last]
    model.writings = [Stream(pieces)]
    await reader.send(WIDGET)
    await expect(reader.page).to_have_url(re.compile("/thread/"))
    await reader.mark().hover()

    await reader.page.mouse.down()
    second.set()
    await expect(reader.mark()).to_have_count(2)
    await reader.page.mouse.up()

    await expect(reader.evidence).to_contain_text("Not checked yet")
    await expect(reader.evidence.locator("mark")).to_have_text(f"{SMALL}.")
    await reader.page.keyboard.press("Escape")
    await expect(reader.mark().first).to_be_focused()
    third.set()
    await expect(reader.mark()).to_have_count(3)
    last.set()
    await expect(reader.memory("card")).to_be_visible()
    await reader.page.keyboard.press("Enter")
    await expect(reader.evidence).to_contain_text("✓ Supported")


async def test_a_page_with_markup_stays_text_in_the_dialog_and_in_a_new_tab(reader, web):
    markup = "<img src=x onerror=alert(1)> </article> &lt;i&gt;"
    web.pages = []
    web.add('https://odd.example/"><i>', f"Widgets {markup}", f"{SMALL}, if 1 < 2 & 3 > 2.")
    await reader.ask(WIDGET)

    async with reader.page.context.expect_page() as opened:
        await reader.mark().click(button="middle")
    await reader.mark().click()

    for view in (reader.evidence, (await opened.value).locator("main")):
        await expect(view.locator(".title")).to_contain_text(markup.partition(" &")[0])
        await expect(view.locator("mark")).to_contain_text("1 < 2 & 3 > 2")
        assert await view.locator("img, i").count() == 0


async def test_the_pickers_choose_the_mode_and_who_writes_it_again(reader, web):
    await reader.pick("mode", "Quick")
    await reader.ask(HEAT_PUMP)
    await reader.page.reload()
    await expect(reader.page.locator("#mode-picker-trigger-mode")).to_have_text("Quick")
    await expect(reader.page.locator("[data-receipt]")).to_contain_text(re.compile("fake.*tokens"))
    searches = len(web.searches)

    await reader.pick("model", "quote mode")
    await reader.button("Write it again").click()

    await expect(reader.answers).to_contain_text(["claims", "word-for-word quotation"])
    assert len(web.searches) == searches


async def test_a_copy_is_plain_markdown_with_the_real_addresses(reader, widgets):
    await reader.ask(WIDGET)
    await reader.page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http

    await reader.button("Copy").click()

    await reader.page.evaluate("document.body.prepend(document.createElement('textarea'))")
    pad = reader.page.locator("body > textarea")
    await pad.press("ControlOrMeta+v")
    copied = await pad.input_value()
    assert copied.startswith(f"{SMALL} [1].") and "/evidence/" not in copied
    assert "1. [Widgets](https://parts.example/widgets)" in copied


async def test_a_thumb_and_its_comment_are_kept_and_can_be_taken_back(reader):
    await reader.ask(HEAT_PUMP)
    thumb, comment = reader.button("Not helpful"), reader.page.get_by_label("What was wrong?")
    await thumb.click()
    await comment.fill("Too short")
    await comment.press("Enter")
    await expect(reader.page.get_by_text("Comment saved.")).to_be_visible()

    await reader.page.reload()

    await expect(thumb).to_have_attribute("aria-pressed", "true")
    await expect(comment).to_have_value("Too short")
    await thumb.click()
    await expect(thumb).to_have_attribute("aria-pressed", "false")
