"""How far deep research goes."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

Depth = Literal["brief", "standard", "thorough"]
DEPTHS: tuple[Depth, ...] = get_args(Depth)


@dataclass(frozen=True)
class Limits:
    parts: int
    credits: int  # one for each search
    tokens: int  # read by the model, in all its calls
    words: int
    rounds: int
    seconds: int  # of research, after which no further round starts


DEFAULT_LIMITS: dict[Depth, Limits] = {
    "brief": Limits(parts=5, credits=8, tokens=25_000, words=1200, rounds=3, seconds=60),
    "standard": Limits(parts=10, credits=25, tokens=120_000, words=3500, rounds=4, seconds=240),
    "thorough": Limits(parts=20, credits=60, tokens=400_000, words=7000, rounds=6, seconds=720),
}
LIMIT_SETTINGS: dict[str, tuple[Depth, str]] = {
    f"WELLREAD_{depth}_{limit.name}".upper(): (depth, limit.name)
    for depth in DEPTHS
    for limit in fields(Limits)
}


def reach(depth: Depth | None) -> int:
    """For comparing depths. An answer that is not deep research has none."""
    return DEPTHS.index(depth) if depth else -1
