"""A tournament measures what it was told to, on distinct games, or it stops."""

import json
import os
import shlex
import shutil
import sys
import unittest
from pathlib import Path
from unittest import mock

from harness import ROOT, command, executable, native_only, posix_only
from tournaments import TournamentTest, endings, ours, results


class VerdictTest(TournamentTest):
    def assert_stops(self, cause, *arguments):
        """Before there is a folder, which would refuse the corrected command."""
        self.assertRegex(self.play(*arguments, status=1).stderr, cause)
        self.assertFalse(self.out.exists())

    def make_it_an_old_folder(self, folder):
        """Takes out what the first release did not write."""
        plan = json.loads((folder / "tournament.json").read_text())
        del plan["files"], plan["split_rounds"]
        (folder / "tournament.json").write_text(json.dumps(plan))
        games = [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]
        for game in games:
            del game["key"], game["opening"]
        (folder / "games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in games))


class FaultyEngines(VerdictTest):
    def test_one_that_does_not_start_stops_it_before_any_game(self):
        self.assert_stops("^stillborn does not start: .*status 3.*out of cheese",
                          *self.against_steady("steady"), *self.scripted("stillborn"))
        self.assert_stops("^idle does not start: it did not answer 'usi'", *self.against_steady("idle", "timeout=0.5"))

    def test_one_that_keeps_faulting_stops_it_without_a_verdict(self):
        self.vary_openings(20)
        # With these bounds, one lost pair would decide.
        arguments = self.against_steady("crash", flags=["--games", 40, "--sprt", "-1000,1000"])
        for games in (5, 10):
            self.assertIn("crash keeps faulting", self.play(*arguments, status=1).stderr)
            self.assertEqual((len(endings(self.out)), results(self.out)["sprt"]["verdict"]), (games, None))

    def test_neither_resuming_nor_merging_nor_a_short_match_gets_past_that(self):
        self.vary_openings(20)
        for games in (4, 8, 8):
            done = self.play(*self.against_steady("crash", flags=["--games", games]), status=1)
            self.assertEqual((done.stdout, "crash keeps faulting" in done.stderr), ("", True))
        self.assertIn("keeps faulting", self.play("merge", self.out, "--out", self.scratch / "all", status=1).stderr)

    def test_one_that_faults_now_and_then_plays_on(self):
        self.play(*self.against_steady("flaky", flags=["--games", 48]))
        self.assertEqual(results(self.out)["engines"][0]["forfeits"], 6)

    def test_an_error_in_a_game_is_no_loss(self):
        self.assertRegex(self.play(*self.against_steady("late-error"), status=1).stderr, "^late-error .*no such net")
        self.assertEqual(endings(self.out), [])


class Settings(VerdictTest):
    def test_our_engines_wrong_options_and_limits(self):
        junk = self.save("junk.bin", "no net")
        for game, settings, cause in [
                ("shogi", ["option.EvalFle=new.nnue"], "has no option 'EvalFle'"),
                ("shogi", ["option.USI_Hsah=8"], "has no option 'USI_Hsah'"),
                ("shogi", ["option.Threads=0"], "from 1 to 256 for Threads, not '0'"),
                ("shogi", [f"option.EvalFile={junk}"], "junk.bin"),
                ("shogi", ["option.BookFile=absent.db"], "absent.db"),
                ("puyo", ["option.Lvl=3"], "has no option 'Lvl'"),
                ("puyo", ["option.Strategy=fast"], "beam or classic"),
                ("puyo", ["depth=2"], "cannot be told depth="),
                ("othello", ["option.levle=3"], "refused 'levle 3'"),
                ("othello", ["proto=nboard"], "cannot be told nodes="),
                ("othello", ["proto=nboard", "tc=10"], "add depth="),
                ("othello", ["proto=nboard", "depth=1", "movetime=100"], "less than a second"),
                ("othello", ["proto=nboard", "depth=1", "option.contemt=1"], "'contemt'")]:
            with self.subTest(settings):
                self.assert_stops(f"^candidate .*{cause}", "--game", game, *ours(game),
                                  *ours(game, "name=candidate", *settings), "--each", "nodes=10", "--out", self.out)

    def test_our_engines_right_options(self):
        for game, option in [("shogi", "option.hash=2"), ("puyo", "option.Level=3")]:
            self.play("--game", game, *ours(game, option), *ours(game), "--each", "nodes=10", "--maxmoves", 10,
                      "--out", self.scratch / game)
            self.assertEqual(endings(self.scratch / game), [("1/2-1/2", "move_limit")] * 2)

    def test_other_usi_and_upi_engines(self):
        self.assert_stops("^picky .*failed to read my.db", *self.against_steady("picky", "option.Book=my.db"))
        self.assert_stops("^stack has no option 'Level'", "--game", "puyo", *self.scripted("stack", "name=a"),
                          *self.scripted("stack", "option.Level=1"), "--out", self.out)
        self.play(*self.against_steady("steady", "option.USI_Hash=8", "option.USI_Ponder=false", flags=["--log"]))
        log = (self.out / "logs/000001.log").read_text()
        self.assertIn("steady > setoption name Hash value 8\n", log)
        self.assertIn("steady > setoption name USI_Ponder value false\n", log)

    def test_limits_under_plain_gtp(self):
        script = self.save("gtp.py", "import sys\nfor line in sys.stdin:\n"
                                     "    print('? no' if line.startswith('time_') else '=', end='\\n\\n', flush=True)")
        for limit, cause in [("depth=3", "depth="), ("nodes=9", "nodes="), ("movetime=500", "less than a second"),
                             ("tc=10", "refused 'time_settings")]:
            self.assert_stops(f"^plain .*{cause}", "--game", "othello", *ours("othello"), "--out", self.out,
                              "--engine", f"cmd={sys.executable}", f"arg={script}", "name=plain", limit)


@posix_only
@native_only
class ChangedFiles(VerdictTest):
    def refuses_a_mix(self, arguments, path, role):
        """Plays with `path` as it is, changes it, and expects neither a resumed run nor a merge to go through."""
        first, second, whole = (self.scratch / f"{path.name} {name}" for name in ("1", "2", "whole"))
        original = path.read_bytes() if path.exists() else None
        self.play(*arguments, "--games", 4, "--shard", "1/2", "--out", first)
        self.play("merge", first, "--out", whole)
        path.write_bytes((original or b"") + b"\n")
        self.play(*arguments, "--games", 4, "--shard", "2/2", "--out", second)
        for refused in [[*arguments, "--games", 6], ["merge", first, second], ["merge", second]]:
            self.assertIn(f"candidate played there with another {role}",
                          self.play(*refused, "--out", whole, status=1).stderr)
        path.write_bytes(original) if original else path.unlink()
        self.play(*arguments, "--games", 4, "--out", whole)
        self.assertEqual(len(endings(whole)), 4)

    def scripted_match(self, *settings, habit="steady"):
        return ["--game", "shogi", *self.scripted(habit, "name=candidate", f"dir={self.scratch}", *settings),
                *self.scripted("steady"), "--each", "depth=1", "--openings", self.startpos]

    def test_a_program_also_behind_a_wrapper(self):
        program = Path(shutil.copy(executable("othello"), self.scratch / "engine"))
        wrapper = self.save("wrapper", f"#!/bin/sh\nexec {shlex.quote(str(program))}\n")
        wrapper.chmod(0o755)
        for started, role in [(program, "program:"), (wrapper, "program engine:")]:
            self.refuses_a_mix(["--game", "othello", "--engine", f"cmd={started}", "name=candidate", *ours("othello"),
                                "--each", "depth=1", "--maxmoves", 12], program, role)
            for folder in self.scratch.glob("engine *"):
                shutil.rmtree(folder)

    def test_a_file_that_a_wrapper_passes_on(self):
        weights, words = self.save("net", "data"), self.scripted("steady")[1:6]
        line = shlex.join([*(word.partition("=")[2] for word in words), "--weights", str(weights)])
        wrapper = self.save("wrapper", f"#!/bin/sh\nexec {line}\n")
        wrapper.chmod(0o755)
        self.refuses_a_mix(["--game", "shogi", "--engine", f"cmd={wrapper}", "name=candidate", *self.scripted("steady"),
                            "--each", "depth=1", "--openings", self.startpos], weights, f"arg={weights}")

    def test_files_that_arguments_and_options_name(self):
        (self.scratch / "eval").mkdir()
        arguments = self.scripted_match("arg=--weights", "arg=a.weights", "arg=--net=b.net", "option.Book=book.db")
        roles = {"a.weights": "arg=a.weights", "b.net": "arg=--net=b.net", "book.db": "option.Book",
                 "eval/nn.bin": "nn.bin in option.EvalDir"}
        for name in roles:
            self.save(name, "data")
        for name, role in {**roles, "eval/eval_options.txt": "eval_options.txt"}.items():
            self.refuses_a_mix(arguments, self.scratch / name, role)

    def test_files_that_the_engine_writes_may_change(self):
        arguments = self.scripted_match("option.LogFile=out.txt", "option.Learning=learn.db", "writes=learn.db")
        for games in (2, 4):
            for name in ("out.txt", "learn.db"):
                self.save(name, str(games))
            self.play(*arguments, "--games", games, "--out", self.out)
        self.assertEqual(len(endings(self.out)), 4)

    def test_a_change_that_a_restart_would_pick_up(self):
        self.save("book.db", "data")
        done = self.play(*self.scripted_match("option.Book=book.db", habit="change-book"), "--out", self.out, status=1)
        self.assertIn("candidate: its option.Book has changed", done.stderr)
        self.assertEqual(len(endings(self.out)), 1)

    def test_a_folder_of_the_first_release_resumes_and_is_guarded_from_then_on(self):
        shutil.copytree(ROOT / "tests/samples/tournament-1", self.out)
        before = results(self.out)["games"]
        program = Path(shutil.copy(*command("othello"), self.scratch))
        arguments = ["--game", "othello", "--sprt", "0,10", "--out", self.out, "--games", 4, "--each",
                     "cmd=sanban-othello", "--engine", "name=shallow", "depth=1", "--engine", "name=deep", "depth=2"]
        with self.programs_from(self.scratch):
            self.assertIn("does not say which builds", self.play(*arguments).stderr)
            self.assertEqual((results(self.out)["games"][:2], len(endings(self.out))), (before, 4))
            program.write_bytes(program.read_bytes() + b"\n")
            self.assertIn("deep played there with another program", self.play(*arguments, status=1).stderr)

    def programs_from(self, folder):
        return mock.patch.dict(os.environ, PATH=f"{folder}{os.pathsep}{os.environ['PATH']}")


class DistinctGames(VerdictTest):
    def evidence(self, folder):
        engine = results(folder)["engines"][0]
        return [engine[key] for key in ("pairs", "elo", "elo_low", "elo_high")], results(folder)["sprt"]

    def test_repeated_openings_add_nothing_in_any_kind_of_run(self):
        self.vary_openings(3)

        def play(folder, *flags):
            self.out = self.scratch / folder
            return self.play(*self.against_steady("resign", flags=["--sprt", "-100,0", *flags]))

        play("once", "--games", 6)
        expected = self.evidence(self.out)
        self.assertIn("from 6 distinct games: the other 34", play("whole", "--games", 40, "--concurrency", 2).stdout)
        self.assertEqual((self.evidence(self.out), results(self.out)["engines"][0]["repeats"]), (expected, 34))
        self.make_it_an_old_folder(self.scratch / "once")
        play("once", "--games", 40)
        self.assertEqual(self.evidence(self.out), expected)
        for shard in "12":
            play(shard, "--games", 40, "--shard", f"{shard}/2")
        self.make_it_an_old_folder(self.scratch / "1")
        self.play("merge", self.scratch / "1", self.scratch / "2", "--out", self.scratch / "merged")
        self.assertEqual(self.evidence(self.scratch / "merged"), expected)

    def test_transposed_and_mirrored_openings_are_repeats(self):
        for game, moves, openings in [
                ("shogi", 8, "startpos moves 7g7f 3c3d 2g2f\nstartpos moves 2g2f 3c3d 7g7f\n"),
                # The net's scores differ a little in a mirror, so these have clear best moves.
                ("othello", 6, "f5f4\n\ne6d6\n\nd3e3\n\nc4c5\n")]:
            self.startpos.write_text(openings)
            self.play("--game", game, *ours(game, "depth=1"), *ours(game, "depth=2"), "--maxmoves", moves,
                      "--openings", self.startpos, "--games", 8, "--out", self.scratch / game)
            self.assertEqual(results(self.scratch / game)["engines"][0]["repeats"], 6, game)

    def test_each_puyo_game_has_its_own_seed_and_a_mirrored_one_is_a_repeat(self):
        match = ["--game", "puyo", *ours("puyo", "nodes=50"), *self.scripted("stack"), "--games", 6]
        self.play(*match, "--out", self.out)
        seeds = {json.loads(path.read_text().partition("\n")[0])["seed"] for path in self.out.glob("games/*")}
        self.assertEqual((len(seeds), sum(results(self.out)["engines"][0]["pairs"])), (6, 3))
        # The fourth to sixth games mirror the first three.
        self.startpos.write_text("1\n2\n3\n")
        self.play(*match, "--openings", self.startpos, "--out", self.scratch / "mirrored")
        self.assertEqual(sum(results(self.scratch / "mirrored")["engines"][0]["pairs"]), 1)


if __name__ == "__main__":
    unittest.main()
