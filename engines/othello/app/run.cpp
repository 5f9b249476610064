#include "engines/othello/app/commands.h"
#include "engines/othello/app/gtp_engine.h"
#include "engines/othello/records/record_file.h"
#include "engines/othello/records/story.h"
#include "protocol/cli/view.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

int play(const cli::Values& values) {
  Limits limits{.depth = values.integer("depth", 1, 60), .nodes = values.integer<std::uint64_t>("nodes", 1, INT64_MAX)};
  if (const auto time = values.integer("movetime", 1, INT32_MAX)) limits.movetime = Milliseconds(*time);
  run_gtp(limits, resources_from(values));
  return cli::kExitSuccess;
}

}  // namespace

SearchResources resources_from(const cli::Values& values, int default_threads) {
  return {.threads = values.integer("threads", 1, 256).value_or(default_threads),
          .megabytes = values.integer<std::size_t>("hash", 2, 65536).value_or(SearchResources{}.megabytes)};
}

int run(const cli::Arguments& arguments) {
  const cli::Subcommand main{
      .summary = "An Othello engine. It speaks GTP on standard input and output, where 'help' lists the commands.",
      .example = R"(printf 'play black f5\ngenmove white\nshowboard\n' | sanban-othello --depth 8)",
      .options = {{"depth", "N", "look N moves ahead (default 10, unless there is another limit or a clock)"},
                  {"movetime", "MS", "think for at most MS milliseconds a move"},
                  {"nodes", "N", "search about N nodes a move"},
                  kThreadsOption,
                  kHashOption},
      .run = play};
  const cli::Subcommand view =
      cli::view_command("sanban-othello view game.sgf -o game.html", cli::choose_game<RecordFile, BadGame, story_of>);
  return cli::run_program(
      {"sanban-othello",
       kIsaName,
       main,
       {solve_command(), annotate_command(), convert_command(), view, perft_command(), bench_command()}},
      arguments);
}

}  // namespace sanban::othello::inline SANBAN_ISA
