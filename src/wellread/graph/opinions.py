"""Asking a model about claims: one call, or as few as its context allows."""

import asyncio
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from typing import Any, get_args

from pydantic import RootModel, model_validator

from wellread.errors import ModelError
from wellread.evidence.claims import Claim, Opinion
from wellread.graph.prompting import check_prompt
from wellread.llm.client import Model
from wellread.storage.journal import Journal

TOKENS_FOR_EACH = 20  # of the schema and the reply
_OPINIONS = list(get_args(Opinion))


class Verdicts(RootModel[dict[str, Opinion | None]]):
    """By claim number. An entry that cannot be read spoils none of the others."""

    @model_validator(mode="before")
    @classmethod
    def _lenient(cls, reply: object) -> dict[str, object]:
        if not (isinstance(reply, dict) and any(map(str.isdigit, reply))):
            raise ValueError("its keys must be the claims' numbers")
        return {key: value if value in _OPINIONS else None for key, value in reply.items()}

    def of(self, number: int) -> Opinion | None:
        return self.root.get(str(number))


@cache
def verdicts_on(count: int) -> type[Verdicts]:
    """The shape whose schema requires a verdict on each of so many claims."""
    numbers = [str(number) for number in range(1, count + 1)]

    class Numbered(Verdicts):
        @classmethod
        def model_json_schema(cls, *_: Any, **__: Any) -> dict[str, Any]:
            # Written out, since the model reads it and pydantic's would title every entry.
            return {
                "type": "object",
                "properties": {number: {"$ref": "#/$defs/v"} for number in numbers},
                "required": numbers,
                "additionalProperties": False,
                "$defs": {"v": {"type": "string", "enum": _OPINIONS}},
            }

    return Numbered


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
    key = f"verdicts {sha256(prompt.user.encode()).hexdigest()}"
    shape, tokens = verdicts_on(len(claims)), TOKENS_FOR_EACH * len(claims)
    try:
        reply = await journal.once(
            key, shape, partial(model.decide, prompt, shape, journal.spend, tokens)
        )
    except ModelError as error:
        await journal.step(f"Some claims could not be checked. {error}")
        return [None] * len(claims)
    return [reply.of(number) for number in range(1, len(claims) + 1)]
