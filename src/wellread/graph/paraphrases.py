"""Asking a model whether remembered questions ask the same as a new one."""

from collections.abc import Sequence

from pydantic import BaseModel

from wellread.graph.prompting import fill
from wellread.graph.proposal import STRICT
from wellread.graph.vouching import Answers, vouched
from wellread.llm.client import Model, Prompt
from wellread.storage.journal import Journal
from wellread.text import flat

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
    prompt, step = compare_prompt(question, remembered), "Comparing it with remembered questions"
    said = await vouched(model, prompt, Comparison, answers, len(remembered), journal, step)
    return list(map(bool, said))


def compare_prompt(question: str, remembered: Sequence[str]) -> Prompt:
    pairs = [*((saved, question) for saved in remembered), CONTROL]
    lines = [
        f"{number}. Saved: {flat(saved)}\n   New: {flat(new)}"
        for number, (saved, new) in enumerate(pairs, 1)
    ]
    return fill("same", pairs="\n".join(lines))


def answers(reply: Comparison) -> Answers:
    return [(pair.number, pair.same) for pair in reply.pairs]
