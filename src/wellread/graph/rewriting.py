"""Taking up an earlier turn: writing its report again, or going on with its research."""

import regex

from wellread.graph.route import Asked, Route
from wellread.graph.rules import new_question
from wellread.graph.state import Services, State
from wellread.memory.reuse import as_approved
from wellread.report.model import Report
from wellread.storage.tables import now
from wellread.text import flat
from wellread.turn import Turn

WRITE_AGAIN = regex.compile(
    r"(?is)\W*(?:please )?write (?:it|this|that) again(?:,? please)?"
    r"(?:\s*:\s*(?P<question>\S.*)|\W*)"
)
CONTINUE = regex.compile(
    r"(?is)\W*(?:please )?(?:continue|resume|finish)"
    r"(?P<named> (?:the|this|that) (?:research|report))?"
    r"(?:,? please)?(?:(?(named)\s*:\s*(?P<question>\S.*)|(?!))|\W*)"
)
NOTHING_TO_CONTINUE = "No research in this conversation is unfinished. Ask a question instead."
NOTHING_TO_WRITE = (
    "There is no such report in this conversation to write again. Ask the question instead."
)


async def route_again(turn: Turn, question: str | None, services: Services) -> tuple[Route, str]:
    """The route of the report that is meant, and the message that it answered."""
    chat = await services.turns.before(turn.user, turn.id)
    if not (meant := Asked("", _asking(question, chat), now().date()).at_hand):
        message = turn.request.message
        return Route(intent="conversation", query=message, notice=NOTHING_TO_WRITE), message
    earlier, report = meant
    if research := await services.turns.research(turn.user, earlier):
        route = Route.model_validate(research["route"])
        return route.but(
            rewrites=earlier, continues=None, compares=None, lists=None, depth=report.depth
        ), research["message"]
    return _of_note(report).but(rewrites=earlier), report.question


async def route_on(turn: Turn, services: Services) -> tuple[Route, str] | None:
    """If the message asks to continue an unfinished deep research: its route and its message."""
    if not (asked := CONTINUE.fullmatch(turn.request.message)):
        return None
    chat = await services.turns.before(turn.user, turn.id)
    for earlier in reversed(chat if asked["named"] else chat[-1:]):
        research = (
            await services.turns.research(turn.user, earlier.id) if earlier.progress else None
        )
        if not research:
            continue
        route = Route.model_validate(research["route"])
        if _is_one_of(asked["question"], route.query, research["message"], earlier.request.message):
            if earlier.can_continue:
                return route.but(continues=earlier.id, rewrites=None), research["message"]
            break
    message = turn.request.message
    nothing = Route(intent="conversation", query=message, notice=NOTHING_TO_CONTINUE)
    return (nothing, message) if asked["named"] else None


async def offer_again(state: State, earlier: str, services: Services) -> State:
    """Offers the earlier turn's passages. What its research lacked is still lacking."""
    user = state["user"]
    passages = await services.turns.offered(user, earlier)
    if not passages and (report := (await services.turns.get(user, earlier)).report):
        passages = list(report.evidence.values())
    passages = await as_approved(services.memory, user, passages)
    research = await services.turns.research(user, earlier) or {}
    found = State(gaps=research.get("gaps", []), unmentioned=research.get("unmentioned", []))
    await services.journal(state["turn"]).offer(passages, research_of(state | found))
    return found


def research_of(state: State) -> dict[str, object]:
    """What writing again needs besides the passages. The checkpoint goes when its turn ends."""
    return {key: state.get(key) for key in ("message", "route", "gaps", "unmentioned")}


def _asking(question: str | None, chat: list[Turn]) -> list[Turn]:
    if question is None:
        return chat
    return [
        t for t in chat if t.report and _is_one_of(question, t.report.question, t.request.message)
    ]


def _is_one_of(question: str | None, *wordings: str) -> bool:
    return question is None or flat(question).casefold() in (flat(w).casefold() for w in wordings)


def _of_note(report: Report) -> Route:
    route = new_question(report.question, Asked(report.question, [], now().astimezone().date()))
    return route.but(
        intent=report.intent,
        depth=report.depth,
        standalone=report.standalone,
        only_memory=report.only_memory,
        searches=[],
        topic=report.topic,
        language=report.language,
        shelf_life=report.shelf_life,
    )
