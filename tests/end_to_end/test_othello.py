"""sanban-othello as an engine: GTP, solve, perft and bench."""

import re
import subprocess
import unittest

from harness import (TIMEOUT, Engine, ScratchTest, code_paths, command, full_speed_only, native_only, posix_only, run,
                     shared_table)

# Black must pass after these moves.
BEFORE_PASS = [f"play {'bw'[i % 2]} {move}" for i, move in enumerate("d3 c3 b3 b2 f5 a3 a1 c1".split())]
ENDGAME = "OOOOOXXO--OOOX-O--OOXOXOXXXXXXOO--OOOXOO--OOOXXX--OOOOXXOOOOOOOO O"
MUST_PASS = "OOOOOOOOXOOOOOOOXOOOOOOOXOXOOOOOXXOXXXXOX-XXXXXO-------O-------O X"


def gtp(*commands, arguments=("--depth", "2")):
    """One reply for each command, without the blank line that ends it."""
    output = run("othello", "--no-book", *arguments, stdin="\n".join(commands)).stdout
    return [reply.rstrip(" ") for reply in output.split("\n\n")[:-1]]


def scores(done):
    return [line.split("\t")[0] for line in done.stdout.splitlines()]


class GtpTest(ScratchTest):
    def test_says_nothing_until_asked(self):
        self.assertEqual(run("othello").stdout, "")

    def test_administration(self):
        self.assertEqual(
            gtp("\ufeff1 protocol_version\r", "# comment", "2 name # who?", "known_command undo", "known_command fly",
                "3 fly", "list_games", "set_game Othello", "boardsize 8", "boardsize 19", "komi 0", "quit", "name"),
            ["=1 2", "=2 Sanban", "= true", "= false", "?3 unknown command", "= Othello", "=", "=",
             "? unacceptable size", "=", "="])

    def test_an_error_names_its_cause_and_changes_nothing(self):
        replies = gtp("play b a1", "play w e3", "play b i9", "play red f5", "play b", "play b pass", "genmove w",
                      "undo", "final_score", "set_game Go", "loadsgf /no/such.sgf", "x" * (2 << 20),
                      "gogui-rules_legal_moves")
        causes = ["flips no disc", "Black's turn", "a1 to h8", "colour", "COLOR MOVE", "can be played", "Black's turn",
                  "cannot undo", "not over", "unsupported game", "cannot open", "1 MiB"]
        for reply, cause in zip(replies[:-1], causes, strict=True):
            self.assertRegex(reply, rf"^\? .*{cause}")
        self.assertEqual(replies[-1], "= D3 C4 F5 E6")

    def test_a_pass_is_written_or_implied(self):
        boards = {gtp(*BEFORE_PASS, *passing, "play WHITE E3", "showboard")[-1]
                  for passing in ([], ["play b PASS"], ["genmove b"])}
        self.assertEqual(len(boards), 1)
        self.assertIn("3 O O O O O . . .", boards.pop())
        self.assertEqual(
            gtp(*BEFORE_PASS, "gogui-rules_legal_moves", "genmove b", "gogui-rules_side_to_move", "undo",
                "gogui-rules_side_to_move")[8:],
            ["= pass", "= pass", "= white", "=", "= black"])

    def test_gogui_draws_row_8_first(self):
        rows = gtp("play b d3", "gogui-rules_board")[1][2:].split("\n")
        self.assertEqual(rows[3:6], [". . . X O . . .", ". . . X X . . .", ". . . X . . . ."])

    def test_undo_and_reg_genmove_leave_no_trace(self):
        replies = gtp("play b f5", "printsgf", "reg_genmove w", "genmove w", "undo", "printsgf")
        self.assertEqual(replies[2], replies[3])
        self.assertEqual(replies[1], replies[5])

    def play_whole_game(self, *setup, arguments):
        replies = gtp(*setup, *["genmove b", "genmove w"] * 60, "final_score", "printsgf", arguments=arguments)
        self.assertEqual([reply for reply in replies if not reply.startswith("=")], [])
        result, record = replies[-2][2:], replies[-1]
        self.assertIn(f"RE[{result}]", record)
        values = re.findall(r";[BW]\[[a-h][1-8]\]V\[(.*?)\]", record)
        self.assertEqual(len(values), record.count(";") - 1)
        self.assertEqual(values[-1], result.replace("B+", "").replace("W+", "-"))

    def test_plays_a_whole_game(self):
        for isa in code_paths("othello"):
            self.play_whole_game(arguments=["--depth", "3", "--isa", isa])

    def test_plays_a_whole_game_on_the_clock(self):
        self.play_whole_game("time_settings 1 0 0", arguments=["--threads", "2"])
        self.play_whole_game("time_left b 0 0", "time_left w 0 0", arguments=[])

    def test_later_lines_neither_overtake_nor_shorten_a_search(self):
        lines = ["time_settings 100000 0 0", "genmove b", "fly", "sanban-score"]
        alone = gtp(*lines, arguments=["--nodes", 50000])
        self.assertEqual(alone[2], "? unknown command")
        self.assertEqual(gtp(*lines, "quit", arguments=["--nodes", 50000]), [*alone, "="])

    @posix_only
    def test_saves_no_game_whose_search_was_cut_short_by_a_lost_host(self):
        saved = self.scratch / "game.sgf"
        with subprocess.Popen(command("othello", "--depth", 60), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
            host.stdin.write(f"name\ngenmove b\nprintsgf {saved}\n".encode())
            host.stdin.flush()
            host.stdout.readline()
            host.stdout.close()
            self.assertEqual(host.wait(TIMEOUT), 0)
        self.assertFalse(saved.exists())

    def test_answers_while_its_input_stays_open(self):
        with Engine("othello", "--movetime", "10") as engine:
            engine.send("genmove b")
            self.assertIn(engine.read_line(), ["= d3", "= c4", "= f5", "= e6"])

    def test_loadsgf_and_printsgf_keep_everything(self):
        text = "(;FF[4]GM[2]CA[UTF-8]XY[私\\]];B[fe]C[a\n\nb]\n(;W[d6];B[c3]ZZ[1][2])\n(;W[f6]))\n"
        source, saved = self.scratch / "my game.sgf", self.scratch / "saved.sgf"
        source.write_bytes(text.encode("cp932"))
        replies = gtp(f"loadsgf {source} 3", "gogui-rules_side_to_move", f"printsgf {saved}", "printsgf", "undo",
                      "play w f4", "printsgf")
        self.assertEqual(saved.read_text(encoding="utf-8"), text)
        self.assertEqual(replies[1], "= black")
        self.assertEqual(replies[3], "= " + text.strip().replace("\n\n", "\n \n"))
        self.assertTrue(replies[6].endswith("(;W[f4])\n(;W[d6];B[c3]ZZ[1][2])\n(;W[f6]))"))

    def test_undo_and_printsgf_keep_all_that_was_loaded(self):
        text = "(;GM[2]CA[UTF-8];B[f5]\n(;W[d6];B[c3]C[last])\n(;W[f6]C[var]))\n(;GM[2]CA[UTF-8];B[d3])\n"
        path = self.scratch / "games.sgf"
        path.write_text(text)
        replies = gtp(f"loadsgf {path} 2", "play w f6", "undo", "play w f4", "undo", f"printsgf {path}",
                      f"loadsgf {path}", "undo", f"printsgf {self.scratch}/./games.sgf")
        self.assertEqual((set(replies), path.read_text()), ({"="}, text))
        path.write_text(text + "(;GM[2];B[a1])")
        self.assertIn("not saved", gtp(f"loadsgf {path}", f"printsgf {path}")[1])
        self.assertEqual(path.read_text(), text + "(;GM[2];B[a1])")

    def test_a_first_move_in_the_root_can_be_taken_back(self):
        source = self.scratch / "game.sgf"
        source.write_text("(;GM[2]PB[x]B[f5];W[d6])")
        replies = gtp(f"loadsgf {source}", "undo", "undo", "play b d3", "printsgf")
        self.assertEqual(replies[-1], "= (;GM[2]CA[UTF-8]PB[x]\n(;B[d3])\n(;B[f5];W[d6]))")


class SubcommandTest(ScratchTest):
    def test_solve_goes_on_past_a_bad_line(self):
        lines = f"\ufeffMy problems\r\n\r\n{ENDGAME.lower()}; G2:+22\r\n{ENDGAME[1:]}\r\n{MUST_PASS}"
        done = run("othello", "solve", "-", "--threads", "2", stdin=lines, status=1)
        self.assertRegex(done.stdout, r"^22\tg2\t\d+\t[\d.]+\n-64\tpass\t\d+\t[\d.]+\n$")
        self.assertRegex(done.stderr, r"^<stdin>:4: .*63 cells\n$")

    def test_solve_takes_files_and_folders(self):
        (self.scratch / "more").mkdir()
        first = self.save("first.problems", MUST_PASS)
        self.save("more/a.obf", f"Title\n{ENDGAME}\n{MUST_PASS}")
        self.save("more/b.TXT", f"Another title\n{ENDGAME}")
        self.save("more/c.sgf", "(;GM[2])")
        done = run("othello", "solve", first, self.scratch / "missing.obf", self.scratch / "more", status=1)
        self.assertEqual(scores(done), ["-64", "22", "-64", "22"])
        self.assertRegex(done.stderr, r"missing.obf: cannot open.*\n.*a.obf: answers 2 to 3\n")

    def test_solve_never_replaces_an_input(self):
        positions = self.save("positions.obf", ENDGAME)
        for operand in positions, self.scratch:
            self.assertIn("would be lost", run("othello", "solve", operand, "-o", positions, status=1).stderr)
            self.assertEqual(positions.read_text(), ENDGAME)

    def test_a_title_or_comment_in_any_encoding_costs_no_position(self):
        japanese = "終盤の問題集：第一回から第十回までの大会で実際に現れた局面を集めたもの"
        for words, encoding in [(japanese, "utf-8"), (japanese, "utf-16"), (japanese, "cp932"), (japanese, "euc-jp"),
                                ("黑方先走", "gbk"), ("Problèmes de fin de partie " * 3, "latin-1")]:
            with self.subTest(encoding):
                text = f"{words}\n{ENDGAME}; {words}\n# {words}\n{MUST_PASS} % {words}\n"
                done = run("othello", "solve", "-", stdin=text.encode(encoding))
                self.assertEqual((scores(done), done.stderr), (["22", "-64"], ""))

    def test_solve_reads_a_named_encoding(self):
        text = ENDGAME.replace(" ", "\u3000").encode("euc-jp")
        self.assertEqual(scores(run("othello", "solve", "-", "--encoding", "euc-jp", stdin=text)), ["22"])
        self.assertIn("--encoding", run("othello", "solve", "-", stdin=text, status=1).stderr)

    def test_a_board_in_other_symbols_is_no_title(self):
        for symbols in "120", "●○・":
            board = ENDGAME.translate(str.maketrans("XO-", symbols))
            self.assertIn("<stdin>:1: ", run("othello", "solve", "-", stdin=f"{board}\n{ENDGAME}", status=1).stderr)

    def test_solve_for_the_outcome_only(self):
        draw = "X" * 32 + "O" * 32 + " X"
        done = run("othello", "solve", "-", "--wld", stdin=f"{ENDGAME}\n{MUST_PASS}\n{draw}")
        self.assertEqual(scores(done), ["win", "loss", "draw"])

    def test_solve_labels_what_a_limit_cut_short(self):
        start = "-" * 27 + "OX------XO" + "-" * 27 + " X"
        for limit in ["--movetime", "20"], ["--nodes", "20000", "--threads", "2", "--wld"]:
            self.assertRegex(run("othello", "solve", "-", *limit, stdin=start).stdout,
                             r"^~-?\d+\t(d3|c4|f5|e6)\t\d+\t[\d.]+\tinexact -64\.\.64 0%\n$")

    def test_perft(self):
        for isa in code_paths("othello"):
            self.assertTrue(run("othello", "perft", 9, "--isa", isa).stdout.endswith("Nodes searched: 3005288\n"))

    @native_only
    @full_speed_only
    def test_perft_at_the_deepest_reference(self):
        depth, nodes = shared_table("othello/perft.tsv")[-1]
        self.assertTrue(run("othello", "perft", depth).stdout.endswith(f"Nodes searched: {nodes}\n"))

    def test_records(self):
        annotated = run("othello", "annotate", "-", "--depth", "2", "--mistakes", "--better", stdin="f5d6c3").stdout
        ggf = run("othello", "convert", "-", "--to", "ggf", stdin=annotated).stdout
        self.assertEqual(run("othello", "convert", "-", "--to", "transcript", stdin=ggf).stdout, "f5d6c3\n")

    @native_only
    def test_bench_has_its_count_on_every_path(self):
        for isa in code_paths("othello"):
            self.assertRegex(run("othello", "bench", "--isa", isa).stdout, r"^1368485 nodes \d+ nps\n$")

    def test_a_wrong_command_line(self):
        self.assertIn("--depth", run("othello", "--depth", "0", status=2).stderr)
        self.assertIn("--to", run("othello", "convert", "-", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
