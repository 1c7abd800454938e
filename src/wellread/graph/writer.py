"""Makes the turn's report. One from memory, or with nothing cited, needs no check."""

from wellread.errors import NotFoundError
from wellread.graph.brief import Brief
from wellread.graph.quote_author import ADD_A_MODEL
from wellread.graph.sheet import Sheet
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
    if report := await services.memory.report(state["user"], state["note"] or "", state["query"]):
        return report
    raise NotFoundError("The note on this was forgotten a moment ago. Ask again to research it.")


async def _written(state: State, services: Services) -> Report:
    user, route, journal = state["user"], route_of(state), services.journal(state["turn"])
    passages = await services.turns.offered(user, state["turn"])
    earlier = (await services.turns.get(user, route.earlier)).report if route.earlier else None
    blank = blank_report(state)
    brief = Brief(state["message"], route, passages, earlier, blank, state.get("unmentioned", []))
    if route.notice:
        return blank.but(notices=[route.notice])
    if route.intent == "conversation":
        return await services.author(state.get("author")).reply(brief, journal)
    if not passages:
        return blank.but(notices=[NO_SOURCES])

    await journal.step(f"Writing from {counted(len(passages), 'passage')}")
    report = await services.author(state.get("author")).write(brief, Sheet(journal), journal)
    return await finish(report, state, services)


def blank_report(state: State) -> Report:
    route = route_of(state)
    return Report(
        question=route.query,
        intent=route.intent,
        depth=route.depth,
        topic=route.topic,
        language=route.language,
        standalone=route.standalone,
        notices=state["gaps"],
        hints=state["hints"],
        complete=not state["gaps"],
    )


async def finish(report: Report, state: State, services: Services) -> Report:
    """Gives a written report its shelf life and its origin."""
    if not report.citations.sources:
        return report
    route = route_of(state)
    sections = [s.changed(lambda f: f.but(shelf_life=route.shelf_life)) for s in report.sections]
    report = report.but(sections=sections)
    built_on = route.rewrites or route.continues or route.earlier
    basis = (await services.turns.get(state["user"], built_on)).report if built_on else None
    if built_on and now() >= services.memory.expiry(report.retrieved, route.shelf_life):
        notice = f"This rests on pages read on {spell_date(report.retrieved)}, and may be outdated."
        report = report.but(notices=[*report.notices, notice], complete=False)
    if not services.author().model:
        report = report.but(hints=[*report.hints, ADD_A_MODEL])
    from_memory = basis and basis.origin in ("memory", "mixed")
    return report.but(origin=("mixed" if route.searches else "memory") if from_memory else "web")
