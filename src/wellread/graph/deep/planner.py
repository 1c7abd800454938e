"""Makes the plan, has it reviewed, and opens the dossier."""

import asyncio
from datetime import timedelta
from functools import partial

from langgraph.types import interrupt

from wellread.errors import NotFoundError, SearchError
from wellread.events import Planned
from wellread.evidence.split import Page
from wellread.graph.deep import budget
from wellread.graph.deep.analysts import Scout
from wellread.graph.deep.changes import edited
from wellread.graph.deep.dossier import Dossier
from wellread.graph.deep.outline import Ahead, Commission, Drawn
from wellread.graph.deep.rounds import search
from wellread.graph.deep.study import Study
from wellread.graph.gathering import Gathering
from wellread.graph.recalling import questions_in, recollect
from wellread.graph.researcher import loaded
from wellread.graph.rules import to_search
from wellread.graph.state import Services, State, routed
from wellread.graph.together import together
from wellread.memory.related import Known
from wellread.memory.reuse import as_approved
from wellread.plan import Plan, Review
from wellread.report.model import Topic
from wellread.storage.tables import now
from wellread.text import counted
from wellread.turn import Usage

LIKELY_SHARE = 0.7  # of the limit on tokens


async def planner(state: State, services: Services) -> State:
    study = Study(state, services)
    if earlier := study.route.continues or study.route.rewrites:
        return await _take_up(study, earlier)
    turn = await services.turns.get(state["user"], state["turn"])
    if turn.request.review == "never":
        return await _unreviewed(study)
    drawn = await _first(study, partial(_scout, study))
    for said in turn.reviews:
        change = partial(_revised, study, drawn, said)
        drawn = await study.journal.once(f"plan {said.version + 1}", Drawn, change)
    if turn.plan != drawn.plan:
        await study.journal.tell(Planned(plan=drawn.plan))
    if turn.reviews and turn.reviews[-1].start:
        return await _open(study, drawn, turn.usage.searches)
    counts_down = turn.request.review == "countdown" and not turn.reviews
    seconds = timedelta(seconds=services.settings.plan_seconds)
    await study.journal.count_down(now() + seconds if counts_down else None)
    return State(to_review=True)


async def review(state: State, services: Services) -> State:
    """Waits. What the person says is a row, which the planner reads."""
    interrupt({"ask": "Review the plan.", "question": state["query"]})
    return State()


async def _unreviewed(study: Study) -> State:
    """No part can be removed, so the first round starts while the plan is still being written."""
    gathering = Gathering(study.services.engine, study.journal)
    known = await _known(study)
    spared = any(its.covered for its in known)
    scouts = int(bool(study.author.model) and study.limits.credits > 1 and not spared)
    async with together() as tasks:

        async def scout() -> list[Page]:
            pages = await _scout(study, known)
            tasks.create_task(loaded(study.services.embedder))
            return pages

        def ahead(topic: Topic, query: str) -> None:
            if scouts + len(gathering.begun) < study.limits.credits:
                route = study.route.but(topic=topic)
                gathering.begin(budget.search(route, study.limits, query), tasks)

        # A search that has begun cannot be spared by memory.
        drawn = await _first(study, scout, None if any(its.hits for its in known) else ahead)
        await study.journal.tell(Planned(plan=drawn.plan))
        unused = set(gathering.begun).difference(*(part.queries for part in drawn.plan.parts))
        opened = await _open(study, drawn, scouts + len(unused))
        study = Study(study.state | opened, study.services)
        await search(study, await study.own_dossier(), gathering)
    return opened


async def _open(study: Study, drawn: Drawn, credits: int) -> State:
    # A report on a changed plan is not the answer to the request alone.
    route = drawn.route.but(standalone=drawn.route.standalone and not drawn.plan.changed)
    await Study(study.state | routed(route), study.services).keep(Dossier.of(drawn.plan, credits))
    return routed(route) | State(to_review=False)


async def _first(study: Study, scout: Scout, ahead: Ahead | None = None) -> Drawn:
    async def draw() -> Drawn:
        commission = Commission(study.route, study.depth, study.limits, ahead=ahead)
        drawn = await study.author.analyst.plan(commission, scout, study.journal)
        return drawn.but(plan=await _priced(study, drawn.plan))

    return await study.journal.once("plan 1", Drawn, draw)


async def _revised(study: Study, drawn: Drawn, said: Review) -> Drawn:
    plan = drawn.plan.but(notice="")
    if said.parts is not None:
        plan = edited(plan, said.parts)
    answered = {q: text for q, text in zip(plan.questions, said.answers, strict=False) if text}
    wishes = [*(f"{q.text} {text}" for q, text in answered.items()), *filter(None, [said.words])]
    if wishes:
        plan = plan.but(questions=[q for q in plan.questions if q not in answered])
        wish = " ".join(wishes)
        commission = Commission(drawn.route, study.depth, study.limits, plan, wish, said.words)
        drawn = await study.author.analyst.plan(commission, partial(_scout, study), study.journal)
        understood = not drawn.plan.notice
        plan = drawn.plan.but(
            wishes=plan.wishes + wishes * understood,
            changed=plan.changed or understood,
        )
    return drawn.but(plan=await _priced(study, plan.but(version=said.version + 1)))


async def _scout(study: Study, known: list[Known] | None = None) -> list[Page]:
    """Snippets are enough to plan by, and come sooner than pages. Pasted pages are read too."""
    gathering, route = Gathering(study.services.engine, study.journal), study.route
    query = to_search(route.query) if route.wanted and study.limits.credits > 1 else ""
    known = await _known(study) if known is None else known
    if any(its.covered for its in known):
        query = ""  # it would search for that part too
    pasted, found = await asyncio.gather(
        gathering.read(route.links),
        gathering.search([query] * bool(query), route.search(budget.SCOUT_RESULTS, "snippets")),
    )
    if gathering.refusal and not pasted:
        raise SearchError(str(gathering.refusal))
    return pasted + [page for pages in found for page in pages or []]


async def _known(study: Study) -> list[Known]:
    """What memory has on each of the request's questions, before there is a plan."""
    parts = [[question] for question in questions_in(study.route.query)[: study.limits.parts]]
    return list((await recollect(study.state, study.services, parts, quietly=True)).known.values())


async def _priced(study: Study, plan: Plan) -> Plan:
    limits, engine, lengths = study.limits, study.services.engine, study.budget(plan)
    if plan.words and plan.words > lengths.total:
        notice = f"A {plan.depth} report has room for about {lengths.total:,} words."
        plan = plan.but(notice=f"{plan.notice} {notice}".strip())
    planned = sum(len(part.queries) for part in plan.parts) + bool(study.author.model)
    fewest = min(planned, limits.credits)
    searches = counted(limits.credits, "search", "searches")
    parts = [searches if fewest == limits.credits else f"{fewest} to {searches}"]
    tokens = min(int(LIKELY_SHARE * limits.tokens), 2 * lengths.evidence(lengths.total))
    parts += [f"about {round(tokens, -3):,} tokens"] * bool(study.author.model)
    dollars = await study.author.analyst.price(tokens, 2 * lengths.total)
    if dollars is not None:
        dollars += (fewest + limits.credits) / 2 * engine.credit_dollars
    cost = f"Likely cost: {', '.join([*parts, Usage(dollars=dollars).cost])}."
    if engine.keyless:
        cost += " Search is keyless, and may reach Tavily's limit: set TAVILY_API_KEY."
    return plan.but(cost=cost, most_parts=limits.parts)


async def _take_up(study: Study, earlier: str) -> State:
    """The earlier turn's evidence: to write up again, or to add what is lacking."""
    dossier = await study.dossier(earlier)
    if not dossier:
        report = (await study.services.turns.get(study.state["user"], earlier)).report
        if not report:
            raise NotFoundError("That research has no plan to go on from. Ask the question again.")
        offered = await study.services.turns.offered(study.state["user"], earlier)
        dossier = Dossier.of_report(report, offered, study.depth)
    held = list(dossier.passages.values())
    dossier = dossier.only(await as_approved(study.services.memory, study.state["user"], held))
    dossier = dossier.but(analyses=0, credits=0, seconds=0)
    if study.route.rewrites:
        dossier = dossier.but(step="write")
    elif dossier.unread or any(strand.pending for strand in dossier.strands):
        dossier = dossier.but(step="search", ending=None)
    await study.journal.tell(Planned(plan=dossier.plan))
    await study.keep(dossier)
    return State(to_review=False)
