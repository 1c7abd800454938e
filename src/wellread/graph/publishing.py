"""What a report gains once it is written and checked: its age, its origin and its changes."""

from datetime import date, timedelta
from functools import partial

from wellread.graph.quote_author import ADD_A_MODEL
from wellread.graph.state import Services, State, route_of
from wellread.memory.changes import changes, sentences_read
from wellread.memory.shelf_life import is_pressing
from wellread.report.model import Finding, Passage, Report, shortest
from wellread.storage.tables import now
from wellread.text import spell_date

NEWS = timedelta(days=30)
COULD_NOT_COMPARE = "It could not be checked in full for changes since your earlier report."


async def publish(report: Report, state: State, services: Services) -> State:
    journal = services.journal(state["turn"])
    offered = await services.turns.offered(state["user"], state["turn"])
    if report.citations.sources:
        report = await _dated(report, offered, state, services)
    if earlier := await _earlier(state, services):
        if report.complete and report.citations.sources:
            judge = partial(services.author(state.get("author")).restates, journal)
            found = await changes(*earlier, report, offered, services.embedder, judge)
            report = report.but(changes=found)
        else:
            report = report.but(hints=[*report.hints, COULD_NOT_COMPARE])
    await journal.publish(report)
    return State(offer=report.offer)


async def _dated(
    report: Report, offered: list[Passage], state: State, services: Services
) -> Report:
    route, citations = route_of(state), report.citations

    def with_its_life(finding: Finding) -> Finding:
        behind = citations.behind(finding)
        lives = [passage.recalled.shelf_life for passage in behind if passage.recalled]
        if not (route.only_memory and lives):
            # Even in a report on history, "currently" and last week's news are not settled.
            lately = any((p.source.published or date.min) > now().date() - NEWS for p in behind)
            lives += [route.shelf_life, "slow" if lately or is_pressing(finding.text) else "stable"]
        return finding.but(shelf_life=shortest(*lives))

    report = report.but(sections=[section.changed(with_its_life) for section in report.sections])
    built_on = route.rewrites or route.continues or route.earlier
    if built_on and now() >= services.memory.expiry_of(report):
        notice = f"This rests on pages read on {spell_date(report.retrieved)}, and may be outdated."
        report = report.but(notices=[*report.notices, notice], complete=False)
    if not services.author().model:
        report = report.but(hints=[*report.hints, ADD_A_MODEL])
    basis = (await services.turns.get(state["user"], built_on)).report if built_on else None
    private = any(p.source.private for p in offered) or bool(basis and basis.private)
    return report.but(origin=citations.origin, private=private)


async def _earlier(state: State, services: Services) -> tuple[Report, set[int]] | None:
    """With what its writer read. A note that has been forgotten meanwhile is not quoted."""
    user, turn = state["user"], route_of(state).compares
    if note := state.get("note"):
        report = await services.memory.report(user, note)
        return (report, await services.memory.read(user, note)) if report else None
    report = (await services.turns.get(user, turn)).report if turn else None
    if not (turn and report) or (report.remembered and report.standalone):
        return None
    return report, sentences_read(await services.turns.offered(user, turn))
