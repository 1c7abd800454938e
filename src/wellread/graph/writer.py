"""Makes the turn's report. One from memory, or with nothing cited, needs no check."""

from wellread.errors import NotFoundError
from wellread.graph.brief import Brief
from wellread.graph.publishing import publish
from wellread.graph.sheet import Sheet
from wellread.graph.state import Services, State, route_of
from wellread.memory.digest import NOTHING, digest
from wellread.report.model import Report
from wellread.text import counted

NO_SOURCES = "No sources were found for this, so there is no report. Try other words, or fewer."


async def writer(state: State, services: Services) -> State:
    if state["cache_hit"]:
        await services.journal(state["turn"]).publish(await _remembered(state, services))
    elif (report := await written(state, services)).citations.sources:
        return State(to_check=True, offer=None)
    else:
        await publish(report, state, services)
    return State(to_check=False, offer=None)


async def written(state: State, services: Services) -> Report:
    """The report before its check. It is written once, and kept with the run's paid calls."""
    journal = services.journal(state["turn"])
    return await journal.once("report", Report, lambda: _written(state, services))


async def _remembered(state: State, services: Services) -> Report:
    if subject := route_of(state).lists:
        return await digest(services.memory, state["user"], subject, blank_report(state))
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
        return blank.but(notices=blank.notices or [NOTHING] if route.only_memory else [NO_SOURCES])

    await journal.step(f"Writing from {counted(len(passages), 'passage')}")
    report = await services.author(state.get("author")).write(brief, Sheet(journal), journal)
    searches = route.searches if route.intent != "follow_up" else []
    return report.but(sections=[section.but(searches=searches) for section in report.sections])


def blank_report(state: State) -> Report:
    route = route_of(state)
    return Report(
        question=route.query,
        intent=route.intent,
        depth=route.depth,
        topic=route.topic,
        language=route.language,
        standalone=route.standalone,
        only_memory=route.only_memory,
        undecided=route.undecided,
        notices=state["gaps"],
        hints=state["hints"],
        complete=not state["gaps"],
    )
