#!/usr/bin/env python3
"""Measures what a GUI feels of sanban-shogi: how soon it answers, its memory, and what a second thread adds."""

import argparse
import re
import statistics
import time
from pathlib import Path

from usi_dialogue import UsiEngine, played_positions

ROUNDS = 40
HASH_MEGABYTES = 256


def report_delays(title: str, seconds: list[float]) -> None:
    print(f"{title}: median {statistics.median(seconds) * 1000:.2f} ms, at most {max(seconds) * 1000:.2f} ms")


def start_delay() -> float:
    start = time.perf_counter()
    with UsiEngine():
        return time.perf_counter() - start


def stop_delay(engine: UsiEngine, position: str) -> float:
    engine.send(f"position {position}\ngo infinite")
    time.sleep(0.05)
    start = time.perf_counter()
    engine.ask("stop", "bestmove")
    return time.perf_counter() - start


def peak_megabytes(engine: UsiEngine) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{engine.process.pid}/status").read_text())[0]) / 1024


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    report_delays("usiok after start", [start_delay() for _ in range(ROUNDS)])
    positions = played_positions(ROUNDS, every=13)
    nodes = {}
    for threads in (1, 2):
        with UsiEngine(options={"USI_Hash": HASH_MEGABYTES, "Threads": threads}) as engine:
            nodes[threads] = [engine.nodes_in(position, 200) for position in positions]
            report_delays(f"bestmove after stop, Threads {threads}", [stop_delay(engine, each) for each in positions])
            print(f"Peak memory beside USI_Hash, Threads {threads}: {peak_megabytes(engine) - HASH_MEGABYTES:.0f} MB")
    print(f"Two threads search {statistics.median(two / one for one, two in zip(nodes[1], nodes[2])):.2f}x the nodes")


if __name__ == "__main__":
    main()
