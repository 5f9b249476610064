#!/usr/bin/env python3
"""Measures what sanban-match adds to a move, and its memory over many games.

Sanban's engines play one game. Then this script stands in for both, and repeats their answers at once. The time per
move is the whole run's wall time over its moves, so it also holds the stand-ins' own work and the saving of records.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import BIN, resident_kilobytes

OPENINGS = {"shogi": "startpos", "othello": "f5", "puyo": "1"}
FIXED_REPLIES = {"usi": "usiok\n", "upi": "upiok\n", "isready": "readyok\n"}


def replay(game: str, table: Path) -> None:
    """Answers by the last position line, or under GTP by the number of discs played."""
    answers: dict[str, str] = json.loads(table.read_text())
    position, discs = "", 0
    for line in sys.stdin:
        word = line.split(maxsplit=1)[0]
        if word == "quit":
            return
        if word == "position":
            position = line.strip()
        if game == "othello":
            discs = 0 if word == "clear_board" else discs + (word in ("play", "genmove") and "pass" not in line)
            reply = f"= {answers[str(discs)] if word == 'genmove' else ''}\n\n"
        else:
            reply = answers[position] + "\n" if word == "go" else FIXED_REPLIES.get(word, "")
        if reply:
            sys.stdout.write(reply)
            sys.stdout.flush()


def answers_in(log: Path) -> dict[str, str]:
    answers: dict[str, str] = {}
    request, position = "", ""
    for entry in log.read_text().splitlines():
        direction, _, line = entry.split(maxsplit=2)[2].partition(" ")
        if direction == ">":
            request = line
            position = line if line.startswith("position") else position
        elif line.startswith("bestmove"):
            answers[position] = line
        elif request.startswith("genmove") and line.startswith("="):
            answers[str(len(answers) + 2)] = line[2:]  # The opening is the first disc.
    return answers


def measure(game: str, games: int, folder: Path) -> None:
    (folder / "opening").write_text(OPENINGS[game] + "\n")
    match = [str(BIN / "sanban-match"), "--game", game, "--openings", str(folder / "opening"), "--maxmoves", "200"]
    real = ["--engine", f"cmd={BIN / f'sanban-{game}'}", "nodes=20000"]
    subprocess.run([*match, *real, *real, "--games", "1", "--log", "--out", folder / "real"], check=True,
                   capture_output=True)
    (folder / "answers").write_text(json.dumps(answers_in(folder / "real/logs/000001.log")))

    arguments = [__file__, "--replay", game, folder / "answers"]
    stand_in = ["--engine", f"cmd={sys.executable}", *(f"arg={word}" for word in arguments), "tc=1000+1"]
    start = time.perf_counter()
    memory: list[int] = []
    with subprocess.Popen([*match, *stand_in, *stand_in, "--games", str(games), "--out", folder / "replayed"],
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as runner:
        while runner.poll() is None:
            memory.append(resident_kilobytes(runner.pid))
            time.sleep(0.02)
    seconds = time.perf_counter() - start

    results = json.loads((folder / "replayed/results.json").read_text())
    if len(results["games"]) != games or any(engine["forfeits"] for engine in results["engines"]):
        raise SystemExit(f"{game}: the replayed games went wrong")
    moves = sum(played["moves"] for played in results["games"])
    early, late = (max(memory[:len(memory) * tenths // 10 + 1]) / 1024 for tenths in (1, 10))
    print(f"{game}: {games} games, {moves} moves, {1000 * seconds / moves:.3f} ms a move; "
          f"peak memory {early:.1f} MB in the first tenth, {late:.1f} MB in all")


def main() -> None:
    if sys.argv[1:2] == ["--replay"]:
        return replay(sys.argv[2], Path(sys.argv[3]))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--game", choices=OPENINGS, action="append", help="may be repeated (default: all three)")
    arguments = parser.parse_args()
    for game in arguments.game or OPENINGS:
        with tempfile.TemporaryDirectory() as folder:
            measure(game, arguments.games, Path(folder))


if __name__ == "__main__":
    main()
