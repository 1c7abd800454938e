"""Choosing each part's passages from the pages of one round."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import chain

from wellread.evidence.embedder import Embedder
from wellread.evidence.rank import SHORTLIST, distinct, in_turn, rank
from wellread.evidence.split import Page
from wellread.graph.deep.budget import Budget, within
from wellread.graph.deep.dossier import Dossier, Strand
from wellread.graph.recalling import Recollection
from wellread.graph.rules import to_rank_by
from wellread.report.model import Passage

SHORTEST_PASSAGE = 50  # tokens
SHORTLISTED_FOR_EACH = 120  # tokens of room, which shortlists a third more passages than will fit
BY_RANK_ALONE = 0.6  # the share of a part's evidence; the rest goes to each source in turn


async def read_into(
    dossier: Dossier,
    found: Mapping[str, list[Page]],
    by_page: Mapping[str, list[Passage]],
    shared: Sequence[Passage],
    recollection: Recollection,
    budget: Budget,
    embedder: Embedder | None,
) -> Dossier:
    """`found` has each query's pages. The `shared` passages are offered to every part."""

    async def gains(strand: Strand) -> list[Passage]:
        queries = [query for query in strand.pending if query in found]
        urls = dict.fromkeys(page.source.url for query in queries for page in found[query])
        # What the part holds is ranked too, so a round gains only what can stand beside that.
        held = dossier.read(strand.ids)
        recalled = recollection.passages([*strand.recalled, *strand.pending], urls)
        pool = distinct(chain(held, recalled, shared, *(by_page.get(url, []) for url in urls)))
        if len(pool) == len(held):
            return []
        wanted = list(map(to_rank_by, [*queries, *strand.recalled] or [strand.part.wording]))
        tokens = budget.part_evidence // (2 if held else 1)
        shortlist = min(tokens // SHORTLISTED_FOR_EACH, SHORTLIST)
        ranked = await rank(
            pool, wanted, tokens // SHORTEST_PASSAGE, embedder, shortlist // len(wanted) + 1
        )
        best = within(_varied(ranked, tokens), tokens)
        return [passage for passage in best if passage.id not in strand.ids]

    gained = await asyncio.gather(*map(gains, dossier.strands))
    strands = [
        strand.but(found=[*strand.found, [passage.id for passage in passages]])
        for strand, passages in zip(dossier.strands, gained, strict=True)
    ]
    new = {passage.id: passage for passage in in_turn(gained) if passage.id not in dossier.passages}
    return dossier.but(strands=strands, passages=dossier.passages | new)


def _varied(ranked: list[Passage], tokens: int) -> list[Passage]:
    """One long page on the very subject must not crowd out every other source."""
    best = within(ranked, int(BY_RANK_ALONE * tokens))
    by_source: dict[str, list[Passage]] = {}
    for passage in ranked:
        by_source.setdefault(passage.source.url, []).append(passage)
    rest = ([p for p in passages if p not in best] for passages in by_source.values())
    return best + in_turn(rest)
