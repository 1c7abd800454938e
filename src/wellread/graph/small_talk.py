"""Telling small talk from a question, by its words alone."""

import regex

from wellread.evidence.terms import terms

_CUE = regex.compile(
    r"(?i)\b(?:h[ae]llo+|hi+|hey+|heya|hiya|howdy|yo|sup|aloha|greetings|good ?(?:bye|night)|bye+"
    r"|good (?:morning|afternoon|evening|day|job|work)|farewell|cheers|later|take care|peace out"
    r"|thank\w*|thx|ty|appreciated?|grateful|sorry|ok(?:ay)?|yes|yeah|yep|no|nope|cool|great|nice"
    r"|perfect|awesome|wow|lol|haha|got it|never ?mind|(?:what|how)['’]?s (?:up|new|it going)|help"
    r"|you|your|yours|yourself|u|ya|i['’]?m (?:off|done|leaving)"
    r"|danke\w*|tschüss|hola|gracias|adi[oó]s|bonjour|salut|merci|ciao|grazie|olá|obrigad[oa]"
    r"|привет|спасибо|नमस्ते|धन्यवाद|مرحبا|شكرا)\b"
    r"|你好|您好|谢谢你?|再见|こんにちは|ありがとう(?:ございます)?|안녕하세요|감사합니다"
)
_SOCIAL = frozenset(
    terms(
        """afternoon ai amazing answer anyway ask assist assistance assistant bad beaucoup bot
        brilliant bunch call catch chat conversation day done enjoy evening everything excellent
        feeling fine friend fun get glad going good got happy hear helpful hope human kind leave
        life like lot love lovely made makes meet million morning muchas name need night now
        pleasure question real response right robot schön see sense soon speak talk things time
        today tomorrow useful vielen dank want well wellread wonderful work"""
    )
)


def is_small_talk(message: str) -> bool:
    """It greets, thanks or addresses the assistant, and raises no subject."""
    return bool(_CUE.search(message)) and _SOCIAL.issuperset(terms(_CUE.sub(" ", message)))
