"""Makes the turn's report. One from memory, or with nothing cited, needs no check."""

from wellread.errors import NotFoundError
from wellread.graph.author import Brief
from wellread.graph.quote_author import ADD_A_MODEL
from wellread.graph.state import Services, State, route_of
from wellread.report.model import Report
from wellread.storage.tables import now
from wellread.text import counted, spell_date

NO_SOURCES = "No sources were found for this, so there is no report. Try other words, or fewer."


async def writer(state: State, services: Services) -> State:
    report = await (_remembered if state["cache_hit"] else written)(state, services)
    to_check = bool(report.citations.sources) and not report.remembered
    if not to_check:
        await services.journal(state["turn"]).publish(report)
    return State(to_check=to_check, offer=None)


async def written(state: State, services: Services) -> Report:
    """The report before its check. It is written once, and kept with the run's paid calls."""
    journal = services.journal(state["turn"])
    return await journal.once("report", Report, lambda: _written(state, services))


async def _remembered(state: State, services: Services) -> Report:
    if report := await services.notes.report(state["user"], state["note"] or ""):
        return report
    raise NotFoundError("The note on this was forgotten a moment ago. Ask again to research it.")


async def _written(state: State, services: Services) -> Report:
    user, route, journal = state["user"], route_of(state), services.journal(state["turn"])
    passages = await services.turns.offered(user, state["turn"])
    earlier = (await services.turns.get(user, route.earlier)).report if route.earlier else None
    blank = Report(
        question=route.query,
        intent=route.intent,
        topic=route.topic,
        language=route.language,
        standalone=route.standalone,
        notices=state["gaps"],
        hints=state["hints"],
        complete=not state["gaps"],
    )
    brief = Brief(state["message"], route, passages, earlier, blank, state.get("unmentioned", []))
    if route.notice:
        return blank.but(notices=[route.notice])
    if route.intent == "conversation":
        return await services.author(state.get("author")).reply(brief, journal)
    if not passages:
        return blank.but(notices=[NO_SOURCES])

    await journal.step(f"Writing from {counted(len(passages), 'passage')}")
    report = await services.author(state.get("author")).write(brief, journal)
    for section in report.sections:
        for block in section.blocks:
            block.findings[:] = [f.but(shelf_life=route.shelf_life) for f in block.findings]
    basis = (await services.turns.get(user, route.rewrites)).report if route.rewrites else earlier
    if not report.citations.sources:
        return report
    if basis and now() >= services.notes.expiry(report.retrieved, route.shelf_life):
        notice = f"This rests on pages read on {spell_date(report.retrieved)}, and may be outdated."
        report = report.but(notices=[*report.notices, notice], complete=False)
    if not services.author().model:
        report = report.but(hints=[*report.hints, ADD_A_MODEL])
    from_memory = basis and basis.origin in ("memory", "mixed")
    return report.but(origin=("mixed" if route.searches else "memory") if from_memory else "web")
