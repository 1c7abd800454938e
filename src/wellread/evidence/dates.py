"""The dates in a text, in one spelling, so that 1961-05-25 and 25. Mai 1961 compare equal."""

import regex

_SPELLINGS = [
    "January|Jan|Januar|enero|janvier|gennaio|janeiro",
    "February|Feb|Februar|febrero|février|febbraio|fevereiro",
    "March|Mar|März|marzo|março",
    "April|Apr|abril|avril|aprile",
    "May|Mai|mayo|mai|maggio|maio",
    "June|Jun|Juni|junio|juin|giugno|junho",
    "July|Jul|Juli|julio|juillet|luglio|julho",
    "August|Aug|agosto|août",
    "September|Sept?|septiembre|septembre|settembre|setembro",
    "October|Oct|Oktober|octubre|octobre|ottobre|outubro",
    "November|Nov|noviembre|novembre|novembro",
    "December|Dec|Dezember|diciembre|décembre|dicembre|dezembro",
]
MONTHS = [names.partition("|")[0] for names in _SPELLINGS]
MONTH = "(?:{})".format("|".join(MONTHS))
YEAR = r"(?:1[0-9]{3}|20[0-9]{2})"
# Only beside a number is "Jan" or "mayo" a month.
_NAMED = [
    (regex.compile(rf"\b(?:{names})\b\.?(?= (?:de )?\d)|(?<=\d\.? (?:de )?)(?:{names})\b"), month)
    for names, month in zip(_SPELLINGS, MONTHS, strict=True)
]
_M = r"(?P<month>1[0-2]|0?[1-9])"
_NUMERIC = regex.compile(
    rf"\b(?P<year>\d{{4}})-{_M}-(?P<day>\d\d)\b|\b(?P<day>\d\d?)\.{_M}\.(?P<year>\d{{4}})\b"
    rf"|\b{_M}/(?P<day>\d\d?)/(?P<year>\d{{4}})\b"
    rf"|(?:(?P<year>\d{{4}}) ?[年년] ?)?(?<!\d){_M} ?[月월](?: ?(?P<day>\d\d?) ?[日号일])?"
)
_YEARS = regex.compile(r"\b(1[0-9]|20)(\d\d)[-–/](\d\d)\b(?!-\d)")
_DATED = regex.compile(rf"\b({MONTH})\b(?: \d\d?\b,?)?(?: (?:de |of )?(\d{{4}}))?")


def plain_dates(text: str) -> str:
    def spell(date: regex.Match[str]) -> str:
        parts = [date["day"], MONTHS[int(date["month"]) - 1], date["year"]]
        return f" {' '.join(filter(None, parts))} "

    if not regex.search(r"\d", text):
        return text
    text = _YEARS.sub(r"\1\2 to \1\3", _NUMERIC.sub(spell, text))
    for spelling, month in _NAMED:
        text = spelling.sub(month, text)
    return regex.sub(r"(?<=\d):00\b", "", text)


def months(text: str) -> set[tuple[str, str]]:
    """Each month that it names, with its year or else with an empty string."""
    return set(_DATED.findall(plain_dates(text)))
