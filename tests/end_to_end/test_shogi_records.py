"""The subcommands `convert` and `annotate` of sanban-shogi."""

import json
import re
import subprocess
import sys
import unittest

from harness import ROOT, TIMEOUT, ScratchTest, code_paths, command, run, shared_file, shared_table

START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
USI = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e\n"
CSA = "V2.2\nN+髙橋\nN-two\n$EVENT:club\nPI\n+\n+7776FU\nT3\n-3334FU,T61\n+8822UM\n-3122GI\n+0045KA\n%TORYO\n"
KI2 = "先手：髙橋\n後手：two\n▲７六歩 △３四歩 ▲２二角成 △同　銀\n▲４五角\nまで5手で先手の勝ち\n"
KIF = """#KIF version=2.0 encoding=UTF-8
棋戦：club
手合割：平手
先手：髙橋
後手：two
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a comment
   2 ３四歩(33)   ( 1:01/00:01:01)+
&a bookmark
   3 ２二角成(88)
   4 同　銀(31)
   5 ４五角打
   6 投了
まで5手で先手の勝ち

変化：2手
   2 ８四歩(83)
"""
BAD = "PI\n+\n+7775FU\n"


def shogi(*arguments, **options):
    return run("shogi", *arguments, **options)


def convert(text, target, **options):
    return shogi("convert", "-", "--to", target, stdin=text, **options)


def annotate(text, *arguments):
    return shogi("annotate", "-", "--depth", 3, *arguments, stdin=text).stdout


class Convert(ScratchTest):
    def test_every_format_gives_the_same_game(self):
        for text in (USI, CSA, KI2, KIF):
            for target in ("usi", "csa", "kif"):
                self.assertEqual(convert(convert(text, target).stdout, "usi").stdout, USI)

    def test_json_is_python_shogis(self):
        games = json.loads(convert(CSA + '/\nN+"\\\nPI\n+\n', "json").stdout)
        self.assertEqual(games, [{"names": ["髙橋", "two"], "sfen": START, "moves": USI.split()[3:], "win": "b"},
                                 {"names": ['"\\', None], "sfen": START, "moves": [], "win": "-"}])

    def test_sfen_has_every_position(self):
        lines = convert(USI, "sfen").stdout.splitlines()
        self.assertEqual((len(lines), lines[0]), (6, START))
        self.assertEqual(lines[5], "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6")

    def test_kif_loses_nothing(self):
        done = convert(KIF, "kif")
        self.assertEqual((done.stdout, done.stderr), (KIF, ""))

    def test_losses_are_named(self):
        self.assertIn("left out: bookmarks, variations\n", convert(KIF, "csa").stderr)
        self.assertIn("comments, headers, names, the ending, times, variations\n", convert(KIF, "usi").stderr)
        self.assertIn("fractions of a second", convert("PI\n+\n+7776FU,T1.5", "kif").stderr)
        self.assertIn("<stdin>:3: game 1: the illegal move", convert(BAD + "%ILLEGAL_MOVE", "csa").stderr)

    def test_files_as_people_save_them(self):
        for text in (USI, CSA, KI2, KIF):
            expected = convert(text, "json").stdout
            for saved in (text.encode("utf-8-sig"), text.encode("utf-16"), text.replace("\n", "\r\n").encode("cp932"),
                          text.replace("\n", "\r"), text.replace("\n", " \n\n  "), text.rstrip(), text + "\x1a",
                          "Tokyo, May 2024\n" + text, "第３局 2024/05/01\n" + text):
                self.assertEqual(convert(saved, "json").stdout, expected, saved)
            for saved in (text.lower(), text.upper()):
                self.assertEqual(convert(saved, "usi").stdout, USI, saved)

    def test_public_records(self):
        for name, moves in shared_table("shogi/public_moves.tsv"):
            for isa in code_paths("shogi"):
                done = shogi("convert", shared_file(f"shogi/public/{name}"), "--to", "usi", "--isa", isa)
                self.assertEqual(done.stdout, moves + "\n", name)

    def test_a_book_is_refused_as_a_book(self):
        self.assertIn("opening book", convert(f"sfen {START}\n7g7f none 0 0 1\n", "usi", status=1).stderr)

    def test_a_bad_game_does_not_stop_a_batch(self):
        for bad, good in ((BAD + "-3334FU\n", CSA), ("先手：x\n▲７五歩\n△３四歩\n", KI2), ("startpos moves 7g7e\n", USI)):
            done = convert(good + bad + good, "usi", status=1)
            self.assertEqual(done.stdout, USI * 2)
            self.assertRegex(done.stderr, r"^<stdin>:\d+: game 2: illegal move '.+' at move 1: ")

    def test_an_existing_output_is_never_damaged(self):
        path = self.scratch / "games"
        path.write_bytes((CSA + BAD).encode())
        self.assertIn("not replaced", shogi("convert", path, "--to", "usi", "-o", path, status=1).stderr)
        shogi("convert", self.scratch / "absent", "--to", "usi", "-o", path, status=1)
        self.assertEqual(path.read_bytes(), (CSA + BAD).encode())
        path.write_bytes(CSA.encode())
        shogi("convert", path, path, "--to", "usi", "-o", path)
        self.assertEqual(path.read_text(), USI * 2)
        self.assertEqual(list(self.scratch.iterdir()), [path])

    def test_wrong_command_lines(self):
        shogi("convert", "-", status=2)
        shogi("convert", "-", "--to", "pgn", status=2)
        shogi("annotate", "-", "--to", "usi", status=2)


class Annotate(unittest.TestCase):
    def test_adds_a_line_to_every_position_and_keeps_the_rest(self):
        rest, count = re.subn(r"\*\*解析 深さ 3 ノード数 \d+ 評価値 -?\d+ 読み筋 [▲△].*\n", "", annotate(KIF))
        self.assertEqual((rest, count), (KIF, 7))

    def test_scores_are_from_blacks_side(self):
        for sfen, score in (("4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b", "30000"),
                            ("4k4/9/9/9/9/9/4p4/9/4K4 w g 1 moves G*5h", "-30000")):
            self.assertEqual(re.findall(r"評価値 (\S+)", annotate(sfen)), [score] * 2)
            self.assertEqual(re.findall(r"'\*\* (\S+)", annotate(sfen, "--to", "csa")), [score] * 2)

    def test_keeps_earlier_analysis_unless_told_to_redo_it(self):
        for target in ("kif", "csa"):
            deep = annotate(KIF, "--to", target)
            again = ("annotate", "-", "--depth", 1, "--to", target)
            self.assertEqual(shogi(*again, stdin=deep).stdout, deep)
            self.assertEqual(shogi(*again, "--redo", stdin=deep).stdout, shogi(*again, stdin=KIF).stdout)

    def test_threads_do_not_change_the_result(self):
        self.assertEqual(annotate(KIF, "--threads", 1), annotate(KIF, "--threads", 3))


class Example(unittest.TestCase):
    def test_the_script_in_the_docs(self):
        script = ROOT / "docs" / "examples" / "shogi_state.py"
        manual = (ROOT / "docs" / "shogi-records.md").read_text(encoding="utf-8")
        self.assertIn(script.read_text(), manual)
        output = subprocess.check_output([sys.executable, script, *command("shogi")], text=True, timeout=TIMEOUT)
        self.assertIn(output, manual)
        self.assertIn("occupied [2414318997807887911288832, 8707114495]\n", output)  # From python-shogi.


if __name__ == "__main__":
    unittest.main()
