"""A running USI engine, for benchmarks that need a dialogue."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from timing import BIN

SANBAN = BIN / "sanban-shogi"


class UsiEngine:
    def __init__(self, program: Path = SANBAN, options: Mapping[str, object] | None = None) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1,
                                        errors="replace")
        self.ask("usi", "usiok")
        if options is not None:
            for name, value in options.items():
                self.send(f"setoption name {name} value {value}")
            errors = [line for line in self.ask("isready", "readyok") if "error" in line.lower()]
            if errors:
                raise SystemExit(f"{program}: {errors[0]}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def send(self, lines: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(lines + "\n")

    def ask(self, lines: str, until: str) -> list[str]:
        """The answer, up to and including the first line that starts with `until`."""
        assert self.process.stdout
        self.send(lines)
        answer = []
        for line in self.process.stdout:
            answer.append(line.strip())
            if line.startswith(until):
                return answer
        raise SystemExit(f"{self.process.args!r} ended before '{until}': {answer[-3:]}")

    def nodes_in(self, position: str, milliseconds: int) -> int:
        answer = self.ask(f"position {position}\ngo movetime {milliseconds}", "bestmove")
        words = [line for line in answer if " nodes " in line][-1].split()
        return int(words[words.index("nodes") + 1])


def played_positions(count: int, every: int = 1) -> list[str]:
    """Positions of quick, varied games of Sanban against itself, each as what follows `position`."""
    positions: list[str] = []
    with UsiEngine(options={"OpeningVariety": 200, "RandomSeed": 1, "ResignValue": 3000}) as engine:
        moves: list[str] = []
        while len(positions) < count * every:
            position = " ".join(["startpos", "moves", *moves])
            move = engine.ask(f"position {position}\ngo nodes 4000", "bestmove")[-1].split()[1]
            if move in ("resign", "win") or len(moves) > 200:
                moves = []
            else:
                positions.append(position)
                moves.append(move)
    return positions[every - 1::every]
