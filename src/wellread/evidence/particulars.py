"""The numbers, dates, names and negations of a claim that its evidence lacks."""

import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from wellread.evidence.dates import MONTH, months
from wellread.evidence.figures import Figure, figures, implied
from wellread.evidence.negation import denials
from wellread.evidence.terms import FUNCTION_WORDS, is_mostly_english, terms
from wellread.text import sentences

# Shares of a claim's terms that one sentence of the passage holds.
CLOSE = 0.8
RESTATES = 0.7
_NAME_WORD = r"(?:\p{Lu}\.){2,}|\p{Lu}[\p{L}\p{M}]+"
_NAME = regex.compile(
    rf"(?<![\w'’])(?:{_NAME_WORD})(?:[ -](?:(?:of|the|for|and) )?(?:{_NAME_WORD}))*"
)
_OPENS = regex.compile(r"(?<=(?:^|[.?!:;\t\n\"“(—–]|\s-)\W{0,4})")
_SUBJECT = regex.compile(r"(?:['’]s| was| is| has| had| and \p{Lu}\w+| \w+ed)\b|:")
_LABEL = regex.compile(r"[^:.\t]{1,45}:")
_ENDINGS = "(?:i?an|ese|ish|ic|ern|ist|ism|ing|ed|er|[aeinosy]){0,2}"
_NO_NAME = regex.compile(
    rf"(?:{MONTH}|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec|USD|EUR|GBP|JPY|CNY|INR|[AP]M|Yes)\b"
    r"|US(?=\$)"
)
_ORDINARY = regex.compile(r"\w+(?:ing|ly|ed|s|ion|ment|ity|al|er|ce|th)")
_OF_A_PEOPLE = r"(?:an|ese|ish|i|ino|ch|ss|ek)s?"
_SYNONYMS = [
    {"us", "usa", "america", "american", "united states"},
    {"uk", "britain", "british", "united kingdom"},
    {"netherlands", "dutch", "holland"},
    {"tv", "television"},
    {"france", "french"},
    {"switzerland", "swiss"},
    {"denmark", "danish"},
    {"philippines", "filipino"},
]


@lru_cache(maxsize=1024)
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
        if word in ("us", "who") and not regex.search(r"\bU\.?S\b|\bWHO\b", self.text):
            return word == "us" and self.has_word("america")
        # The ending is let go, so that Italy and Italian agree, but not Austria and Australia.
        stem = regex.sub(rf"(?<=\w{{4}}){_ENDINGS}$", "", word)
        others = next((group for group in _SYNONYMS if word in group), ())
        forms = [rf"{regex.escape(stem)}{_ENDINGS if len(stem) > 3 else 's?'}(?![a-z])"]
        forms += [rf"{other}s?\b" for other in others if other != "us"]
        if "us" in others and regex.search(r"\bU\.?S\b", self.text):
            return True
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
    found += _months(claim, given)
    # Names are spelt otherwise in another language, and German gives every noun a capital.
    if english and given.english:
        found += _names(claim, given, setting.names)
    if english == given.english and not derived:
        found += _negation(claim, given)
    return found


def names_in(text: str) -> set[str]:
    """The words that have a capital in mid-sentence."""
    runs = _NAME.finditer(text)
    return {word for run in runs for word in _words(run[0])[_opens(text, run) :]}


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
            yield Lack(f"The figure {figure.written} is the writer's own.", certain=False)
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


def _months(claim: str, given: Evidence) -> Iterator[Lack]:
    theirs = months(given.text)
    for month, year in months(claim):
        years = {its for other, its in theirs if other == month}
        # In mid-sentence or beside a number, so that it is not "May I".
        meant = year or not claim.startswith(month)
        if meant and not (years and (not year or years & {year, ""})):
            reason = f"The passage does not give the date {f'{month} {year}'.strip()}."
            yield Lack(reason, certain=given.english)


def _names(claim: str, given: Evidence, known: Collection[str]) -> Iterator[Lack]:
    label = _LABEL.match(claim)
    nearest, share = given.nearest(set(terms(fold(claim))))
    # The names that the passage has where the claim has others.
    instead = [w for w in names_in(nearest) if not evidence(claim).has_word(w)]
    for run in _NAME.finditer(_NO_NAME.sub(lambda found: " " * len(found[0]), claim)):
        words = _words(run[0])
        absent = [word for word in words if not given.has_word(word)]
        initials = "".join(word[0] for word in words)
        if not absent or (len(words) > 1 and any(map(given.has_word, (initials, "".join(words))))):
            continue
        short = len(absent) == 1 and regex.search(
            rf"\b(?=\w+\p{{Lu}})(?i:{absent[0]})\b", run[0].replace(".", "")
        )
        if short and absent[0] in given.initials:
            continue
        opens = _opens(claim, run)
        plain = words if label and run.end() <= label.end() else words[:opens]
        present = set(words) - set(absent)
        # "Marie Curie" is fair for "Curie", but not for "Pierre Curie".
        rival = any(present & set(name) and set(name) - set(words) for name in given.names)
        reason = f"The passage does not mention “{regex.sub(r'^The ', '', run[0])}”."
        if any(word not in plain or word in known for word in absent):
            # An abbreviation, or Peruvian for Peru, may be a spelling that code does not know.
            unsure = (short and not any(len(w) < 5 for w in instead)) or _is_akin(absent, given)
            certain = (not present or rival) and not unsure
            yield Lack(reason, certain, only_silent=not (rival or instead))
        elif len(words) == 1 and _SUBJECT.match(claim, run.end()):
            # A capital says nothing here, but it stands where the passage has a name.
            swapped = bool(instead) and share >= RESTATES and not _ORDINARY.fullmatch(words[0])
            yield Lack(reason, certain=swapped and not _is_akin(absent, given), only_silent=True)


def _is_akin(absent: list[str], given: Evidence) -> bool:
    """Whether one may be a country and the other its people."""
    pairs = ((a, b) for a in absent for name in given.names for b in name if a[:3] == b[:3])
    return any(regex.fullmatch(rf"\w{{3,}}{_OF_A_PEOPLE}", word) for pair in pairs for word in pair)


def _negation(claim: str, given: Evidence) -> Iterator[Lack]:
    wanted = set(terms(fold(claim)))
    nearest, share = given.nearest(wanted)
    if own := denials(fold(claim), 3):
        denied = set().union(*own)
        near = [nearest]
        if share <= CLOSE:
            near += [text for text, held in given.sentences if denied.intersection(held)]
        theirs = [its for text in near for its in denials(fold(text), 8, implied=True)]
        if not any(its & denied or not denied for its in theirs):
            # Unless it restates that sentence, the passage may deny it in other words.
            yield Lack("The claim denies something that the passage does not.", share >= RESTATES)
        return
    denied_there = any(its and its <= wanted for its in denials(fold(nearest), 3))
    if share > CLOSE and denied_there and not denials(claim, 1, implied=True):
        yield Lack("The passage denies what the claim says.", certain=True)


def _opens(text: str, run: regex.Match[str]) -> bool:
    """Whether its first word that counts would have a capital anyway."""
    first = regex.split(r"[ -]", run[0])[0]
    return bool(_words(first) and _OPENS.match(text, run.start()))


def _words(name: str) -> list[str]:
    words = regex.split(r"[ -]", name)
    return [fold(word) for word in words if word.isupper() or word.lower() not in FUNCTION_WORDS]
