"""What typed words and options do to a card's curation."""

import re
from collections.abc import Iterable

from wellread.curation import Card, Choice, Curation, as_tags
from wellread.errors import UsageError

_RANGE = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")


def numbers(card: Card, words: str) -> list[int]:
    """The findings that "3", "2, 5-7" or "all" name. A range passes over numbers that none has."""
    every = [item.number for item in card.items]
    if words.strip().lower() == "all":
        return every
    named = []
    for word in words.replace(",", " ").split() or [""]:
        if not (ends := _RANGE.fullmatch(word)):
            raise UsageError("Name findings by their numbers, such as 3 or 2,5-7.")
        within = [n for n in every if int(ends[1]) <= n <= int(ends[2] or ends[1])]
        if not within:
            raise UsageError(f"There is no finding {word} there.")
        named += within
    return list(dict.fromkeys(named))


def one_number(card: Card, word: str) -> int:
    first, *more = numbers(card, word)
    if more:
        raise UsageError("Edit one finding at a time.")
    return first


def chosen(curation: Curation, findings: Iterable[int], **changes: object) -> Curation:
    choices = {n: curation.choices.get(n, Choice()).but(**changes) for n in findings}
    return curation.but(choices=curation.choices | choices)


def retagged(tags: list[str], words: list[str], *, remove: bool = False) -> list[str]:
    if not (named := as_tags(words)):
        raise UsageError("Name a tag.")
    return [tag for tag in tags if tag not in named] if remove else as_tags([*tags, *named])


def settled(card: Card, words: str, *, replace: bool) -> Curation:
    """Conflicts go by c1, c2 and so on, so that none is taken for a finding. No name means all."""
    ids = {f"c{n}": conflict.id for n, conflict in enumerate(card.conflicts, 1)}
    if not ids:
        raise UsageError("There is no conflict to settle.")
    named = words.lower().replace(",", " ").split() or list(ids)
    if not set(named) <= set(ids):
        raise UsageError(f"Name a conflict: {', '.join(ids)}.")
    return card.curation.but(replace=card.curation.replace | {ids[name]: replace for name in named})
