"""How often the configured model confirms the pairs of questions that code lets through to it."""

import argparse
import asyncio
from pathlib import Path

from benchmarks.rig import read_rows
from wellread.errors import UsageError
from wellread.evidence.embedder import Embedder
from wellread.graph.paraphrases import Comparison, answers, compare_prompt
from wellread.graph.vouching import believed
from wellread.llm.client import Model, unrecorded
from wellread.llm.providers import choose_provider
from wellread.memory.same import may_be_same, same_words
from wellread.settings import Settings


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pairs_qqp.jsonl")
    parser.add_argument("--count", type=int, default=50, help="pairs of each label")
    args, settings = parser.parse_args(), Settings.load()
    if not (provider := choose_provider(settings)):
        raise UsageError("Set a model first.")
    model, embedder = Model(provider), Embedder(settings)
    rows = read_rows(args.data / "pairs_qqp.jsonl")
    for label, name in enumerate(["different questions", "duplicates"]):
        seen, served = 0, list[bool]()
        for row in (row for row in rows[len(rows) // 2 :] if row["same"] == label):
            seen, (a, b) = seen + 1, (row["a"], row["b"])
            first, second = await embedder.embed([a, b])
            if may_be_same(a, b, float(first @ second)) and not same_words(a, b):
                reply = await model.decide(compare_prompt(b, [a]), Comparison, unrecorded)
                served += map(bool, believed(answers(reply), 1))
            if len(served) == args.count:
                break
        print(f"Of {seen} {name}, {len(served)} reached the model and {sum(served)} were served.")
    await model.close()


if __name__ == "__main__":
    asyncio.run(main())
