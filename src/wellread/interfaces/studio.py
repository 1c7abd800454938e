"""The graph for `langgraph dev`. It takes `messages` alone, and a thread is a conversation."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph
from typing_extensions import TypedDict  # before Python 3.12, pydantic gives no schema for typing's

from wellread.assistant import Assistant
from wellread.errors import WellreadError
from wellread.graph.approval import approval
from wellread.graph.checker import checker
from wellread.graph.deep.reporter import reporter
from wellread.graph.remember import remember
from wellread.graph.state import State
from wellread.graph.tracing import configure_tracing
from wellread.graph.wiring import Builder, Node, wire
from wellread.graph.writer import writer
from wellread.lazy import Lazy
from wellread.report.markdown import Markdown
from wellread.report.model import Intent, Topic
from wellread.settings import Settings
from wellread.storage.journal import RunLostError
from wellread.turn import Request

Graph = CompiledStateGraph[Any, None, Any, Any]

log = logging.getLogger(__name__)


class Messages(TypedDict):
    messages: Annotated[list[AnyMessage], add_messages]


class Result(Messages):
    turn: str
    intent: Intent
    query: str
    topic: Topic
    cache_hit: bool
    save_to_chroma: bool | None


class StudioState(State):
    messages: Annotated[list[AnyMessage], add_messages]


@contextmanager
def _readable() -> Iterator[None]:
    """Studio's server shows the message of a few built-in errors only."""
    try:
        yield
    except WellreadError as error:
        raise RuntimeError(str(error)) from None
    except RunLostError:
        raise RuntimeError("This turn is over or was stopped. Send the message again.") from None


def studio_graph(assistant: Assistant) -> Builder:
    """Studio drives the nodes itself, so what the runner does for a turn is done around them."""
    runner, ledger, services = assistant.runner, assistant.runner.ledger, assistant.services

    async def open_turn(state: StudioState, config: RunnableConfig) -> State:
        with _readable():
            message = state["messages"][-1].text if state["messages"] else ""
            request = Request(message=message).checked()
            user = (await assistant.accounts.admin()).id
            conversation = str(config["configurable"].get("thread_id") or uuid4())
            turn = await ledger.open(user, conversation, request, resumes=0)
        await ledger.begin(turn, in_order=False)
        return State(turn=turn, user=user, offer=None, save_to_chroma=None)

    def bind(node: Node) -> Callable[[StudioState], Awaitable[dict[str, Any]]]:
        async def bound(state: StudioState) -> dict[str, Any]:
            user, turn = state["user"], state["turn"]
            if node is approval:
                await ledger.settle(turn, "waiting")
                return dict(await node(state, services))
            if node is remember:
                await ledger.decide(user, turn, bool(state["save_to_chroma"]))
            try:
                with _readable():
                    change = dict(await runner.attend(turn, node(state, services)))
            except asyncio.CancelledError:
                await ledger.cancel(user, turn)
                raise
            if node in (checker, reporter) or (node is writer and not change["to_check"]):
                written = await assistant.turns.get(user, turn)
                change["messages"] = [AIMessage(written.markdown(Markdown()))]
            return change

        return bound

    async def close_turn(state: StudioState) -> None:
        await ledger.settle(state["turn"], "done")

    graph: Builder = StateGraph(StudioState, input_schema=Messages, output_schema=Result)
    graph.add_node(open_turn)
    graph.add_node(close_turn)
    wire(graph, bind, end="close_turn")
    graph.add_edge(START, "open_turn")
    graph.add_edge("open_turn", "orchestrator")
    graph.add_edge("close_turn", END)
    return graph


def _build() -> Graph:
    settings = Settings.load()
    for hint in settings.hints:
        log.warning(hint)
    configure_tracing(settings)
    return studio_graph(Assistant(settings)).compile(name="wellread")


_graph = Lazy(_build)


async def graph() -> Graph:
    with _readable():
        return await _graph.get()
