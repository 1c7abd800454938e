"""How often the answering passage reaches the writer, or the reply, and at what cost.

Each SQuAD question is put to `wellread ask`, with an empty data folder and no delays.
"""

import argparse
import json
from pathlib import Path

from benchmarks.measures import Case, means, run
from benchmarks.rig import WELLREAD, read_rows, standin

SHOWN = ("evidence_recall", "model_calls", "tokens_read", "search_credits", "report_words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpus_*.jsonl and questions_squad.jsonl")
    parser.add_argument("--skip", type=int, default=1000, help="rows kept for tuning")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--no-model", action="store_true", help="measure quote mode")
    args = parser.parse_args()
    rows = read_rows(args.data / "questions_squad.jsonl")[args.skip :][: args.count]
    cases = [Case([row], model=not args.no_model) for row in rows]
    with standin(args.data) as base:
        figures = means([run(base, [WELLREAD, "ask", "--json"], case).figures for case in cases])
    print(json.dumps({name: figures[name] for name in SHOWN}))


if __name__ == "__main__":
    main()
