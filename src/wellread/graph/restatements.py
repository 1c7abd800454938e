"""Asking a model whether a new statement is an old one in other words."""

from collections.abc import Sequence

from wellread.graph.paraphrases import Comparison, answers
from wellread.graph.prompting import fill, outside
from wellread.graph.vouching import vouched
from wellread.llm.client import Model
from wellread.storage.journal import Journal

# Both answers are acted on here, so there is a control for each.
CONTROLS = {
    ("The council plans to close the library.", "The council has closed the library."): False,
    ("The ferry sails twice a day.", "There are two sailings of the ferry daily."): True,
}


async def restated(
    model: Model, pairs: Sequence[tuple[str, str]], journal: Journal
) -> list[bool | None]:
    lines = [
        f"{n}. Old: {old}\n   New: {new}" for n, (old, new) in enumerate([*pairs, *CONTROLS], 1)
    ]
    prompt = fill("restated", pairs=outside("\n".join(lines)))
    step, controls = "Telling changes from rewording", list(CONTROLS.values())
    return await vouched(model, prompt, Comparison, answers, len(pairs), journal, step, controls)
