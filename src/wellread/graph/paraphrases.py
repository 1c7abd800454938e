"""Asking a model whether remembered questions ask the same as a new one."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256

from pydantic import BaseModel

from wellread.errors import ModelError
from wellread.graph.prompting import fill
from wellread.graph.proposal import STRICT
from wellread.llm.client import Model
from wellread.storage.journal import Journal
from wellread.text import flat

# A small model agrees to anything. One that passes this pair is not believed on the others.
CONTROL = ("Why does my puppy keep biting?", "How do I stop my puppy from biting?")


class _Pair(BaseModel):
    model_config = STRICT

    number: int
    difference: str
    same: bool


class Comparison(BaseModel):
    model_config = STRICT

    pairs: list[_Pair]


async def confirmed(
    model: Model, question: str, remembered: Sequence[str], journal: Journal
) -> list[bool]:
    """The call writes no search query, so it may see the user's own notes."""
    pairs = [*((saved, question) for saved in remembered), CONTROL]
    lines = [
        f"{number}. Saved: {flat(saved)}\n   New: {flat(new)}"
        for number, (saved, new) in enumerate(pairs, 1)
    ]
    prompt = fill("same", pairs="\n".join(lines))
    refused = [False] * len(remembered)
    if 2 * prompt.tokens > model.provider.context_tokens:  # cut short, two requests could agree
        return refused
    await journal.step("Comparing it with remembered questions")
    key = f"same {sha256(prompt.user.encode()).hexdigest()}"
    try:
        call = partial(model.decide, prompt, Comparison, journal.spend)
        reply = await journal.once(key, Comparison, call)
    except ModelError:
        return refused
    *said, control = ({p.same for p in reply.pairs if p.number == n + 1} for n in range(len(pairs)))
    return [answers == {True} for answers in said] if control == {False} else refused
