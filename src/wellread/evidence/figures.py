"""The numbers in a text, as values, so that 1,200 and 1.2 thousand compare equal."""

import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import permutations, product

import regex
from text_to_num import alpha2digit

from wellread.evidence.dates import MONTH, YEAR, plain_dates

_POWERS = {
    r"hundred|百": 2,
    r"thousand|tausend|mil(?= \p{L})|mille|тыс\w*\.?|千": 3,
    r"万|萬": 4,
    r"lakh": 5,
    r"milli?[oó]n\w*|milh\w+|mio\.?|mn|млн\.?|миллион\w*|百万": 6,
    r"crore|千万": 7,
    r"亿|億": 8,
    r"billions?|bn|milliard\w*|miliard\w*|mrd\.?|mil millones|bilh\w+|млрд\.?|миллиард\w*|十亿": 9,
    r"trillions?|tn|billionen|万亿": 12,
}
_SCALE = "|".join(
    f"(?P<e{power}>{words})" for words, power in sorted(_POWERS.items(), key=lambda p: -p[1])
)
_NUMBER = regex.compile(
    r"(?<![A-Za-z0-9])(?P<sign>(?<![\w)])[-−](?=\d))?"  # the 2 of CO2 is no figure
    r"(?P<digits>\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?![\d,.]?\d)|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)"
    rf"(?:[ -]?(?i:{_SCALE})(?![a-z])|(?P<letter>[kKmMB])\b)?"
)
_UNIT = regex.compile(r"(?i)\s*(%|per ?cent\b|prozent|por ciento|[\p{L}°]+)?")
_LOOSE = regex.compile(
    r"(?i)(?:(?P<over>over|more than|at least|no (?:fewer|less) than|über|más de|超过)"
    r"|about|around|roughly|approximately|nearly|almost|some|under|than|up to"
    r"|etwa|rund|fast|casi|unos|environ|约|~)\W{0,3}$"
)
_DAY = regex.compile(rf"(?<={MONTH} )\d\d?\b|\d\d?(?:st|nd|rd|th|\.)? (?:of |de )?{MONTH}")
_CURRENCY = regex.compile(r"(?<=(\p{Sc}) ?)")
ROUNDING = Decimal("0.1")  # at most, as a share of the figure
_SPELT = {"a dozen": "12", "twice": "2", "half": "50%", "double": "2", "a decade": "10"}
_SPOKEN = ("en", "de", "es", "fr", "pt", "it", "nl")


@dataclass(frozen=True)
class Figure:
    written: str
    # Each way to read it, with half of its last digit's worth: 1.200 may be 1,200 or 1.2.
    readings: tuple[tuple[Decimal, Decimal], ...]
    unit: str = ""  # the word or sign after it
    rounded: bool = False
    spelt: bool = False
    at_least: bool = False
    is_day: bool = False

    @property
    def value(self) -> Decimal:
        return self.readings[0][0]

    @property
    def is_year(self) -> bool:
        return bool(regex.fullmatch(YEAR, self.written))

    def agrees(self, other: "Figure") -> bool:
        """Whether this says what `other` does, or rounds it."""
        if other.is_day and not (self.is_day or self.unit in ("st", "nd", "rd", "th", "to", "")):
            return False
        if regex.fullmatch(r"(\p{Sc})(?!\1)\p{Sc}", self.unit + other.unit):  # €12 is not $12
            return False
        for (mine, slack), (theirs, _) in product(self.readings, other.readings):
            if self.unit == "%":  # "fell by 3%" is "-3%"
                mine, theirs = abs(mine), abs(theirs)
            slack = min(slack, ROUNDING * abs(mine)) if self.rounded else Decimal(0)
            if mine <= theirs < mine * 3 / 2 if self.at_least else abs(mine - theirs) <= slack:
                return True
        return False

    def follows_from(self, others: list["Figure"]) -> bool:
        """Whether it is the sum, difference, product or ratio of two of them, or a percentage."""
        value, slack = self.readings[0]
        amounts = {(f.value, f.unit) for f in others[:40] if f.value and not f.is_day}
        return not self.is_year and any(
            abs(result - value) <= slack
            for (a, unit), (b, other_unit) in permutations(amounts, 2)
            if unit == other_unit or not (unit and other_unit)
            for result in (a + b, a - b, a * b, a / b, 100 * a / b, 100 * abs(a - b) / b)
        )


@lru_cache(maxsize=1024)
def figures(text: str, *, english: bool = True) -> list[Figure]:
    text = regex.sub(r"(?![0-9])\d", lambda digit: str(unicodedata.digit(digit[0], 0)), text)
    text = regex.sub(r"(\d+)万(\d{4})(?!\d)", r"\1\2", plain_dates(text))
    found = _in_digits(text, english, spelt=False)
    words = _NUMBER.sub("_", text)
    for language in _SPOKEN[:1] if english else _SPOKEN:
        words = alpha2digit(words, language, 0)
    return found + _in_digits(words, english, spelt=True)


def implied(text: str) -> list[Figure]:
    """Figures that a text gives without writing them: "a dozen", or 1300 in "14th century"."""
    lower = text.lower()
    said = [digits for words, digits in _SPELT.items() if words in lower]
    centuries = regex.findall(r"\b([12]?[0-9])(?:st|nd|rd|th)[ -]century", lower)
    said += [f"{int(century) - 1}00" for century in centuries]
    # In "5 to 7 million", the first number has the scale of the second.
    said += map(
        " ".join, regex.findall(r"([0-9][0-9.]*) ?(?:-|–|to|and) ?\W?\d[\d.]* (\w+illion)", text)
    )
    return _in_digits("; ".join(said), english=True, spelt=False)


def _in_digits(text: str, english: bool, spelt: bool) -> list[Figure]:
    found = []
    for number in _NUMBER.finditer(text):
        digits, start = number["digits"], number.start()
        powers = [power for power in _POWERS.values() if number[f"e{power}"]] or [0]
        if letter := number["letter"]:  # 5m may be metres
            powers = [{"k": 3, "m": 6, "b": 9}[letter.lower()], 0]
        is_year = regex.fullmatch(YEAR, number[0])
        loose = None if is_year else _LOOSE.search(text, max(start - 20, 0), start)
        round_sum = bool(regex.search(r"\d{2}[, ]000$", digits))  # 580,000 for 581,309
        readings = []
        for plain in _plain(digits, english):
            exact = Decimal(plain) * (-1 if number["sign"] else 1)
            last = (exact.normalize() if loose or round_sum else exact).as_tuple().exponent
            readings += [(exact.scaleb(p), Decimal(5).scaleb(int(last) + p - 1)) for p in powers]
        unit = (_UNIT.match(text, number.end()) or [""] * 2)[1] or ""
        unit = "%" if regex.match(r"(?i)per ?cent|prozent|por c", unit) else unit.casefold()
        if currency := _CURRENCY.match(text, start):
            unit = currency[1]
        version = regex.search(r"\p{Lu}\w* $", text[max(start - 20, 0) : start]) and unit != "%"
        found.append(
            Figure(
                number[0].strip(),
                tuple(readings),
                unit,
                rounded=bool(
                    loose
                    or round_sum
                    or powers[0]
                    or unit == "%"
                    or ("." in digits and not version)
                ),
                spelt=spelt,
                at_least=bool(loose and loose["over"]),
                is_day=bool(_DAY.match(text, start)),
            )
        )
    return found


def _plain(digits: str, english: bool) -> list[str]:
    """As Decimal reads it. Outside English, the point and the comma may swap their jobs."""
    digits = regex.sub(r"[^\d.,]", "", digits)[:40]
    ways = []
    for group, point in [(",", "."), (".", ",")]:
        if regex.fullmatch(
            rf"(?:\d*|\d{{1,3}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{point}]\d+)?", digits
        ):
            ways.append(digits.replace(group, "").replace(point, "."))
    # What is no number, such as the version 3.11.2, is compared part by part.
    parts = "".join(part.zfill(4) for part in regex.split(r"[.,]", digits))
    return (ways[:1] if english else ways[::-1]) or [parts]
