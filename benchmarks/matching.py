"""How often memory would serve a different question, and how often a true duplicate."""

import argparse
import asyncio
from pathlib import Path

from benchmarks.predict import same
from benchmarks.rig import read_rows


def _share(served: list[bool]) -> str:
    return f"{sum(served)} of {len(served)} ({sum(served) / len(served):.1%})" if served else "none"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pairs_*.jsonl")
    for file in sorted(parser.parse_args().data.glob("pairs_*.jsonl")):
        rows = read_rows(file)
        # Rules are tuned on the even rows, counted from 0, so the odd ones are the fair measure.
        for name, half in [("even", rows[::2]), ("odd", rows[1::2])]:
            served: tuple[list[bool], list[bool]] = [], []
            for row in half:
                served[row["same"]].append(await same(row))
            wrong, right = map(_share, served)
            print(f"{file.stem}, {name} rows: different served, {wrong}; duplicates, {right}")


if __name__ == "__main__":
    asyncio.run(main())
