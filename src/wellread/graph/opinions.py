"""Asking a model about claims: one call, or as few as its context allows."""

import asyncio
from collections.abc import Sequence
from functools import partial
from hashlib import sha256

from pydantic import BaseModel, ConfigDict

from wellread.errors import ModelError
from wellread.evidence.claims import Claim, Opinion
from wellread.graph.prompting import check_prompt
from wellread.llm.client import Model
from wellread.storage.journal import Journal

TOKENS_FOR_EACH = 20  # of the reply
_STRICT = ConfigDict(json_schema_extra={"additionalProperties": False})


class _Entry(BaseModel):
    model_config = _STRICT

    claim: int
    verdict: Opinion


class Verdicts(BaseModel):
    model_config = _STRICT

    verdicts: list[_Entry]


async def opinions(model: Model, claims: Sequence[Claim], journal: Journal) -> list[Opinion | None]:
    """None for each claim that the model did not answer for, or answered for in two ways."""
    context = model.provider.context_tokens
    prompt = check_prompt(claims)
    if prompt.tokens + TOKENS_FOR_EACH * len(claims) + 200 > context:
        if len(claims) == 1:
            return [None]
        half = len(claims) // 2
        parts = (opinions(model, part, journal) for part in (claims[:half], claims[half:]))
        return [opinion for part in await asyncio.gather(*parts) for opinion in part]
    key = f"check {sha256(prompt.user.encode()).hexdigest()}"
    try:
        reply = await journal.once(
            key, Verdicts, partial(model.decide, prompt, Verdicts, journal.spend)
        )
    except ModelError as error:
        await journal.step(f"Some claims could not be checked. {error}")
        return [None] * len(claims)
    given = [{e.verdict for e in reply.verdicts if e.claim == n} for n in range(1, len(claims) + 1)]
    return [verdicts.pop() if len(verdicts) == 1 else None for verdicts in given]
