"""The numbers in a text, as values, so that 1,200 and 1.2 thousand compare equal."""

import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations

import regex
from text_to_num import alpha2digit

_POWERS = {
    r"hundred|百": 2,
    r"thousand|tausend|mil(?= \p{L})|mille|тыс\w*\.?|千": 3,
    r"万|萬": 4,
    r"lakh": 5,
    r"milli?[oó]n\w*|milh\w+|mio\.?|mn|млн\.?|миллион\w*|百万": 6,
    r"crore|千万": 7,
    r"亿|億": 8,
    r"billions?|bn|milliard\w*|miliard\w*|mrd\.?|mil millones|млрд\.?|миллиард\w*|十亿": 9,
    r"trillions?|tn|billionen|万亿": 12,
}
_SCALE = "|".join(
    f"(?P<e{power}>{words})" for words, power in sorted(_POWERS.items(), key=lambda p: -p[1])
)
_NUMBER = regex.compile(
    r"(?P<sign>(?<![\w)])[-−](?=\d))?"
    r"(?P<digits>\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?![\d,.]?\d)|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)"
    rf"(?:[ -]?(?i:{_SCALE})(?![a-z])|(?P<letter>[kKmMB])\b)?"
)
_UNIT = regex.compile(r"(?i)\s*(%|per ?cent\b|prozent|por ciento|[\p{L}°]+)?")
_LOOSE = regex.compile(
    r"(?i)(?:about|around|roughly|approximately|nearly|almost|some|over|under|than|at least|up to"
    r"|etwa|rund|fast|über|casi|unos|environ|约|~)\W{0,3}$"
)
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

    @property
    def value(self) -> Decimal:
        return self.readings[0][0]

    @property
    def is_year(self) -> bool:
        return bool(regex.fullmatch(r"1[0-9]{3}|20[0-9]{2}", self.written))

    def agrees(self, other: "Figure") -> bool:
        """Whether this says what `other` does, or rounds it."""
        return any(
            abs(mine - theirs) <= (slack if self.rounded else 0)
            for mine, slack in self.readings
            for theirs, _ in other.readings
        )

    def follows_from(self, others: list["Figure"]) -> bool:
        """Whether it is the sum, difference, product or ratio of two of them, or a percentage."""
        value, slack = self.readings[0]
        return any(
            abs(result - value) <= slack
            for a, b in permutations({other.value for other in others[:40] if other.value}, 2)
            for result in (a + b, a - b, a * b, a / b, 100 * a / b, 100 * abs(a - b) / b)
        )


def figures(text: str, *, english: bool = True) -> list[Figure]:
    found = _in_digits(text, english, spelt=False)
    words = _NUMBER.sub("_", text)
    for language in _SPOKEN[:1] if english else _SPOKEN:
        words = alpha2digit(words, language, 0)
    return found + _in_digits(words, english, spelt=True)


def implied(text: str) -> list[Figure]:
    """Figures that a text gives without quite writing them: "a dozen", or 1995 in "1990-95"."""
    lower = text.lower()
    said = [digits for words, digits in _SPELT.items() if words in lower]
    said += [start + end for start, end in regex.findall(r"\b(\d\d)\d\d[-–/](\d\d)\b", text)]
    # In "5 to 7 million", the first number has the scale of the second.
    said += map(
        " ".join, regex.findall(r"(\d[\d.]*) ?(?:-|–|to|and) ?\W?\d[\d.]* (\w+illion)", text)
    )
    return _in_digits("; ".join(said), english=True, spelt=False)


def _in_digits(text: str, english: bool, spelt: bool) -> list[Figure]:
    found = []
    for number in _NUMBER.finditer(text):
        digits = "".join(str(unicodedata.digit(c, c)) for c in number["digits"])
        powers = [power for power in _POWERS.values() if number[f"e{power}"]] or [0]
        if letter := number["letter"]:  # 5m may be metres
            powers = [{"k": 3, "m": 6, "b": 9}[letter.lower()], 0]
        loose = bool(_LOOSE.search(text, max(number.start() - 16, 0), number.start()))
        readings = []
        for plain in _plain(digits, english):
            exact = Decimal(plain) * (-1 if number["sign"] else 1)
            last = (exact.normalize() if loose else exact).as_tuple().exponent
            readings += [(exact.scaleb(p), Decimal(5).scaleb(int(last) + p - 1)) for p in powers]
        unit = (_UNIT.match(text, number.end()) or [""] * 2)[1] or ""
        unit = "%" if regex.match(r"(?i)per ?cent|prozent|por c", unit) else unit.casefold()
        rounded = loose or powers[0] > 0 or "." in digits
        found.append(Figure(number[0].strip(), tuple(readings), unit, rounded, spelt))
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
    # What is no number, such as the version 3.11.2, is compared digit by digit.
    return (ways[:1] if english else ways[::-1]) or [regex.sub(r"\D", "", digits)]
