import json
import subprocess
import unittest

from harness import (TIMEOUT, Engine, code_paths, command, full_speed_only, native_only, posix_only, run, script,
                     shared_table)

MATED = "position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1"
ERROR = "info string error: "


def usi(*lines):
    """The answers to a script, without the search's progress."""
    return [line for line in script("shogi", *lines) if not line.startswith("info depth")]


def first_words(lines):
    return [line.split()[0] for line in lines]


def depth_reached(*lines):
    return max(int(line.split()[2]) for line in script("shogi", *lines) if line.startswith("info depth"))


class CommandLine(unittest.TestCase):
    def test_version_names_the_path(self):
        self.assertRegex(run("shogi", "--isa", "portable", "--version").stdout, r"^sanban-shogi \S+ \(portable\)\n$")

    def test_help_shows_an_example(self):
        self.assertIn("Example:", run("shogi", "--help").stdout)
        self.assertIn("sanban-shogi bench", run("shogi", "bench", "--help").stdout)

    def test_a_wrong_command_line_exits_with_2(self):
        for arguments, cause in [(["bunch"], "bunch"), (["--fast"], "--fast"), (["--isa", "sse"], "sse"),
                                 (["bench", "--depth", "x"], "--depth"), (["bench", "7"], "unexpected")]:
            done = run("shogi", *arguments, status=2)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_bench_counts_the_same_on_every_path(self):
        for path in code_paths("shogi"):
            self.assertRegex(run("shogi", "bench", "--depth", 6, "--isa", path).stdout, r"^7251 nodes \d+ nps\n$")

    @native_only
    @full_speed_only
    def test_the_whole_bench(self):
        for path in code_paths("shogi"):
            self.assertEqual(run("shogi", "bench", "--isa", path).stdout.split()[0], "286985")


class Commands(unittest.TestCase):
    def test_prints_nothing_until_asked(self):
        self.assertEqual(usi(), [])

    def test_handshake(self):
        lines = usi("usi", "setoption name USI_Hash value 2", "setoption name USI_Ponder value true", "isready",
                    "usinewgame")
        self.assertTrue(lines[0].startswith("id name Sanban"))
        self.assertEqual(lines[-2:], ["usiok", "readyok"])

    def test_state_has_python_shogis_numbers(self):
        state = json.loads(usi("state")[0])
        self.assertEqual(state["occupied"], [2414337516468818170347520, 134022655])
        self.assertEqual(state["piece_bb"], [
            0, 9205357638479249408, 1213648186097498819920129, 613907642773053877780610, 321120920835135874531396,
            188894659314785808547880, 18446744073709617152, 1180591620717411304448, 75557863725914323419152,
            0, 0, 0, 0, 0, 0])
        self.assertEqual([int(text, 16) for text in json.loads(usi("state hex")[0])["piece_bb"]], state["piece_bb"])

    def test_state_lists_hands_and_moves(self):
        state = json.loads(usi("position startpos moves 7g7f 3c3d 8h2b+ 3a2b", "state")[0])
        self.assertEqual((state["turn"], state["move_number"], state["pieces_in_hand"]), (0, 5, [{"6": 1}, {"6": 1}]))
        self.assertIn({"usi": "B*5e", "from_square": None, "to_square": 40, "promotion": False, "drop_piece_type": 6},
                      state["legal_moves"])
        self.assertIn({"usi": "2g2f", "from_square": 61, "to_square": 52, "promotion": False, "drop_piece_type": None},
                      state["legal_moves"])
        mated = json.loads(usi(MATED, "state")[0])
        self.assertEqual((mated["is_check"], mated["is_checkmate"], mated["legal_moves"]), (True, True, []))

    def test_diagram(self):
        sfen = "sfen 4k4/9/+B8/9/9/9/9/9/4K4 b B2p 7"
        lines = usi("position " + sfen, "d")
        self.assertEqual(lines[2], "+B  .  .  .  .  .  .  .  .")
        self.assertEqual(lines[8:], [" .  .  .  .  K  .  .  .  .", "", " B*1 p*2", sfen])

    def test_perft_moves_and_eval(self):
        lines = usi("go perft 3", "eval", MATED, "moves")
        self.assertIn("7g7f: 1110", lines)
        self.assertEqual(lines[30], "Nodes searched: 25470")
        self.assertRegex(lines[31], r"^eval -?\d+$")
        self.assertEqual(lines[32], "moves")

    def test_reference_moves_on_every_path(self):
        rows = shared_table("shogi/legal_moves.tsv")
        for path in code_paths("shogi"):
            lines = script("shogi", *(f"position sfen {sfen}\nmoves" for sfen, _ in rows), arguments=["--isa", path])
            self.assertEqual([sorted(line.split()[1:]) for line in lines], [moves.split() for _, moves in rows])

    def test_every_clock_form_gets_a_legal_move(self):
        legal = usi("moves")[0].split()[1:]
        limits = ["btime 0 wtime 0 byoyomi 50", "btime 500 wtime 500", "btime 100 wtime 100 binc 20 winc 20",
                  "btime -10 wtime 0 binc 50 winc 50", "btime 0 wtime 0", "movetime 0", "nodes 1", "depth 2"]
        answers = usi(*(f"go {limit}" for limit in limits))
        self.assertEqual([answer.split()[1] in legal for answer in answers], [True] * len(limits))

    def test_searchmoves(self):
        self.assertEqual(usi("go searchmoves 9g9f depth 3")[0].split()[1], "9g9f")

    def test_resigns_when_mated(self):
        self.assertEqual(script("shogi", MATED, "go depth 3"), ["bestmove resign"])

    @native_only
    def test_plays_a_whole_game(self):
        moves = []
        with Engine("shogi") as engine:
            while len(moves) < 400:
                # One side is far stronger, so the game ends in mate.
                engine.send("position startpos moves " + " ".join(moves), f"go depth {1 if len(moves) % 2 else 6}")
                lines = engine.read_until("bestmove")
                self.assertFalse([line for line in lines if line.startswith(ERROR)])
                if lines[-1] == "bestmove resign":
                    break
                moves.append(lines[-1].split()[1])
        self.assertTrue(json.loads(usi("position startpos moves " + " ".join(moves), "state")[0])["is_checkmate"])


class BadInput(unittest.TestCase):
    def test_the_next_command_works(self):
        for line, cause in [("jump", "unknown command 'jump'"), ("go perft x", "perft depth"),
                            ("setoption name USI_Hash value 0", "USI_Hash"), ("position", "startpos"),
                            ("position startpos moves 7g7f 7g7f", "illegal move '7g7f' at move 2"),
                            ("将棋", r"\xE5\xB0\x86")]:
            error, ready = usi(line, "isready")
            self.assertTrue(error.startswith(ERROR) and cause in error, error)
            self.assertEqual(ready, "readyok")

    def test_a_refused_position_leaves_none(self):
        for position in ["position startpos moves 1a1b", "position startpos moves " + "7g7f " * 300_000]:
            error, *rest = usi(position, "go depth 1", "moves", "position startpos", "go depth 1")
            self.assertEqual(rest[:3], [error, "bestmove resign", error])
            self.assertRegex(rest[3], r"^bestmove \d")
        self.assertIn("1 MiB", error)

    def test_a_bad_go_is_still_answered(self):
        self.assertEqual(first_words(usi("go depth many")), ["info", "bestmove"])


class ThroughAPipe(unittest.TestCase):
    def test_untidy_lines(self):
        self.assertEqual(run("shogi", stdin=b"\xef\xbb\xbf isready \r\n\r\n\tisready").stdout, "readyok\nreadyok\n")
        self.assertEqual(run("shogi", stdin="isready\r\n".encode("utf-16")).stdout, "readyok\n")

    def test_commands_run_in_order(self):
        self.assertEqual(first_words(usi("go depth 5", "eval", "go depth 4", "moves")),
                         ["bestmove", "eval", "bestmove", "moves"])

    def test_quit_lets_a_fixed_search_finish_and_stops_others(self):
        self.assertEqual(depth_reached("go depth 8", "quit"), 8)
        self.assertEqual(first_words(usi("go btime 0 wtime 0 byoyomi 99999999", "go infinite", "quit", "eval")),
                         ["bestmove", "bestmove"])

    def test_stop_ends_only_the_latest_search(self):
        for stop in ["stop", "gameover lose"]:
            self.assertEqual(depth_reached("go depth 8", "go depth 1", stop), 8)
            self.assertEqual(first_words(usi("go depth 99", stop)), ["bestmove"])
            self.assertEqual(first_words(usi("go depth 99", "quit", stop)), ["bestmove"])

    def test_an_unlimited_search_ends_with_the_input_or_the_next_command(self):
        self.assertEqual(first_words(usi("go infinite", "eval", "go ponder", "go")),
                         ["bestmove", "eval", "bestmove", "bestmove"])

    def test_no_answer_comes_before_stop_or_ponderhit(self):
        for go, release in [("go infinite", "stop"), ("go ponder btime 0 wtime 0 byoyomi 10", "ponderhit"),
                            ("go ponder", "ponderhit btime 0 wtime 0 byoyomi 10")]:
            for position in [MATED, "position startpos", "position startpos moves 7g7e"]:
                with Engine("shogi") as engine:
                    engine.send(position, go)
                    for _ in range(20):
                        engine.send("isready")
                        self.assertNotIn("bestmove", first_words(engine.read_until("readyok")))
                    engine.send(release)
                    engine.read_until("bestmove")

    @posix_only
    def test_exits_in_mid_search_when_nobody_reads(self):
        with subprocess.Popen(command("shogi"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdin.write(f"{MATED}\ngo infinite\nisready\n".encode())
            process.stdin.flush()
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual(process.wait(TIMEOUT), 0)


if __name__ == "__main__":
    unittest.main()
