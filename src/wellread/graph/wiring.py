"""The graph of one turn.

              ┌─ conversation ──────────────────┐
orchestrator ─┴─► retriever ─┬─ memory answers ─┼─► writer ─► checker ─┬─► approval ─► remember
                             ├─► researcher ────┘                      │
                             └─► planner ─► researchers ─► reporter ───┘
                                    ⇅            ⇅
                                  review      analyst
"""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from langgraph.graph import END, START, StateGraph

from wellread.graph.approval import approval
from wellread.graph.checker import checker
from wellread.graph.deep.planner import planner, review
from wellread.graph.deep.reporter import reporter
from wellread.graph.deep.rounds import analyst, researchers
from wellread.graph.orchestrator import orchestrator
from wellread.graph.remember import remember
from wellread.graph.researcher import researcher
from wellread.graph.retriever import retriever
from wellread.graph.state import Services, State
from wellread.graph.writer import writer

Node = Callable[[State, Services], Coroutine[Any, Any, State]]
Builder = StateGraph[Any, None, Any, Any]


def wire(graph: Builder, bind: Callable[[Node], Any], end: str) -> None:
    """Adds the nodes and all that follows the orchestrator. `bind` gives a node its services."""
    quick = (orchestrator, retriever, researcher, writer, checker, approval, remember)
    for node in (*quick, planner, review, researchers, analyst, reporter):
        graph.add_node(node.__name__, bind(node))

    def branch(source: str, test: Callable[[State], object], yes: str, no: str) -> None:
        graph.add_conditional_edges(source, lambda state: yes if test(state) else no, [yes, no])

    branch("orchestrator", lambda state: state["intent"] == "conversation", "writer", "retriever")
    graph.add_conditional_edges("retriever", _after_memory, ["writer", "researcher", "planner"])
    graph.add_edge("researcher", "writer")
    branch("writer", lambda state: state["to_check"], "checker", end)
    branch("checker", lambda state: state["offer"], "approval", end)

    branch("planner", lambda state: state["to_review"], "review", "researchers")
    graph.add_edge("review", "planner")
    branch("researchers", lambda state: state["to_analyse"], "analyst", "reporter")
    branch("analyst", lambda state: state["to_search"], "researchers", "reporter")
    branch("reporter", lambda state: state["offer"], "approval", end)

    graph.add_edge("approval", "remember")
    graph.add_edge("remember", end)


def _after_memory(state: State) -> str:
    if state["cache_hit"]:
        return "writer"
    return "planner" if state["intent"] == "deep_research" else "researcher"


def turn_graph(services: Services) -> Builder:
    """The graph as the runner uses it, with a thread for each turn."""

    def bind(node: Node) -> Callable[[State], Awaitable[State]]:
        async def bound(state: State) -> State:
            return await node(state, services)

        return bound

    graph: Builder = StateGraph(State)
    wire(graph, bind, END)
    # A decision whose checkpoint is gone comes in as input.
    graph.add_conditional_edges(
        START,
        lambda state: "orchestrator" if state.get("save_to_chroma") is None else "remember",
        ["orchestrator", "remember"],
    )
    return graph
