#!/usr/bin/env python3
"""Has Sanban and a peer build chains from the same pairs, and prints their best chains and CPU time.

The peer must answer Sanban's JSON requests with `x` and `rotation`. A game ends at death or at a chain of 80,000
points. A request cannot tell of a move limit, so results are given for the 50 moves of `solo`, and for twice that.
"""

import argparse
import json
import math
import random
import resource
import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from timing import BIN

MOVE_LIMITS = [50, 100]
WINNING_SCORE = 80_000


class Engine:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, request: dict[str, Any]) -> Any:
        assert self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def finish(self) -> float:
        """Returns all the user CPU seconds that it took."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        self.process.communicate()
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def deal(seed: int) -> list[str]:
    """128 pairs with four colours equally often, and at most three of them in the first two pairs."""
    puyos, chance = list("RGBY" * 64), random.Random(seed)
    while len(set(puyos[:4])) == 4:
        chance.shuffle(puyos)
    return [axis + child for axis, child in zip(puyos[::2], puyos[1::2])]


def play(player: Engine, limits: dict[str, int], referee: Engine, pairs: list[str], visible: int) -> list[int]:
    """The score of each move."""
    position: dict[str, Any] = {"field": []}
    scores = []
    for move in range(max(MOVE_LIMITS)):
        position["pairs"] = pairs[move:move + visible]
        choice = player.ask({**position, **limits})
        if choice["x"] is None:
            break
        outcome = referee.ask({**position, "place": {"x": choice["x"], "rotation": choice["rotation"]}})
        if "error" in outcome:
            raise SystemExit(f"{player.process.args!r} chose badly: {outcome['error']}")
        position = {"field": outcome["field"], "row14": outcome.get("row14", [])}
        scores.append(outcome["score"])
        if outcome["score"] >= WINNING_SCORE or outcome.get("dead"):
            break
    return scores


def mean_and_error(values: Sequence[int]) -> str:
    return f"{statistics.mean(values):,.0f} ± {1.96 * statistics.stdev(values) / math.sqrt(len(values)):,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the peer's executable")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1, help="of the first game; the others count up from it")
    parser.add_argument("--visible", type=int, default=2)
    parser.add_argument("--nodes", type=int, default=150_000, help="Sanban's limit for a move")
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("an error bar takes at least two games")
    referee = Engine([BIN / "sanban-puyo"])
    players: dict[str, tuple[Engine, dict[str, int]]] = {
        "Sanban": (Engine([BIN / "sanban-puyo"]), {"nodes": arguments.nodes}),
        "The peer": (Engine([arguments.peer]), {})}
    games: dict[str, list[list[int]]] = {name: [] for name in players}
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        for name, (player, limits) in players.items():
            games[name].append(play(player, limits, referee, deal(seed), arguments.visible))
        print(f"seed {seed}:", *(f"{max(each[-1])} in {len(each[-1])} moves" for each in games.values()), flush=True)
    for name, (player, _) in players.items():
        moves = sum(map(len, games[name]))
        print(f"{name}: {1000 * player.finish() / moves:.0f} ms of CPU time a move, over {moves} moves")
    for limit in MOVE_LIMITS:
        own, other = ([max(scores[:limit]) for scores in played] for played in games.values())
        print(f"The best chain in {limit} moves: Sanban {mean_and_error(own)}, the peer {mean_and_error(other)}, "
              f"the difference {mean_and_error([a - b for a, b in zip(own, other)])}")
    referee.finish()


if __name__ == "__main__":
    main()
