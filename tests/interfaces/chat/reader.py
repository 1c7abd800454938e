"""A person at a browser tab."""

import re

from playwright.async_api import expect

from tests.interfaces.chat.server import PASSWORD

HEAT_PUMP = "What is a heat pump?"
SURVEY = "Write an in-depth report on green tea and suspension bridges"


class Reader:
    def __init__(self, page):
        self.page = page
        self.questions = page.locator('[data-step-type="user_message"]')
        self.answers = page.locator('[data-step-type="assistant_message"]')
        self.steps = page.locator('[data-step-type="tool"]')
        self.sidebar = page.locator('#thread-history [id^="thread-"]:not(#thread-options)')
        self.stop = page.locator("#stop-button")
        self.evidence = page.get_by_role("dialog", name="Evidence")
        self.plan = page.get_by_role("region", name="Research plan")
        self.countdown = self.plan.get_by_role("timer")
        self.checklist = page.locator('[id$="-parts"]').get_by_role("listitem")

    def mark(self, name="[1]"):
        return self.answers.last.get_by_role("link", name=name, exact=True)

    async def pick(self, picker, option):
        await self.page.click(f"#mode-picker-trigger-{picker}")
        await self.page.get_by_role("option", name=option).click()

    def memory(self, state):
        return self.page.locator(f'[data-memory="{state}"]')

    def field(self, label):
        return self.plan.get_by_label(label)

    def heading(self, name):
        return self.answers.get_by_role("heading", name=name)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def log_in(self, name, password=PASSWORD):
        await self.page.fill("#email", name)
        await self.page.fill("#password", password)
        await self.button("Log in").click()

    async def send(self, message):
        await self.page.fill("#chat-input", message)
        await self.page.click("#chat-submit")

    async def ask(self, message):
        """Gives the finished answer."""
        before = await self.answers.count()
        await self.send(message)
        await expect(self.answers).to_have_count(before + 1)
        await expect(self.stop).to_be_hidden()
        await expect(self.page).to_have_url(re.compile("/thread/"))
        return self.answers.nth(before)

    async def remember(self):
        await self.button("Remember").first.click()
        await expect(self.memory("remembered")).to_be_visible()

    async def card(self):
        """The last card, which reads its findings once it is in view."""
        card = self.memory("card").last
        await self.page.mouse.wheel(0, 1)  # or the page would hold on to the question
        await card.scroll_into_view_if_needed()
        await expect(card.get_by_role("checkbox").first).to_be_visible()
        return card

    async def open_memory(self):
        await self.page.locator("#header").get_by_role("link", name="Memory").click()

    async def new_conversation(self):
        await self.page.click("#new-chat-button")
        await expect(self.page.locator("#welcome-screen")).to_be_visible()

    async def another_tab(self):
        page = await self.page.context.new_page()
        await page.goto(self.page.url)
        return Reader(page)
