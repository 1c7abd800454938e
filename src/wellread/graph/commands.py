"""Messages that are about memory, or about an earlier turn, and not questions of their own."""

from dataclasses import dataclass
from itertools import takewhile

import regex

from wellread.graph.consent import consent, may_consent, own_note
from wellread.graph.rewriting import CONTINUE, WRITE_AGAIN
from wellread.graph.route import Route
from wellread.graph.state import Services
from wellread.memory.note import deepest
from wellread.memory.same import same_words
from wellread.report.model import Intent
from wellread.text import counted, shorten, spell_date
from wellread.turn import Request, Turn

_WHICH = r"(?:\s*:\s*(?P<question>\S.*)|\W*)"
_AGAIN = regex.compile(
    r"(?is)\W*(?:please )?(?:(?:research|search|look|try)(?: (?:it|this|that))?(?: up)? again"
    r"(?:,? please)?|(?:and )?(?:what(?:['’]?s| is| has)?|(?:is|has) (?:there )?anything) "
    rf"(?:(?:new|changed|happened) since(?: then| that| last time)?|changed)\??){_WHICH}"
)
_NOT_ASKED = regex.compile(
    rf"(?is)\W*(?:no\W+)?(?:(?:that|this)(?:['’]s| is) )?not what i (?:asked|meant)"
    rf"(?: for)?{_WHICH}"
)
_KNOWN = regex.compile(
    r"(?is)\W*(?:(?:please )?(?:tell|show|remind) me )?what(?: (?:do |did )?i (?:already )?know"
    r"| (?:do )?you remember| have i (?:remembered|saved|learn(?:ed|t))| (?:do )?my notes say"
    r"|(?: is|['’]?s) in my (?:memory|notes))(?: so far| already)? "
    r"(?:about|on|of|regarding) (?P<subject>.*?[^\s.?])(?: so far| already)?[\s.?]*"
)
IN_OTHER_WORDS = "That answer was not from memory. Ask in other words, and say what it missed."
NOTHING_WAITS = "That answer is not waiting here for a decision. Your notes are in Memory."
NOTHING_TO_REPEAT = "There is no report here to research again. Say what you would like researched."


@dataclass(frozen=True)
class Meant:
    """The request that a message stands for."""

    request: Request
    least: Intent = "simple_search"
    on_its_own: bool = False  # the chat has no more bearing on it
    compares: str | None = None  # the turn whose report it is to be held against


async def interpret(turn: Turn, chat: list[Turn], services: Services) -> Meant | Route:
    """A route if there is nothing to research."""
    request, message = turn.request, turn.request.message
    if request.refreshes:
        note = await services.memory.find(turn.user, request.refreshes)
        least = deepest("simple_search", note.scope.intent)
        return Meant(request.but(depth=note.scope.depth), least, on_its_own=True)
    if notice := await _about_memory(turn, services):
        return Route(intent="conversation", query=message, notice=notice)
    if known := _KNOWN.fullmatch(message):
        return Route(intent="quick_search", query=message, only_memory=True, lists=known["subject"])
    if again := _AGAIN.fullmatch(message):
        nothing = Route(intent="conversation", query=message, notice=NOTHING_TO_REPEAT)
        return _asked_again(request.but(fresh=True), again["question"], chat) or nothing
    if wrong := _NOT_ASKED.fullmatch(message):
        if meant := await _correct(turn, wrong["question"], services):
            return Meant(meant.but(fresh=True), on_its_own=True)
        if not wrong["question"]:
            return Route(intent="conversation", query=message, notice=IN_OTHER_WORDS)
    return Meant(request)


async def _about_memory(turn: Turn, services: Services) -> str | None:
    """What to say to a message that answers a card, or dictates a note."""
    user, message = turn.user, turn.request.message
    if turn.request.decides:
        decided = await services.turns.get(user, turn.request.decides)
        question = shorten(decided.report.question if decided.report else "", 100)
        return decided.error or f"{(decided.decision or 'decided').capitalize()}: “{question}”"
    if text := own_note(message):
        note = await services.memory.add(user, text, id_=turn.id)
        return f"Kept as a private note: “{shorten(text, 200)}”" + "".join(
            f" Your note of {spell_date(c.old_retrieved)} says otherwise, and is still kept: "
            f"“{c.old_text}”"
            for c in (await services.memory.contradicted(user, note.id))[:3]
        )
    chat = await services.turns.before(user, turn.id) if may_consent(message) else []
    if not (said := consent(message, chat)):
        return None
    if not said.remember and chat and own_note(chat[-1].request.message):
        await services.memory.forget(user, chat[-1].id)
        return "That note is forgotten."
    if len(said.cards) < 2:
        return "Use its card to decide that." if said.cards else NOTHING_WAITS
    return (
        f"{counted(len(said.cards), 'report')} are waiting here. Use the card of the one that you "
        f"mean, or say “{'remember' if said.remember else 'discard'} the last one”."
    )


async def _correct(turn: Turn, said: str | None, services: Services) -> Request | None:
    """Records that a note was served for another question, and gives the request to research.

    What was `said` names that question, or else explains it.
    """
    chat = await services.turns.before(turn.user, turn.id)
    answers = [(t, t.report) for t in reversed(chat) if t.report and t.report.citations.sources]
    at_hand = list(takewhile(lambda pair: pair[1].origin in ("memory", "mixed"), answers))
    named = [
        (t, r) for t, r in answers if said and r.remembered and same_words(said, r.remembered.asked)
    ]
    # With no note served whole, it is the answer that was made from remembered findings.
    served = [pair for pair in at_hand if pair[1].remembered]
    for earlier, report in named or served or [p for p in at_hand if p[1].intent != "follow_up"]:
        question = report.question
        if note := report.remembered:
            question = note.asked or question
            await services.memory.correct(turn.user, note.note, question)
        return earlier.request.but(message=f"{question} {said}" if said and not named else question)
    return None


def _asked_again(request: Request, question: str | None, chat: list[Turn]) -> Meant | None:
    """The question that is meant, as deeply as it was researched."""
    for turn in reversed(chat):
        report, message = turn.report, turn.request.message
        if question and not (report and report.question == question):
            continue
        leans = report and report.intent == "follow_up" and not report.standalone
        if report and report.intent != "conversation" and (question or not leans):
            known = _KNOWN.fullmatch(report.question)
            again = request.but(
                message=known["subject"] if known else report.question,
                depth=request.depth or report.depth,
            )
            compares = turn.id if report.citations.sources and not report.only_memory else None
            return Meant(again, deepest("simple_search", report.intent), True, compares)
        commands = (_AGAIN, _NOT_ASKED, WRITE_AGAIN, CONTINUE)
        if not (report or any(command.fullmatch(message) for command in commands)):
            again = request.but(message=message, depth=request.depth or turn.request.depth)
            return Meant(again, "deep_research" if turn.plan else "simple_search", True)
    return Meant(request.but(message=question), on_its_own=True) if question else None
