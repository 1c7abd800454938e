"""Plain text from outside: making it safe to store, and cutting it up."""

from datetime import date, datetime

import regex
from sentencex import segment

# NUL and lone surrogates break PostgreSQL, escapes drive terminals, and the rest hide text.
_UNSAFE = regex.compile(
    r"[[\p{Cc}--[\n\t]]\p{Cs}\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff\U000e0000-\U000e007f]",
    regex.V1,
)
_LINE_BREAK = regex.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_ORDINAL = regex.compile(r"(?:^|\s)\d{1,2}\.$")

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
UNSPACED_STOPS = ("。", "！", "？")
_URL_REST = r"(?:\([^\s()<>]*\)|[^\s()<>\"`。，、！？；（）])+(?<![.,;:!?'”’\]*])"
URL = regex.compile(rf"(?i:https?://){_URL_REST}")
ADDRESS = regex.compile(rf"(?i:https?://|\bwww\.){_URL_REST}")  # what a viewer would link
_WORD = regex.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")
_LETTER = regex.compile(r"[\p{LC}\p{Lo}]")
_LATIN_WORD = regex.compile(r"\p{Latin}+")
_SCRIPTS = {
    "ar": regex.compile(r"\p{Arabic}"),
    "hi": regex.compile(r"\p{Devanagari}"),
    "ru": regex.compile(r"\p{Cyrillic}"),
}


def clean(text: str) -> str:
    return _UNSAFE.sub("", _LINE_BREAK.sub("\n", text))


def flat(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters, cut between words where there are any."""
    text = flat(text)
    if len(text) <= limit:
        return text
    cut = text[: limit - 1]
    whole_words = cut.rpartition(" ")[0]
    return (whole_words if len(whole_words) > limit // 2 else cut) + "…"


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def is_latin(text: str) -> bool:
    """A Latin word counts as one letter, since names keep their spelling in other scripts."""
    rest, words = _LATIN_WORD.subn("", text)
    return len(_LETTER.findall(rest)) <= words


def language_by_script(text: str) -> str:
    """Whose rules for stems and abbreviations suit it best. English, unless its script tells."""
    if not text.isascii():
        for language, script in _SCRIPTS.items():
            if (own := script.findall(text)) and 2 * len(own) > len(_LETTER.findall(text)):
                return language
    return "en"


def sentences(line: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it."""
    bounds: list[tuple[int, int]] = []
    at = 0
    for piece in filter(None, map(str.strip, segment(language_by_script(line), line))):
        start = line.index(piece, at)
        before = line[max(at - 4, 0) : at]
        glued = start == at and not before.endswith((*UNSPACED_STOPS, "।"))
        at = start + len(piece)
        if bounds and (glued or _ORDINAL.search(before)):  # "Yahoo!Japan", "am 3. Mai"
            start = bounds.pop()[0]
        bounds.append((start, at))
    return bounds


def spell_date(day: date) -> str:
    """'3 May 2026'. A moment is given as its date in the local time zone."""
    day = day.astimezone() if isinstance(day, datetime) else day
    return f"{day.day} {day:%B %Y}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
