#include "engines/shogi/app/policy_command.h"

#include <algorithm>

#include "engines/cli/learning.h"
#include "engines/cli/paths.h"
#include "engines/shogi/records/record_file.h"
#include "engines/shogi/records/record_formats.h"
#include "engines/shogi/training.h"

namespace sanban::shogi {
namespace {

void print_progress(std::size_t games_done, std::size_t games, const PolicyFit& fit) {
  const auto trials = static_cast<double>(std::max<std::uint64_t>(fit.trials, 1));
  write_report(fmt::format("{} of {} games: {} forecasts, {:.1f}% came true, {:.4f} bits a forecast\n", games_done,
                           games, fit.trials, 100 * static_cast<double>(fit.successes) / trials, fit.bits / trials));
}

int learn_policy(const cli::Values& values) {
  PolicyJob job{.output = cli::weights_output(values), .afresh = values.has("afresh"), .on_progress = print_progress};
  job.nodes = values.integer("nodes", 1, 1'000'000).value_or(job.nodes);
  const std::vector<std::string> inputs = cli::inputs_from(values, record_extensions());
  cli::refuse_to_replace(inputs, job.output);
  std::vector<GameMoves> games;
  for (const std::string& input : inputs) {
    for (const GameLine& game : read_games(input, cli::read_options_from(values))) games.push_back(game);
  }
  train_policy(job, games, values.isa());
  return cli::kExitSuccess;
}

}  // namespace

cli::Subcommand train_policy_command() {
  return {.name = "train-policy",
          .operands = {"FILE..."},
          .summary = "Search positions from game records, and learn which moves are worth trying.",
          .example = "sanban-shogi train-policy match/games -o policy.weights",
          .options = {cli::kWeightsOutputOption,
                      {"nodes", "N", "search each position with N nodes (default 10000)"},
                      {"afresh", "", "start from nothing, and not from the built-in policy"},
                      cli::kEncodingOption},
          .run = learn_policy};
}

}  // namespace sanban::shogi
