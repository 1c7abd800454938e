"""The numbers, dates, names and negations of a claim that its evidence lacks."""

import calendar
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from wellread.evidence.figures import Figure, figures, implied
from wellread.evidence.terms import FUNCTION_WORDS, is_mostly_english, terms
from wellread.text import sentences

CLOSE = 0.8  # a sentence with this share of a claim's terms is the one that it restates
NEGATION = regex.compile(
    r"(?i)\b(?:not(?! only| just)|no(?!\.? ?\d)|never|none|neither|nor|cannot|nobody|nothing"
    r"|nicht|kein\w*|nie|nunca|jamais|не|нет)\b|n['’]t\b|不|没有"
)
_IMPLIED_NEGATION = regex.compile(
    r"(?i)\b(?:without|lack\w*|fail\w*|refus\w+|den(?:y|ie[sd])|unable|rarely|seldom|hardly|ban\w*"
    r"|prohibit\w*|avoid\w*|absen\w+|free|instead|rather|except|myth|false|yet to|stop\w*|only"
    r"|non\W?\w+|un(?!der|it|iv|io|til)\w{4,}|i[mn]\w+[ai]ble|\w{3,}less)\b"
)
_NAME_WORD = r"(?:\p{Lu}\.){2,}|\p{Lu}[\p{L}\p{M}]+"
_NAME = regex.compile(
    rf"(?<![\w'’])(?:{_NAME_WORD})(?:[ -](?:(?:of|the|for|and) )?(?:{_NAME_WORD}))*"
)
_OPENS = regex.compile(r"(?<=(?:^|[.?!:;\t\n\"“(—–]|\s-)\W{0,4})")
_LABEL = regex.compile(r"[^:.\t]{1,45}:")
_ENDINGS = "(?:i?an|ese|ish|ic|ern|ist|ism|ing|ed|er|[aeinosy]){0,2}"
_MONTHS = {name.casefold(): n for n, name in enumerate(calendar.month_name) if name}
_SYNONYMS = [
    {"us", "usa", "america", "american", "united states"},
    {"uk", "britain", "british", "united kingdom"},
    {"netherlands", "dutch", "holland"},
    {"tv", "television"},
    {"france", "french"},
    {"spain", "spanish"},
    {"switzerland", "swiss"},
    {"denmark", "danish"},
    {"poland", "polish"},
    {"ireland", "irish"},
    {"greece", "greek"},
]


def fold(text: str) -> str:
    """Without case, accents or the points of an abbreviation."""
    plain = regex.sub(r"\p{Mn}|(?<=\b\p{Lu})\.", "", unicodedata.normalize("NFD", text))
    return plain.casefold()


class Evidence:
    """A text, with what the checks look for in it worked out once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.english = is_mostly_english(text)

    @cached_property
    def sentences(self) -> list[tuple[str, list[str]]]:
        """Each with its terms."""
        lines = filter(None, self.text.splitlines())
        pieces = [line[start:end] for line in lines for start, end in sentences(line)]
        return [(piece, terms(fold(piece))) for piece in pieces] or [("", [])]

    @cached_property
    def terms(self) -> set[str]:
        return {term for _, held in self.sentences for term in held}

    @cached_property
    def figures(self) -> list[Figure]:
        return figures(self.text, english=self.english) + implied(self.text)

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def names(self) -> list[list[str]]:
        return [_words(run) for run in _NAME.findall(self.text)]

    @cached_property
    def initials(self) -> str:
        return " ".join("".join(word[0] for word in name) for name in self.names)

    def nearest(self, wanted: Collection[str]) -> tuple[str, float]:
        """The sentence that holds most of the terms, and its share of them."""
        text, held = max(self.sentences, key=lambda s: len(set(s[1]).intersection(wanted)))
        return text, len(set(held).intersection(wanted)) / max(len(wanted), 1)

    def has_word(self, word: str) -> bool:
        if word in _MONTHS:  # it may be cut short, or be a number in a date
            month = _MONTHS[word]
            pattern = rf"\b{word[:3]}(?:{word[3:]}|t)?\b|\d[-./]0?{month}[-./]\d|\b0?{month}/\d"
            return bool(regex.search(pattern, self.folded))
        # The ending is let go, so that Italy and Italian agree, but not Austria and Australia.
        stem = regex.sub(rf"(?<=\w{{4}}){_ENDINGS}$", "", word)
        others = next((group for group in _SYNONYMS if word in group), ())
        forms = [rf"{regex.escape(stem)}{_ENDINGS if len(stem) > 3 else 's?'}(?![a-z])"]
        forms += [rf"{other}s?\b" for other in others]
        return bool(regex.search(rf"\b(?:{'|'.join(forms)})", self.folded))


@lru_cache(maxsize=256)
def evidence(text: str) -> Evidence:
    return Evidence(text)


@dataclass(frozen=True)
class Setting:
    """What the whole report tells about a claim in it."""

    english: bool
    # Folded. They tell a name at a sentence's start from an ordinary word.
    names: Collection[str] = ()


@dataclass(frozen=True)
class Lack:
    reason: str
    certain: bool  # else it may be a fair rewording, which a model can tell
    only_silent: bool = False  # the passage does not say it, but says nothing else in its place


def lacks(claim: str, given: Evidence, setting: Setting, *, derived: bool) -> list[Lack]:
    english = setting.english
    found = list(_figures(claim, given, english, derived))
    # Names are spelt otherwise in another language, and German gives every noun a capital.
    if english and given.english:
        found += _names(claim, given, setting.names)
    if english == given.english and not derived:
        found += _negation(claim, given)
    return found


def names_in(text: str) -> set[str]:
    """The words that have a capital in mid-sentence."""
    runs = _NAME.finditer(text)
    return {word for run in runs for word in _words(run[0])[_opens(text, run.start()) :]}


def _figures(claim: str, given: Evidence, english: bool, derived: bool) -> Iterator[Lack]:
    own = figures(claim, english=english)
    scaled = implied(claim)
    for figure in own:
        if any(figure.agrees(other) for other in given.figures):
            continue
        if any(
            f.written.startswith(f"{figure.written} ") and any(map(f.agrees, given.figures))
            for f in scaled
        ):
            continue
        if derived and figure.follows_from(given.figures):
            continue
        decade = (
            figure.unit in ("s", "")
            and figure.written + "s" in claim.replace("'", "")
            and any(0 <= f.value - figure.value < 10 for f in given.figures)
        )
        # "Two reasons" may be the writer's own count, unless the passage counts the same things.
        counted = figure.spelt and abs(figure.value) <= 10
        rival = any(other.unit == figure.unit != "" for other in given.figures)
        if not decade and not (counted and (figure.value == 1 or not english)):
            reason = f"The passage does not give the figure {figure.written}."
            yield Lack(reason, certain=rival or not counted)


def _names(claim: str, given: Evidence, known: Collection[str]) -> Iterator[Lack]:
    label = _LABEL.match(claim)
    for run in _NAME.finditer(claim):
        words = _words(run[0])
        absent = [word for word in words if not given.has_word(word)]
        initials = "".join(word[0] for word in words)
        if not absent or (len(initials) > 1 and given.has_word(initials)):
            continue
        if run[0].replace(".", "").isupper() and words[0] in given.initials:
            continue
        opens = _opens(claim, run.start()) and fold(run[0]).startswith(words[0])
        plain = words if label and run.end() <= label.end() else words[:opens]
        named = [w for w in absent if w not in plain or w in known or w in _MONTHS]
        present = set(words) - set(absent)
        # "Marie Curie" is fair for "Curie", but not for "Pierre Curie".
        rival = any(present & set(name) and set(name) - set(words) for name in given.names)
        reason = f"The passage does not mention “{run[0]}”."
        if named:
            nearest = given.nearest(set(terms(fold(claim))))[0]
            instead = any(not evidence(claim).has_word(word) for word in names_in(nearest))
            silent = not (rival or instead)
            yield Lack(reason, certain=not present or rival, only_silent=silent)
        elif len(words) == 1 and regex.match(
            r"(?:['’]s| was| is| has| had| \w+ed)\b", claim[run.end() :]
        ):
            yield Lack(reason, certain=False)


def _negation(claim: str, given: Evidence) -> Iterator[Lack]:
    wanted = set(terms(fold(claim)))
    nearest, share = given.nearest(wanted)
    if denials := _denials(claim, 3):
        denied = set().union(*denials)
        near = [nearest]
        if share <= CLOSE:
            near += [text for text, held in given.sentences if denied.intersection(held)]
        if not any(theirs & denied or not denied for t in near for theirs in _denials(t, 8)):
            # The passage may deny it in other words.
            own = set(_IMPLIED_NEGATION.findall(claim))
            hinted = any(
                NEGATION.search(t) or set(_IMPLIED_NEGATION.findall(t)) - own for t in near
            )
            yield Lack("The claim denies something that the passage does not.", certain=not hinted)
    elif (
        share > CLOSE
        and not _IMPLIED_NEGATION.search(claim)
        and any(denied and denied <= wanted for denied in _denials(nearest, 3))
    ):
        yield Lack("The passage denies what the claim says.", certain=True)


def _denials(text: str, reach: int) -> list[set[str]]:
    """For each negation, the first terms after it in its clause."""
    clauses = (regex.split(r"[,;:]| but ", text[n.end() :])[0] for n in NEGATION.finditer(text))
    return [set(terms(fold(clause))[:reach]) for clause in clauses]


def _opens(text: str, at: int) -> bool:
    """Whether a word here would have a capital anyway."""
    return bool(_OPENS.match(text, at))


def _words(name: str) -> list[str]:
    words = regex.split(r"[ -]", name)
    return [
        fold(word)
        for word in words
        if word.isupper() or word.lower() not in FUNCTION_WORDS or word == "May"
    ]
