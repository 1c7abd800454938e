"""Yes-or-no questions to a model, on which memory relies."""

from collections.abc import Callable, Sequence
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
    controls: Sequence[bool] = (False,),
) -> list[bool | None]:
    """After `count` questions the prompt has controls, with those answers. None is no answer."""
    if 2 * prompt.tokens > model.provider.context_tokens:  # cut short, it could seem to agree
        return [None] * count
    await journal.step(step)
    key = f"vouch {sha256(prompt.user.encode()).hexdigest()}"
    call = partial(model.decide, prompt, shape, journal.spend)
    try:
        return believed(answers(await journal.once(key, shape, call)), count, controls)
    except ModelError:
        return [None] * count


def believed(
    answers: Answers, count: int, controls: Sequence[bool] = (False,)
) -> list[bool | None]:
    """A small model gives one answer to everything, so one that fails a control is not believed.

    Nor is it on a question that it leaves out, or answers in two ways.
    """
    numbers = range(1, count + len(controls) + 1)
    said = [{yes for number, yes in answers if number == n} for n in numbers]
    sound = said[count:] == [{right} for right in controls]
    return [True in each if sound and len(each) == 1 else None for each in said[:count]]
