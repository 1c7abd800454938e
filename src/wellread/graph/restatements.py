"""Asking a model whether a new statement is an old one in other words."""

from collections.abc import Sequence

from wellread.graph.paraphrases import Comparison, answers
from wellread.graph.prompting import fill, outside
from wellread.graph.vouching import vouched
from wellread.llm.client import Model
from wellread.storage.journal import Journal

CONTROL = ("The council plans to close the old library.", "The council has closed the old library.")


async def restated(
    model: Model, pairs: Sequence[tuple[str, str]], journal: Journal
) -> list[bool | None]:
    lines = [f"{n}. Old: {old}\n   New: {new}" for n, (old, new) in enumerate([*pairs, CONTROL], 1)]
    prompt = fill("restated", pairs=outside("\n".join(lines)))
    step = "Telling changes from rewording"
    return await vouched(model, prompt, Comparison, answers, len(pairs), journal, step)
