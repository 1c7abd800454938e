"""Telling small talk from a question, by its words alone."""

import regex

from wellread.evidence.terms import terms

_CUE = regex.compile(
    r"(?i)\b(?:h[ae]llo+|hi+|hey+|heya|hiya|howdy|yo|sup|aloha|greetings|good ?(?:bye|night)|bye+"
    r"|good (?:morning|afternoon|evening|day|job|work)|farewell|cheers|later|take care|peace out"
    r"|thank(?:s|ful|you)?|thx|ty|appreciated?|grateful|sorry|ok(?:ay)?|yes|yeah|yep|no|nope"
    r"|cool|great|nice"
    r"|perfect|awesome|wow|lol|haha|got it|never ?mind|(?:what|how)['’]?s (?:up|new|it going)|help"
    r"|you|your|yours|yourself|u|ya|i['’]?m (?:off|done|leaving)"
    r"|danke\w*|tschüss|hola|gracias|adi[oó]s|bonjour|salut|merci|ciao|grazie|olá|obrigad[oa]"
    r"|привет|спасибо|नमस्ते|धन्यवाद|مرحبا|شكرا)\b"
    r"|你好|您好|谢谢你?|再见|こんにちは|ありがとう(?:ございます)?|안녕하세요|감사합니다"
)
REQUEST = regex.compile(
    r"(?i)\b(?:explain|elaborate|expand|clarify|summari[sz]e|describe|define|compare|research|mean"
    r"|more|why|sure|know that|(?:tell me|know|learn|read|curious) about (?!you)"
    r"|(?:what|who|where) (?:is|are|was|were) (?!you|up|new|going|some|the (?:things|kinds)))\b"
)
_SOCIAL = frozenset(
    terms(
        """able actual afternoon ai amazing answer anyway ask assist assistance assistant bad
        beaucoup bot brilliant bunch call capable catch chat conversation dank day done enjoy
        evening everything excellent feeling fine friend fun get glad going good got happy hear
        helpful hope human kind leave like lot love lovely made makes meet million morning muchas
        name need night now person pleasure question real response right robot schön see sense
        soon sort speak subject talk things today tomorrow topic type useful vielen want way well
        wellread wonderful work"""
    )
)


def is_small_talk(message: str) -> bool:
    """It greets, thanks or addresses the assistant, and raises no subject."""
    if REQUEST.search(message) or not _CUE.search(message):
        return False
    return _SOCIAL.issuperset(terms(_CUE.sub(" ", message)))
