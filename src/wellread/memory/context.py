"""Whether a question means the same wherever and whenever it is asked."""

import regex

from wellread.evidence.terms import is_foreign, subject_words, terms
from wellread.memory.periods import RELATIVE_TIME
from wellread.text import URL

JOINED = " → "  # between a question and a follow-up that could not be rewritten

_CONTINUES = regex.compile(
    r"(?i)^\W*(?:(?:ok|okay|so|thanks|now)\W+)?(?:and|but|also|or|what about|how about|what else"
    r"|what if|same (?:for|in)|und|aber|et|mais|y(?= (?-i:\p{Ll}))|pero|а|и|और|तो"
    r"|و(?:في|ماذا|ما|كم|هل))\b|^那.*呢|^\w{1,6}呢\W*$"
    r"|\b(?:instead|as well|too)\W*$|\bthe (?:former|latter|above|same (?:for|in|thing))\b"
    r"|\byou (?:just )?(?:said|wrote|mentioned)\b"
)
_WHOLE_QUESTION = regex.compile(
    r"(?i)^\W*\w+,? (?:wh\w+|how)(?: \w+)? (?:is|are|was|were|do\w*|did) "
)
_REFERS = regex.compile(
    r"\b(?:[Ii]ts?|(?i:they|them|their|he|she|him|his|her|these|those|this|ones))\b"
    r"|(?i:(?:^|\b(?:is|was|does|did|do|of|about|for|on|with|explain|summari[sz]e|why) )that\b)"
    r"|(?i:\b(?:that|(?<!(?:is|are|was|were) )there)\W*$"
    r"|\b(?:which|the \w+|does) one\b(?! of|.* or ))"
    r"|(?i:\b(?:он[аои]?|его|е[её]|их|эт(?:от?|[аи]))\b)|\b(?:यह|वह|ये|वे|[इउ][सन](?:क[ाीेो]|े|में)?)\b"
    r"|\b(?:هذا|هذه|ذلك|تلك)\b|(?<=^\w+ (?:ه[وي] )?)(?!ال)\w{2,}(?:ه|ها|هم)\W*$|它|^[他她这那该]"
)
# In "is it safe to…" and "does it rain in…", the word refers to nothing.
_EMPTY_IT = regex.compile(
    r"(?i)\bit(?:'s)? (?:(?:\w+ ){1,4}(?:to \w+ \w|that \w|if \w|when \w)"
    r"|(?:rain|snow|like|dark)\b|worth \w+ing \w)|\bthese days\b"
)
_ANTECEDENT = regex.compile(
    r"(?i:\b(?:and|but|if|when|because|before|after|while)\b)|[,.?;:]|.\s\p{Lu}\w"
)
_BARE_DEFINITE = regex.compile(
    r"\bthe(?: (?!of |in |for )\p{Ll}+){1,6}\W*$|\b(?:other|another|else)\b"
)
# Any subject has these, so a question made only of them has left its subject to the chat.
_ASPECTS = frozenset(
    terms(
        """advantage alternative benefit best brand catch cause cheaper cons cost danger
        difference disadvantage downside drawback effect example expensive limitation main option
        price problem pros reason risk safe side upside worth"""
    )
)


def continues(question: str) -> bool:
    """Whether it is the last question again with a change, as "And in France?" is."""
    if _WHOLE_QUESTION.match(question) and len(terms(question)) > 1:
        return False
    return bool(_CONTINUES.search(question)) and not _refers(question)


def leans_on_chat(question: str) -> bool:
    if URL.search(question) and JOINED not in question:
        return False
    subject = terms(RELATIVE_TIME.sub("", question)) or terms(question)
    return (
        _ASPECTS.issuperset(subject)
        or JOINED in question
        or continues(question)
        or _refers(question)
    )


def may_lean_on_chat(question: str) -> bool:
    """Also true where only a model can tell: "Who is the owner?", or another language."""
    return leans_on_chat(question) or is_foreign(question) or bool(_BARE_DEFINITE.search(question))


def stands_alone(question: str) -> bool:
    return not (RELATIVE_TIME.search(question) or leans_on_chat(question))


def _refers(question: str) -> bool:
    """Whether it has a pronoun with nothing before it to stand for."""
    words = _EMPTY_IT.sub("", RELATIVE_TIME.sub("", question))
    pronoun = _REFERS.search(words)
    if not pronoun:
        return False
    before = words[: pronoun.start()]
    if pronoun[0] in ("their", "its") and subject_words(before) and len(before.split()) > 2:
        return before.endswith("of ")  # not so "do cats lick their paws"
    return not (subject_words(before) and _ANTECEDENT.search(before))
