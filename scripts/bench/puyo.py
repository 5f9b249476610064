#!/usr/bin/env python3
"""Times the classic strategy beside its plain twin, and a 19-chain with its score beside another simulator.

Run scripts/test first, which builds the programs that this times.

The other simulator is run as `PEER FIELD COUNT`. FIELD is 13 rows from the top, joined by '/'. It must copy that
field and play its chain, with the score, COUNT times, and then print one line: `steps 19 score 177740`.
"""

import argparse
from pathlib import Path

from timing import BIN, compare, timed_run

FIELD = "B.YRGY/BBBYRB/GBYRGG/BGYRGB/GRGYRB/RGYRYB/GRGYRY/GRGYRY/GBBGYG/BYRBGG/GBYRBY/GBYRBY/GBYRBY"
ANSWER = "steps 19 score 177740"
CHAINS = 1_000_000
DECISION_ROUNDS = 4


def chain_nanoseconds(*command: str | Path) -> float:
    seconds, output = timed_run([*command, FIELD, str(CHAINS)])
    if output.strip() != ANSWER:
        raise SystemExit(f"{command[0]} printed {output!r}, not {ANSWER!r}")
    return seconds / CHAINS * 1e9


def decision_milliseconds(program: Path, version: str, answers: set[str]) -> float:
    setting_up, _ = timed_run([program, version, "0"])
    seconds, output = timed_run([program, version, str(DECISION_ROUNDS)])
    answers.add(output)
    if len(answers) > 1:
        raise SystemExit(f"the two versions chose differently: {sorted(answers)}")
    return (seconds - setting_up) / int(output.split()[1]) * 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", metavar="PEER", type=Path, nargs="?", help="the other simulator's executable")
    parser.add_argument("--isa", choices=["portable", "avx2"], default="avx2", help="our code path (default avx2)")
    parser.add_argument("--rounds", type=int, default=5, help="the best of this many runs counts (default 5)")
    arguments = parser.parse_args()
    ours = BIN.parent / "tests" / f"puyo_bench_{arguments.isa}"
    if not ours.exists():
        raise SystemExit(f"{ours} is missing: run scripts/test first")

    if arguments.peer:
        compare("19-chain", lambda: chain_nanoseconds(ours, "chain"),
                lambda: chain_nanoseconds(arguments.peer.resolve()), arguments.rounds, "ns")
    answers: set[str] = set()
    compare("classic decision beside its plain twin", lambda: decision_milliseconds(ours, "classic", answers),
            lambda: decision_milliseconds(ours, "plain", answers), arguments.rounds, "ms")


if __name__ == "__main__":
    main()
