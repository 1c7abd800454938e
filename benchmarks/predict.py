"""The product's no-model judgements. Reads JSON Lines on stdin, and prints a JSON value a line."""

import argparse
import asyncio
import json
import sys
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import regex

from wellread.evidence.embedder import Embedder
from wellread.evidence.support import support
from wellread.graph.likeness import Likeness
from wellread.graph.route import Asked
from wellread.graph.rules import route_by_rules
from wellread.memory.context import stands_alone
from wellread.memory.same import is_same
from wellread.memory.shelf_life import shelf_life
from wellread.settings import Settings
from wellread.storage.tables import now
from wellread.text import flat


@cache
def _embedder() -> Embedder:
    return Embedder(Settings.load())


async def same(row: dict[str, Any]) -> bool:
    """Whether a note on `a` would be served as the answer to `b`, age aside."""
    a, b = row["a"], row["b"]
    if not (stands_alone(a) and stands_alone(b) and is_same(a, b, 1)):
        return False  # however near they are, so there is no need to embed them
    first, second = await _embedder().embed([a, b])
    return is_same(a, b, float(first @ second))


def as_claim(text: str) -> str:
    """Without its marks, as the checker gets a finding."""
    return flat(regex.sub(r"\s?\[\d{1,3}(?:, ?\d{1,3})*\]", "", text))


async def verdict(row: dict[str, Any]) -> str:
    return support(as_claim(row["claim"]), row["source"]).judgement[0]


async def life(row: dict[str, Any]) -> str:
    return shelf_life(row["question"])


@cache
def _likeness() -> Likeness:
    return Likeness(_embedder())


async def intent(row: dict[str, Any]) -> str:
    asked = Asked(row["text"], [], now().date())
    return (await _likeness().route(asked, route_by_rules(asked))).intent


KINDS: dict[str, Callable[[dict[str, Any]], Awaitable[object]]] = {
    "same": same,
    "verdict": verdict,
    "shelf-life": life,
    "intent": intent,
}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    judge = KINDS[parser.parse_args().kind]
    for line in filter(str.strip, sys.stdin):
        print(json.dumps(await judge(json.loads(line))))


if __name__ == "__main__":
    asyncio.run(main())
