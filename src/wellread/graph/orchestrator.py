"""Decides what a message needs. It looks in memory first, so a repeat costs no model call."""

from itertools import takewhile

import regex

from wellread.depth import Depth, reach
from wellread.graph.rewriting import CONTINUE, WRITE_AGAIN, route_again, route_on
from wellread.graph.route import EFFORT, Asked, Route
from wellread.graph.rules import route_by_rules
from wellread.graph.small_talk import may_be_small_talk
from wellread.graph.state import Services, State, routed
from wellread.memory.context import may_lean_on_chat
from wellread.memory.note import Scope, deepest
from wellread.memory.same import same_words
from wellread.report.model import Intent, shortest
from wellread.storage.tables import now
from wellread.turn import Mode, Request, Turn

CHAT_TURNS = 6
_AGAIN = regex.compile(
    r"(?is)\W*(?:please )?(?:research|search|look|try)(?: (?:it|this|that))?(?: up)? again"
    r"(?:,? please)?(?:\s*:\s*(?P<question>\S.*)|\W*)"
)
_NOT_ASKED = regex.compile(
    r"(?is)\W*(?:no\W+)?(?:(?:that|this)(?:['’]s| is) )?not what i (?:asked|meant)(?: for)?"
    r"(?:\s*:\s*(?P<question>\S.*)|\W*)"
)
IN_OTHER_WORDS = "That answer was not from memory. Ask in other words, and say what it missed."
_MODES: dict[Mode, Intent] = {"quick": "quick_search", "deep": "deep_research"}


async def orchestrator(state: State, services: Services) -> State:
    turn = await services.turns.get(state["user"], state["turn"])
    if again := WRITE_AGAIN.fullmatch(turn.request.message):
        route, message = await route_again(turn, again["question"], services)
    elif going_on := await route_on(turn, services):
        route, message = going_on
    else:
        route, message = await _route(turn, services)
    if route.intent == "deep_research":
        route = route.but(depth=route.depth or services.settings.depth)
    else:
        route = route.but(searches=route.searches[: EFFORT[route.intent].searches], depth=None)
    return routed(route) | State(
        message=message, author=turn.request.model, cache_hit=False, note=None, gaps=[], hints=[]
    )


async def _route(turn: Turn, services: Services) -> tuple[Route, str]:
    user, request, author = turn.user, turn.request, services.author(turn.request.model)
    chat = await services.turns.before(user, turn.id, CHAT_TURNS)
    message, fresh = request.message, request.fresh
    least: Intent = "simple_search"
    depth = request.depth
    if again := _AGAIN.fullmatch(message):
        message, least, last = _asked_again(again["question"], chat)
        fresh, chat, depth = True, [], depth or last
    elif wrong := _NOT_ASKED.fullmatch(message):
        if meant := await _correct(turn, wrong["question"], services):
            request, message, depth, fresh, chat = meant, meant.message, meant.depth, True, []
        elif not wrong["question"]:
            return Route(intent="conversation", query=message, notice=IN_OTHER_WORDS), message

    asked = Asked(message, chat, now().astimezone().date())
    route = route_by_rules(asked)
    chosen = _MODES.get(request.mode)
    least = deepest(least, "deep_research" if route.intent == "deep_research" else least)
    is_open = route.intent != "conversation" and bool(route.wanted or route.links)
    if is_open and not (chat and may_lean_on_chat(message)):
        intent = chosen or least
        needed = (depth or services.settings.depth) if intent == "deep_research" else None
        need = Scope(intent=intent, by_model=bool(author.model), depth=needed)
        if note := await services.recall.same(user, message, need):
            if not (note.stale or fresh):
                return route.but(
                    intent=note.scope.intent, depth=note.scope.depth, earlier=None
                ), message
            least = deepest(least, note.scope.intent)  # what is done again is done as deeply
            depth = depth or max(note.scope.depth, needed, key=reach)
    # The planner reads the request for itself, so with no chat to resolve it needs no route.
    to_planner = (chosen or least) == "deep_research" and not (chat or may_be_small_talk(message))
    if is_open and not to_planner:
        route = await author.route(asked, route, services.journal(turn.id))
    if chosen and route.intent == "follow_up" and route.wanted:
        route = route.but(intent=chosen, searches=route.searches or route.wanted)
    if route.intent.endswith("search"):
        route = route.but(intent=chosen or deepest(route.intent, least))
    if (at_hand := asked.at_hand) and route.earlier:
        # What is built on a report's passages keeps no longer than they do.
        route = route.but(shelf_life=shortest(route.shelf_life, at_hand[1].shelf_life))
        if route.wanted and now() >= services.memory.expiry(at_hand[1].retrieved, route.shelf_life):
            route = route.but(earlier=None, point=None, searches=route.searches or route.wanted)
    return route.but(fresh=fresh, depth=depth), message


async def _correct(turn: Turn, said: str | None, services: Services) -> Request | None:
    """Records that a note was served for another question, and gives the request to research.

    What was `said` names that question, or else explains it.
    """
    chat = await services.turns.before(turn.user, turn.id)
    answers = [(t, t.report) for t in reversed(chat) if t.report and t.report.citations.sources]
    at_hand = takewhile(lambda pair: pair[1].origin in ("memory", "mixed"), answers)
    named = [
        (t, r) for t, r in answers if said and r.remembered and same_words(said, r.remembered.asked)
    ]
    for earlier, report in named or at_hand:
        if served := report.remembered:
            question = served.asked or report.question
            await services.memory.correct(turn.user, served.note, question)
            return earlier.request.but(
                message=f"{question} {said}" if said and not named else question
            )
    return None


def _asked_again(question: str | None, chat: list[Turn]) -> tuple[str, Intent, Depth | None]:
    """The question that is meant, and how far it was researched."""
    if question:
        same = (t.report for t in reversed(chat) if t.report and t.report.question == question)
        if (report := next(same, None)) and report.depth:
            return question, report.intent, report.depth
        return question, "simple_search", None
    for turn in reversed(chat):
        report = turn.report
        if (
            report
            and report.intent != "conversation"
            and (report.standalone or report.intent != "follow_up")
        ):
            return report.question, deepest("simple_search", report.intent), report.depth
        message = turn.request.message
        if not (
            report or any(p.fullmatch(message) for p in (_AGAIN, _NOT_ASKED, WRITE_AGAIN, CONTINUE))
        ):
            deep = bool(turn.plan)
            return message, "deep_research" if deep else "simple_search", turn.request.depth
    return "", "simple_search", None
