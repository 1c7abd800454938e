"""Decides what a message needs. It looks in memory first, so a repeat costs no model call."""

from wellread.depth import reach
from wellread.graph.commands import Meant, interpret
from wellread.graph.consent import own_note
from wellread.graph.rewriting import WRITE_AGAIN, route_again, route_on
from wellread.graph.route import EFFORT, Asked, Route
from wellread.graph.rules import route_by_rules
from wellread.graph.small_talk import may_be_small_talk, sounds_like_small_talk
from wellread.graph.state import Services, State, routed
from wellread.memory.context import may_lean_on_chat
from wellread.memory.note import Scope, deepest
from wellread.report.model import Intent, shortest
from wellread.storage.tables import now
from wellread.turn import Mode, Turn

CHAT_TURNS = 6
NEEDS_THE_WEB = "That takes a search, and this mode uses only memory. Choose another mode."
_MODES: dict[Mode, Intent] = {"quick": "quick_search", "deep": "deep_research"}


async def orchestrator(state: State, services: Services) -> State:
    turn = await services.turns.get(state["user"], state["turn"])
    route, message = await _whatever_it_is(turn, services)
    if route.intent == "deep_research":
        route = route.but(depth=route.depth or services.settings.depth)
    else:
        route = route.but(searches=route.searches[: EFFORT[route.intent].searches], depth=None)
    request = turn.request
    return routed(route) | State(
        message=message,
        author=request.model,
        cache_hit=False,
        note=request.refreshes,
        gaps=[],
        hints=[],
    )


async def _whatever_it_is(turn: Turn, services: Services) -> tuple[Route, str]:
    """The route, and the message that it answers."""
    message = turn.request.message
    if again := WRITE_AGAIN.fullmatch(message):
        return await route_again(turn, again["question"], services)
    if turn.request.mode != "memory" and (going_on := await route_on(turn, services)):
        return going_on
    chat = await services.turns.before(turn.user, turn.id, CHAT_TURNS)
    chat = [earlier for earlier in chat if not own_note(earlier.request.message)]  # it is private
    meant = await interpret(turn, chat, services)
    if isinstance(meant, Route):
        return meant, message
    if turn.request.mode == "memory" and meant.request.fresh:
        return Route(intent="conversation", query=message, notice=NEEDS_THE_WEB), message
    route = await _route(turn, meant, [] if meant.on_its_own else chat, services)
    if turn.request.mode == "memory" and route.intent != "conversation":
        route = _without_the_web(route)
    return route, meant.request.message


async def _route(turn: Turn, meant: Meant, chat: list[Turn], services: Services) -> Route:
    request, author = meant.request, services.author(turn.request.model)
    message, depth = request.message, request.depth
    asked = Asked(message, chat, now().astimezone().date())
    route = route_by_rules(asked)
    leans = bool(chat) and may_lean_on_chat(message)
    if request.mode == "memory" and not leans:
        return route  # there is no search for a model to write
    chosen = _MODES.get(request.mode)
    least = deepest(
        meant.least, "deep_research" if route.intent == "deep_research" else meant.least
    )
    is_open = route.intent != "conversation" and bool(route.wanted or route.links)
    if is_open and not leans:
        intent = chosen or least
        needed = (depth or services.settings.depth) if intent == "deep_research" else None
        need = Scope(intent=intent, by_model=bool(author.model), depth=needed)
        if note := await services.recall.same(turn.user, message, need):
            if not (note.stale or request.fresh):
                return route.but(intent=note.scope.intent, depth=note.scope.depth, earlier=None)
            least = deepest(least, note.scope.intent)  # what is done again is done as deeply
            depth = depth or max(note.scope.depth, needed, key=reach)
    # The planner reads the request for itself, so with no chat to resolve it needs no route.
    idle = may_be_small_talk(message) or sounds_like_small_talk(message)
    to_planner = (chosen or least) == "deep_research" and not (chat or idle)
    if is_open and not to_planner:
        route = await author.route(asked, route, services.journal(turn.id))
    if chosen and route.intent == "follow_up" and route.wanted:
        route = route.but(intent=chosen, searches=route.searches or route.wanted)
    if route.intent.endswith("search"):
        route = route.but(intent=chosen or deepest(route.intent, least))
    if (at_hand := asked.at_hand) and route.earlier:
        # What is built on a report's passages keeps no longer than they do.
        route = route.but(shelf_life=shortest(route.shelf_life, at_hand[1].shelf_life))
        expires = services.memory.expiry(at_hand[1].retrieved, route.shelf_life)
        if route.wanted and now() >= expires:
            route = route.but(earlier=None, point=None, searches=route.searches or route.wanted)
    return route.but(fresh=request.fresh, depth=depth, compares=meant.compares)


def _without_the_web(route: Route) -> Route:
    return route.but(
        intent="quick_search" if route.intent == "deep_research" else route.intent,
        only_memory=True,
        searches=[],
        links=[],
    )
