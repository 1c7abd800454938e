"""How often deep research gathers all of a question's evidence, in one round and in several.

The analyst is Wellread's own no-model one ("names"), or for MuSiQue a stand-in that knows the
labelled steps ("steps"), which is an upper bound. A piece of evidence counts as gathered when the
passages hold more than half of its wording. The control repeats the one round's searches for as
many results as Tavily gives, and keeps as many of the best passages as the several rounds gathered.
"""

import argparse
import asyncio
import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.measures import Figures, means
from benchmarks.rig import environment, read_rows, standin
from wellread.assistant import Assistant
from wellread.depth import DEPTHS, Depth
from wellread.evidence.rank import best_first, score
from wellread.evidence.split import split
from wellread.llm.providers import INCEPTION
from wellread.report.model import Passage
from wellread.settings import Settings
from wellread.sources.engine import Search

Row = dict[str, Any]

TRIALS = {"names": ("hotpotqa", "musique"), "steps": ("musique",)}
MOST_RESULTS = 20
PHRASE = 4  # words


def has_all(row: Row, passages: Sequence[Passage]) -> bool:
    def phrases(text: str) -> set[tuple[str, ...]]:
        words = re.findall(r"\w+", text.casefold())
        return {tuple(words[at : at + PHRASE]) for at in range(len(words) - PHRASE + 1)}

    held = set().union(*(phrases(passage.text) for passage in passages))
    return all(
        2 * len(piece & held) > len(piece) for piece in map(phrases, row["evidence"]) if piece
    )


@asynccontextmanager
async def opened(base: str, analyst: str, depth: Depth, rounds: str) -> AsyncIterator[Assistant]:
    with TemporaryDirectory() as home:
        env = environment(base, home, model=analyst == "steps")
        env["WELLREAD_CONTEXT_TOKENS"] = str(INCEPTION.context_tokens)
        env |= {"WELLREAD_DEPTH": depth, f"WELLREAD_{depth.upper()}_ROUNDS": rounds}
        async with Assistant(Settings.load(env, Path(home) / ".env")) as assistant:
            yield assistant


async def gather(
    assistant: Assistant, meter: httpx.AsyncClient, row: Row
) -> tuple[list[Passage], list[str]]:
    """The passages, and the searches that they took."""
    case = {"question": row["question"], "steps": row.get("steps"), "prefer": ["deep_research"]}
    await meter.post("/case", json=case | {"text": "Only the gathering is measured."})
    user = (await assistant.accounts.admin()).id
    turn = await assistant.ask(user, row["question"], mode="deep")
    if error := (await assistant.outcome(user, turn.id)).error:
        raise SystemExit(f"{row['question']} {error}")
    searches = (await meter.get("/meter")).json()["searches"]
    return await assistant.turns.offered(user, turn.id), searches


async def control(assistant: Assistant, searches: list[str], count: int) -> list[Passage]:
    services, queries = assistant.services, list(dict.fromkeys(searches))
    found = [await services.engine.search(Search(query=q, results=MOST_RESULTS)) for q in queries]
    pool = list({p.id: p for each in found for page in each.pages for p in split(page)}.values())
    if not pool:
        return []
    scores = await score([passage.in_context for passage in pool], queries, services.embedder)
    return [pool[at] for at in best_first(scores)[:count]]


async def trial(base: str, analyst: str, depth: Depth, rows: list[Row]) -> Figures:
    runs: list[Figures] = []
    async with (
        opened(base, analyst, depth, rounds="1") as once,
        opened(base, analyst, depth, rounds="") as onward,
        httpx.AsyncClient(base_url=base) as meter,
    ):
        for row in rows:
            first, first_searches = await gather(once, meter, row)
            every, searches = await gather(onward, meter, row)
            wider = await control(once, first_searches, len(every))
            runs.append(
                {
                    "one_round": has_all(row, first),
                    "several_rounds": has_all(row, every),
                    "control": has_all(row, wider),
                    "one_round_searches": len(first_searches),
                    "several_rounds_searches": len(searches),
                    "one_round_passages": len(first),
                    "several_rounds_passages": len(every),
                    "control_passages": len(wider),
                }
            )
    return means(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpus_*.jsonl and questions_*.jsonl")
    parser.add_argument("--depth", choices=DEPTHS, default="brief")
    parser.add_argument("--analysts", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--tuning", action="store_true", help="the first halves, not the second")
    args = parser.parse_args()
    with standin(args.data) as base:
        for analyst in args.analysts:
            for name in TRIALS[analyst]:
                rows = read_rows(args.data / f"questions_{name}.jsonl")
                rows = rows[: len(rows) // 2] if args.tuning else rows[len(rows) // 2 :]
                figures = asyncio.run(trial(base, analyst, args.depth, rows))
                head = {"set": name, "analyst": analyst, "questions": len(rows)}
                print(json.dumps(head | figures), flush=True)


if __name__ == "__main__":
    main()
