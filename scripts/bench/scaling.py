#!/usr/bin/env python3
"""Gives the engines inputs near their limits and a tenth of that, with 2 GiB of address space.

It prints the CPU time and the peak memory of each, which should grow no faster than the input. It needs GNU time.
"""

import argparse
import resource
import subprocess
import tempfile
from collections.abc import Callable

from timing import BIN

CYCLE = ["▲５八玉", "△５二玉", "▲５九玉", "△５一玉"]
GAME = "f5d6c5f4e3d3e6g5c6f3g4f6c4c3d2c2f2e2g3e7h6f1b3h3h4d7d1e1c1b1c7b4a4a5a6b6b5d8h2a2a3a7\n\n"

# A title, a command, and its input for a count, with the count that comes near the limit.
CASES: list[tuple[str, str, Callable[[int], str], int]] = [
    ("A USI line", "shogi", lambda n: f"position startpos moves{' 2h3h 8b7b 3h2h 7b8b' * n}\ngo depth 1\n", 52_000),
    ("A Puyo request", "puyo", lambda n: f'{{"field": [], "pairs": ["RG"], "nodes": 9, "id": [{"0," * n}0]}}', 520_000),
    ("A CSA game", "shogi convert - --to kif", lambda n: "PI\n+\n" + "+2838HI\n-8272HI\n+3828HI\n-7282HI\n" * n,
     520_000),
    ("KI2 variations", "shogi view -", lambda n: "▲５八玉\n" + "".join(
        f"変化：{i + 1}手\n{CYCLE[i % 4]}{CYCLE[(i + 1) % 4]}\n" for i in range(n)), 10_000),
    ("Many shogi games", "shogi convert - --to csa", lambda n: "startpos moves 7g7f 3c3d 2g2f 8c8d\n" * n, 500_000),
    ("An SGF game", "othello convert - --to sgf", lambda n: f"(;GM[2]{';C[a comment]' * n})", 1_280_000),
    ("SGF variations", "othello view -", lambda n: f"(;GM[2]{'(;C[a])(;C[b]' * n}{')' * n})", 10_000),
    ("Many Othello games", "othello convert - --to sgf", lambda n: GAME * n, 100_000)]


def measure(command: str, text: str) -> str:
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        program, *arguments = command.split()
        done = subprocess.run(["time", "--format", "%U %S %M", f"{BIN}/sanban-{program}", *arguments], stdin=file,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return f"{len(text.encode()) / 1e6:.2f} MB in {user + system:.2f} s and {kilobytes / 1024:.0f} MB"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    for title, command, make, count in CASES:
        print(f"{title}: {measure(command, make(count // 10))}; {measure(command, make(count))}", flush=True)


if __name__ == "__main__":
    main()
