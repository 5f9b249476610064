#!/usr/bin/env python3
"""Times `go mate` beside another USI mate solver, such as YaneuraOu's mate engine.

It counts CPU time from `go mate` on, since a peer may sleep between looks at its solver. Sanban is timed twice: to
its first proof, which is where the peer stops, and to its answer, for which it goes on to look for the shortest mate.
"""

import argparse
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from timing import BIN

PROBLEMS = Path(__file__).resolve().parents[2] / "tests" / "samples" / "mates.tsv"


@dataclass
class Attempt:
    answer: str  # The plies of the mate, or "nomate" or "unsolved".
    to_proof: float
    to_answer: float


def attempt(program: Path, sfen: str, seconds: float, megabytes: int) -> Attempt:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        cpu_clock = (~engine.pid << 3) | 2  # What clock_getcpuclockid gives on Linux.
        engine.stdin.write(f"usi\nsetoption name Threads value 1\nsetoption name USI_Hash value {megabytes}\n"
                           f"position sfen {sfen}\nisready\n")
        while engine.stdout.readline() not in ("readyok\n", ""):
            pass
        # A peer may overrun its limit.
        watchdog = threading.Timer(seconds + 1, engine.kill)
        watchdog.start()
        start = time.clock_gettime(cpu_clock)
        engine.stdin.write(f"position sfen {sfen}\ngo mate {round(seconds * 1000)}\n")
        result, proof = Attempt("unsolved", seconds, seconds), None
        for line in engine.stdout:
            spent = time.clock_gettime(cpu_clock) - start
            if "score mate" in line:
                proof = proof or spent
            if line.startswith("checkmate"):
                words = line.split()[1:]
                answer = {"nomate": "nomate", "timeout": "unsolved", "none": "unsolved"}.get(words[0], str(len(words)))
                result = Attempt(answer, proof or spent, spent)
                break
        watchdog.cancel()
        engine.kill()
        return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="the other solver's executable")
    parser.add_argument("--problems", type=Path, default=PROBLEMS, help="rows of SFEN, plies or 'nomate', and a name")
    parser.add_argument("--seconds", type=float, default=20, help="the limit for each problem (default 20)")
    parser.add_argument("--hash", type=int, default=256, help="megabytes (default 256)")
    arguments = parser.parse_args()
    print("| Problem | Known | Sanban | First proof, s | Answer, s | Peer | Peer, s |\n" + "|---" * 7 + "|")
    rows = [line.split("\t") for line in arguments.problems.read_text().splitlines() if not line.startswith("#")]
    for number, (sfen, known, *name) in enumerate(rows, 1):
        ours, peer = (attempt(program, sfen, arguments.seconds, arguments.hash)
                      for program in (BIN / "sanban-shogi", arguments.peer.resolve()))
        print(f"| {name[0] if name else number} | {known} | {ours.answer} | {ours.to_proof:.3f} | {ours.to_answer:.3f} "
              f"| {peer.answer} | {peer.to_answer:.3f} |", flush=True)


if __name__ == "__main__":
    main()
