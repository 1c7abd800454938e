"""Whether a claim denies what its passage says, or says what its passage denies."""

import regex

from wellread.evidence.terms import terms

_NEGATION = regex.compile(
    r"(?i)\b(?:not(?! only| just| [^.,;]*\buntil\b)|no(?![.,]| ?\d| (?:fewer|less|more|later) than)"
    r"|never|none|neither|nor|cannot|nobody|nothing|nicht|kein\w*|nie|nunca|jamais|не|нет)\b"
    r"|n['’]t\b(?![^.,;]*\buntil\b)|不|没有"
)
_IMPLIED = regex.compile(
    r"(?i)\b(?:(?:without|lack\w*|fail\w*|refus\w+|den(?:y|ie[sd])|unable|rarely|seldom|hardly"
    r"|ban(?:s|ned)?|prohibit\w*|avoid\w*|absen\w+|instead|rather|except|myth"
    r"|false|yet to|stop\w*)\b"
    r"|non-?|un(?!der|it|iv|io|til)(?=\w{4})|i[mn](?=\w+[ai]ble\b))"
)


def denials(text: str, reach: int, *, implied: bool = False) -> list[set[str]]:
    """For each negation, the first terms after it in its clause."""
    found = [*_NEGATION.finditer(text), *(_IMPLIED.finditer(text) if implied else ())]
    clauses = (regex.split(r"[,;:]| but | and is ", text[sign.end() :])[0] for sign in found)
    return [set(terms(clause)[:reach]) for clause in clauses]
