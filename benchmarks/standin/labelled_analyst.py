"""An analyst who knows a question's labelled steps: an upper bound on what a model could ask.

It asks a step only once the prompt has shown it the answers that the step builds on.
"""

import re

Step = dict[str, str]  # a `question`, in which #1 stands for the first step's `answer`

_EARLIER = re.compile(r"#(\d)")


def next_queries(steps: list[Step], prompt: str) -> list[str]:
    def answer(reference: re.Match[str]) -> str:
        return steps[int(reference[1]) - 1]["answer"]

    def is_shown(text: str) -> bool:
        bare = re.escape(text.removeprefix("the "))
        return bool(re.search(rf"(?i)(?<!\w){bare}(?!\w)", prompt))

    ready = [s for s in steps if all(is_shown(answer(r)) for r in _EARLIER.finditer(s["question"]))]
    queries = (
        " ".join(_EARLIER.sub(answer, s["question"]).replace(">>", "").split()) for s in ready
    )
    return [query for query in queries if query not in prompt][::-1]  # the furthest step first
