#include <cstdint>

#include "engines/puyo/app/solo_command.h"
#include "engines/puyo/app/upi_engine.h"
#include "engines/puyo/records/story.h"
#include "engines/puyo/search/solo.h"
#include "protocol/cli/bench.h"
#include "protocol/cli/program.h"
#include "protocol/cli/view.h"

namespace sanban::puyo::inline SANBAN_ISA {
namespace {

std::uint64_t play_bench_games() {
  constexpr int kGames = 40;
  std::uint64_t nodes = 0;
  for (int game = 0; game < kGames; ++game) nodes += play_solo(game, {.garbage = game % 4 * 3}).nodes;
  return nodes;
}

// A file holds one duel.
cli::ChosenGame choose_duel(const std::string& path, std::size_t number) {
  const DuelRecord record = read_record(path);
  return {number == 1 ? std::optional(story_of(record)) : std::nullopt, 1};
}

int run_engine(const cli::Values& /*values*/) {
  serve_upi();
  return cli::kExitSuccess;
}

}  // namespace

int run(const cli::Arguments& arguments) {
  const cli::Program program{
      .name = "sanban-puyo",
      .isa = kIsaName,
      .main = {.summary =
                   "A Puyo Puyo Tsu engine. It speaks UPI on standard input and output, and answers a line that\n"
                   "starts with '{' as a JSON request. The line 'help' lists the commands.",
               .example = R"(echo '{"field": ["RRGG.."], "pairs": ["RG", "BB", "YG"]}' | sanban-puyo)",
               .run = run_engine},
      .subcommands = {solo_command(),
                      cli::view_command("sanban-puyo view duel.jsonl -o duel.html", choose_duel),
                      {.name = "bench",
                       .summary = "Plays fixed games on one thread, and prints the placements tried and their rate.",
                       .example = "sanban-puyo bench",
                       .run = [](const cli::Values&) { return cli::run_bench(play_bench_games); }}}};
  return cli::run_program(program, arguments);
}

}  // namespace sanban::puyo::inline SANBAN_ISA
