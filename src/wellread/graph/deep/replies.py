"""Reading a typed message as a review of the plan that waits."""

import regex

from wellread.evidence.terms import is_foreign
from wellread.graph.rules import asks_for_report
from wellread.graph.small_talk import is_small_talk
from wellread.plan import Plan, Review
from wellread.text import URL

_TAG = regex.compile(r"(?is)\s*\[(?:(?P<accepted>accepted)|edit[ _]plan)\]:?(?P<words>.*)")
_ACCEPTS = regex.compile(
    r"(?i)(?:\W*(?:yes|yep|y|ok(?:ay)?|sure|go(?: ahead| on)?|start|begin|run|proceed|continue"
    r"|accept(?:ed)?|approved?|(?:looks|sounds) (?:good|fine|great|right)|lgtm|do it|fine|good"
    r"|great|perfect|please|thanks|it|now|(?:the )?(?:research|plan)|ja|oui|sí|好的?|可以|开始吧?)"
    r"(?![a-z]))+\W*"
)
_CANCELS = regex.compile(
    r"(?i)\W*(?:cancel|stop|never ?mind|forget it|取消)"
    r"(?: it| that| th(?:e|is) (?:plan|research))?\W*"
)
_HOLDS = regex.compile(r"(?i)\W*(?:wait|hold on|hang on|not yet|no|等等)\W*")
_CHANGES = regex.compile(
    r"(?i)\b(?:also|too|as well|add|include|cover|drop|remove|skip|leave|ignore|exclude|focus|only"
    r"|just|more|less|fewer|shorter|longer|deeper|instead|don['’]t|no|not|without|make|keep|change"
    r"|merge|split|rename|replace|use|limit|words|tables?|parts?|sections?|plan)\b"
    r"|^\W*(?:for|in|since|from|and|but|write|put|be)\b"
)
_ASKS = regex.compile(
    r"(?i)[?？]\W*$|^\W*(?:wh(?:o|at|en|ere|y|ich)|how|tell me|explain|summari[sz]e)\b"
    r"|^\W*(?:research|write it) again\b"
    r"|多少|什么|怎么"
)
_SUGGESTS = regex.compile(
    r"(?i)^\W*(?:(?:what|how) about|and|(?:can|could|would|will) (?:you|we|it) (?:please )?"
    r"(?:also|add|include|cover|drop|remove|skip|leave|focus|make|keep|change|merge|split))\b"
    r"|^\W*also\b|\b(?:the plan|part \d|step \d|be (?:added|included|covered|dropped|removed))\b"
    r"|\b(?:du auch|aussi|también)\b|加上|加入|去掉|删[除掉]|也包括"
)


def is_tagged(message: str) -> bool:
    return bool(_TAG.match(message))


def cancels(message: str) -> bool:
    return bool(_CANCELS.fullmatch(message))


def holds(message: str, plan: Plan) -> bool:
    """It asks only for time. After a question, "no" is an answer."""
    return bool(_HOLDS.fullmatch(message)) and not as_review(message, plan)


def as_review(message: str, plan: Plan) -> Review | None:
    """None if it is a new question, or small talk."""
    if tagged := _TAG.match(message):
        start = bool(tagged["accepted"])
        return Review(version=plan.version, start=start, words=tagged["words"].strip())
    if _ACCEPTS.fullmatch(message) and not regex.fullmatch(r"(?i)\W*(thanks|please)\W*", message):
        return Review(version=plan.version, start=True)
    if plan.questions and regex.fullmatch(r"(?i)\W*(?:no|nope|neither|both)\W*", message):
        return Review(version=plan.version, words=message)
    new = _ASKS.search(message) or asks_for_report(message) or URL.search(message)
    # The words of a change are known only in English, and an answer may have none of them.
    changes = _CHANGES.search(message) or plan.questions or is_foreign(message)
    if is_small_talk(message) or _HOLDS.fullmatch(message):
        return None
    if _SUGGESTS.search(message) or (changes and not new):
        return Review(version=plan.version, words=message)
    return None
