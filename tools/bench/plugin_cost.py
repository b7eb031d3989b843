#!/usr/bin/env python3
"""Compares clang-tidy's CPU time with the plugin's checks and with its own mpi-*.

    plugin_cost.py -p BUILD [FILE...] [-- EXTRA FLAGS]
    plugin_cost.py FILE... -- FLAGS

The two sides take turns on each file, so that a busy machine slows both alike.
A file that either side cannot parse is named and left out.
"""

import random
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import analysers
from command_line import Parser
from database import database_sources
from measure import measure

SIDES = {
    "stock": analysers.STOCK_TIDY,
    "plugin": [*analysers.plugin_tidy(strict=False), "--config={}"],
}


def median_costs(
    source: Path, arguments: list[str], repeats: int
) -> dict[str, float] | None:
    seconds: dict[str, list[float]] = {side: [] for side in SIDES}
    for repeat in range(repeats):
        for side in sorted(SIDES, reverse=repeat % 2 == 1):
            cost = measure([*SIDES[side], "--quiet", source, *arguments])
            if cost.process.returncode:
                failure = analysers.describe_failure(cost.process)
                print(f"left out {source}: {side}: {failure}", file=sys.stderr)
                return None
            seconds[side].append(cost.cpu_seconds)
    return {side: statistics.median(samples) for side, samples in seconds.items()}


def main() -> None:
    parser = Parser(__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, help="default: all in the database"
    )
    parser.add_argument(
        "-p", dest="build", type=Path, help="folder of a compile database"
    )
    parser.add_argument(
        "--repeats", type=int, default=3, help="runs of each side per file"
    )
    parser.add_argument(
        "--sample", type=int, metavar="N", help="a seeded choice of N files"
    )
    options, flags = parser.parse_with_flags()

    sources = options.files
    if options.build:
        sources = sources or database_sources(options.build)
        arguments = [f"-p={options.build}", *(f"--extra-arg={flag}" for flag in flags)]
    else:
        arguments = ["--", *flags]
    if options.sample and options.sample < len(sources):
        sources = random.Random(0).sample(sources, options.sample)

    results = (median_costs(source, arguments, options.repeats) for source in sources)
    costs = [cost for cost in results if cost]
    if not costs:
        parser.error("no file could be measured")
    stock, plugin = (sum(cost[side] for cost in costs) for side in ("stock", "plugin"))
    print(f"{len(costs)} of {len(sources)} files, median CPU of {options.repeats} runs")
    print(f"clang-tidy's mpi-*  {stock:8.2f} s")
    print(f"the plugin          {plugin:8.2f} s")
    print(f"ratio               {plugin / stock:8.3f}")


if __name__ == "__main__":
    main()
