#!/usr/bin/env python3
"""Times the Othello solver against Edax's or Zebra's, or on several threads against one, and checks every score."""

import argparse
import random
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import BIN, timed_run

ENGINE = BIN / "sanban-othello"
# Solved at once, so that it shows what a program takes to start.
TRIVIAL = "X" * 61 + "O-- X"
RANDOM_PLIES = 8
# Each empty square more than doubles the time, so an even mix would be decided by its few largest positions.
FRESH_EMPTIES = [22, 23, 24, 25, 26, 22, 23, 24, 22, 23, 25, 22]


@dataclass
class Problem:
    position: str
    score: int | None = None

    @property
    def empties(self) -> int:
        return self.position.count("-")


@dataclass
class Solution:
    score: int
    move: str
    nodes: int
    seconds: float
    cpu_seconds: float


def read_problems(path: Path) -> list[Problem]:
    """One position a line, which may be followed by its best move and score, as in "; A2:+38"."""
    lines = re.findall(r"^([XO-]{64} [XO])(?:; *\w+:([+-]?\d+))?", path.read_text(), re.MULTILINE)
    return [Problem(position, int(score) if score else None) for position, score in lines]


def play_until(empties: int, chance: random.Random) -> Problem | None:
    """The engine plays itself after a few random moves. None where that game ends too early."""
    with subprocess.Popen([ENGINE, "--depth", "6"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(command: str) -> str:
            assert engine.stdin and engine.stdout
            print(command, file=engine.stdin, flush=True)
            return "".join(iter(engine.stdout.readline, "\n"))[1:].strip()

        while moves := ask("gogui-rules_legal_moves").split():
            side = ask("gogui-rules_side_to_move")
            cells = "".join(reversed(ask("gogui-rules_board").splitlines())).replace(" ", "").replace(".", "-")
            if cells.count("-") <= empties and moves != ["pass"]:
                return Problem(f"{cells} {'X' if side == 'black' else 'O'}")
            ask(f"play {side} {chance.choice(moves)}" if cells.count("-") > 60 - RANDOM_PLIES else f"genmove {side}")
    return None


def fresh_problems(count: int, seed: int) -> list[Problem]:
    chance = random.Random(seed)
    problems: list[Problem] = []
    while len(problems) < count:
        if problem := play_until(FRESH_EMPTIES[len(problems) % len(FRESH_EMPTIES)], chance):
            problems.append(problem)
    return problems


def solve(position: str, threads: int, megabytes: int) -> Solution:
    cpu_seconds, output = timed_run([ENGINE, "solve", "-", f"--threads={threads}", f"--hash={megabytes}"], position)
    score, move, nodes, seconds = output.split()
    return Solution(int(score), move, int(nodes), float(seconds), cpu_seconds)


def solve_with_zebra(zebra: Path, position: str) -> tuple[int, float]:
    """The score for the side to move, and the CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        script, answer = Path(folder, "in"), Path(folder, "out")
        script.write_text(position + "\n")
        seconds, _ = timed_run([zebra, "-n", "1", "-e", "0", "-script", script, answer], folder=zebra.parent)
        black, white = map(int, re.findall(r"\d+", answer.read_text())[:2])
    return (black - white if position.endswith("X") else white - black), seconds


def solve_with_edax(edax: Path, position: str) -> tuple[int, float]:
    with tempfile.TemporaryDirectory() as folder:
        problems = Path(folder, "in.obf")
        problems.write_text(position + ";\n")
        seconds, output = timed_run([edax, "-n", "1", "-l", "60", "-book-usage", "off", "-solve", problems],
                                    folder=edax.parent)
    return int(re.findall(r"^ *1\| *\d+ +([+-]\d+)", output, re.MULTILINE)[0]), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--positions", type=Path, help="a file such as fforum-40-59.obf")
    source.add_argument("--fresh", type=int, metavar="SEED", help="positions of 22 to 26 empties from new games")
    parser.add_argument("--count", type=int, default=50, help="how many positions, at most")
    peers = parser.add_mutually_exclusive_group()
    peers.add_argument("--edax", type=Path, help="the Edax executable, with data/eval.dat beside it")
    peers.add_argument("--zebra", type=Path, help="the scrzebra executable, with coeffs2.bin beside it")
    parser.add_argument("--threads", type=int, help="also solve on this many threads, and compare the elapsed times")
    parser.add_argument("--hash", type=int, default=176, metavar="MB")
    options = parser.parse_args()
    problems = read_problems(options.positions) if options.positions else fresh_problems(options.count, options.fresh)
    peer = options.edax or options.zebra
    peer_name, solve_with_peer = ("Edax", solve_with_edax) if options.edax else ("Zebra", solve_with_zebra)
    peer_start = min(solve_with_peer(peer.resolve(), TRIVIAL)[1] for _ in range(3)) if peer else 0

    # Each position goes to every program in turn, so that all meet the same machine.
    print("position\tempties\tscore\tmove\tnodes\tCPU s" + f"\t{peer_name} CPU s" * bool(peer)
          + f"\ts on 1 thread\ts on {options.threads}" * bool(options.threads))
    rows = []
    for problem in problems[:options.count]:
        ours = solve(problem.position, 1, options.hash)
        scores = {ours.score} if problem.score is None else {ours.score, problem.score}
        times = [ours.cpu_seconds]
        if peer:
            score, seconds = solve_with_peer(peer.resolve(), problem.position)
            scores.add(score)
            times.append(seconds - peer_start)
        if options.threads:
            shared = solve(problem.position, options.threads, options.hash)
            scores.add(shared.score)
            times += [ours.seconds, shared.seconds]
        if len(scores) > 1:
            raise SystemExit(f"{problem.position}: our score is {ours.score}, but the scores are {sorted(scores)}")
        rows.append(times)
        print(problem.position, problem.empties, ours.score, ours.move, ours.nodes, *(f"{time:.2f}" for time in times),
              sep="\t", flush=True)

    totals = [sum(column) for column in zip(*rows)]
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{len(rows)} positions in {totals[0]:.1f} s of CPU time. No program took more than {megabytes:.0f} MB")
    if peer:
        print(f"{peer_name} {totals[1]:.1f} s: {totals[1] / totals[0]:.2f}x as fast")
    if options.threads:
        print(f"1 thread {totals[-2]:.1f} s, {options.threads} threads {totals[-1]:.1f} s: "
              f"{totals[-2] / totals[-1]:.2f}x as fast")


if __name__ == "__main__":
    main()
