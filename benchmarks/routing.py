"""Shelf life and small talk with no model. Tune on the even rows, and report the odd ones."""

import argparse
import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.predict import intent, life
from benchmarks.rig import read_rows
from wellread.graph.small_talk import is_small_talk, may_be_small_talk, sounds_like_small_talk

HALVES = {"even": 0, "odd": 1}
Rows = Callable[[str], list[Any]]


def share(found: Sequence[bool]) -> str:
    return f"{sum(found) / len(found):.1%} ({sum(found)})"


def messages(rows: Rows) -> dict[str, list[str]]:
    """Small talk first. All the others should be searched."""
    squad = [row["question"] for row in rows("questions_squad")]
    corpora = ("corpus_squad", "corpus_hotpotqa", "corpus_musique")
    return {
        "smalltalk_clinc": [row["text"] for row in rows("smalltalk_clinc")],
        "questions_squad": squad,
        "questions_squad, no title": [question.split(": ", 1)[-1] for question in squad],
        "pairs_qqp": [row[side] for row in rows("pairs_qqp") for side in "ab"],
        **{
            name: [row["question"] for row in rows(name)]
            for name in ("freshness_freshqa", "queries_deepresearchbench", "xquad/questions")
        },
        "page titles": [row["title"] for name in corpora for row in rows(name)],
    }


async def measure(rows: Rows) -> None:
    for changes in ("fast", "slow", "never"):
        lives = [await life(row) for row in rows("freshness_freshqa") if row["changes"] == changes]
        called = (f"{k} {share([it == k for it in lives])}" for k in ("fast", "slow", "stable"))
        print(f"  {len(lives)} {changes}-changing, called: {', '.join(called)}")
    for name, texts in messages(rows).items():
        figures = {
            "conversation": [await intent({"text": text}) == "conversation" for text in texts],
            "by words alone": [is_small_talk(text) for text in texts],
            "embedded": [sounds_like_small_talk(t) and not is_small_talk(t) for t in texts],
            "open to a model": [is_small_talk(t) or may_be_small_talk(t) for t in texts],
        }
        print(f"  {len(texts)} {name}:", ", ".join(f"{k} {share(v)}" for k, v in figures.items()))


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the reference data")
    parser.add_argument("--half", choices=HALVES, help="only these rows, counting from 0")
    given = parser.parse_args()
    for half in [given.half] if given.half else HALVES:

        def rows(name: str, start: int = HALVES[half]) -> list[Any]:
            return read_rows(given.data / f"{name}.jsonl")[start::2]

        print(f"{half} rows")
        await measure(rows)


if __name__ == "__main__":
    asyncio.run(main())
