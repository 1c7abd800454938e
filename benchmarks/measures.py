"""One run on one brief, as the stand-in's meter saw it. Every product is measured alike."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.rig import environment
from wellread.text import flat

Figures = dict[str, float]


@dataclass(frozen=True)
class Case:
    parts: Sequence[Mapping[str, str]]  # each a `question`, and the `evidence` that answers it
    pace: float = 0  # 1 for the stand-in's delays
    model: bool = True

    @property
    def brief(self) -> str:
        if len(self.parts) == 1:
            return self.parts[0]["question"]
        numbered = (f"({n}) {part['question']}" for n, part in enumerate(self.parts, 1))
        return f"Write a report on: {' '.join(numbered)}"


@dataclass(frozen=True)
class Run:
    case: Case
    output: str
    seconds: float
    meter: dict[str, Any]

    @property
    def report(self) -> str:
        report: str = json.loads(self.output)["report"] if self.output[:1] == "{" else self.output
        return report

    @property
    def figures(self) -> Figures:
        calls = self.meter["calls"]
        writing = [call for call in calls if call["prose"]]
        prompts = " ".join(call["prompt"] for call in writing)
        offered = flat(prompts if self.case.model else self.report)
        written = " ".join(call["reply"]["content"] for call in writing)
        claims = re.findall(r"[A-Z][^.\[\]]{50,}", flat(written))
        judged = flat(" ".join(call["prompt"] for call in calls if not call["prose"]))
        reworded = [claim.strip() for claim in claims if claim.strip() not in offered]
        startup = self.meter.get("first_request_at", 0)
        return {
            "seconds": self.seconds - startup,
            "startup_seconds": startup,
            "model_calls": len(calls),
            "prose_calls": len(writing),
            "claims_checked": sum(claim in judged for claim in reworded) / max(len(reworded), 1),
            "tokens_read": sum(call["read"] for call in calls),
            "tokens_written": sum(call["wrote"] for call in calls),
            "search_credits": self.meter["credits"],
            "report_words": words_in(self.report),
            "evidence_recall": mean(flat(p["evidence"]) in offered for p in self.case.parts),
        }


def run(
    base: str, command: Sequence[str], case: Case, settings: Mapping[str, str] | None = None
) -> Run:
    """Gives the command the brief as its last argument, and an empty data folder."""
    intent = "deep_research" if len(case.parts) > 1 else "quick_search"
    httpx.post(f"{base}/case", json={"question": case.brief, "pace": case.pace, "prefer": [intent]})
    with TemporaryDirectory() as home:
        env = environment(base, home, model=case.model) | dict(settings or {})
        began = time.monotonic()
        done = subprocess.run(
            [*command, case.brief],
            env=env,
            cwd=home,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        seconds = time.monotonic() - began
    if done.returncode:
        sys.exit(f"{done.stderr}\n{' '.join(command)} failed on: {case.brief}")
    return Run(case, done.stdout, seconds, httpx.get(f"{base}/meter").json())


def words_in(text: str) -> int:
    return sum(word[0].isalnum() for word in text.split())


def means(runs: Sequence[Figures]) -> Figures:
    """Of each figure, over the runs that have it."""
    names = dict.fromkeys(name for figures in runs for name in figures)
    return {name: round(mean(f[name] for f in runs if name in f), 3) for name in names}
