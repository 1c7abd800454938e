"""Telling small talk from a question, by its words alone. When unsure, it is a question."""

import tomllib
from importlib.resources import files

import regex

from wellread.evidence.terms import names, terms

EXAMPLES: dict[str, list[str]] = tomllib.loads(
    (files("wellread.graph") / "small_talk.toml").read_text("utf-8")
)
_CHAT_WORDS = frozenset(terms(" ".join(EXAMPLES["small_talk"])))
_YOU = regex.compile(r"(?i)\b(?:you|your|yours|yourself|u|ur|ya)\b")
_QUESTION = regex.compile(r"(?i)\W*(?:wh\w+|how|is|are|does|do|did|can|could)\b")
_COURTESY = regex.compile(
    r"(?i)\b(?:h[ae]llo+|hi+|hey+|heya|hiya|howdy|yo|aloha|greetings|good ?(?:bye|night)|bye+"
    r"|good (?:morning|afternoon|evening|day|job|work)|farewell|cheers|take care|see (?:you|ya)"
    r"|thank(?:s|ful|you)?|thx|appreciated?|grateful|sorry|(?:talking|chatting|talk|speak\w*) "
    r"(?:to|with) you|danke?\w*|tschüss|wie geht\W?e?s|hola|gracias|adi[oó]s|qué tal|bonjour|salut"
    r"|merci|ça va|ciao|grazie|olá|obrigad[oa]|привет|(?:большое )?спасибо(?: большое)?|नमस्ते"
    r"|(?:बहुत )?(?:धन्यवाद|शुक्रिया)|مرحباً?|شكراً?(?: جزيلاً?)?|السلام عليكم)\b"
    r"|你好吗?|您好|谢谢你?|(?:非常)?感谢你?|^好的|再见|こんにちは|ありがとう(?:ございます)?|안녕하세요|감사합니다"
)
_ASSENT = regex.compile(
    r"(?i)^\W*(?:(?:ok(?:ay)?|yes|yeah|yep|no|nope|cool|great|nice|perfect|awesome|wow|lol|haha"
    r"|got it|i see|never ?mind|help|that(?:['’]s| is| was)|very|helpful|useful)\W*)+$"
)
_ABOUT_US = regex.compile(
    r"(?i)\b(?:(?:who|what|how) (?:are|r) (?:you|u)|how (?:have you been|do you work)"
    r"|(?:your|ur) (?:name|day)|call you|who (?:made|built) you|about yourself"
    r"|(?:are you|you are|am i \w+ing (?:to|with)) (?:an? )?(?:\w+ )?"
    r"(?:ai|bot|robot|human|person|real|computer|machine)(?: or .*)?"
    r"|(?:what|which|how) (?:[\w ]{0,30} )?(?:can|may) (?:you|i) (?:do|ask|help|answer)"
    r"|(?:what|how)(?:['’]?s| is| are) (?:up|new|it going|things)(?! in| with| at))\b"
)
_PLEASANTRIES = frozenset(
    terms(
        """answer assistance beaucoup brilliant bunch day doing done everything exactly excellent
        explanation fine friend fun glad going good great help helpful later lot lovely million
        muchas needed nice now perfect pleasure response schön soon today tomorrow useful vielen
        way well wellread wonderful"""
    )
)
# Even in the words of small talk, "How do you make friends?" wants a sourced answer.
_SEEKS = regex.compile(r"(?i)\b(?:how do you|explain|describe|mean|why|more|about (?!you)\w+)\b")
_REQUEST = regex.compile(
    r"(?i)\b(?:explain|elaborate|expand|clarify|summari[sz]e|describe|define|compare|research"
    r"|tell me (?!about yourself|your)|(?:know|learn|curious) about|what (?:is|does) (?!your|up))\b"
)


def is_small_talk(message: str) -> bool:
    """It greets, thanks or asks after the assistant, and raises no subject."""
    if _ASSENT.match(message):
        return True
    rest, found = _COURTESY.subn(" ", _ABOUT_US.sub(" hello ", message))
    asks = _REQUEST.search(message) or regex.search(r"(?i)\b(?:why|more)\b", message)
    return bool(found) and not asks and _PLEASANTRIES.issuperset(terms(rest))


def may_be_small_talk(message: str) -> bool:
    """Whether a model may call it so. A question or a bare subject is never left unsourced."""
    if _YOU.search(message) and not other_words(message):
        return not _SEEKS.search(message)
    asks = _QUESTION.match(message) or regex.search(r"(?i)[?？؟]|\b(?:need|want|please)\b", message)
    if asks or _REQUEST.search(message) or len(message) > 300:
        return bool(_ABOUT_US.search(message)) and not other_words(message)
    personal = regex.search(r"(?i)[!！]|\b(?:i|you|we|that|this|it)\b", message)
    return bool(_COURTESY.search(message) or personal)


def sounds_like_small_talk(message: str) -> bool:
    """A cheap test that nearly all small talk passes, and few questions do."""
    named = any(map(other_words, names(message))) or regex.search(r"\d", message)
    if named or not 1 < len(message.split()) <= 16:
        return False
    if is_addressed(message):
        return len(other_words(message)) <= 2
    # A question that mentions neither of us is about the world, but for "How's life?".
    worldly = _QUESTION.match(message) and not regex.search(r"(?i)^how|\b(?:i|this)\b", message)
    return not (worldly or other_words(message))


def is_addressed(message: str) -> bool:
    return bool(_YOU.search(message) or _COURTESY.search(message))


def other_words(message: str) -> set[str]:
    """Those that small talk is not known to use, which may name a subject."""
    return set(terms(_COURTESY.sub(" ", message))) - _CHAT_WORDS - _PLEASANTRIES
