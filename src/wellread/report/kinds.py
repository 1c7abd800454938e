"""What kind of source a page is, as far as its address tells."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal
from urllib.parse import unquote, urlsplit

import regex

Kind = Literal["official", "journal", "preprint", "news", "vendor", "blog", "forum", "reference"]

# Positive for those who made or measured the thing, negative for what nobody edits.
STANDING: dict[Kind | None, int] = {
    "official": 2,
    "journal": 2,
    "preprint": 1,
    "blog": -1,
    "forum": -1,
}

# Each is matched against "host/path", where a subdomain must have a whole site after it.
_SITE = r"\.[^/.]+\.(?!\w\w/)|\.(?!(?:com?|org|net|ac|edu)\.)[^/.]+\."
_SECTION = r"[^/]+(?:/[a-z]{2}(?:-[a-z]{2})?)?/"  # the path's first part, after any language
_RULES: dict[Kind, str] = {
    "forum": rf"(?:forums?|discuss|discussions|discourse|community)(?:{_SITE})"
    rf"|{_SECTION}forums/.|.*/(?:viewtopic|showthread)\.php|[^/]+/t/[^/]+/\d+(?:/|$)"
    r"|github\.com/[^/]+/[^/]+/(?:issues|discussions)/\d",
    "blog": rf"blogs?(?:{_SITE})|{_SECTION}blogs?(?:/|$)",
    "preprint": r"(?:.*/doi/(?:\w+/)?|(?:dx\.)?doi\.org/)10\.(?:48550|2139|21203|20944|26434)/"
    r"|(?:dx\.)?doi\.org/10\.1101/\d|osf\.io/preprints/",
    # Repositories of data and software give DOIs too.
    "journal": r"(?:.*/doi/(?:\w+/)?|(?:dx\.)?doi\.org/)10\.(?!5281|6084|5061|7910|17605)\d{4,5}/"
    r"|ncbi\.nlm\.nih\.gov/(?:pmc|pubmed)/",
    # Blogs date their addresses in digits alone, so a date needs a section of a paper beside it.
    "news": rf"news(?:{_SITE})|{_SECTION}news/.|nature\.com/articles/d41586"
    r"|science\.org/content/article/|.*/(?:story|articles?|politics|world|business|sports?)/"
    r"(?:[^/]+/)*20\d\d/\d\d/\d\d/"
    r"|[^/]+/20\d\d/\d\d/\d\d/(?:politics|world|business|sports?)/.",
    "vendor": rf"docs(?:{_SITE})(?<!google\.)(?:com|io|ai|dev)/|{_SECTION}pricing(?:/|$)",
}
_PATTERNS = {kind: regex.compile(rule) for kind, rule in _RULES.items()}
# What a well-known site may also publish. A ministry's /news/ is still the ministry's word.
_ALSO: dict[Kind, tuple[Kind, ...]] = {
    "official": ("forum", "journal"),
    "journal": ("forum", "blog", "preprint", "news"),
    "preprint": ("blog",),
    "news": ("forum",),
    "vendor": ("forum",),
}


@lru_cache(maxsize=1024)
def kind_of(url: str) -> Kind | None:
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.").rstrip(".")
    labels = host.split(".")
    names = (".".join(labels[at:]) for at in range(len(labels)))
    known = next(filter(None, map(_sites().get, names)), None)
    address = host + (unquote(parts.path[:500]).lower() or "/")
    possible = _ALSO.get(known, ()) if known else _PATTERNS
    return next((kind for kind in possible if _PATTERNS[kind].match(address)), known)


@cache
def _sites() -> dict[str, Kind]:
    table = tomllib.loads((files("wellread.report") / "sites.toml").read_text("utf-8"))
    return {name: kind for kind in table for name in table[kind]}  # type: ignore[misc]
