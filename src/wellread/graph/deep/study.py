"""What every step of one deep research has at hand."""

from wellread.events import Progressed
from wellread.graph.deep.budget import Budget
from wellread.graph.deep.dossier import Dossier, Strand
from wellread.graph.rewriting import research_of
from wellread.graph.state import Services, State, route_of
from wellread.plan import Plan, Stage


class Study:
    def __init__(self, state: State, services: Services) -> None:
        self.state = state
        self.services = services
        self.route = route_of(state)
        self.journal = services.journal(state["turn"])
        self.author = services.author(state.get("author"))
        self.depth = self.route.depth or services.settings.depth
        self.limits = services.settings.limits(self.depth)

    async def dossier(self, turn: str | None = None) -> Dossier | None:
        """This turn's, or an earlier one's."""
        turns, user, turn = self.services.turns, self.state["user"], turn or self.state["turn"]
        if not (stored := (await turns.research(user, turn) or {}).get("dossier")):
            return None
        passages = {passage.id: passage for passage in await turns.offered(user, turn)}
        return Dossier.model_validate(stored).but(passages=passages)

    async def own_dossier(self) -> Dossier:
        dossier = await self.dossier()
        assert dossier  # the planner has kept one
        return dossier

    async def keep(self, dossier: Dossier) -> Dossier:
        """It outlives the run, for follow-ups, for writing again and for going on later."""
        research = research_of(self.state) | {"dossier": dossier.model_dump(mode="json")}
        await self.journal.offer(list(dossier.passages.values()), research)
        return dossier

    async def mark(self, dossier: Dossier, strand: Strand, stage: Stage) -> None:
        sources = dossier.sources_of(strand)
        await self.journal.tell(Progressed(part=strand.part.id, stage=stage, sources=sources))

    def budget(self, plan: Plan) -> Budget:
        return Budget(plan, self.limits)

    def writes_early(self, plan: Plan) -> bool:
        """A brief's parts are written from the first round, while the analyst is still at work."""
        first_time = not (self.route.rewrites or self.route.continues)
        in_parts = not self.budget(plan).in_one_piece
        return self.depth == "brief" and first_time and in_parts and not plan.in_steps
