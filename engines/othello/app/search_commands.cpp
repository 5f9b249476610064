// The subcommands that work on positions: solve, perft and bench.

#include <chrono>

#include "common/board/perft.h"
#include "common/platform/console.h"
#include "common/text/text_file.h"
#include "engines/othello/app/commands.h"
#include "engines/othello/eval/evaluation.h"
#include "engines/othello/records/transcript.h"
#include "protocol/cli/batch.h"
#include "protocol/cli/bench.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// Words that could not be a board, even a mistyped one.
bool is_title(std::string_view line) {
  const auto is_cell = [](char c) { return std::string_view("XOxo*-.").find(c) != std::string_view::npos; };
  return 2 * std::ranges::count_if(line, is_cell) < std::ssize(line) && line.size() < Board::kCellCount;
}

std::string solution_line(Searcher& searcher, const Position& position) {
  const auto start = std::chrono::steady_clock::now();
  const SearchResult result = searcher.solve(position.discs());
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return fmt::format("{}\t{}\t{}\t{:.3f}\n", result.score / kDisc, result.move.name(), result.nodes, time.count());
}

int solve(const cli::Values& values) {
  Searcher searcher(resources_from(values));
  TextFile input(*values.text("FILE"));
  cli::Batch batch(values, "solve");
  std::size_t positions = 0;
  std::optional<std::string> title_place;
  for (std::size_t lines = 0;; lines = input.line_number()) {
    Position position;
    try {
      const std::optional<std::string> line = input.next_line();
      if (!line) break;
      const std::string_view text = trim(std::string_view(*line).substr(0, line->find_first_of(";#%")));
      if (text.empty()) continue;
      if (positions == 0 && is_title(text)) {
        title_place = input.place();
        continue;
      }
      position = Position::parse(text);
    } catch (const InputError& error) {
      if (input.line_number() == lines) throw;  // The file itself is unreadable.
      batch.refuse(fmt::format("{}: {}", input.place(), error.what()));
      ++positions;
      continue;
    }
    batch.write(solution_line(searcher, position));
    batch.show_progress(++positions, 0);
  }
  if (title_place && positions == 0) throw InputError("{}: a position is 64 cells and the side to move", *title_place);
  return batch.finish();
}

int count_perft(const cli::Values& values) {
  const int depth = *values.integer("N", 0, 128);
  const Position start;
  exit_when_output_closes();
  std::uint64_t total = depth == 0 ? 1 : 0;
  for (const Move move : depth == 0 ? LegalMoves(Squares()) : start.legal_moves()) {
    const std::uint64_t nodes = perft(start.after(move), depth - 1);
    write_output(fmt::format("{}: {}\n", move.name(), nodes));
    total += nodes;
  }
  write_output(fmt::format("Nodes searched: {}\n", total));
  return cli::kExitSuccess;
}

int bench(const cli::Values& /*values*/) {
  constexpr std::string_view kGame =
      "f5d6c5f4e3d3e6g5c6f3g4f6c4c3d2c2f2e2g3e7h6f1b3h3h4d7d1e1c1b1c7b4a4a5a6b6b5d8h2a2a3a7";
  constexpr int kDepth = 9;
  Searcher searcher;
  return cli::run_bench([&] {
    std::uint64_t nodes = 0;
    for (const std::size_t moves : {8, 14, 20, 26, 32, 40, 42}) {
      Game game;
      play_transcript(kGame.substr(0, 2 * moves), game);
      const Discs& discs = game.position().discs();
      nodes += (moves < 40 ? searcher.estimate(discs, kDepth) : searcher.solve(discs)).nodes;
    }
    return nodes;
  });
}

}  // namespace

cli::Subcommand solve_command() {
  return {"solve",
          {"FILE"},
          "Solves positions exactly.\n"
          "Each line is 64 cells (X, O or -; a1, b1 ... h8), a blank, the side to move, and anything after a ';'.\n"
          "It prints the final disc difference for the side to move, a best move, the nodes and the seconds.",
          "echo 'XOOO----X-OXO---XOXXXOOXXXXXOXOXXXXOOXXXXXXXXXOXX-XOOOXX-XXXXXXX X' | sanban-othello solve -",
          {kThreadsOption, kHashOption, cli::Batch::kOutputOption},
          solve};
}

cli::Subcommand perft_command() {
  return {.name = "perft",
          .operands = {"N"},
          .summary = "Counts the games of N plies from the start. A pass is a ply.",
          .example = "sanban-othello perft 10",
          .run = count_perft};
}

cli::Subcommand bench_command() {
  return {.name = "bench",
          .summary = "Searches fixed positions on one thread, and prints nodes and speed.",
          .example = "sanban-othello bench",
          .run = bench};
}

}  // namespace sanban::othello::inline SANBAN_ISA
