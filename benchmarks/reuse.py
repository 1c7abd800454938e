"""What memory spares: briefs of three questions, of which two have been remembered.

All go into one memory. The first question is also researched again, from unchanged pages.
"""

import argparse
import asyncio
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.rig import environment, read_rows, standin
from wellread.assistant import Assistant
from wellread.evidence.terms import terms
from wellread.settings import Settings
from wellread.turn import Turn

FIRST_ROW = 1600
SEARCHING = "Searching for "


async def measure(base: str, questions: list[str], *, model: bool) -> Counter[str]:
    counts = Counter[str]()
    with TemporaryDirectory() as home:
        settings = Settings.load(environment(base, home, model=model))
        async with Assistant(settings) as assistant, httpx.AsyncClient() as client:
            user = (await assistant.accounts.admin()).id

            async def ask(question: str, **options: Any) -> Turn:
                await client.post(f"{base}/case", json={"question": question})
                turn = await assistant.ask(user, question, **options)
                return await assistant.outcome(user, turn.id)

            for three in (questions[at : at + 3] for at in range(0, len(questions), 3)):
                for question in three[:2]:
                    turn = await ask(question, fresh=True)
                    await assistant.decide(user, turn.id, remember=True)
                again = (await ask(three[0], fresh=True)).report
                changes = again.changes if again else None
                quiet = changes and not (changes.new or changes.changed or changes.gone)
                counts["nothing changed"] += bool(quiet)

                parts = " ".join(f"({n}) {question}" for n, question in enumerate(three, 1))
                turn = await ask(f"Write a report covering: {parts}", depth="brief")
                searches = [step for step in turn.steps if step.startswith(SEARCHING)]
                counts["only the third searched"] += {_part(s, three) for s in searches} == {2}
                counts["searches"] += turn.usage.searches
    return counts


def _part(search: str, questions: list[str]) -> int:
    """The question that it has most of."""
    shares = [len({*terms(search)} & {*terms(q)}) / len({*terms(q)}) for q in questions]
    return shares.index(max(shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--briefs", type=int, default=20, help="default: %(default)s")
    args = parser.parse_args()
    rows = read_rows(args.data / "questions_squad.jsonl")[FIRST_ROW:][: 3 * args.briefs]
    with standin(args.data) as base:
        for name, model in {"Quote mode": False, "Scripted model": True}.items():
            counts = asyncio.run(measure(base, [row["question"] for row in rows], model=model))
            print(f"{name}, of {args.briefs}: {dict(counts)}", flush=True)


if __name__ == "__main__":
    main()
