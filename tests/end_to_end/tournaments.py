"""What the tests of sanban-match share."""

import json
import sys
from pathlib import Path

from harness import ScratchTest, command, run


def ours(game, *settings):
    program, *arguments = command(game)
    return ["--engine", f"cmd={program}", *(f"arg={argument}" for argument in arguments), *settings]


def results(folder):
    return json.loads((folder / "results.json").read_text())


def endings(folder):
    return [(game["result"], game["reason"]) for game in results(folder)["games"]]


class TournamentTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.out = self.scratch / "out"
        self.started = self.scratch / "started"
        self.started.mkdir()
        self.startpos = self.scratch / "startpos.txt"
        self.startpos.write_text("startpos\n")

    def scripted(self, habit, *settings):
        script = Path(__file__).with_name("scripted_engine.py")
        return ["--engine", f"cmd={sys.executable}", "arg=-IS", f"arg={script}", f"arg={habit}", f"arg={self.started}",
                f"name={habit}", *settings]

    def against_steady(self, habit, *settings, flags=()):
        """The arguments of a shogi match in which the scripted engine with this habit moves first."""
        return ["--game", "shogi", *self.scripted(habit, *settings), *self.scripted("steady"), "--each", "depth=1",
                "--openings", self.startpos, "--out", self.out, *flags]

    def play(self, *arguments, status=0):
        return run("match", *arguments, status=status)
