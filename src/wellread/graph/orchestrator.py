"""Decides what a message needs. It looks in memory first, so a repeat costs no model call."""

import regex

from wellread.graph.rewriting import WRITE_AGAIN, route_again
from wellread.graph.route import EFFORT, Asked, Route
from wellread.graph.rules import route_by_rules
from wellread.graph.state import Services, State, routed
from wellread.memory.context import may_lean_on_chat
from wellread.memory.notes import Scope, deepest
from wellread.report.model import Intent, shortest
from wellread.storage.tables import now
from wellread.turn import Mode, Turn

CHAT_TURNS = 6
_AGAIN = regex.compile(
    r"(?is)\W*(?:please )?(?:research|search|look|try)(?: (?:it|this|that))?(?: up)? again"
    r"(?:,? please)?(?:\s*:\s*(?P<question>\S.*)|\W*)"
)
_MODES: dict[Mode, Intent] = {"quick": "quick_search", "deep": "deep_research"}


async def orchestrator(state: State, services: Services) -> State:
    turn = await services.turns.get(state["user"], state["turn"])
    if again := WRITE_AGAIN.fullmatch(turn.request.message):
        route, message = await route_again(turn, again["question"], services)
    else:
        route, message = await _route(turn, services)
    route = route.but(searches=route.searches[: EFFORT[route.intent].searches])
    return routed(route) | State(
        message=message, author=turn.request.model, cache_hit=False, note=None, gaps=[], hints=[]
    )


async def _route(turn: Turn, services: Services) -> tuple[Route, str]:
    user, request, author = turn.user, turn.request, services.author(turn.request.model)
    chat = await services.turns.before(user, turn.id, CHAT_TURNS)
    message, fresh = request.message, request.fresh
    least: Intent = "simple_search"
    if again := _AGAIN.fullmatch(message):
        message, least = (again["question"], least) if again["question"] else _last_question(chat)
        fresh, chat = True, []

    asked = Asked(message, chat, now().astimezone().date())
    route = route_by_rules(asked)
    chosen = _MODES.get(request.mode)
    least = deepest(least, "deep_research" if route.intent == "deep_research" else least)
    is_open = route.intent != "conversation" and bool(route.wanted or route.links)
    if is_open and not (chat and may_lean_on_chat(message)):
        need = Scope(intent=chosen or least, by_model=bool(author.model))
        if note := await services.recall.same(user, message, need):
            if not (note.stale or fresh):
                return route.but(intent=note.scope.intent, earlier=None), message
            least = deepest(least, note.scope.intent)  # what is done again is done as deeply
    if is_open:
        route = await author.route(asked, route, services.journal(turn.id))
    if chosen and route.intent == "follow_up" and route.wanted:
        route = route.but(intent=chosen, searches=route.searches or route.wanted)
    if route.intent.endswith("search"):
        route = route.but(intent=chosen or deepest(route.intent, least))
    if (at_hand := asked.at_hand) and route.earlier:
        # What is built on a report's passages keeps no longer than they do.
        route = route.but(shelf_life=shortest(route.shelf_life, at_hand[1].shelf_life))
        if route.wanted and now() >= services.notes.expiry(at_hand[1].retrieved, route.shelf_life):
            route = route.but(earlier=None, point=None, searches=route.searches or route.wanted)
    return route.but(fresh=fresh), message


def _last_question(chat: list[Turn]) -> tuple[str, Intent]:
    for turn in reversed(chat):
        report = turn.report
        if (
            report
            and report.intent != "conversation"
            and (report.standalone or report.intent != "follow_up")
        ):
            return report.question, deepest("simple_search", report.intent)
        message = turn.request.message
        if not (report or _AGAIN.fullmatch(message) or WRITE_AGAIN.fullmatch(message)):
            return message, "simple_search"
    return "", "simple_search"
