#!/usr/bin/env python3
"""Compares Othello perft with Edax's, on one thread and without a hash table."""

import argparse
import re
from pathlib import Path

from timing import BIN, compare, timed_run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edax", type=Path, help="the Edax executable, with data/eval.dat beside it")
    parser.add_argument("--depth", type=int, default=12)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    edax = options.edax.resolve()
    counts: set[int] = set()

    def ours() -> float:
        seconds, output = timed_run([BIN / "sanban-othello", "perft", str(options.depth)])
        counts.add(int(output.split()[-1]))
        return seconds

    def run_edax(depth: int) -> tuple[float, str]:
        return timed_run([edax, "-n", "1", "-l", "1", "-book-usage", "off"], f"perft {depth}\n", edax.parent)

    def peer() -> float:
        # Edax counts every depth up to the one asked for. The difference leaves out those, and its start-up.
        seconds, output = run_edax(options.depth)
        row = re.search(rf"^ *{options.depth}, *(\d+),", output, re.MULTILINE)
        if row is None or counts != {int(row[1])}:
            raise SystemExit(f"Edax does not report our count of {counts}:\n{output}")
        return seconds - run_edax(options.depth - 1)[0]

    compare(f"perft {options.depth}", ours, peer, options.rounds)


if __name__ == "__main__":
    main()
