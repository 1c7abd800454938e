"""The researchers and the analyst, who take turns until the dossier is ready to be written up."""

import time
from functools import partial
from itertools import chain

from wellread.errors import SearchError
from wellread.evidence.rank import in_turn
from wellread.evidence.terms import terms
from wellread.graph.deep import budget
from wellread.graph.deep.dossier import Analysis, Dossier, Ending, Strand
from wellread.graph.deep.reading import read_into
from wellread.graph.deep.study import Study
from wellread.graph.gathering import Gathering
from wellread.graph.recalling import Recollection, recollect
from wellread.graph.researcher import at_hand, loaded
from wellread.graph.state import Services, State
from wellread.graph.together import together
from wellread.text import counted


async def researchers(state: State, services: Services) -> State:
    study = Study(state, services)
    dossier = await study.own_dossier()
    if dossier.step == "search":
        dossier = await search(study, dossier)
    return State(to_analyse=dossier.step == "analyse" and not study.writes_early(dossier.plan))


async def analyst(state: State, services: Services) -> State:
    study = Study(state, services)
    dossier = await study.own_dossier()
    if dossier.step == "analyse":
        dossier = await _analyse(study, dossier)
    return State(to_search=dossier.step == "search")


async def finished(study: Study, dossier: Dossier) -> Dossier:
    """The same turns, for a report whose writing has begun."""
    while dossier.step != "write":
        dossier = await (search if dossier.step == "search" else _analyse)(study, dossier)
    return dossier


async def search(study: Study, dossier: Dossier, gathering: Gathering | None = None) -> Dossier:
    """One round. A `gathering` may have begun some of its searches."""
    began, route, first = time.monotonic(), study.route, dossier.rounds == 0
    gathering = gathering or Gathering(study.services.engine, study.journal)
    retrying = bool(dossier.unread) and dossier.analyses == 0  # the research is being continued
    recollection = Recollection()
    if first:
        parts = [strand.pending for strand in dossier.strands]
        recollection = await recollect(study.state, study.services, parts)
        gathering.since = recollection.since
        dossier = dossier.but(
            strands=[_spared(s, recollection, gathering) for s in dossier.strands]
        )
    queries = in_turn(strand.pending for strand in dossier.strands)
    queries = queries[: max(study.limits.credits - dossier.credits, 0)]
    active = [strand for strand in dossier.strands if first or {*strand.pending} & {*queries}]
    # Parts that are being written already keep that stage.
    shown = active if first or not study.writes_early(dossier.plan) else []
    async with together() as tasks:
        searching = tasks.create_task(gathering.search(queries, budget.search(route, study.limits)))
        pasting = tasks.create_task(gathering.read(route.links if first or retrying else []))
        if first and (route.language or "English") != "English":
            labels = await study.author.analyst.labels(route.language or "", study.journal)
            dossier = dossier.but(labels=labels)
        for strand in shown:
            await study.mark(dossier, strand, "searching")
        known = await at_hand(study.state["user"], route, study.services) if first else []
        embedder, hints = await loaded(study.services.embedder)
    found = {
        q: pages for q, pages in zip(queries, await searching, strict=True) if pages is not None
    }
    pasted = await pasting
    by_page = await gathering.split([*pasted, *chain(*found.values())], dossier.passages.values())
    shared = [*known, *(p for page in pasted for p in by_page.get(page.source.url, []))]
    shares = study.budget(dossier.plan)
    dossier = await read_into(dossier, found, by_page, shared, recollection, shares, embedder)

    strands = [_after(strand, set(found), gathering) for strand in dossier.strands]
    gained = any(strand.found[-1] for strand in strands)
    dossier = dossier.but(
        strands=strands,
        pages=list(dict.fromkeys([*dossier.pages, *by_page])),
        unread=gathering.unread if first or retrying else dossier.unread,
        hints=hints,
        rounds=dossier.rounds + 1,
        credits=dossier.credits + len(found),
        seconds=dossier.seconds + time.monotonic() - began,
        refused=bool(gathering.refusal),
        step="analyse",
    )
    covered = recollection.since or any(strand.recalled for strand in strands)
    failed = bool(gathering.gaps) and not (
        covered or any(not p.recalled for p in dossier.passages.values())
    )
    if failed or (not gained and (dossier.analyses or gathering.refusal)):
        dossier = _ended(dossier, "nothing_new")
    await study.keep(dossier)
    for strand in strands:
        if strand.part in (its.part for its in shown):
            await study.mark(dossier, strand, "read" if strand.ids else "missing")
    if failed:
        raise SearchError(" ".join(dossier.unread + list({*gathering.failures.values()})))
    return dossier


def _spared(strand: Strand, recollection: Recollection, gathering: Gathering) -> Strand:
    spared = [
        query for query in recollection.spared(strand.pending) if query not in gathering.begun
    ]
    return strand.but(recalled=spared, pending=[q for q in strand.pending if q not in spared])


def _after(strand: Strand, done: set[str], gathering: Gathering) -> Strand:
    pending = [query for query in strand.pending if query not in done | gathering.rejected]
    failures = gathering.failures
    return strand.but(
        pending=pending,
        searched=[*strand.searched, *(query for query in strand.pending if query in done)],
        failure=next((failures[query] for query in pending if query in failures), ""),
    )


async def _analyse(study: Study, dossier: Dossier) -> Dossier:
    began, shares = time.monotonic(), study.budget(dossier.plan)
    await study.journal.step(f"Weighing the evidence after {counted(dossier.rounds, 'round')}")
    room = shares.next_round(dossier.analyses + 1, dossier.credits, dossier.seconds)
    tokens = shares.analysis_tokens(dossier.analyses)
    ask = partial(study.author.analyst.analyse, study.route, dossier, tokens, room, study.journal)
    analysis = await study.journal.once(f"analysis {dossier.rounds}", Analysis, ask)

    scores, fresh = {score.part: score for score in analysis.scores}, dossier.to_analyse
    strands = [
        s.but(coverage=score.coverage, gap=score.gap)
        if (score := scores.get(s.part.id)) and s in fresh
        else s
        for s in dossier.strands
    ]
    leads = _leads(strands, analysis)
    chosen = [] if dossier.refused else leads[:room]
    disputed = {id_ for dispute in dossier.disputes for id_ in dispute.passages}
    disputes = [d for d in analysis.disputes if not disputed.issuperset(d.passages)]
    dossier = dossier.but(
        strands=[
            s.but(pending=[*(query for part, query in chosen if part == s.part.id), *s.pending])
            for s in strands
        ],
        disputes=dossier.disputes + disputes,
        analyses=dossier.analyses + 1,
        seconds=dossier.seconds + time.monotonic() - began,
        step="search",
    )
    return await study.keep(
        dossier if chosen else _ended(dossier, "budget" if leads else "covered")
    )


def _leads(strands: list[Strand], analysis: Analysis) -> list[tuple[int, str]]:
    """The queries that are new, each with its part, those of the least covered first."""
    made = {frozenset(terms(query)) for s in strands for query in (*s.asked, *s.pending)}
    ranked = sorted(analysis.scores, key=lambda score: score.coverage or 0)
    leads: dict[frozenset[str], tuple[int, str]] = {}
    for part, query in in_turn(
        [(score.part, query) for query in score.queries] for score in ranked
    ):
        if (key := frozenset(terms(query))) not in made:
            leads.setdefault(key, (part, query))
    return list(leads.values())


def _ended(dossier: Dossier, ending: Ending) -> Dossier:
    if any(strand.failure for strand in dossier.strands):
        ending = "search_failed"
    elif any(strand.pending for strand in dossier.strands):
        ending = "budget"
    return dossier.but(step="write", ending=ending)
