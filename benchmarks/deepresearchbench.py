"""Runs DeepResearch Bench's requests through deep research, with your own keys and settings.

OUT is that benchmark's input: a line of `id`, `prompt` and `article` for each finished report.
Put it in its data/test_data/raw_data to have it scored; nothing is scored here.
The same command goes on from where it stopped.
"""

import argparse
import asyncio
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.rig import read_rows
from wellread.assistant import Assistant
from wellread.depth import DEPTHS, Depth
from wellread.errors import UsageError, WellreadError
from wellread.interfaces.research import continuing
from wellread.report.markdown import Markdown
from wellread.settings import Settings
from wellread.text import counted
from wellread.turn import Turn

Row = dict[str, Any]

FAILURES_IN_A_ROW = 2  # then credit has run out or a service is down, and going on would waste


def read(file: Path) -> list[Row]:
    """Some copies of the requests call the `prompt` a `question`."""
    try:
        return [
            row | {"id": row["id"], "prompt": row["prompt" if "prompt" in row else "question"]}
            for row in read_rows(file)
        ]
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError):
        raise UsageError(f"Each line of {file} must be JSON with an id and a prompt.") from None


def save(out: Path, rows: list[Row]) -> None:
    """All at once, so that a stop cannot leave half a line."""
    draft = out.with_name(f"{out.name}.new")
    draft.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    draft.replace(out)


async def most_cost(assistant: Assistant, depth: Depth, requests: int) -> str:
    limits, model = assistant.settings.limits(depth), assistant.models[0]
    credits, tokens = requests * limits.credits, requests * limits.tokens
    # No limit covers what a model writes and reasons, so that is put as high as what it reads.
    each = await model.price(limits.tokens, limits.tokens)
    searching = credits * assistant.services.engine.credit_dollars
    price = (
        f"up to ${searching:,.2f} for search, and an unknown sum for the model"
        if each is None
        else f"up to ${searching + requests * each:,.2f}, if the model writes as much as it reads"
    )
    return (
        f"{counted(requests, 'request')} at {depth} depth with {model.provider.model}: at most "
        f"{credits:,} search credits and {tokens:,} tokens read. At list prices that is {price}."
    )


def fault(turn: Turn) -> str | None:
    """Why this is not a finished report."""
    report = turn.report
    if not report:
        return turn.error or "It was stopped."
    if report.complete and report.model and report.citations.sources:
        return None
    return " ".join(report.notices) or "The model wrote no cited report."


async def research(assistant: Assistant, user: str, row: Row, tried: list[Turn]) -> Turn:
    """A research that was cut short is continued, so that its searches are not paid for again."""
    last = tried[-1] if tried else None
    if last and last.can_continue:
        turn = await assistant.ask(user, continuing(last), conversation=last.conversation)
    else:
        if last:  # or the request would be read as a follow-up to itself
            await assistant.conversations.delete(user, last.conversation)
        turn = await assistant.ask(
            user, row["prompt"], conversation=_conversation(row), mode="deep", fresh=True
        )
    return await assistant.outcome(user, turn.id)


async def run(
    settings: Settings, args: argparse.Namespace, requests: list[Row], done: list[Row]
) -> int:
    out: Path = args.out
    left = [row for row in requests if row["id"] not in {finished["id"] for finished in done}]
    # A store of its own, so that the user's memory neither answers nor changes.
    apart = {"home": out.with_name(f"{out.name}.data"), "database_url": None, "chroma_url": None}
    depth = args.depth or settings.depth
    async with Assistant(settings.model_copy(update=apart | {"depth": depth})) as assistant:
        if not assistant.models:
            raise UsageError("Set a model first; see docs/settings.md.")
        print(await most_cost(assistant, depth, len(left)))
        if left and not (args.yes or _agrees()):
            raise UsageError("Nothing was run. Add --yes to start without being asked.")
        user, failures = (await assistant.accounts.admin()).id, 0
        tried = {
            row["id"]: await assistant.turns.of_conversation(user, _conversation(row))
            for row in left
        }
        # Those that failed before come last, so that they cannot hold up the rest.
        for row in sorted(left, key=lambda row: len(tried[row["id"]])):
            turn = await research(assistant, user, row, tried[row["id"]])
            if (problem := fault(turn)) or not turn.report:
                print(f"{row['id']}: not finished. {problem}")
                if (failures := failures + 1) == FAILURES_IN_A_ROW:
                    break
                continue
            # Its [n] marks and numbered links are a form that the benchmark reads citations from.
            article = Markdown().report(turn.report.but(hints=[]))
            done.append({"id": row["id"], "prompt": row["prompt"], "article": article})
            save(out, done)
            print(f"{row['id']}: {turn.receipt}", flush=True)
            failures = 0
    missing = {row["id"] for row in requests} - {row["id"] for row in done}
    print(f"{len(requests) - len(missing)} of {counted(len(requests), 'report')} in {out}.")
    if missing:
        print("Mend what is named above, and run the same command to go on.")
    return int(bool(missing))


def _conversation(row: Row) -> str:
    return f"request-{row['id']}"


def _agrees() -> bool:
    return sys.stdin.isatty() and input("Start? [y/N] ").strip().lower() in ("y", "yes")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queries", type=Path, help="its data/prompt_data/query.jsonl")
    parser.add_argument("out", type=Path, help="such as wellread.jsonl; runs are kept in OUT.data")
    parser.add_argument("--depth", choices=DEPTHS, help="if not WELLREAD_DEPTH")
    parser.add_argument("--count", type=int, help="only the first so many requests")
    parser.add_argument("--yes", action="store_true", help="start without being asked")
    args = parser.parse_args(argv)
    try:
        requests = read(args.queries)[: args.count]
        done = read(args.out) if args.out.exists() else []
        return asyncio.run(run(Settings.load(), args, requests, done))
    except WellreadError as error:
        print(error, file=sys.stderr)
        return 2
    except (KeyboardInterrupt, EOFError):
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
