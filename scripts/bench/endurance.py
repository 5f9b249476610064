#!/usr/bin/env python3
"""Has each engine play many quick games against itself in one process, and prints its memory along the way."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

from timing import BIN, resident_kilobytes

# The second engine differs a little, so that it is not the first one's mirror.
SETTINGS = {"shogi": (["depth=1"], ["nodes=30"], ["--each", "option.USI_Hash=1", "--resign", "score=1500"]),
            "othello": (["depth=1"], ["depth=2"], ["--each", "arg=--hash=2"]),
            "puyo": (["option.Level=3"], ["option.Strategy=classic"], ["--each", "nodes=200"])}


def resident_megabytes(runner: int) -> dict[str, float]:
    """Of the runner's engines, by process id."""
    children = [child for thread in Path(f"/proc/{runner}/task").iterdir()
                for child in (thread / "children").read_text().split()]
    sizes = {child: resident_kilobytes(int(child)) for child in children}
    return {child: size / 1024 for child, size in sizes.items() if size}


def endure(game: str, games: int, folder: Path) -> None:
    first, second, flags = SETTINGS[game]
    engine = ["--engine", f"cmd={BIN}/sanban-{game}"]
    command = [f"{BIN}/sanban-match", "--game", game, *engine, *first, *engine, *second, *flags, "--games", str(games),
               "--out", str(folder)]
    readings: list[dict[str, float]] = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as runner:
        while runner.poll() is None:
            time.sleep(0.5)
            try:
                readings.append(resident_megabytes(runner.pid))
            except OSError:
                continue  # They have just ended.
    readings = [reading for reading in readings if len(reading) == 2]
    forfeits = sum(each["forfeits"] for each in json.loads((folder / "results.json").read_text())["engines"])
    if runner.returncode != 0 or forfeits > 0 or not readings or readings[0].keys() != readings[-1].keys():
        raise SystemExit(f"{game}: the two processes did not play all games, or too quickly to be measured")
    early, late = (max(reading.values()) for reading in (readings[len(readings) // 10], readings[-1]))
    print(f"{game}: {games} games, {early:.1f} MB after a tenth of the time and {late:.1f} MB at the end", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=SETTINGS, action="append", help="default: all three")
    parser.add_argument("--games", type=int, default=10_000)
    arguments = parser.parse_args()
    for game in arguments.game or SETTINGS:
        with tempfile.TemporaryDirectory() as folder:
            endure(game, arguments.games, Path(folder))


if __name__ == "__main__":
    main()
