"""The ways in which English can frame a question without changing what it asks.

Only what is named here may differ. Stems, articles and plurals cannot be dropped wholesale:
"boring" is not "bored", "a cold" is not "the cold", and "glass" is not "glasses".
"""

import regex

from wellread.evidence.terms import is_foreign, terms

LONGEST = 300  # characters; a longer question holds pasted text, which is not ours to reword

_ANYONE = r"(?:[Ii]|you|one)"
_LINK = r"(?:of|for|to|in|on|at|with|from|about|under|that) "
# In order, once "the" is gone. Case is ignored sparingly, since a capital may belong to a name.
_FRAMES = {
    r"^(?i:what|which) ": "what ",
    r" (?:really|actually)(?= )|(?<=^\w+) exactly|(?<=^(?i:is|are) there) any\b": "",
    r"(?<=^(?i:what|who) .*)(?: and|\?) [Ww]hy$": "",  # a report gives its reasons anyway
    # "What are good fats?" asks for a definition, and not for a choice.
    r"(?<=^what are )(?:some (?:of )?(?:good|great|best) |good (?=.* (?:for|to) ))": "best ",
    r"(?:^| )\K(?:[Aa]re|Is) ": "is ",
    r"(?:^| )\K(?:[Dd]oes|Do) ": "do ",
    r"^what ((?:\w+ ){1,3})is best\b ?": r"what is best \1",
    r"^what is (?:a good |a |best |some )?ways? to ": "how to ",
    rf"^what (?:can|should|do) {_ANYONE} do to ": "how to ",
    rf"^(?i:how) (?:(?:do|could|should|shall) {_ANYONE}|{_ANYONE} can|to) ": "how to ",
    rf"^(?i:where) (?:(?:do|can) {_ANYONE}|to) ": "where to ",
    r"(?<=^how to )(?:know|tell|find out) (?:if|whether) ": "know if ",
    r"(?<=^how to )become ": "be ",
    r"^(?:what is|(?i:is) there(?: a)?) differences?(?= between )": "what is difference",
    rf"(?<=^what is best (?:(?!{_LINK})\S+ )*\p{{Ll}}{{3,}})s(?=$| {_LINK})": "",
}
FRAMES = [(regex.compile(pattern), plain) for pattern, plain in _FRAMES.items()]
# These need the "you" and the "the" that are dropped with a question's manners.
EARLY_FRAMES = [
    (regex.compile(r"(?i)(?<=^how (?:do|can|should) you .*)\byour\b"), "my"),
    (regex.compile(r"(?<=^(?i:what|which) are )(?:some of )?the (?=(?:\w+ ){1,2}of )"), "some "),
]

_ASKS = regex.compile(r"(?i)\b(?:wh(?:at|ich|o|y|en|ere)|how)\b|^(?:is|are|do|does|can|should) ")
_ABOUT_WORDS = regex.compile(
    r"(?i)[\"“`]|\s['‘]|\b(?:say|spell\w*|pronounc\w+|translat\w+|plural|grammar|word|phrase)\b"
)
_COMPARED = regex.compile(r"(what is difference between) (.+) and (.+)")
# Elsewhere "a" may count, as in "fast for a day" and "an egg a day".
_ANY_ONE = regex.compile(
    r"(?<=\b(?i:is|does|can|should|between|and) |^(?i:how) (?:to|\w+ \w+) \w+ )"
    r"an? (?!\w+ (?:a|per) )(?=(?:(\p{Ll}+)\b ?){1,3})"
)


def can_be_reframed(question: str) -> bool:
    """Not where every letter may count: a quotation, or a lone subject ("a hive", "hives")."""
    if len(question) > LONGEST:
        return False
    is_english = bool(_ASKS.search(question)) and not is_foreign(question)
    return is_english and len(terms(question)) > 1 and not _ABOUT_WORDS.search(question)


def in_plural(question: str, other: str) -> str:
    """With "heat pumps" for "a heat pump", if the other has that. Both speak of the kind."""
    for article in _ANY_ONE.finditer(question):
        for end in article.ends(1):
            one = question[article.end() : end]
            plural = regex.sub(r"(?<![aeiou])y$", "ie", one) + "e?s"
            if many := regex.search(rf"(?<!\bthe )\b{plural}\b", other):
                return in_plural(question[: article.start()] + many[0] + question[end:], other)
    return question


def orders(tokens: list[str]) -> list[list[str]]:
    """The orders in which they ask the same. Only a difference reads the same both ways."""
    compared = _COMPARED.fullmatch(" ".join(tokens))
    if not compared or len(compared[2].split()) != len(compared[3].split()):
        return [tokens]  # the end may belong to one alone: "tea and coffee with milk"
    return [tokens, compared.expand(r"\1 \3 and \2").split()]
