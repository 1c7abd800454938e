"""Writing a report again from the evidence that it had."""

import regex

from wellread.graph.route import Asked, Route
from wellread.graph.rules import new_question
from wellread.graph.state import Services, State
from wellread.report.model import Report
from wellread.storage.tables import now
from wellread.text import flat
from wellread.turn import Turn

WRITE_AGAIN = regex.compile(
    r"(?is)\W*(?:please )?write (?:it|this|that) again(?:,? please)?"
    r"(?:\s*:\s*(?P<question>\S.*)|\W*)"
)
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
        return Route.model_validate(research["route"]).but(rewrites=earlier), research["message"]
    return _of_note(report).but(rewrites=earlier), report.question


async def offer_again(state: State, earlier: str, services: Services) -> State:
    """Offers the earlier turn's passages. What its research lacked is still lacking."""
    user = state["user"]
    passages = await services.turns.offered(user, earlier)
    if not passages and (report := (await services.turns.get(user, earlier)).report):
        passages = list(report.citations.passages.values())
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
    wanted = flat(question).casefold()
    return [
        turn
        for turn in chat
        if turn.report
        and wanted in (flat(q).casefold() for q in (turn.report.question, turn.request.message))
    ]


def _of_note(report: Report) -> Route:
    route = new_question(report.question, Asked(report.question, [], now().astimezone().date()))
    return route.but(
        intent=report.intent,
        standalone=report.standalone,
        searches=[],
        topic=report.topic,
        language=report.language,
        shelf_life=report.shelf_life,
    )
