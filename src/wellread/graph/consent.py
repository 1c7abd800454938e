"""Reading a typed message as the answer to a card, or as a note of the user's own."""

from dataclasses import dataclass

import regex

from wellread.turn import Turn

_YES = r"(?:yes|yeah|yep|y|sure|ja|oui|sí|да|是的?|हाँ|نعم)"
_IT = r"(?: (?:that|this|it|(?P<last>the (?:last|latest)))(?: (?:one|report|answer))?)"
_ANSWER = regex.compile(
    rf"(?i)\W*(?:(?P<yes>{_YES})|(?P<no>no|nope)|ok(?:ay)?)?\W*(?:please\W+)?"
    rf"(?:(?P<remember>(?:remember|approve){_IT}?|(?:save|keep){_IT})"
    rf"|(?P<discard>(?:discard|(?:don['’]t|do not) (?:remember|save|keep)){_IT}?))?"
    r"(?:\W+(?:please|thanks|thank you))?[\s.!。]*"
)
_OWN_NOTE = regex.compile(
    r"(?is)\s*(?:please,? )?remember(?: that:?| this:|:)\s+(?P<text>\S.*[^?？\s])\s*"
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
    asked = [t for t in chat if not (t.report and t.report.intent == "conversation")]
    waiting = [t for t in chat if t.status == "waiting" and t.report]
    cards = [t for t in waiting if t.report and t.report.offer == "card"]
    if not named:
        # A "no" after small talk more likely answers that, and a bookmark asks nothing.
        last = asked[-1:] if said["yes"] else chat[-1:] if said["no"] else []
        return Consent(remember, cards) if last and last == cards[-1:] else None
    if not asked or asked[-1] not in waiting:
        return Consent(remember, [])
    earlier = [] if said["last"] else [t for t in cards if t != asked[-1]]
    return Consent(remember, [*earlier, asked[-1]])


def own_note(message: str) -> str | None:
    """What "Remember that my boiler is from 2009" asks to have kept."""
    said = None if may_consent(message) else _OWN_NOTE.fullmatch(message)
    return said["text"] if said else None
