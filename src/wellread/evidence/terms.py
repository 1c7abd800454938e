"""The words of a text that say what it is about."""

import threading

import regex
import Stemmer

from wellread.text import UNSPACED

# English words that carry grammar, or the act of asking, and no subject.
FUNCTION_WORDS = frozenset(
    """a about above after again all also am an and any are as at be because been before being
    below between both but by can could d did didn do does doesn doing don during each else for
    from had has have having he her here hers him his how i if in into is isn it its just ll m
    many may me might more most much must my no nor not of off ok okay on only or other our out
    over please re really s shall she should so some such t than that the their them then there
    these they this those through to too under until up ve very was we were what whats when where
    whether which while who whom whose why will with would you your
    clarify compare describe elaborate expand explain find give know list look mean means show
    summarise summarize tell""".split()  # noqa: SIM905
)

_WORD = regex.compile(rf"([{UNSPACED}]+)|([[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+)", regex.V1)
_ENGLISH = regex.compile(
    r"(?i)\b(?:the|of|and|is|are|what|who|how|why|when|where|which|does|for|with|it|to|about)\b"
)
_FOREIGN = regex.compile(
    r"[\p{L}--\p{ASCII}]|\b(?i:wie|wer|warum|welche\w?|ist|sind|der|das|eine?|und|kostet|gibt"
    r"|que|cual|como|el|los|las|una?|por|est|les|des|une|quel\w*|che|cosa|il|wat|het|een"
    r"|wird|wurde|werden|bei|mit|von|nicht|auf|im|zu|de|la|le|du|en|del|di|da|em|um)\b",
    regex.V1,
)
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}{2,}\b(?: \p{Lu}\p{Ll}{2,}\b)*")
_stemmers = threading.local()  # a stemmer must not be shared between threads


def subject_words(text: str) -> list[str]:
    """As they were written. Scripts without spaces give overlapping pairs of characters."""
    words = []
    has_case = not text.isupper()  # then WHO, IT and AT&T are names
    for unspaced, word in _WORD.findall(text):
        if unspaced:
            words += [unspaced[at : at + 2] for at in range(max(len(unspaced) - 1, 1))]
        elif word.lower() not in FUNCTION_WORDS or (has_case and len(word) > 1 and word.isupper()):
            words.append(word)
    return words


def terms(text: str) -> list[str]:
    """The subject words, in the form in which they are compared."""
    if not hasattr(_stemmers, "english"):
        _stemmers.english = Stemmer.Stemmer("english")
    stems: list[str] = _stemmers.english.stemWords([w.casefold() for w in subject_words(text)])
    return stems


def is_english(text: str) -> bool:
    """A bare subject, such as "bitcoin", is neither this nor foreign."""
    return bool(_ENGLISH.search(text))


def is_foreign(text: str) -> bool:
    return bool(_FOREIGN.search(text)) and not is_english(text)


def is_mostly_english(text: str) -> bool:
    """For a longer text, which may quote another language. With no sign either way, it is."""
    words = [word for word in text[:2000].split() if word.isascii() or not word.istitle()]
    return sum(bool(_FOREIGN.search(word)) for word in words) <= len(_ENGLISH.findall(text[:2000]))


def names(question: str) -> list[str]:
    """Runs of capitalised words. A sentence's first word has its capital anyway."""
    words = subject_words(question)
    if len(words) > 2 and not any(word.islower() for word in words):  # it is All In Title Case
        return []
    found = []
    for run in _CAPITALISED.finditer(question):
        opens = regex.search(r"(?:^|[.?!:)])\W*$", question[max(run.start() - 9, 0) : run.start()])
        if (words := subject_words(run[0])) and (" " in run[0] or not opens):
            found.append(" ".join(words))
    return found


def unmentioned(question: str, texts: list[str]) -> list[str]:
    """The names that none of the texts has. A search finds something even for an unknown one."""
    everything = " ".join(texts).casefold()
    return [
        name
        for name in names(question)
        if any(word[:5] not in everything for word in name.casefold().split())
    ]


def is_titled(title: str, query: str) -> bool:
    """Whether the query asks for no more than the page's subject, as "Who was Tesla?" does."""
    subject = regex.split(r" [-–—|·] |: ", title)[0]  # the rest is usually the site's name
    return bool(wanted := set(terms(query))) and wanted == set(terms(subject))
