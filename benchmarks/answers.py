"""How often the answering passage reaches the writer, or the reply, and at what cost.

Each SQuAD question is put to `wellread ask`, with an empty data folder and no delays.
"""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.rig import WELLREAD, environment, read_rows, standin
from wellread.text import flat


def measure(base: str, row: dict[str, Any], *, model: bool) -> dict[str, float]:
    httpx.post(f"{base}/case", json={"question": row["question"], "prefer": ["quick_search"]})
    with TemporaryDirectory() as home:
        command = [WELLREAD, "ask", "--json", row["question"]]
        env = environment(base, home, model=model)
        done = subprocess.run(command, env=env, cwd=home, capture_output=True, check=True)
    report = json.loads(done.stdout)["report"]
    meter = httpx.get(f"{base}/meter").json()
    prompts = " ".join(call["prompt"] for call in meter["calls"] if call["prose"])
    return {
        "evidence_recall": flat(row["evidence"]) in flat(prompts if model else report),
        "model_calls": len(meter["calls"]),
        "tokens_read": sum(call["read"] for call in meter["calls"]),
        "search_credits": meter["credits"],
        "report_words": sum(word[0].isalnum() for word in report.split()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpus_*.jsonl and questions_squad.jsonl")
    parser.add_argument("--skip", type=int, default=1000, help="rows kept for tuning")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--no-model", action="store_true", help="measure quote mode")
    args = parser.parse_args()
    rows = read_rows(args.data / "questions_squad.jsonl")[args.skip :][: args.count]
    with standin(args.data) as base:
        runs = [measure(base, row, model=not args.no_model) for row in rows]
    print(json.dumps({name: round(mean(run[name] for run in runs), 3) for name in runs[0]}))


if __name__ == "__main__":
    main()
