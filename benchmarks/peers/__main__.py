"""Wellread and its peers on the same briefs, taking turns, against the same stand-in.

A brief is several SQuAD questions. The peers need uv and Python 3.12.
"""

import argparse
import json
import shutil
import sys
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks.measures import Case, Figures, means, run, words_in
from benchmarks.rig import WELLREAD, read_rows, standin
from wellread.depth import DEPTHS
from wellread.llm.prices import dollars
from wellread.llm.providers import INCEPTION
from wellread.sources.tavily import CREDIT_DOLLARS

HERE = Path(__file__).absolute().parent
OURS, BASELINE = "wellread", "gpt-researcher"
PEERS = {BASELINE: "gpt_researcher_run.py", "open-deep-research": "open_deep_research_run.py"}
PARTS = {"brief": 3, "standard": 8, "thorough": 16}
ROWS = {
    "seconds": ("Seconds to the finished report", ".2f"),
    "seconds_ratio": ("  over GPT Researcher's", ".3f"),
    "whole_seconds": ("Seconds for the whole command", ".2f"),
    "whole_seconds_ratio": ("  over GPT Researcher's", ".3f"),
    "startup_seconds": ("Seconds of start-up", ".2f"),
    "first_word_seconds": ("Seconds to the first word", ".2f"),
    "cpu_seconds": ("CPU seconds after start-up", ".2f"),
    "report_words": ("Words", ",.0f"),
    "prose_words": ("Words without the list of sources", ",.0f"),
    "model_calls": ("Model calls", ".1f"),
    "prose_calls": ("Writing calls", ".1f"),
    "claims_checked": ("Claims checked", ".1%"),
    "evidence_recall": ("The answering passage reaches the writer", ".1%"),
    "tokens_read": ("Tokens read", ",.0f"),
    "tokens_written": ("Tokens written", ",.0f"),
    "search_credits": ("Search credits", ".1f"),
    "dollars": ("Dollars, at Mercury 2's and Tavily's list prices", ".3f"),
}


def measure(
    base: str, product: str, case: Case, args: argparse.Namespace, *, watched: bool = False
) -> Figures:
    if product in PEERS:
        command = ["uv", "run", "-q", "--script", str(HERE / PEERS[product])]
        figures = run(base, command, case).figures
        if product != BASELINE:  # its evidence passes through summaries, which a script spoils
            del figures["evidence_recall"]
        return figures
    ask = ["ask", "--json", "--mode", "deep", "--depth", args.depth]
    settings = {"WELLREAD_CONTEXT_TOKENS": str(args.context or "")}
    done = run(base, [WELLREAD, *ask], case, settings)
    if not json.loads(done.output)["complete"]:
        print(f"Wellread's report is incomplete on: {case.brief}", file=sys.stderr)
    figures = done.figures | {"prose_words": words_in(done.report.rsplit("\n\n---\n\n", 1)[0])}
    if args.depth != "brief":
        # It skips sentences that are in a writing prompt, and here the summary's has them all.
        del figures["claims_checked"]
    if watched:  # in a run of its own, so that the timed command is the one that users have
        command = [sys.executable, str(HERE / "watched.py"), *ask]
        figures |= json.loads(run(base, command, case, settings).output)
    return figures


def table(by_product: dict[str, Figures]) -> Table:
    for figures in by_product.values():
        figures["whole_seconds"] = figures["seconds"] + figures["startup_seconds"]
        price = dollars(INCEPTION, round(figures["tokens_read"]), round(figures["tokens_written"]))
        if price is not None:
            figures["dollars"] = price + CREDIT_DOLLARS * figures["search_credits"]
    if baseline := by_product.get(BASELINE):
        for figures in by_product.values():
            for name in ("seconds", "whole_seconds"):
                figures[f"{name}_ratio"] = figures[name] / baseline[name]
    shown = Table("", *by_product, box=box.MARKDOWN)
    for name, (label, form) in ROWS.items():
        cells = [format(f[name], form) if name in f else "" for f in by_product.values()]
        if any(cells):
            shown.add_row(label, *cells)
    return shown


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="holds corpus_*.jsonl and questions_squad.jsonl")
    add("--products", nargs="+", choices=[OURS, *PEERS], default=[OURS, *PEERS])
    add("--briefs", type=int, default=10)
    add("--skip", type=int, default=1000, help="questions kept for tuning")
    add("--pace", type=float, default=1, help="0 turns the delays off")
    add("--depth", choices=DEPTHS, default="brief", help="Wellread's")
    add("--parts", type=int, help=f"questions in a brief; by default {PARTS}")
    add("--context", type=int, help="WELLREAD_CONTEXT_TOKENS: unset at brief depth, else 128000")
    add("--watched", type=int, default=3, help="briefs run again for the first word and the CPU")
    args = parser.parse_args()
    args.parts = args.parts or PARTS[args.depth]
    if args.depth != "brief":  # a model on loopback is taken to hold too little for these
        args.context = args.context or INCEPTION.context_tokens
    if min(args.briefs, args.parts) < 1:
        parser.error("--briefs and --parts must be 1 or more")
    if set(args.products) & set(PEERS) and not shutil.which("uv"):
        parser.error(f"the peers need uv: install it, or give --products {OURS}")
    return args


def main() -> None:
    args = options()
    rows = read_rows(args.data / "questions_squad.jsonl")[args.skip :]
    if len(rows) < args.briefs * args.parts:
        sys.exit(f"After --skip there are questions for only {len(rows) // args.parts} briefs.")
    briefs = [rows[n * args.parts :][: args.parts] for n in range(args.briefs)]
    runs: dict[str, list[Figures]] = {product: [] for product in args.products}
    with standin(args.data) as base:
        for product in runs:  # not counted: a first run installs, downloads and compiles
            measure(base, product, Case(briefs[0]), args)
        for n, parts in enumerate(briefs):
            for product, done in runs.items():
                case = Case(parts, args.pace)
                done.append(measure(base, product, case, args, watched=n < args.watched))
                print(f"{n + 1}. {product}: {done[-1]['seconds']:.1f} s", file=sys.stderr)
    print(f"Means of {args.briefs} briefs of {args.parts} parts, at pace {args.pace:g}.")
    Console(width=120).print(table({product: means(done) for product, done in runs.items()}))


if __name__ == "__main__":
    main()
