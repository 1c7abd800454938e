"""Reading what a model sent: without its reasoning, and as JSON where that was asked for."""

import json
from typing import Any, TypeVar

import regex
from pydantic import BaseModel
from pydantic_core import from_json

M = TypeVar("M", bound=BaseModel)

_TAG = "(?:think|thinking|thought|reasoning)"
# Only at the start: further on, the tag is what the report is about.
_REASONING = regex.compile(
    rf"(?is)\A(?:\s*<{_TAG}>.*?(?:</{_TAG}>|\Z))+"
    rf"|\A(?:(?!<{_TAG}>).)*?</think>(?=\s*\n|\S|\Z)(?!`)"  # some chat templates open it themselves
)
_TAG_BEGUN = regex.compile(r"\A\s*<[a-z]{0,9}\Z")
_LOOP_CHARS = 100
_LOOP_TIMES = 5


def without_reasoning(text: str) -> str:
    """Takes the whole text so far, since a tag may be split between two chunks of a stream."""
    if "<" in text:
        text = _TAG_BEGUN.sub("", _REASONING.sub("", text))
    return text.lstrip()


def before_loop(text: str) -> str | None:
    """If the text ends by repeating itself over and over, the part before the repeats."""
    tail = text[-_LOOP_CHARS:]
    if text.count(tail) < _LOOP_TIMES or not tail:
        return None
    first = text.index(tail)
    return text[: text.index(tail, first + 1)]


def read_json(text: str, shape: type[M]) -> M:
    """The first JSON object in the text, whatever is around it. Raises ValueError."""
    text = without_reasoning(text)
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_agreed)
    value, _ = decoder.raw_decode(text, max(text.find("{"), 0))
    return shape.model_validate(value)


def read_begun(text: str) -> Any:
    """The whole values of a JSON object that is still being written, or None."""
    text = without_reasoning(text)
    try:
        return from_json(text[text.index("{") :], allow_partial=True)
    except ValueError:
        return None


def _agreed(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A key that is given two values gets neither."""
    agreed: dict[str, object] = {}
    for key, value in pairs:
        if agreed.setdefault(key, value) != value:
            agreed[key] = None
    return agreed
