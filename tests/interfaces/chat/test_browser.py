"""The chat as a person meets it, in Chromium."""

import asyncio
import re
import signal
import threading

import pytest
from playwright.async_api import expect

from tests.fakes.model import HANG, Stream
from tests.fakes.server import serving
from tests.interfaces.chat.proxy import PREFIX, Proxy
from tests.interfaces.chat.reader import HEAT_PUMP
from tests.interfaces.chat.server import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]

TEA = "How is green tea brewed?"
DATED = re.compile(r"From memory, researched on \d+ \w+ \d{4}")
AWKWARD = "site:example $5 and $6 <b> a | b ] c"


async def test_from_the_first_start_to_a_hit_across_a_restart(own_server, browse, model, web):
    server = own_server.start()
    assert f"Wellread is ready at {server.url}/" in server.output
    reader = await browse(server.url)
    await reader.log_in("admin", server.first_password)

    go_on = threading.Event()
    model.writings = [Stream(["A heat pump moves heat [1]. It ", go_on, "needs power [2]."])]
    await reader.send(HEAT_PUMP)
    await expect(reader.answers).to_contain_text("A heat pump moves heat [1].")
    await reader.steps.get_by_role("button").click()
    await expect(reader.steps).to_contain_text(f"Searching for “{HEAT_PUMP}”")
    await expect(reader.stop).to_be_visible()
    go_on.set()
    await expect(reader.memory("card")).to_be_visible()
    source = reader.answers.get_by_role("link", name="Heat pumps")
    await expect(source).to_have_attribute("href", "https://energy.example/heat-pumps")
    calls = len(model.requests)

    await reader.page.reload()
    await expect(reader.memory("card")).to_be_visible()

    server.stop(signal.SIGKILL)
    await expect(reader.page.get_by_text("Could not reach the server")).to_be_visible()
    server.start()
    assert server.first_password is None
    await reader.remember()  # in the tab that stayed open

    await reader.new_conversation()
    await expect(await reader.ask(HEAT_PUMP)).to_contain_text(DATED)
    assert (len(model.requests), len(web.searches)) == (calls, 1)
    assert "Traceback" not in server.output


async def test_a_refused_login_says_why_in_our_words(server, browse):
    reader, name = await browse(server.url), await server.new_user()
    for _ in range(5):
        async with reader.page.expect_response("**/login"):
            await reader.log_in(name, "wrong")
    await expect(reader.page.get_by_text("Wrong user name or password.")).to_be_visible()

    await reader.log_in(name)

    await expect(reader.page.get_by_text("Too many attempts.")).to_be_visible()
    assert await reader.page.locator("[data-sonner-toast]").count() == 0


async def test_an_old_card_works_after_a_new_question_and_a_discard_is_not_served(reader, web):
    await reader.page.get_by_text("How does a heat pump work in cold weather?").click()
    await expect(reader.memory("card")).to_be_visible()
    await expect(await reader.ask(TEA)).not_to_contain_text("pump")
    await expect(reader.memory("card")).to_have_count(2)

    await reader.button("Discard").last.click()
    await expect(reader.answers.last).to_contain_text("Discarded.")
    await reader.button("Remember").dblclick()
    await expect(reader.answers.first).to_contain_text("Remembered.")

    await expect(await reader.ask(TEA)).not_to_contain_text("From memory")
    assert len(web.searches) == 3


async def test_two_tabs_show_one_conversation_and_the_first_decision_stands(reader):
    await reader.ask(HEAT_PUMP)
    other = await reader.another_tab()
    slow = asyncio.Queue()
    await other.page.route("**/decide", slow.put)
    await other.button("Discard").click()

    await reader.remember()
    async with other.page.expect_response("**/decide") as late:
        await (await slow.get()).continue_()

    assert await (await late.value).json() == {"decision": "remembered"}
    await expect(other.memory("remembered")).to_be_visible()

    await reader.ask(TEA)
    await expect(other.questions).to_have_text([HEAT_PUMP, TEA])
    await expect(other.answers.last).to_contain_text("80 degrees")

    await reader.page.click("#user-nav-button")
    await reader.page.get_by_text("Log out").click()
    await expect(reader.button("Log in")).to_be_visible()
    await expect(other.button("Log in")).to_be_visible()


async def test_a_run_outlives_a_reload_and_a_closed_tab(reader, browse, model):
    second, third = threading.Event(), threading.Event()
    model.writings = [Stream(["One is said [1]. ", second, "Two is said [1]. ", third, "End [1]."])]
    await reader.send(HEAT_PUMP)
    await expect(reader.answers).to_contain_text("One is said")
    await expect(reader.page).to_have_url(re.compile("/thread/"))

    await reader.page.reload()
    await expect(reader.stop).to_be_visible()
    second.set()
    await expect(reader.answers).to_contain_text("One is said [1]. Two is said")

    address = reader.page.url
    await reader.page.close()
    third.set()
    reader = await browse(address)

    await expect(reader.answers).to_contain_text("End [1].")
    await expect(reader.memory("card")).to_be_visible()
    assert len(model.write_prompts) == 1


async def test_stopped_failed_and_finished_turns_carry_on_after_a_reload(reader, model, web):
    model.writings = [Stream(["Tea is brewed cool [1]. And ", HANG])]
    await reader.send(TEA)
    await expect(reader.answers).to_contain_text("Tea is brewed cool")
    await reader.stop.click()
    await expect(reader.answers).to_contain_text("Stopped.")
    web.faults = [401]
    await reader.ask("What is the capital of Spain?")
    model.writings = ["- It moves heat [1].\n- It is thrifty [2]."]
    await reader.ask(HEAT_PUMP)

    await reader.page.reload()

    stopped = re.compile(r"Tea is brewed cool \[1\].*Stopped\. These claims were not checked", re.S)
    await expect(reader.answers).to_contain_text([stopped, "TAVILY_API_KEY", "It is thrifty"])
    await expect(reader.memory("card")).to_have_count(1)
    await expect(reader.memory("card")).to_be_in_viewport(ratio=1)

    searches = len(web.searches)
    await expect(await reader.ask("Explain the second point")).to_contain_text("energy.example")
    assert "It is thrifty" in model.write_prompts[-1]
    assert len(web.searches) == searches
    await reader.memory("bookmark").get_by_role("button").click()
    await expect(reader.answers.last).to_contain_text("Remembered.")


async def test_a_long_hit_is_shown_from_its_date_and_can_be_researched_again(reader, model, web):
    model.writings = ["\n\n".join(f"Point number {n} is made here [1]." for n in range(30))]
    await reader.ask(HEAT_PUMP)
    await reader.remember()

    await reader.pick("mode", "Memory only")  # which the button must not obey
    await reader.ask(HEAT_PUMP)

    await expect(reader.memory("recalled")).to_be_attached()
    await expect(reader.page.get_by_text(DATED)).to_be_in_viewport(ratio=1)
    await reader.button("Research again").click()
    await expect(reader.memory("card")).to_be_attached()
    await expect(reader.steps.last).to_be_in_viewport(ratio=1)
    assert web.queries == [HEAT_PUMP, HEAT_PUMP]


async def test_an_answer_to_a_paraphrase_can_be_refused(reader, model, web):
    reworded = "What exactly is a heat pump, really?"
    pairs = [{"number": n, "difference": "", "same": n == 1} for n in (1, 2)]
    model.comparisons = [{"pairs": pairs}]
    await reader.ask(HEAT_PUMP)
    await reader.remember()

    await expect(await reader.ask(reworded)).to_contain_text("From memory")
    await reader.button("Not what I asked").click()

    await expect(reader.memory("card")).to_be_visible()
    assert web.queries == [HEAT_PUMP, reworded]


async def test_awkward_text_is_shown_as_written(reader, model, web):
    web.pages = []
    web.add("https://odd.example/a_(b)", AWKWARD, "A widget is a small part of a large machine.")
    cell = AWKWARD.replace("|", r"\|")
    model.writings = [
        f"## {AWKWARD}\n\nSee {AWKWARD} [1].\n\n- Outer [1].\n    - {AWKWARD} [1]\n\n"
        f"| Name | Use |\n|---|---|\n| {cell} | any [1] |\n\n```\na[0]:b {AWKWARD}\n```"
    ]
    question = f"What is a widget, {AWKWARD}?"

    answer = await reader.ask(question)

    for part in ("h2", "[role=article]", "li li", "td", "code", "ol a"):
        await expect(answer.locator(part).first).to_contain_text(AWKWARD)
    await reader.steps.get_by_role("button").click()
    await expect(reader.steps).to_contain_text(AWKWARD)
    await expect(reader.questions).to_have_text(question)
    await expect(reader.sidebar).to_have_text(question)


async def test_images_and_foreign_links_are_neither_fetched_nor_linked(reader, model, web):
    # The fake's address stands for the foreign site: it is another origin, yet ours.
    bait = f"![x]({web.url}/x.png) [here]({web.url}/a) <img src={web.url}/y.png> <{web.url}/b>"
    web.pages = []
    web.add("https://odd.example/a", f"Widgets {bait}", f"A widget is a small part {bait} of it.")
    model.writings = [f"A widget {bait} is small [1].", 401]

    written = await reader.ask("What is a widget?")
    quoted = await reader.ask("Is a widget a small part of <img src=/z.png>?")

    await expect(quoted.locator("blockquote")).to_contain_text("A widget is a small part")
    for answer in (written, quoted):
        links = await answer.locator("a").evaluate_all("links => links.map(link => link.href)")
        assert {link for link in links if "/evidence/" not in link} == {"https://odd.example/a"}
    assert await reader.page.locator(".message-content img").count() == 0


async def test_a_blank_or_overlong_message_asks_for_a_question(reader, web):
    await reader.page.fill("#chat-input", "   ")
    await expect(reader.page.locator("#chat-submit")).to_be_disabled()

    await reader.send("word " * 2000)

    await expect(reader.page.get_by_text("Shorten it to 8,000.")).to_be_in_viewport()
    await expect(await reader.ask("hello")).to_contain_text("Glad to help.")
    assert await reader.page.locator("[data-memory]").count() == 0
    assert web.searches == []


async def test_the_sidebar_orders_finds_renames_and_deletes(reader):
    page = reader.page
    await reader.ask(HEAT_PUMP)
    await reader.new_conversation()
    await reader.ask(TEA)
    await expect(reader.sidebar).to_have_text([TEA, HEAT_PUMP])

    await page.click("#search-chats-button")
    await page.keyboard.type("PUMP")
    await expect(page.get_by_role("option")).to_have_text([HEAT_PUMP])
    await page.get_by_role("option").click()
    await expect(reader.questions).to_have_text([HEAT_PUMP])

    await reader.sidebar.last.locator("#thread-options").click()
    await page.click("#rename-thread")
    await page.fill("#name", "Heating")
    await reader.button("Confirm").click()
    await expect(reader.sidebar).to_have_text([TEA, "Heating"])

    await reader.sidebar.last.locator("#thread-options").click()
    await page.click("#delete-thread")
    slow = asyncio.Queue()
    await page.route("**/project/thread", slow.put)
    await reader.button("Confirm").click()
    request = await slow.get()
    await expect(reader.questions).to_have_text([HEAT_PUMP])  # Chainlit has opened it again
    await request.continue_()
    await expect(page.locator("#welcome-screen")).to_be_visible()
    await expect(reader.sidebar).to_have_text([TEA])


async def test_the_chat_works_behind_a_proxy_that_keeps_or_strips_a_prefix(own_server, browse):
    proxy = Proxy(own_server.url)
    with serving(proxy.endpoints) as outside:
        address = outside + PREFIX
        own_server.start(WELLREAD_URL=address, ADMIN_PASS=PASSWORD)
        assert f"ready at {address}/" in own_server.output
        for proxy.strips, question in ((False, HEAT_PUMP), (True, TEA)):
            proxy.sockets = 0
            reader = await browse(f"{address}/")
            await reader.log_in("admin")
            await reader.ask(question)
            await expect(reader.page).to_have_url(re.compile(f"^{address}/thread/"))

            await reader.page.reload()
            await reader.remember()
            await reader.button("Helpful").click()
            await expect(reader.button("Helpful")).to_have_attribute("aria-pressed", "true")
            await reader.mark().first.click()
            await expect(reader.evidence.locator("mark").first).to_be_visible()

            conversation = reader.page.url
            await reader.page.keyboard.press("Escape")
            await reader.open_memory()
            await reader.button("Add a note").click()
            await reader.page.keyboard.type("<b>Mine</b>")
            await reader.button("Save the note").click()
            await expect(reader.page.get_by_role("heading", name="<b>Mine</b>")).to_be_visible()
            back = reader.page.get_by_role("link", name="Back to the chat")
            assert await back.evaluate("link => link.href") == conversation

            assert proxy.sockets
            await reader.page.context.clear_cookies()
            await reader.page.close()
