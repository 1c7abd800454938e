"""The words of a text that say what it is about."""

import threading
import unicodedata
from functools import lru_cache

import regex
import Stemmer

from wellread.text import UNSPACED, language_by_script

# Words that carry grammar, or the act of asking, and no subject. Only scripts of their own are
# here beside English, since "die" and "son" are subjects too.
FUNCTION_WORDS = frozenset(
    """a about above after again all also am an and any are as at be because been before being
    below between both but by can could d did didn do does doesn doing don during each else for
    from had has have having he her here hers him his how i if in into is isn it its just ll m
    many may me might more most much must my no nor not of off ok okay on only or other our out
    over please re really s shall she should so some such t than that the their them then there
    these they this those through to too under until up ve very was we were what whats when where
    whether which while who whom whose why will with would you your
    clarify compare describe elaborate expand explain find give know list look mean means show
    summarise summarize tell
    ما ماذا من متى أين اين كيف كم لماذا هل أي اي في على إلى الى عن مع هو هي هم الذي التي الذين
    أن إن ان كان كانت هذا هذه ذلك تلك و أو او ثم قد تم
    क्या कौन कौनसा किस किसे किसने किसके किसकी किसका किन कब कहाँ कहां कैसे क्यों कितना कितने कितनी
    का की के को में से पर ने और या है हैं था थी थे यह वह ये वे इस उस एक कि भी ही लिए सा सी
    что кто где когда как почему зачем сколько какой какая какое какие каких каком какого какую
    каков какова который чем кем ли и или а но в во на с со к о об от до из по за для у это был
    была было были он она оно они его ее её их
    为什么 什么 怎么""".split()  # noqa: SIM905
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
_HAN = regex.compile(r"\p{Han}")
_DIGIT = regex.compile(r"\d")
# What writers put in or leave out as they please: Arabic's vowels, hamza and stretching stroke,
# and Hindi's dot for borrowed sounds.
_OPTIONAL = regex.compile(r"[\u064b-\u065f\u0670\u0640\u093c]")
_VARIANTS = str.maketrans("ٱى\u0901", "اي\u0902")
# Snowball stems an Arabic word differently after "the" or "and the", and with its plural ending.
_AFFIX = regex.compile(r"^[وف]?(?:[بك]?ال|لل)(?=...)|(?<=...)ات$")
OPENING = 4
_stemmers = threading.local()  # a stemmer must not be shared between threads


def subject_words(text: str) -> list[str]:
    """As they were written. Scripts without spaces give overlapping pairs of characters."""
    words = []
    has_case = not text.isupper()  # then WHO, IT and AT&T are names
    for unspaced, word in _WORD.findall(text):
        if unspaced in FUNCTION_WORDS:
            continue
        if unspaced:
            words += [unspaced[at : at + 2] for at in range(max(len(unspaced) - 1, 1))]
        elif word.lower() not in FUNCTION_WORDS or (has_case and len(word) > 1 and word.isupper()):
            words.append(word)
    return words


def terms(text: str) -> list[str]:
    """The subject words, in the form in which they are compared."""
    return list(filter(None, map(_term, subject_words(text))))


def loose_terms(text: str) -> list[str]:
    """With parts of them, for ranking in other scripts, where stems miss more.

    An opening joins a word's forms and compounds, and one Chinese character is often a word.
    """
    whole = terms(text)
    openings = [f"{term[:OPENING]}-" for term in whole if not _HAN.match(term)]
    return [*whole, *openings, *_HAN.findall(text)]


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    word, language = word.casefold(), language_by_script(word)
    if language in ("ar", "hi"):
        word = _OPTIONAL.sub("", unicodedata.normalize("NFKD", word)).translate(_VARIANTS)
        word = _AFFIX.sub("", word)
    if not word.isascii():
        word = _DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], digit[0])), word)
    if not hasattr(_stemmers, language):
        setattr(_stemmers, language, Stemmer.Stemmer(language))
    stem: str = getattr(_stemmers, language).stemWord(word)
    return stem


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
