"""The options that shape the shogi engine's play, its training commands, and a storm of signals."""

import random
import resource
import subprocess
import unittest

from harness import TIMEOUT, Engine, ScratchTest, command, run, script

ERROR = "info string error: "
# Black's king is in the enemy camp, with ten more pieces and 28 points.
ENTERED = "position sfen +R+BSSSSGGG/G8/8K/9/9/9/9/9/k8 b 10P 1"
ROOK_DOWN = "position sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/9/LNSGKGSNL b rb 1"


def option(name, value):
    return f"setoption name {name} value {value}"


def answers(*lines):
    return [line.split()[1] for line in script("shogi", *lines) if line.startswith("bestmove")]


def field(line, name):
    words = line.split()
    return words[words.index(name) + 1]


class Options(unittest.TestCase):
    def test_the_searchs_numbers_are_options_only_on_request(self):
        def nodes(*lines):
            return int(field(script("shogi", *lines, "go depth 5", arguments=["--tunable"])[-2], "nodes"))

        self.assertGreater(nodes(option("reduction_start", 1200), option("surprise_limit", 2000)), nodes())
        self.assertNotIn("surprise_limit", "\n".join(script("shogi", "usi")))

    def test_multi_pv_under_both_names(self):
        for name in ["MultiPV", "USI_MultiPV"]:
            *infos, best = script("shogi", option(name, 3), "go depth 6")
            last = infos[-3:]
            self.assertEqual([(field(line, "multipv"), field(line, "depth")) for line in last],
                             [("1", "6"), ("2", "6"), ("3", "6")])
            self.assertEqual(len({field(line, "pv") for line in last}), 3)
            self.assertEqual(field(last[0], "pv"), best.split()[1])

    def test_info_lines_are_rationed_but_the_last_always_come(self):
        infos = script("shogi", option("MultiPV", 600), "position sfen k8/9/9/9/9/9/9/9/8K b - 1", "go depth 30")[:-1]
        self.assertEqual([field(line, "depth") for line in infos[-3:]], ["30"] * 3)
        self.assertLessEqual(len(infos), 24 + int(field(infos[-1], "time")) // 20 + 6)

    def test_analysis_that_ends_by_itself_shows_its_last_lines_before_stop(self):
        position = "position sfen lnsgk1+B1l/r8/ppp2S1pp/4pSp2/9/1PP3PP1/P2PPP2P/L1G5L/1NS1KG1+b1 b RG2P2n 47"
        setup = [option("MultiPV", 10), position + " moves 4d5c+"]
        last_depth = field(script("shogi", *setup, "go depth 99")[-2], "depth")
        with Engine("shogi") as engine:
            engine.send(*setup, "go infinite")
            self.assertIn("score mate -", engine.read_until(f"info depth {last_depth} ")[-1])

    def test_declares_under_the_rule_in_force(self):
        self.assertEqual(answers(ENTERED, "go depth 1"), ["win"])
        for rule in ["CSARule24", "NoEnteringKing"]:
            self.assertNotEqual(answers(option("EnteringKingRule", rule), ENTERED, "go depth 1"), ["win"])

    def test_resigns_only_when_asked_to_and_never_in_analysis(self):
        self.assertNotEqual(answers(ROOK_DOWN, "go depth 4"), ["resign"])
        self.assertEqual(answers(option("ResignValue", 300), ROOK_DOWN, "go depth 4"), ["resign"])
        self.assertNotEqual(answers(option("ResignValue", 300), ROOK_DOWN, "go infinite"), ["resign"])

    def test_the_move_limit_is_a_draw(self):
        self.assertIn("score cp 0 ", script("shogi", option("MaxMovesToDraw", 2), ROOK_DOWN, "go depth 4")[-2])

    def test_openings_vary_only_on_request_and_repeat_with_a_seed(self):
        games = ["usinewgame", "go depth 3"] * 8
        self.assertEqual(len(set(answers(*games))), 1)
        for choice in [option("OpeningVariety", 300), option("SkillLevel", 1), option("Strength", 12)]:
            varied = answers(choice, option("RandomSeed", 5), *games)
            self.assertGreater(len(set(varied)), 2)
            self.assertEqual(answers(choice, option("RandomSeed", 5), *games), varied)

    def test_a_bad_value_leaves_the_engine_as_it_was(self):
        before = script("shogi", "eval")
        for name, value, cause in [("Threads", 0, "Threads"), ("SkillLevel", 11, "SkillLevel"),
                                   ("Strength", 0, "Strength"), ("EnteringKingRule", "try", "CSARule27")]:
            error, *after = script("shogi", option(name, value), "eval")
            self.assertTrue(error.startswith(ERROR) and cause in error, error)
            self.assertEqual(after, before)

    def test_after_a_refused_net_go_repeats_its_error(self):
        for path, cause in [("no such", "no such: cannot open"), (__file__, "neither Sanban's weights nor")]:
            error, *rest = script("shogi", option("EvalFile", path), option("Threads", 1), "usinewgame", "go depth 1",
                                  "eval", option("EvalFile", "<empty>"), "eval")
            self.assertTrue(error.startswith(ERROR) and cause in error, error)
            self.assertEqual(rest, [error, "bestmove resign", error, *script("shogi", "eval")])

    @unittest.skipIf(len(command("shogi")) > 1, "an emulator needs the memory itself")
    def test_memory_that_is_not_to_be_had(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

        if subprocess.run(command("shogi", "--version"), capture_output=True, preexec_fn=limit).returncode != 0:
            self.skipTest("a sanitizer cannot run under a limit on memory")
        text = "\n".join([option("USI_Hash", 4096), option("Threads", 256), "go depth 5"])
        lines = subprocess.run(command("shogi"), input=text, capture_output=True, text=True, preexec_fn=limit,
                               timeout=TIMEOUT).stdout.splitlines()
        self.assertIn("stays at 16 MB", lines[0])
        self.assertIn("cannot start 256 threads", lines[1])
        self.assertRegex(lines[-1], r"^bestmove \d")


class Training(ScratchTest):
    def test_a_policy_learns_to_foresee_its_searches(self):
        moves = "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d 2b3c 3d3f 3a2b P*8g 8f8e"
        games = self.save("games.usi", f"startpos moves {moves}\n" * 40)
        done = run("shogi", "train-policy", games, "--afresh", "--nodes", 1000, "-o", self.scratch / "policy")
        bits = [float(line.split()[-4]) for line in done.stdout.splitlines()]
        self.assertRegex(done.stdout,
                         r"\n40 of 40 games: \d+ forecasts, [\d.]+% came true, 0\.\d+ bits a forecast\n$")
        self.assertLess(bits[-1], bits[0])
        self.assertIn(b"shogi-policy-3", (self.scratch / "policy").read_bytes()[:64])

        short = self.save("short.usi", "startpos moves 7g7f\n")
        self.assertIn("no moves to learn from", run("shogi", "train-policy", short, "-o", games, status=1).stderr)
        run("shogi", "train-policy", games, "-o", games, status=1)
        self.assertIn(moves, games.read_text())

    def test_a_trained_net_plays_though_a_shard_was_damaged(self):
        games = self.scratch / "games"
        play = ["selfplay", games, "--formula", "--nodes", 1, "--games", 2, "--shards", 3]
        self.assertIn("3 shards played", run("shogi", *play).stdout)
        self.assertIn("3 were there already", run("shogi", *play).stdout)
        damaged = min(games.iterdir())
        damaged.write_bytes(damaged.read_bytes()[:-1])
        done = run("shogi", "train", games, "--width", 64, "--hold-out", 3, "-o", self.scratch / "net", status=1)
        self.assertIn(damaged.name, done.stderr)
        self.assertRegex(done.stdout, r"epoch 4: loss [\d.]+, held out [\d.]+")

        built_in, loaded, restored = script("shogi", ROOK_DOWN, "eval", option("EvalFile", self.scratch / "net"),
                                            "eval", option("EvalFile", "<empty>"), "eval")
        self.assertNotEqual(loaded, built_in)
        self.assertEqual(restored, built_in)

        # A GUI that sends every option at its default leaves the command line's net in place.
        for spelling in ["--weights", "--eval-file"]:
            self.assertEqual(script("shogi", ROOK_DOWN, "eval", option("EvalFile", "<empty>"), option("FV_SCALE", 0),
                                    "eval", arguments=[spelling, self.scratch / "net"]), [loaded] * 2)
        game = self.save("game.usi", "startpos moves 7g7f\n")
        for job in [["bench", "--depth", 4], ["annotate", game, "--depth", 4]]:
            outputs = [run("shogi", *job, *net).stdout.split(" nodes")[0]
                       for net in [[], ["--weights", self.scratch / "net"], ["--eval-file", self.scratch / "net"]]]
            self.assertNotEqual(outputs[0], outputs[1])
            self.assertEqual(outputs[1], outputs[2])
        self.assertIn("no such", run("shogi", "--weights", "no such", status=1).stderr)


class Storm(unittest.TestCase):
    """Most telling under ThreadSanitizer, which makes the engine exit with an error."""

    COMMANDS = ["go infinite", "go ponder btime 0 wtime 0 byoyomi 5", "go ponder", "go movetime 3", "go nodes 3000",
                "go btime 40 wtime 40", "go mate 3", "stop", "stop", "ponderhit", "ponderhit btime 20 wtime 20",
                "gameover draw", "isready", "usinewgame", "position startpos moves 7g7f", ENTERED, ROOK_DOWN,
                option("Threads", 1), option("Threads", 3), option("MultiPV", 2), option("USI_Hash", 2)]

    def test_every_go_gets_one_answer(self):
        for seed in range(4):
            generator = random.Random(seed)
            lines = [option("Threads", 2), option("USI_Hash", 1), *generator.choices(self.COMMANDS, k=100)]
            with Engine("shogi") as engine:
                heard = []
                for line in lines:
                    engine.send(line)
                    if line == "isready":
                        heard += engine.read_until("readyok")
                engine.send("quit")
                self.assertEqual(engine.process.wait(TIMEOUT), 0)
                heard += iter(engine.lines.get, None)
            self.assertEqual(sum(line.startswith(("bestmove", "checkmate")) for line in heard),
                             sum(line.startswith("go") for line in lines))


if __name__ == "__main__":
    unittest.main()
