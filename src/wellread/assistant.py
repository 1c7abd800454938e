"""The one door. Every interface asks, follows, decides and cancels through it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Self
from uuid import uuid4

from wellread.accounts import Accounts
from wellread.conversations import Conversations
from wellread.curation import Curation
from wellread.depth import Depth
from wellread.errors import UsageError
from wellread.events import Event, Paused
from wellread.evidence.embedder import Embedder
from wellread.evidence.index import open_index
from wellread.graph.author import Author
from wellread.graph.consent import consent, may_consent, own_note
from wellread.graph.deep.replies import as_review, cancels, holds, is_tagged
from wellread.graph.model_author import ModelAuthor
from wellread.graph.quote_author import QuoteAuthor
from wellread.graph.state import Services
from wellread.lazy import Lazy
from wellread.llm.client import Model
from wellread.llm.providers import offered_models
from wellread.memory.cards import Cards
from wellread.memory.library import Memory
from wellread.memory.nearby import Nearby
from wellread.memory.past import Past
from wellread.memory.recall import Recall
from wellread.plan import Review
from wellread.runs.driver import Driver
from wellread.runs.followers import Followers
from wellread.runs.ledger import Ledger
from wellread.runs.runner import Runner
from wellread.settings import PlanReview, Settings
from wellread.sources.tavily import Tavily
from wellread.storage.journal import Journal
from wellread.storage.schema import open_database
from wellread.storage.turns import Turns
from wellread.turn import QUOTE_MODE, Mode, Request, Turn

log = logging.getLogger(__name__)


class Assistant:
    """Every call names its user by id. Making one opens the database, and so blocks briefly."""

    def __init__(self, settings: Settings, *, serving: bool = False) -> None:
        """A serving assistant holds the Chroma folder, and resumes the runs that others drop."""
        self.settings = settings
        self.models = [Model(provider) for provider in offered_models(settings).values()]
        self._serving = serving
        self._database = database = open_database(settings)
        self._background: list[asyncio.Task[None]] = []

        self.accounts = Accounts(database, settings)
        self.turns = Turns(database)
        embedder = Embedder(settings)
        self.nearby = Nearby(
            database, embedder, Lazy(partial(open_index, settings, serving=serving))
        )
        self.memory = Memory(database, settings, self.nearby)
        recall = Recall(self.memory, self.nearby)
        self.cards = Cards(self.memory, recall, self.nearby, self.turns)
        self.past = Past(database)
        authors = _authors(self.models, settings.fast_model, QuoteAuthor(embedder))
        self.writers = list(authors)  # the names that `ask` takes as its model, the default first
        self._ledger = ledger = Ledger(database)
        self._followers = followers = Followers(self.turns)
        self.services = Services(
            settings=settings,
            authors=authors,
            engine=Tavily(settings),
            embedder=embedder,
            turns=self.turns,
            memory=self.memory,
            recall=recall,
            cards=self.cards,
            past=self.past,
            journal=lambda turn: Journal(
                database, turn, ledger.owner, partial(followers.wake, turn)
            ),
        )
        self.driver = Driver(settings, database, self.services)
        self.runner = Runner(ledger, self.driver, followers)
        self.conversations = Conversations(database, self.driver)

    async def __aenter__(self) -> Self:
        if self._serving:
            jobs = (self._warm_up(), self.runner.stand_by())
            self._background = [asyncio.create_task(job) for job in jobs]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)
        await self.runner.close(hand_over=self._serving)
        if not self._serving:
            await self.nearby.finish()  # or the next command would index what this one remembered
        for part in (*self.models, self.services.engine, self.nearby, self.driver, self._database):
            await part.close()  # type: ignore[attr-defined]

    async def ask(
        self,
        user: str,
        message: str,
        *,
        conversation: str | None = None,
        mode: Mode = "auto",
        fresh: bool = False,
        model: str | None = None,
        depth: Depth | None = None,
        review: PlanReview = "never",
    ) -> Turn:
        """Starts a turn, which goes on whether or not anybody follows it.

        A message that answers the conversation's waiting plan goes to that turn instead. One that
        answers its one waiting card decides that, and the new turn says so.
        """
        self._require(model)
        request = Request(
            message=message, mode=mode, fresh=fresh, model=model, depth=depth, review=review
        ).checked()
        if answered := await self._to_the_plan(user, conversation, request.message):
            return answered
        if conversation and (
            decided := await self._to_the_card(user, conversation, request.message)
        ):
            request = request.but(decides=decided.id)
        return await self._open(user, conversation, request)

    async def refresh(self, user: str, note: str, *, model: str | None = None) -> Turn:
        """Researches a note's question again. If it is remembered, the report replaces the note."""
        self._require(model)
        head = await self.memory.find(user, note)
        if head.own:
            raise UsageError("That note is in your own words, so there is nothing to research.")
        request = Request(message=head.question, fresh=True, model=model, refreshes=head.id)
        return await self._open(user, None, request)

    def follow(self, user: str, turn: str) -> AsyncIterator[Event]:
        """The run's events from its start, through any review of its plan, up to `Settled`."""
        return self._followers.follow(user, turn)

    async def outcome(self, user: str, turn: str) -> Turn:
        """The turn, once its run has ended or waits for a review or a decision."""
        async with aclosing(self._followers.follow(user, turn)) as events:
            async for event in events:
                if isinstance(event, Paused):
                    break
        return await self.turns.get(user, turn)

    async def hold(self, user: str, turn: str) -> None:
        """Stops the countdown of a waiting plan."""
        await self._ledger.hold(user, turn)
        self._followers.wake(turn)

    async def review(self, user: str, turn: str, review: Review) -> Turn:
        """Changes or starts a waiting plan. The run then goes on as it does after `ask`."""
        plan = (await self.turns.get(user, turn)).plan
        if not (plan and await self._ledger.review(user, turn, review.checked(plan))):
            raise UsageError("That plan is no longer waiting: it has been changed or started.")
        self.runner.start(user, turn)
        self._followers.wake(turn)
        return await self.turns.get(user, turn)

    async def decide(
        self, user: str, turn: str, *, remember: bool, curation: Curation | None = None
    ) -> Turn:
        """Remembers or discards a waiting report. The first decision stands, and is returned.

        With no curation, it is remembered as its card stands.
        """
        if (await self.turns.get(user, turn)).status == "waiting":
            curation = await self.cards.checked(user, turn, curation) if remember else None
            if await self._ledger.decide(user, turn, remember, curation):
                self.runner.start(user, turn)
        return await self.outcome(user, turn)

    async def reopen(self, user: str, turn: str) -> Turn:
        """Brings back the card of a report that was discarded or forgotten."""
        await self._ledger.reopen(user, turn)
        return await self.turns.get(user, turn)

    async def cancel(self, user: str, turn: str) -> None:
        await self.runner.cancel(user, turn)

    def _require(self, model: str | None) -> None:
        if model is not None and model not in self.writers:
            raise UsageError(
                f"There is no model {model!r}. Choose from: {', '.join(self.writers)}."
            )

    async def _open(self, user: str, conversation: str | None, request: Request) -> Turn:
        turn = await self._ledger.open(user, conversation or str(uuid4()), request)
        self.runner.start(user, turn)
        return await self.turns.get(user, turn)

    async def _to_the_plan(self, user: str, conversation: str | None, message: str) -> Turn | None:
        if own_note(message):  # which is private, and so must not reach the planner
            return None
        turn = await self.turns.planned(user, conversation) if conversation else None
        if not (turn and turn.plan):
            if is_tagged(message):
                raise UsageError("No plan is waiting at the end of this conversation.")
            return None
        if cancels(message):
            await self.cancel(user, turn.id)
            return await self.turns.get(user, turn.id)
        if review := as_review(message, turn.plan):
            return await self.review(user, turn.id, review)
        await self.hold(user, turn.id)  # in case it was meant as a change after all
        return turn.but(starts=None) if holds(message, turn.plan) else None

    async def _to_the_card(self, user: str, conversation: str, message: str) -> Turn | None:
        if not may_consent(message):
            return None
        said = consent(message, await self.turns.of_conversation(user, conversation))
        if not said or len(said.cards) != 1:
            return None
        return await self.decide(user, said.cards[0].id, remember=said.remember)

    async def _warm_up(self) -> None:
        """Loads the slow parts while the person logs in. What fails is tried again when needed."""
        parts = [self.services.engine.client, *(model.client for model in self.models)]
        for load in (
            self.driver.open,
            *(part.get for part in parts),
            self.nearby.index.get,
            self.services.embedder.model.get,
        ):
            try:
                await load()
            except Exception as error:  # noqa: BLE001
                log.warning("%s", error)
        await self.nearby.stand_by()


def _authors(models: list[Model], fast_name: str | None, quoting: Author) -> dict[str, Author]:
    """Choosing a provider's model sends nothing to another provider's fast one."""
    fast = {model.provider.url: model for model in models if model.provider.model == fast_name}
    authors: dict[str, Author] = {
        model.provider.model: ModelAuthor(model, fast.get(model.provider.url, model), quoting)
        for model in models
    }
    return authors | {QUOTE_MODE: quoting}
