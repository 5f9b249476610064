#!/usr/bin/env python3
"""Plays NTest at a fixed depth, from random openings that are about level. Each is played with both colours."""

import argparse
import random
import subprocess
from pathlib import Path

from timing import BIN

ENGINE = BIN / "sanban-othello"
OPENING_MOVES = 8
# From a one-sided opening each engine wins once, which says nothing about them.
MAX_LEAD = 2.0


def level_openings(count: int, seed: int) -> list[str]:
    draws = random.Random(seed)
    openings: dict[str, None] = {}
    with subprocess.Popen([ENGINE, "--no-book", "--depth", "8", "--hash", "2"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as engine:
        def ask(command: str) -> str:
            assert engine.stdin and engine.stdout
            print(command, file=engine.stdin, flush=True)
            reply = engine.stdout.readline()
            engine.stdout.readline()
            return reply[1:].strip()

        while len(openings) < count:
            ask("clear_board")
            moves = ""
            for ply in range(OPENING_MOVES):
                move = draws.choice(ask("gogui-rules_legal_moves").lower().split())
                ask(f"play {'bw'[ply % 2]} {move}")
                moves += move
            if ask("genmove b") != "pass" and abs(float(ask("sanban-score"))) <= MAX_LEAD:
                openings[moves] = None
    return list(openings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ntest", type=Path, help="the NTest executable, with its coefficients beside it and no book")
    parser.add_argument("out", type=Path, help="a folder for the tournament; the same command resumes it")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--ntest-depth", type=int, default=14)
    parser.add_argument("--nodes", type=int, default=450_000, help="for each of Sanban's moves")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    ntest = options.ntest.resolve()
    options.out.mkdir(parents=True, exist_ok=True)
    openings = options.out / "openings.txt"
    if not openings.exists():
        openings.write_text("\n\n".join(level_openings((options.games + 1) // 2, options.seed)) + "\n")
    raise SystemExit(subprocess.run([
        BIN / "sanban-match", "--game", "othello",
        "--engine", f"cmd={ENGINE}", "arg=--no-book", f"nodes={options.nodes}",
        "--engine", f"cmd={ntest}", f"dir={ntest.parent}", "arg=x", "proto=nboard", f"depth={options.ntest_depth}",
        "--games", str(options.games), "--openings", openings, "--out", options.out / "match"]).returncode)


if __name__ == "__main__":
    main()
