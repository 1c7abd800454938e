"""The compiled graph with its checkpoints: takes one turn as far as it will go."""

import asyncio
import logging
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Any

from wellread.errors import WellreadError
from wellread.events import Status
from wellread.graph.state import Services, State
from wellread.lazy import IMPORTING
from wellread.settings import Settings
from wellread.storage.database import Database
from wellread.storage.journal import RunLostError

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig
    from langgraph.graph.state import CompiledStateGraph

    from wellread.graph.wiring import Builder
    from wellread.storage.checkpoints import Saver

    Graph = CompiledStateGraph[Any, None, Any, Any]

STEP_LIMIT = 50

log = logging.getLogger(__name__)


class Driver:
    def __init__(self, settings: Settings, database: Database, services: Services) -> None:
        self._settings = settings
        self._database = database
        self._services = services
        self._opened: tuple[Graph, Saver] | None = None
        self._opening = asyncio.Lock()
        self._cleanup = AsyncExitStack()

    async def advance(self, user: str, turn: str, decision: bool | None) -> Status:
        """Starts the turn, or goes on from its checkpoint."""
        graph, _ = await self.open()
        config: RunnableConfig = {
            "configurable": {"thread_id": turn},
            "recursion_limit": STEP_LIMIT,
            "run_name": "turn",
        }
        try:
            result = await _resume(graph, config, decision)
        except (WellreadError, RunLostError):
            raise
        except Exception as error:  # noqa: BLE001 - a fault that is not the checkpoint's comes again
            log.warning("A checkpoint could not be used (%r); going on without it.", error)
            await self.forget(turn)
            result = None
        if result is None:
            state = State(turn=turn, user=user, save_to_chroma=decision)
            result = await graph.ainvoke(state, config, durability="sync")
        if "__interrupt__" not in result:
            return "done"
        return "planned" if result.get("to_review") else "waiting"

    async def forget(self, turn: str) -> None:
        _, saver = await self.open()
        await saver.adelete_thread(turn)

    async def open(self) -> "tuple[Graph, Saver]":
        """LangGraph takes a second to import, so it waits until a turn or a warm-up needs it."""
        async with self._opening:
            if self._opened is None:
                builder = await asyncio.to_thread(self._build)
                from wellread.storage.checkpoints import open_checkpoints

                saver = await self._cleanup.enter_async_context(open_checkpoints(self._database))
                self._opened = builder.compile(saver), saver
            return self._opened

    async def close(self) -> None:
        await self._cleanup.aclose()

    def _build(self) -> "Builder":
        with IMPORTING:
            import wellread.storage.checkpoints  # noqa: F401
            from wellread.graph.tracing import configure_tracing
            from wellread.graph.wiring import turn_graph

            if tracer := configure_tracing(self._settings):
                self._cleanup.push_async_callback(asyncio.to_thread, tracer.flush, 5)
            return turn_graph(self._services)


async def _resume(graph: "Graph", config: "RunnableConfig", decision: bool | None) -> Any:
    """The graph's result, or None if there is no checkpoint to go on from."""
    from langgraph.types import Command

    saved = await graph.aget_state(config)
    reviewed = saved.values.get("to_review") and saved.interrupts  # the review itself is a row
    if decision is None and saved.next and not reviewed:
        return await graph.ainvoke(None, config, durability="sync")
    if (reviewed or decision is not None) and saved.interrupts:
        answer: Command[Any] = Command(resume={saved.interrupts[0].id: decision})
        return await graph.ainvoke(answer, config, durability="sync")
    return None
