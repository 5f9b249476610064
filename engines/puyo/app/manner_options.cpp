#include "engines/puyo/app/manner_options.h"

namespace sanban::puyo::inline SANBAN_ISA {

std::vector<cli::Option> with_manner_options(const std::vector<cli::Option>& own) {
  std::vector<cli::Option> options{
      {"movetime", "MS", "the most time for a move"},
      {"nodes", "N", "the most placements to try for a move (default 150000, without --movetime)"},
      {"strategy", "NAME", "beam (the default) or classic"},
      {"level", "N", "the strength of beam, from 1 to 10 (default 10)"},
      {"threads", "N", "search on N threads (default 1)"}};
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

Manner manner_from(const cli::Values& values) {
  Manner manner{.level = values.integer("level", 1, kTopLevel).value_or(kTopLevel),
                .limits = {.nodes = values.integer<std::uint64_t>("nodes", 1, UINT64_MAX)}};
  if (const auto time = values.integer("movetime", 0, INT32_MAX)) manner.limits.movetime = Milliseconds(*time);
  try {
    manner.strategy = parse_strategy(values.text("strategy").value_or("beam"));
  } catch (const InputError& error) {
    throw cli::UsageError(error.what());
  }
  return manner;
}

int threads_from(const cli::Values& values) { return values.integer("threads", 1, kMostThreads).value_or(1); }

}  // namespace sanban::puyo::inline SANBAN_ISA
