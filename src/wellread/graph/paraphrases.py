"""Asking a model whether remembered questions ask the same as a new one."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256

from pydantic import BaseModel

from wellread.errors import ModelError
from wellread.graph.prompting import fill
from wellread.graph.proposal import STRICT
from wellread.llm.client import Model, Prompt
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
    prompt, refused = compare_prompt(question, remembered), [False] * len(remembered)
    if 2 * prompt.tokens > model.provider.context_tokens:  # cut short, two requests could agree
        return refused
    await journal.step("Comparing it with remembered questions")
    key = f"same {sha256(prompt.user.encode()).hexdigest()}"
    call = partial(model.decide, prompt, Comparison, journal.spend)
    try:
        return read_comparison(await journal.once(key, Comparison, call), len(remembered))
    except ModelError:
        return refused


def compare_prompt(question: str, remembered: Sequence[str]) -> Prompt:
    pairs = [*((saved, question) for saved in remembered), CONTROL]
    lines = [
        f"{number}. Saved: {flat(saved)}\n   New: {flat(new)}"
        for number, (saved, new) in enumerate(pairs, 1)
    ]
    return fill("same", pairs="\n".join(lines))


def read_comparison(reply: Comparison, count: int) -> list[bool]:
    """A pair that is left out, or is answered for in two ways, is not the same."""
    *said, control = ({p.same for p in reply.pairs if p.number == n + 1} for n in range(count + 1))
    return [control == {False} and answers == {True} for answers in said]
