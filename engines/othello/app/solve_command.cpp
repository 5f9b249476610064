#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/platform/files.h"
#include "engines/cli/batch.h"
#include "engines/cli/learning.h"
#include "engines/cli/paths.h"
#include "engines/cli/shared_options.h"
#include "engines/othello/app/commands.h"
#include "engines/othello/app/position_argument.h"
#include "engines/othello/app/position_file.h"
#include "engines/othello/engine.h"
#include "engines/othello/records/formats.h"

namespace sanban::othello {
namespace {

// Empty where what was asked for is not proven.
std::optional<std::string> proven_score(const Solution& solution, bool win_loss_draw) {
  if (win_loss_draw && solution.lower > 0) return "win";
  if (win_loss_draw && solution.upper < 0) return "loss";
  if (!solution.exact()) return std::nullopt;
  return win_loss_draw ? "draw" : std::to_string(solution.score);
}

std::string solution_line(const Solution& solution, bool win_loss_draw) {
  const std::string work =
      fmt::format("{}\t{}\t{:.3f}", solution.move.name(), solution.nodes, solution.time.count() / 1000.0);
  if (const auto score = proven_score(solution, win_loss_draw)) return fmt::format("{}\t{}\n", *score, work);
  return fmt::format("~{}\t{}\tinexact {}..{} {}%\n", solution.score, work, solution.lower, solution.upper,
                     solution.confidence);
}

std::vector<std::string> position_files(const cli::Values& values) {
  constexpr std::array<std::string_view, 2> kPositionExtensions{"obf", "txt"};
  std::vector<std::string> paths = cli::inputs_from(values, kPositionExtensions);
  cli::refuse_to_replace(paths, cli::output_from(values));
  return paths;
}

// Whether the operands are one position, as opposed to lists of them.
bool names_one_position(const cli::Values& values) {
  const std::vector<std::string> words = values.words("FILE...");
  if (spells_position(words.front()) || values.has("move") || values.has("game")) return true;
  const std::string extension = extension_of(words.front());
  return words.size() == 1 && extension != "txt" && std::ranges::count(record_extensions(), extension) > 0;
}

int solve(const cli::Values& values) {
  const Limits limits = cli::limits_from(values);
  const SolveOptions options{.win_loss_draw = values.has("wld")};
  const ReadOptions read_options = cli::read_options_from(values);
  Settings settings = settings_from(values);
  settings.midgame_hash_percent = 10;
  const std::optional<Game> line =
      names_one_position(values) ? std::optional(line_from(values, "FILE...")) : std::nullopt;
  const std::vector<std::string> paths = line ? std::vector<std::string>() : position_files(values);
  const std::unique_ptr<Engine> engine = make_engine(settings, values.isa());

  cli::Batch batch(cli::output_from(values), "solve");
  std::size_t solved = 0;
  const auto solve_one = [&](const Position& position) {
    batch.write(solution_line(engine->solve(position, options, limits, batch.signals()), options.win_loss_draw));
    batch.show_progress(++solved, 0);
  };
  if (line) solve_one(line->position());
  for (const std::string& path : paths) {
    const std::size_t solved_before = solved;
    read_positions(path, read_options, solve_one, [&](std::string_view error) { batch.refuse(error); });
    if (paths.size() > 1 && solved > solved_before) {
      batch.note(fmt::format("{}: answers {} to {}", InputFile::name_of(path), solved_before + 1, solved));
    }
  }
  return batch.finish();
}

}  // namespace

cli::Subcommand solve_command() {
  return {"solve",
          {"FILE..."},
          "Solve a position, or those in files and in the *.obf and *.txt of folders, exactly.\n"
          "One position is a transcript, 64 cells and the side to move, or a record with --move.\n"
          "A file's line is a transcript, or 64 cells (X, O or -; a1, b1 ... h8) and the side to move, up to a ';'.\n"
          "It prints the final disc difference for the side to move, a best move, the nodes and the seconds.\n"
          "Where a limit ends the search, the score starts with '~', and a fifth column has the proven bounds.",
          "echo 'XOOO----X-OXO---XOXXXOOXXXXXOXOXXXXOOXXXXXXXXXOXX-XOOOXX-XXXXXXX X' | sanban-othello solve -",
          with_position_options({{"wld", "", "find only whether it is a win, a loss or a draw, which is faster"},
                                 {"movetime", "MS", "give up on a position after MS milliseconds"},
                                 {"nodes", "N", "give up on a position after about N nodes"},
                                 kThreadsOption,
                                 kHashOption,
                                 cli::kWeightsOption,
                                 cli::kOutputOption}),
          solve};
}

}  // namespace sanban::othello
