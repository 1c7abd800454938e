"""How well memory finds a note or a finding, and how long it takes. No chat model is used.

nominated: 1,000 notes on the distinct `a` of Quora's duplicate pairs, each asked its `b`. Quora
repeats questions, so it is counted twice: that very note, and any note that the labels link to it.

found: a note for each paragraph, with up to five of its sentences, drawn by lot, as findings. Its
question is the article's title. A question is asked if its answer's sentence is among them.

timed: 10,000 notes, each a question of the first kind with ten findings and five passages of the
second. Their 160,000 vectors are not embedded: each is the real vector of its text, perturbed.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.notes import MANY, Bench, answering, note, paragraphs, reading
from wellread.evidence.embedder import Vectors
from wellread.evidence.word_index import checksum
from wellread.memory.entries import texts
from wellread.memory.note import Scope
from wellread.memory.related import known
from wellread.report.model import (
    Passage,
    Report,
    Source,
)
from wellread.settings import Settings
from wellread.storage.tables import now

MANY_NOTES, LOOK_UPS = 10_000, 200
NOISE = 0.02  # in each dimension, which leaves a copy about 0.93 alike to its original


def print_shares(name: str, results: dict[int, dict[str, bool]]) -> None:
    """By row number. Tuning is done on the even rows, so the odd ones are the fair measure."""
    for parity, half in enumerate(["even", "odd"]):
        rows = [result for at, result in results.items() if at % 2 == parity]
        shares = (f"{key} {np.mean([row[key] for row in rows]):.1%}" for key in rows[0])
        print(f"{name}, {len(rows)} {half} rows: {', '.join(shares)}", flush=True)


async def nominated(bench: Bench) -> None:
    linked: dict[str, set[str]] = {}
    for row in bench.duplicates():
        group = {row["a"], row["b"], *linked.get(row["a"], ()), *linked.get(row["b"], ())}
        linked |= dict.fromkeys(group, group)
    pairs, results = bench.pairs(), {}
    source = Source(url="https://example.org/", title="A page", retrieved=now())
    cited = [("An answer.", Passage(source=source, text="An answer."))]
    async with bench.memory("qqp", ((note(row["a"], cited), None) for row in pairs)) as (it, user):
        for at, row in enumerate(pairs):
            near = {pairs[int(id_)]["a"] for id_ in await it.nearby.questions(user, row["b"], 3)}
            results[at] = {"its note": row["a"] in near, "any": bool(near & linked[row["b"]])}
    print_shares("A duplicate among the three nominated", results)


async def found(bench: Bench) -> None:
    for name in ("squad", "zh", "hi", "ar"):
        articles, questions = reading(bench.data, name)
        kept = paragraphs(articles)
        remembered = {text for cited in kept for text, _ in cited}
        notes = ((note(cited[0][1].source.title, cited), None) for cited in kept)
        # Under another rule for sentences these are other notes, which need their own database.
        version = checksum("".join(sorted(remembered)))
        async with bench.memory(f"{name}-{version:08x}", notes) as (assistant, user):
            for how, wording in {"with the title": "{}: {}", "bare": "{1}"}.items():
                results = {}
                for at, (question, row, article) in enumerate(questions):
                    gold = answering(row, article)
                    if len(gold) == 1 and gold[0] in remembered:
                        asked = wording.format(article["title"], question)
                        hits = await assistant.memory.lookup.findings(user, asked)
                        said = [hit.finding.text for hit in hits]
                        results[at] = {f"first {n}": gold[0] in said[:n] for n in (1, 3, 10)}
                        its = await known(assistant.memory, user, asked, "stable")
                        results[at]["evidence"] = gold[0] in [h.finding.text for h in its.hits]
                print_shares(f"The finding, among {len(kept):,} notes, {name} {how}", results)


async def timed(bench: Bench) -> None:
    articles, questions = reading(bench.data, "squad")
    pairs, kept = bench.pairs(), [cited[:2] for cited in paragraphs(articles) if cited[1:]]
    real: dict[str, Vectors] = {}
    async with bench.memory(MANY) as (assistant, user):
        if not await assistant.memory.among(user, ["0"]):
            every = [row["a"] for row in pairs] + [t for c in kept for t in texts(note("", c))[1:]]
            real = dict(zip(every, await assistant.nearby.embedder.embed(every), strict=True))

    def many() -> Iterator[tuple[Report, Vectors]]:
        lot, noise = random.Random(0), np.random.default_rng(0)
        for at in range(MANY_NOTES):
            cited = [finding for two in lot.sample(kept, 5) for finding in two]
            report = note(pairs[at % len(pairs)]["a"], cited)
            rows = np.array([real[text] for text in texts(report)])
            rows += noise.normal(0, NOISE, rows.shape)
            yield report, rows / np.linalg.norm(rows, axis=1, keepdims=True)

    # Half are paraphrases of a note's question, and half ask about its findings.
    both = zip((row["b"] for row in pairs), (question for question, *_ in questions), strict=False)
    asked = [question for two in both for question in two][: LOOK_UPS + 1]
    for serving in (False, True):
        async with bench.memory(MANY, many(), serving=serving):
            pass
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            index, (first, *rest) = process.submit(look_ups, bench, serving, asked).result()
        median, p95 = np.percentile(rest, [50, 95])
        print(
            f"A look-up among {MANY_NOTES:,} notes, {index}: median {median:.3f} s, "
            f"p95 {p95:.3f} s; the first of a new process, {first:.1f} s",
            flush=True,
        )


def look_ups(bench: Bench, serving: bool, asked: list[str]) -> tuple[str, list[float]]:
    async def each() -> tuple[str, list[float]]:
        need, seconds = Scope(intent="simple_search", by_model=False), list[float]()
        async with bench.memory(MANY, serving=serving) as (assistant, user):
            for question in asked:
                start = time.perf_counter()
                await assistant.services.recall.same(user, question, need)
                await assistant.memory.lookup.findings(user, question)
                seconds.append(time.perf_counter() - start)
                await assistant.nearby.catch_up(user)  # the first may have stopped waiting for it
            return type(assistant.nearby.index.built).__name__, seconds

    return asyncio.run(each())


def main() -> None:
    measures = {measure.__name__: measure for measure in (nominated, found, timed)}
    model = Settings.model_fields["embedding_model"].default
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--keep", type=Path, help="a folder in which the databases are reused")
    parser.add_argument("--only", nargs="+", choices=measures, default=list(measures))
    parser.add_argument("--embedding-model", default=model, help="default: %(default)s")
    args = parser.parse_args()
    with TemporaryDirectory() as temporary:
        bench = Bench(args.data, args.keep or Path(temporary), args.embedding_model)
        for name in args.only:
            asyncio.run(measures[name](bench))


if __name__ == "__main__":
    main()
