"""What is new, changed and no longer found when a question is researched again."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence

from wellread.evidence.conflicts import unmatched
from wellread.evidence.embedder import Embedder
from wellread.evidence.word_index import checksum
from wellread.memory import statements
from wellread.memory.comparing import WORTH_COMPARING, Relations, overlap, relations
from wellread.memory.statements import Statement
from wellread.report.model import Changes, Passage, Report

Pair = tuple[Statement, Statement]  # as it was, and as it is
Judge = Callable[[Sequence[tuple[str, str]]], Awaitable[list[bool | None]]]

PUT_TO_A_MODEL = 12


async def changes(
    old: Report,
    read: Collection[int],
    new: Report,
    offered: Sequence[Passage],
    embedder: Embedder,
    judge: Judge,
) -> Changes:
    """`read` has the checksums of the sentences that the old one was written from.

    Each is also held against the other's evidence, since what a writer leaves out is no change.
    """

    def each() -> list[list[Statement]]:
        before = (p for p in old.citations.passages.values() if not p.source.private)
        passages = {p.id: p for p in (*offered, *new.citations.passages.values())}
        return [
            _facts(old),
            _facts(new),
            list(statements.of_passages(before, old.question)),
            list(statements.of_passages(passages.values(), new.question)),
        ]

    was, is_now, old_evidence, new_evidence = await asyncio.to_thread(each)
    found = {said.text for said in new_evidence}
    doubtful = [s for s in was if not (s.basis and s.basis <= found)]
    unseen = [s for s in is_now if not (s.basis and all(checksum(b) in read for b in s.basis))]

    back = await relations(unseen, was, embedder, every=True)
    unseen = _without(unseen, back)
    unseen = _without(unseen, await relations(unseen, old_evidence, embedder))
    forth = await relations(doubtful, is_now, embedder)
    doubtful = _without(doubtful, forth)
    there = await relations(doubtful, new_evidence, embedder)
    doubtful = _without(doubtful, there)

    still_said = {a for (_, a), relation in back.items() if relation == "same"}
    changed = {a: b for (a, b), _ in reversed([*forth.items(), *there.items()]) if a in doubtful}
    for (b, a), relation in back.items():
        if relation != "same" and b in unseen and a not in still_said:
            changed.setdefault(a, b)
    reworded = [pair for pair, relation in forth.items() if relation == "same"]
    leftovers = [(a, b) for a in doubtful if a not in changed for b in _nearest(a, unseen)]
    for (a, b), same in await _opinions([*changed.items(), *reworded, *leftovers], judge):
        if same:
            changed.pop(a, None)
            doubtful, unseen = ([s for s in its if s not in (a, b)] for its in (doubtful, unseen))
        elif (a, b) in reworded and [old for old, _ in reworded].count(a) == 1:
            changed[a] = b
    told = {text for b in changed.values() for text in (b.text, *b.basis)}
    return Changes(
        since=old.retrieved,
        new=_once(s for s in unseen if not told & {s.text, *s.basis}),
        changed=list({b.text: (a.text, b.text) for a, b in changed.items()}.values()),
        gone=_once(s for s in doubtful if s not in changed),
    )


async def _opinions(pairs: Iterable[Pair], judge: Judge) -> list[tuple[Pair, bool]]:
    """On those that words alone leave open. No opinion outweighs another figure."""
    open_ = [
        (a, b)
        for a, b in dict.fromkeys(pairs)
        if a.text != b.text and not (unmatched(a.text, b.text) and unmatched(b.text, a.text))
    ][:PUT_TO_A_MODEL]
    said = await judge([(a.text, b.text) for a, b in open_]) if open_ else []
    return [(pair, same) for pair, same in zip(open_, said, strict=True) if same is not None]


def _nearest(one: Statement, others: Sequence[Statement]) -> list[Statement]:
    near = [other for other in others if overlap(one.text, other.text) >= WORTH_COMPARING]
    return sorted(near, key=lambda other: overlap(one.text, other.text))[-1:]


def sentences_read(offered: Iterable[Passage]) -> set[int]:
    return {checksum(said.text) for said in statements.of_passages(offered)}


def _facts(report: Report) -> list[Statement]:
    """Not the user's own words, the writer's conclusions, or what its sources do not say."""
    claims = report.numbered
    return [
        said
        for said in statements.of_report(report)
        if (claim := claims[said.number]).kind == "fact" and claim.verdict != "unsupported"
        if not claim.carried
        if any(not passage.source.private for passage in report.citations.behind(claim))
    ]


def _without(said: list[Statement], found: Relations) -> list[Statement]:
    same = {one for (one, _), relation in found.items() if relation == "same"}
    return [statement for statement in said if statement not in same]


def _once(said: Iterable[Statement]) -> list[str]:
    """A summary and a section may both say it, from one sentence."""
    first: dict[object, str] = {}
    for statement in said:
        first.setdefault(statement.basis or statement.text, statement.text)
    return list(first.values())
