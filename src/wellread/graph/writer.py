"""Makes the turn's report: from memory, from the offered passages, or as a short reply."""

from wellread.errors import NotFoundError
from wellread.graph.author import Brief
from wellread.graph.state import Services, State, route_of
from wellread.report.model import Report
from wellread.storage.tables import now
from wellread.text import counted, spell_date

NO_SOURCES = "No sources were found for this, so there is no report. Try other words, or fewer."


async def writer(state: State, services: Services) -> State:
    report = await (_remembered if state["cache_hit"] else _written)(state, services)
    await services.journal(state["turn"]).publish(report)
    return State(offer=report.offer)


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
    if earlier and now() >= services.notes.expiry(report.retrieved, route.shelf_life):
        notice = f"This rests on pages read on {spell_date(report.retrieved)}, and may be outdated."
        report = report.but(notices=[*report.notices, notice], complete=False)
    from_memory = earlier and earlier.origin in ("memory", "mixed")
    return report.but(origin=("mixed" if route.searches else "memory") if from_memory else "web")
