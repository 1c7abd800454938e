"""Yes-or-no questions to a model, on which memory relies."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import TypeVar

from pydantic import BaseModel

from wellread.errors import ModelError
from wellread.llm.client import Model, Prompt
from wellread.storage.journal import Journal

M = TypeVar("M", bound=BaseModel)
Answers = list[tuple[int, bool]]  # by number, from 1


async def vouched(
    model: Model,
    prompt: Prompt,
    shape: type[M],
    answers: Callable[[M], Answers],
    count: int,
    journal: Journal,
    step: str,
) -> list[bool | None]:
    """The prompt has one question more than `count`: a control, to which the answer is no.

    None is no answer.
    """
    if 2 * prompt.tokens > model.provider.context_tokens:  # cut short, it could seem to agree
        return [None] * count
    await journal.step(step)
    key = f"vouch {sha256(prompt.user.encode()).hexdigest()}"
    call = partial(model.decide, prompt, shape, journal.spend)
    try:
        return believed(answers(await journal.once(key, shape, call)), count)
    except ModelError:
        return [None] * count


def believed(answers: Answers, count: int) -> list[bool | None]:
    """A small model agrees to anything, so one that agrees to the control is not believed.

    Nor is it on a question that it leaves out, or answers in two ways.
    """
    *said, control = ({yes for number, yes in answers if number == n + 1} for n in range(count + 1))
    return [True in each if control == {False} and len(each) == 1 else None for each in said]
