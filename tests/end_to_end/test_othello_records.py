"""sanban-othello annotate and convert."""

import re
import struct
import subprocess
import unittest

from harness import ScratchTest, command, run, shared_file, wait_until

GAME = ("f5d6c5f4e3d3e6g5c6f3g4f6c4c3d2c2f2e2g3e7h6f1b3h3h4d7d1e1c1b1c7b4a4a5a6b6b5d8h2a2a3a7g6h5g2b2f7f8e8h1g1g7a1h7"
        "a8b7c8b8g8h8")
EXACT_FROM_MOVE_40 = ["18"] + ["14"] * 4 + ["2", "30"] + ["24"] * 14
QUICK = ["--depth", "3", "--exact", "16"]


def convert(data, to, status=0):
    return run("othello", "convert", "-", "--to", to, stdin=data, status=status)


def annotate(data, *options):
    return run("othello", "annotate", "-", *options, stdin=data)


def values(sgf):
    return re.findall(r"(?<![A-Z])V\[(.*?)\]", sgf)


class AnnotateTest(unittest.TestCase):
    def test_values_are_from_blacks_side_on_any_threads(self):
        one, three = (annotate(GAME, "--depth", "7", "--threads", threads).stdout for threads in (1, 3))
        self.assertEqual(values(one)[39:], EXACT_FROM_MOVE_40)
        for estimate in values(one)[:39]:
            self.assertRegex(estimate, r"^-?\d+\.\d\d$")
        self.assertEqual(one, three)

    def test_adds_values_to_a_real_record_and_nothing_else(self):
        path = shared_file("othello/public/kifubox.sgf")
        output = run("othello", "annotate", path, "--depth", "4").stdout
        self.assertEqual(len(values(output)), 60)
        self.assertEqual(values(output)[39:], ["0"] * 21)
        bare = re.sub(r"(?<![A-Z])V\[.*?\]|CA\[UTF-8\]", "", output)
        self.assertEqual(bare.strip(), path.read_text(encoding="utf-8").strip())

    def test_keeps_values_unless_told_to_redo_them(self):
        text = "(;GM[2];B[f5]V[+33](;W[d6])(;W[f6];B[e6]))"
        kept, redone = (values(annotate(text, *QUICK, *more).stdout) for more in ([], ["--redo"]))
        self.assertEqual((len(kept), kept[0]), (4, "+33"))
        self.assertEqual(kept[1:], redone[1:])
        self.assertNotEqual(redone[0], "+33")

    def test_follows_the_board_as_recorded(self):
        self.assertEqual(values(annotate("(;GM[2];B[f5];AB[d4])", *QUICK).stdout)[1], "64")
        self.assertEqual(values(annotate("(;GM[2]AB[b1]AW[a1]PL[W])", "--exact", "60", *QUICK[:2]).stdout), ["-64.00"])

    def test_marks_mistakes_and_a_second_run_changes_nothing(self):
        options = [*QUICK, "--mistakes", "--better", "--losses"]
        first = annotate(GAME, *options)
        for mistake in ("B[g2]V[2]BM[2]", "W[b2]V[30]BM[2]", "B[f7]V[24]BM[1]"):
            self.assertIn(mistake, first.stdout)
        self.assertRegex(first.stderr, r"Black lost .*\(18 exact.*White lost .*\(28 exact")
        # The better lines keep the values that the mistakes gave away, to the end of the game.
        for value in (14, 2, 30):
            self.assertRegex(first.stdout, rf"\((;[BW]\[..\]V\[{value}\]){{10,}}\)")
        second = annotate(first.stdout, *options)
        self.assertEqual((second.stdout, second.stderr), (first.stdout, first.stderr))
        self.assertEqual(convert(first.stdout, "transcript").stdout, GAME + "\n")


class ConvertTest(ScratchTest):
    def test_every_format_holds_the_moves(self):
        for to in ("sgf", "ggf", "transcript"):
            done = convert(convert(GAME, to).stdout, "transcript")
            self.assertEqual((done.stdout, done.stderr), (GAME + "\n", ""))

    def test_a_resaved_file_gives_the_same_result(self):
        samples = ["(;GM[2]PB[表]C[ゾ\nソ];B[f5]\n;W[d6])\n(;GM[2];B[d3])\n", "f5d6\nd3\n",
                   convert("f5d6\nd3", "ggf").stdout]
        for text in samples:
            clean = convert(text, "sgf").stdout
            for data in (text.encode("utf-8-sig"), text.encode("utf-16"), text.encode("cp932"),
                         text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\n\n{text}\n\n",
                         f"対局 (2020)\n\n{text}", f"対局\n{text}".encode("cp932")):
                self.assertEqual(convert(data, "sgf").stdout, clean, data)
            for data in (text.lower(), text.upper()):
                self.assertEqual(convert(data, "transcript").stdout, "f5d6\nd3\n", data)

    def test_move_numbers_join_the_lines_of_a_transcript(self):
        self.assertEqual(convert("1. f5 d6\n2. c3 d3\n\n1. d3\n2. c5\n", "transcript").stdout, "f5d6c3d3\nd3c5\n")
        self.assertEqual(convert("1. f5d6\n2. f5f6\n", "transcript").stdout, "f5d6\nf5f6\n")

    def test_a_wrapped_transcript_is_one_game_and_a_list_stays_a_list(self):
        wrapped = "\n".join(GAME[start:start + 14] for start in range(0, len(GAME), 14))
        for text, games in (("f5\nd6\nc3\nd3\nc4\n", ["f5d6c3d3c4"]), (f"{wrapped}\n{wrapped}", [GAME, GAME]),
                            ("f5\nf5d6\nd3c5\n", ["f5", "f5d6", "d3c5"]), ("●f5○d6●c3", ["f5d6c3"]),
                            ("Game 1\nf5d6\nGame 2\nf5f6\n", ["f5d6", "f5f6"])):
            self.assertEqual(convert(text, "transcript").stdout.split(), games)
        self.assertIn("<stdin>:2: note: lines like this", convert("f5d6c3\nd3\n", "transcript").stderr)
        self.assertIn("'i5' is not a square", convert("f5d6\ni5d6\n", "transcript", status=1).stderr)

    def test_text_around_games_is_kept_noted_or_refused(self):
        done = convert("Club night\nf5d6c3 # wink (;)\nf5f6\n", "sgf")
        self.assertRegex(done.stdout, r"B\[c3\]C\[wink \(;\)\]\)\n.*W\[f6\]\)\n$")
        self.assertEqual(done.stderr, "<stdin>:1: note: text outside a game is left out: 'Club night'\n")
        path = self.scratch / "mixed.txt"
        text = "Club night\nf5d6c3 # Sato v Ito\n(;GM[2];B[f5])\n"
        path.write_text(text)
        done = run("othello", "annotate", path, *QUICK, "-o", path, status=1)
        self.assertIn("mixed.txt:2: game 1: these moves lie outside", done.stderr)
        self.assertEqual(path.read_text(), text)

    def test_ggf_holds_a_value_or_says_that_it_cannot(self):
        done = convert("(;GM[2];PB[x]RE[33-31];B[f5])", "ggf")
        self.assertEqual((done.stderr, "PB[x]TY[8]RE[+2.00]" in done.stdout), ("", True))
        done = convert("(;GM[2]RE[B+F]PB[x]PW[y[3k\\]];B[f5]V[100]PB[z])", "ggf")
        self.assertIn("RE[?]", done.stdout)
        self.assertIn("left out: PB, RE, V, some characters of PW\n", done.stderr)
        self.assertIn("only one move", convert("(;B[f5]W[d6];B[c3])", "ggf", status=1).stderr)

    def test_takes_many_files(self):
        paths = [self.scratch / name for name in ("a.txt", "missing.sgf", "b.sgf")]
        paths[0].write_text("f5d6")
        paths[2].write_text("(;GM[2];B[d3])")
        done = run("othello", "convert", *paths, "--to", "transcript", status=1)
        self.assertEqual(done.stdout, "f5d6\nd3\n")
        self.assertIn("missing.sgf", done.stderr)

    def test_says_what_the_target_cannot_hold(self):
        self.assertRegex(convert("(;GM[2]PB[x];B[f5]C[x](;W[d6])(;W[f6]))", "ggf").stderr, "left out: C, variations\n")
        self.assertIn("only SGF can hold", convert("(;GM[2];B[f5];AW[e5];W[f4])", "ggf", status=1).stderr)
        self.assertIn("diagram", convert("(;GM[2]AB[a1];B[f5])", "transcript", status=1).stderr)

    def test_a_bad_game_does_not_stop_a_batch(self):
        done = convert("(;GM[2];B[f5])\n(;GM[2];B[f5]\n;W[a1])\n(;GM[1])\n(;GM[2];B[d3])", "transcript", status=1)
        self.assertEqual(done.stdout, "f5\nd3\n")
        self.assertEqual(done.stderr.splitlines(), [
            "<stdin>:3: game 2: move 2: illegal move a1 by White: it flips no disc",
            "<stdin>:4: game 3: this is a record of Go, not of Othello"])
        self.assertIn("no game", convert("Dear diary", "sgf", status=1).stderr)

    def test_a_bad_game_never_costs_an_existing_file(self):
        path = self.scratch / "games.txt"
        path.write_text("f5d6\nf5a1\n")
        self.assertIn("not replaced", run("othello", "annotate", path, *QUICK, "-o", path, status=1).stderr)
        self.assertEqual(path.read_text(), "f5d6\nf5a1\n")
        self.assertEqual(list(self.scratch.iterdir()), [path])

    def test_an_interrupted_run_leaves_only_the_old_file(self):
        path = self.scratch / "games.sgf"
        path.write_text("old")
        with subprocess.Popen(command("othello", "convert", "-", "--to", "sgf", "-o", path),
                              stdin=subprocess.PIPE) as process:
            # More than a pipe holds, so the program is at work when this returns.
            process.stdin.write(f"{GAME}\n".encode() * 3000)
            process.stdin.flush()
            process.kill()
        # Wine's server closes a dead process's files a little later.
        wait_until(lambda: self.files() == [path.name])
        self.assertEqual(path.read_text(), "old")

    def test_wthor_with_its_names(self):
        def header(games, names):
            return struct.pack("<4BIHH4B", 20, 24, 1, 31, games, names, 1999, 8, 0, 22, 0)

        game = struct.pack("<3H2B60s", 0, 1, 0, 44, 32, bytes([56, 64, 33]))
        (self.scratch / "a.wtb").write_bytes(header(2, 0) + game + game[:30])
        (self.scratch / "WTHOR.JOU").write_bytes(header(0, 2) + struct.pack("20s20s", b"Wei\xdf", b"Noir"))
        (self.scratch / "wthor.trn").write_bytes(header(0, 1) + struct.pack("26s", b"Open"))
        done = run("othello", "convert", self.scratch / "a.wtb", "--to", "sgf", status=1)
        self.assertRegex(done.stdout, r"DT\[1999\]EV\[Open\]PB\[Noir\]PW\[Weiß\]RE\[B\+24\].*;B\[f5\];W\[d6\];B\[c3\]")
        self.assertIn("game 2: the file is cut short", done.stderr)

    def test_public_records(self):
        def read(name, to="transcript", status=0):
            return run("othello", "convert", shared_file(f"othello/public/{name}"), "--to", to, status=status)

        self.assertEqual(read("edax.sgf").stdout, read("kifubox.sgf").stdout)
        self.assertEqual(len(read("ntest_TestGames.ggf").stdout.split()), 12)
        wthor = read("wth_1980.wtb").stdout.split()
        self.assertEqual((len(wthor), wthor[1]), (160, GAME))
        self.assertIn("EV[World Championship]", read("wth_1980.wtb", "sgf").stdout)
        mixed = read("nboard_test2.ggf", "sgf", status=1)
        self.assertEqual(mixed.stdout.count("GM[2]"), 2)
        self.assertIn("game 1: the board size is '4'", mixed.stderr)
        for name in ("ff4_ex.sgf", "sabaki_japanese.sgf", "sabaki_no-ca.sgf", "sabaki_utf8bom.sgf"):
            self.assertIn("record of Go", read(name, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
