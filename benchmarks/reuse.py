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
from wellread.settings import Settings
from wellread.turn import Turn

FIRST_ROW = 1600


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
                    turn = await assistant.decide(user, turn.id, remember=True)
                    if turn.decision != "remembered":
                        break
                if turn.decision != "remembered":  # as when a misspelt name is on no page
                    continue
                counts["briefs"] += 1
                again = (await ask(three[0], fresh=True)).report
                changes = again.changes if again else None
                quiet = changes and not (changes.new or changes.changed or changes.gone)
                counts["nothing changed"] += bool(quiet)

                parts = " ".join(f"({n}) {question}" for n, question in enumerate(three, 1))
                turn = await ask(f"Write a report covering: {parts}", depth="brief")
                research = await assistant.turns.research(user, turn.id) or {}
                searched = [len(strand["searched"]) for strand in research["dossier"]["strands"]]
                counts["only the third searched"] += 0 < searched[-1] == turn.usage.searches
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--briefs", type=int, default=20, help="default: %(default)s")
    args = parser.parse_args()
    rows = read_rows(args.data / "questions_squad.jsonl")[FIRST_ROW:][: 3 * args.briefs]
    with standin(args.data) as base:
        for name, model in {"Quote mode": False, "Scripted model": True}.items():
            counts = asyncio.run(measure(base, [row["question"] for row in rows], model=model))
            print(f"{name}: {dict(counts)}", flush=True)


if __name__ == "__main__":
    main()
