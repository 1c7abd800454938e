"""The local checks on labelled claims, on planted errors, and against the clock.

The first half of each set was used for tuning, so the second is what is reported. With --model, a
sample is also put to the model in the settings.
"""

import argparse
import asyncio
import json
import random
import time
from pathlib import Path
from statistics import mean
from typing import Any

import regex

from benchmarks.predict import as_claim, verdict
from benchmarks.rig import read_rows
from wellread.evidence.claims import Claim
from wellread.evidence.negation import denials
from wellread.evidence.split import Page, split
from wellread.evidence.support import support
from wellread.graph.checker import read_claims, with_verdicts
from wellread.graph.opinions import verdicts_on
from wellread.graph.prompting import check_prompt
from wellread.llm.client import Model, unrecorded
from wellread.llm.providers import choose_provider
from wellread.report.model import Citations, Finding, Passage, Report, Source
from wellread.report.parse import parse_section
from wellread.settings import Settings
from wellread.storage.tables import now
from wellread.text import count_words, sentences

Row = dict[str, Any]
SETS = ("attributionbench", "wice")
NAMES = ["Okafor", "Lindqvist", "Tanaka", "Moreau"]
_VERB = regex.compile(r"\b(?:is|are|was|were|can|will|has|have|had)\b(?= \p{Ll})")
_NAME = regex.compile(r"(?<=\p{Ll},? )\p{Lu}\p{Ll}{3,}(?: \p{Lu}\p{Ll}+)*")


def balanced(rows: list[Row], verdicts: list[str]) -> float:
    pairs = list(zip(rows, verdicts, strict=True))
    return mean(
        mean((said == "supported") == label for row, said in pairs if row["supported"] == label)
        for label in (True, False)
    )


def planted(row: Row, chance: random.Random) -> dict[str, str]:
    """The claim with one error of each kind that fits into it."""
    claim, source = as_claim(row["claim"]), row["source"]
    errors = {}
    if number := regex.search(r"\b\d+\b", claim):
        others = (str(int(number[0]) + step) for step in chance.sample(range(1, 40), 39))
        if other := next((o for o in others if o not in source), None):
            errors["number"] = claim[: number.start()] + other + claim[number.end() :]
    if _NAME.search(claim):
        errors["name"] = _NAME.sub(chance.choice(NAMES), claim, count=1)
    if _VERB.search(claim) and not denials(claim, 1):
        errors["negation"] = _VERB.sub(r"\g<0> not", claim, count=1)
    return errors


def seconds_to_check(data: Path) -> dict[str, float]:
    """3,000 words from 40 passages, with one word in four dropped and one mark in five wrong."""
    offered: list[Passage] = []
    for row in read_rows(data / "corpus_squad.jsonl")[:20]:
        source = Source(url=row["url"], title=row["title"], retrieved=now())
        offered += split(Page(source=source, text=row["text"]))[:2]
    lines: list[str] = []
    for n, passage in [*enumerate(offered, 1)] * 2:
        for start, end in sentences(passage.text):
            words = [w for at, w in enumerate(passage.text[start:end].split()) if at % 4 != 3]
            cited = n % len(offered) + 1 if len(lines) % 5 == 4 else n
            if count_words(" ".join(lines)) < 3000 + len(lines):
                lines.append(f"{' '.join(words).rstrip('.')} [{cited}].")
    citations = Citations()
    section = parse_section("\n\n".join(lines), offered, citations)
    report = Report(question="?", intent="deep_research", sections=[section], citations=citations)
    began = time.perf_counter()
    claims = read_claims(report, offered)
    with_verdicts(report, [[(c.judged("supported"), c.passages) for c in claims[0]]], offered)
    return {"claims": len(claims[0]), "seconds": round(time.perf_counter() - began, 3)}


async def with_model(model: Model, row: Row) -> str:
    text = as_claim(row["claim"])
    passage = Passage(
        source=Source(url="https://source.example/", title="", retrieved=now()), text=row["source"]
    )
    finding = Finding(text=text, marks=[Citations().mark(passage, len(text))])
    claim = Claim(finding, text, [passage], support(text, row["source"]))
    opinion = None
    if claim.needs_opinion:
        reply = await model.decide(check_prompt([claim]), verdicts_on(1), unrecorded)
        opinion = reply.of(1)
    return claim.judged(opinion).verdict


async def sample_with_model(rows: list[Row], count: int) -> dict[str, Any]:
    """Sources of a passage's length, half of them labelled as supporting."""
    provider = choose_provider(Settings.load())
    if provider is None:
        raise SystemExit("Set a model first; see docs/settings.md.")
    short = [row for row in rows if len(row["source"]) < 700]
    sample = [
        r for label in (0, 1) for r in [r for r in short if r["supported"] == label][: count // 2]
    ]
    model = Model(provider)
    said = [await with_model(model, row) for row in sample]
    return {
        "claims": len(sample),
        "local_balanced_accuracy": balanced(sample, [await verdict(row) for row in sample]),
        "model_balanced_accuracy": round(balanced(sample, said), 3),
        "model_verdicts": {kind: said.count(kind) for kind in sorted(set(said))},
    }


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds claims_*.jsonl and corpus_squad.jsonl")
    parser.add_argument("--tuning", action="store_true", help="use the first halves")
    parser.add_argument("--model", type=int, metavar="CLAIMS")
    args = parser.parse_args()
    sets = {}
    for name in SETS:
        rows = read_rows(args.data / f"claims_{name}.jsonl")
        sets[name] = rows[: len(rows) // 2] if args.tuning else rows[len(rows) // 2 :]
    if args.model:
        print(json.dumps(await sample_with_model(sets[SETS[0]], args.model), indent=2))
        return

    figures: dict[str, Any] = {"report_of_3000_words": seconds_to_check(args.data)}
    refused: tuple[list[bool], list[bool]] = [], []
    caught: dict[str, list[bool]] = {}
    chance = random.Random(0)
    for name, rows in sets.items():
        said = [await verdict(row) for row in rows]
        figures[f"balanced_accuracy_{name}"] = round(balanced(rows, said), 3)
        for row, its in zip(rows, said, strict=True):
            refused[row["supported"]].append(its == "unsupported")
            # Only where the true claim passes, or a claim that is doubted anyway would count.
            for kind, claim in (
                planted(row, chance).items() if row["supported"] and its == "supported" else ()
            ):
                caught.setdefault(kind, []).append(
                    await verdict(row | {"claim": claim}) != "supported"
                )
    figures["others_called_unsupported"], figures["supported_called_unsupported"] = (
        round(mean(group), 3) for group in refused
    )
    figures["planted_caught"] = {
        kind: f"{sum(hits)} of {len(hits)}" for kind, hits in caught.items()
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
