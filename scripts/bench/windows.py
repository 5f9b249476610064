#!/usr/bin/env python3
"""Runs each engine's `bench` on Linux and under Wine in turn. Build with `scripts/package windows` first."""

import argparse
import os
import subprocess

from timing import BIN, timed_run

WINDOWS = BIN.parent / "windows"


def bench(*command: str) -> tuple[int, int]:
    """The nodes, and their rate by the program's own clock, which leaves out the start of Wine."""
    nodes, _, rate, _ = timed_run(command)[1].splitlines()[-1].split()
    return int(nodes), int(rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["shogi", "othello", "puyo"], help="default: all three")
    parser.add_argument("--isa", default="avx2", help="the code path (default avx2)")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    os.environ |= {"WINEPREFIX": str(WINDOWS / "wine"), "WINEDEBUG": "-all"}
    # Wine's services would hold the pipes of the program that starts them, and compete with it.
    subprocess.run(["wineboot"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    for game in arguments.games:
        work = ["bench", "--isa", arguments.isa]
        runs = [(bench(str(BIN / f"sanban-{game}"), *work), bench("wine", f"{WINDOWS}/bin/sanban-{game}.exe", *work))
                for _ in range(arguments.rounds)]
        (nodes, linux), (wine_nodes, wine) = (max(column) for column in zip(*runs))
        if nodes != wine_nodes:
            raise SystemExit(f"{game}: {nodes} nodes on Linux, but {wine_nodes} under Wine")
        print(f"{game}: {nodes} nodes on both; {linux} nps on Linux, {wine} under Wine, {wine / linux:.0%}")


if __name__ == "__main__":
    main()
