#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <boost/json.hpp>

#include "common/platform/cpu.h"
#include "engines/cli/batch.h"
#include "engines/cli/learning.h"
#include "engines/cli/paths.h"
#include "engines/cli/shared_options.h"
#include "engines/othello/app/commands.h"
#include "engines/othello/app/move_values.h"
#include "engines/othello/app/position_argument.h"
#include "engines/othello/app/position_report.h"

namespace sanban::othello {
namespace {

constexpr Milliseconds kDefaultAnalysisTime{3000};

// "+6" where it is exact, and otherwise "+6.0".
std::string score_text(const ScoredLine& line) {
  if (!line.exact) return fmt::format("{:+.1f}", static_cast<double>(line.score) / kDisc);
  return line.score == 0 ? "0" : fmt::format("{:+}", line.score / kDisc);
}

std::string depth_text(const ScoredLine& line) {
  if (line.exact) return "exact";
  return line.confidence > 0 ? fmt::format("{}@{}%", line.depth, line.confidence) : std::to_string(line.depth);
}

std::string analysis_text(const Game& game, const SearchResult& result) {
  if (result.lines.empty())
    return fmt::format("{}\nResult: {}\n", board_text(game, {}), result_text(game.final_score()));
  SquareLabels labels;
  std::string table(kMoveTableHead);
  for (const ScoredLine& line : result.lines) {
    labels.emplace_back(line.moves.front(), score_text(line));
    table += move_table_row(line, score_text(line), depth_text(line)) + '\n';
  }
  return fmt::format("{}\n{}", board_text(game, labels), table);
}

std::string analysis_json(const Game& game, const SearchResult& result) {
  boost::json::array moves;
  for (const ScoredLine& line : result.lines) moves.push_back(line_json(line));
  boost::json::object report = position_json(game);
  report.insert({{"value", score_json(result.score, result.exact)}, {"exact", result.exact}, {"nodes", result.nodes}});
  report["moves"] = std::move(moves);
  return json_line(report);
}

int analyze(const cli::Values& values) {
  cli::check_report_name(values);
  Limits limits = cli::limits_from(values, /*max_depth=*/60);
  if (!limits.fixed()) limits.movetime = kDefaultAnalysisTime;
  const Settings settings = settings_from(values, core_count());
  const Game game = line_from(values);
  const std::unique_ptr<Engine> engine = make_engine(settings, values.isa());

  cli::Batch output(cli::output_from(values), "depth");
  const SearchResult result =
      value_all_moves(*engine, game.position(), limits, output.signals(),
                      [&](const SearchResult& so_far) { output.show_progress(so_far.lines.front().depth, 0); });
  output.write(cli::writes_json(values) ? analysis_json(game, result) : analysis_text(game, result));
  return output.finish();
}

}  // namespace

cli::Subcommand analyze_command() {
  return {"analyze",
          {kPositionOperand},
          "Show the value and the line of every legal move in a position.\n"
          "POSITION is 'start', a transcript, 64 cells (X, O or -) and the side to move, or a record with --move.\n"
          "Values are in discs for the side to move: +6 is exact, and +6.0 an estimate.",
          "sanban-othello analyze game.sgf --move 38 --movetime 10000",
          with_position_options({{"movetime", "MS", "search for MS milliseconds (default 3000 without another limit)"},
                                 {"depth", "N", "look N moves ahead"},
                                 {"nodes", "N", "search about N nodes"},
                                 {"json", "", "print one line of JSON"},
                                 {"threads", "N", "search on N threads (default: all cores)"},
                                 kHashOption,
                                 cli::kWeightsOption,
                                 cli::kOutputOption}),
          analyze};
}

}  // namespace sanban::othello
