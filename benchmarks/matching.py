"""How often memory would serve a different question, and how often a true duplicate."""

import argparse
import asyncio
from pathlib import Path

from benchmarks.predict import same
from benchmarks.rig import read_rows


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pairs_*.jsonl")
    for file in sorted(parser.parse_args().data.glob("pairs_*.jsonl")):
        served: tuple[list[bool], list[bool]] = [], []
        for row in read_rows(file):
            served[row["same"]].append(await same(row))
        wrong, right = (f"{sum(group)} of {len(group)}" for group in served)
        print(f"{file.stem}: different questions served, {wrong}; duplicates served, {right}")


if __name__ == "__main__":
    asyncio.run(main())
