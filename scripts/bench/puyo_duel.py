#!/usr/bin/env python3
"""Plays against another client in puyoai's duel server, and prints the score and each side's CPU time.

The server deals each game from a new random seed, and waits for both answers in every frame. A first game is not
counted, so that nobody's start-up is.
"""

import argparse
import math
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import BIN


def write_starter(path: Path, command: str) -> Path:
    """The server passes no options to a client, and does not tell its process id."""
    path.write_text(f'#!/bin/sh\necho $$ > "$0.pid"\nexec {command}\n')
    path.chmod(0o755)
    return path


def cpu_seconds(starter: Path) -> float:
    process_id = int(Path(f"{starter}.pid").read_text())
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(duel: str, starters: list[Path], games: int) -> tuple[list[int], list[float]]:
    """The first client's wins, draws and losses, and the CPU seconds of both."""
    command = [duel, "--realtime=false", "--timeout=false", "--use_cui=false", *map(str, starters)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            readings = []
            for line in server.stdout:
                readings.append(([int(count) for count in line.split("/")], list(map(cpu_seconds, starters))))
                print("So far, with the first game:", line, end="", file=sys.stderr)
                if len(readings) > games:
                    break
            else:
                raise SystemExit("the server ended early")
        finally:
            server.kill()
    (first_counts, first_times), (counts, times) = readings[0], readings[-1]
    return [a - b for a, b in zip(counts, first_counts)], [a - b for a, b in zip(times, first_times)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("duel", help="the server's executable")
    parser.add_argument("peer", help="the other client's command line")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--options", default="--nodes 150000 --rethink 1000", help="for `sanban-puyo puyoai`")
    arguments = parser.parse_args()
    own = f"{shlex.quote(str(BIN / 'sanban-puyo'))} puyoai {arguments.options}"
    with tempfile.TemporaryDirectory() as folder:
        starters = [write_starter(Path(folder, "own"), own), write_starter(Path(folder, "peer"), arguments.peer)]
        (won, drawn, lost), seconds = play(arguments.duel, starters, arguments.games)
    share = won / arguments.games
    print(f"{won} won, {drawn} drawn, {lost} lost: {share:.0%} ± "
          f"{1.96 * math.sqrt(share * (1 - share) / arguments.games):.0%}")
    print("CPU seconds a game: Sanban {:.2f}, the peer {:.2f}".format(*(each / arguments.games for each in seconds)))


if __name__ == "__main__":
    main()
