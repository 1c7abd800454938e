"""Reading a typed message as the answer to a card, or as a note of the user's own."""

from dataclasses import dataclass

import regex

from wellread.evidence.terms import terms
from wellread.turn import Turn

_YES = r"(?:yes|yeah|yep|y|sure|ja|oui|sí|да|是的?|हाँ|نعم)"
_LEAD_IN = r"(?:(?:ok(?:ay)?|also|and|oh|great|thanks|please|(?:can|could|would) you)\W+)*"
_IT = (
    r"(?: (?:all (?:of )?)?(?:that|this|it|(?P<last>the (?:last|latest))|the(?= report| answer))"
    r"(?: one| report| answer)?)"
)
_WHICH = rf"(?:{_IT}(?: (?:on|about) (?P<about>[\w ]{{1,60}}))?)"
_ANSWER = regex.compile(
    rf"(?i)\W*(?:(?:(?P<yes>{_YES})|(?P<no>no|nope))\b(?! *\?))?\W*{_LEAD_IN}"
    rf"(?:(?P<remember>(?:remember|approve){_WHICH}?|(?:save|keep){_IT})"
    rf"|(?P<discard>(?:discard|(?:don['’]t|do not) (?:remember|save|keep)){_WHICH}?|forget{_IT}))?"
    r"(?:\W*\b(?:please|thanks|thank you|too|as well|for (?:me|later|next time|(?:the )?future)))*"
    r"[\s.!。]*(?(remember)\??)"
)
_OWN_NOTE = regex.compile(
    rf"(?is)\s*{_LEAD_IN}remember(?:(?: that:?| this:|:)\s+|,? (?=(?:my|our|i|we)\b))"
    r"(?P<text>\S+\s.*[^?？\s])(?P<asks>\s*[?？])?\s*"
)
_POLITE = regex.compile(r"(?i)\b(?:can|could|would) you (?:please |also )*remember that\b")
# "Remember that I live in Leeds. Find me a plumber." gives the setting for a request.
_THEN_ASKS = regex.compile(
    r"(?i)[-–—.!;,] (?:(?:so|now|please) )*(?:(?:find|tell|give|show|compare|research|explain|write"
    r"|recommend|suggest|list|help|look)\b|(?:wh\w+|how|can|could|is|are)\b.*\?)"
)


@dataclass(frozen=True)
class Consent:
    remember: bool
    cards: list[Turn]  # that could be meant


def may_consent(message: str) -> bool:
    return bool(_ANSWER.fullmatch(message))


def consent(message: str, chat: list[Turn]) -> Consent | None:
    """`chat` has all the turns before the message."""
    if not (said := _ANSWER.fullmatch(message)):
        return None
    named = bool(said["remember"] or said["discard"])
    remember = bool(said["remember"] or (said["yes"] and not said["discard"]))
    asked = [t for t in chat if not _is_aside(t)]
    waiting = [t for t in chat if t.status == "waiting" and t.report]
    cards = [t for t in waiting if t.report and t.report.offer == "card"]
    if not named:
        # A "no" after small talk more likely answers that, and a bookmark asks nothing.
        last = asked[-1:] if said["yes"] else chat[-1:] if said["no"] else []
        return Consent(remember, cards) if last and last == cards[-1:] else None
    if about := set(terms(said["about"] or "")):
        on_it = [t for t in waiting if t.report and about <= set(terms(t.report.question))]
        return Consent(remember, on_it)
    if not asked or asked[-1] not in waiting:
        return Consent(remember, [])
    earlier = [] if said["last"] else [t for t in cards if t != asked[-1]]
    return Consent(remember, [*earlier, asked[-1]])


def own_note(message: str) -> str | None:
    """What "Remember that my boiler is from 2009" asks to have kept."""
    said = _OWN_NOTE.fullmatch(message)
    if not said or may_consent(message) or _THEN_ASKS.search(message):
        return None
    return None if said["asks"] and not _POLITE.search(message) else said["text"]


def _is_aside(turn: Turn) -> bool:
    """Small talk, which "that" passes over."""
    small = turn.report and turn.report.intent == "conversation"
    return bool(small) and not own_note(turn.request.message)
