"""Asking a model whether remembered findings answer what would otherwise be searched for."""

from collections.abc import Sequence

from pydantic import BaseModel

from wellread.graph.prompting import fill, outside, within
from wellread.graph.proposal import STRICT
from wellread.graph.vouching import Answers, vouched
from wellread.llm.client import Model
from wellread.storage.journal import Journal
from wellread.text import flat

Need = tuple[str, Sequence[str]]  # what is asked, and the findings that may answer it

CONTROL: Need = ("When was the old harbour wall built?", ["The old harbour wall is of granite."])


class _Need(BaseModel):
    model_config = STRICT

    number: int
    lacking: str
    answered: bool


class Coverage(BaseModel):
    model_config = STRICT

    needs: list[_Need]


async def covered(
    model: Model, request: str, needs: Sequence[Need], journal: Journal
) -> list[bool]:
    """Only a yes or a no is taken from it, so it may see the user's own notes."""
    listed = [
        "\n".join([f"{number}. {flat(asked)}", *(f"   - {flat(text)}" for text in findings)])
        for number, (asked, findings) in enumerate([*needs, CONTROL], 1)
    ]
    prompt = fill("covered", request=within(request, 500), needs=outside("\n".join(listed)))
    step = "Seeing what memory already covers"
    return list(
        map(bool, await vouched(model, prompt, Coverage, _answers, len(needs), journal, step))
    )


def _answers(reply: Coverage) -> Answers:
    return [(need.number, need.answered) for need in reply.needs]
