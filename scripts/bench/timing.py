"""What the benchmarks share: CPU time and memory of a process, and a table of ratios."""

import resource
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"


def timed_run(command: Sequence[str | Path], stdin: str = "", folder: Path | None = None) -> tuple[float, str]:
    """Runs a program to its end. Returns its user CPU time in seconds, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    done = subprocess.run(command, input=stdin, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} ended with status {done.returncode}:\n{done.stderr}")
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, done.stdout


def resident_kilobytes(process_id: int) -> int:
    """0 for a process that has ended, until its parent collects it."""
    status = Path(f"/proc/{process_id}/status").read_text().split("VmRSS:")
    return int(status[1].split()[0]) if len(status) > 1 else 0


def compare(title: str, ours: Callable[[], float], peer: Callable[[], float], rounds: int, unit: str = "s") -> None:
    """Takes the two measurements in turn, so that both meet the same machine, and prints the best of each."""
    times = [(ours(), peer()) for _ in range(rounds)]
    our_best, peer_best = (min(column) for column in zip(*times))
    print(f"{title}: Sanban {our_best:.3g} {unit}, peer {peer_best:.3g} {unit}, {peer_best / our_best:.2f}x as fast")
