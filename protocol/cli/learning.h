#pragma once

// What the `selfplay` and `train` subcommands of all games have in common.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/learn/selfplay.h"
#include "common/learn/shards.h"
#include "protocol/cli/program.h"

namespace sanban::cli {

// Both subcommands have it: the weights to play with, or to go on from.
inline constexpr Option kWeightsOption{"weights", "FILE", "use these weights instead of the built-in ones"};

// `selfplay DIR` with --shards, --games, --seed, --shard, --threads, --weights and the game's own `options`.
// `play` calls learn::self_play.
Subcommand selfplay_command(std::string_view example, const std::vector<Option>& options,
                            std::function<learn::SelfPlayTotals(const learn::SelfPlayPlan&, const Values&)> play);

struct TrainingPlan {
  learn::DataSource source;            // It reports damaged shards on standard error.
  std::string output;                  // For the weights.
  std::optional<std::string> weights;  // To go on from. Without them, training starts afresh.
  int epochs;
  std::uint64_t seed;
  int threads;
};

// `train DIR...` with --output, --weights, --epochs, --seed, --hold-out, --threads and the game's own `options`.
// It ends in failure where a shard was skipped, though the weights are written.
Subcommand train_command(std::string_view example, const std::vector<Option>& options,
                         std::function<void(const TrainingPlan&, const Values&)> train);

// For DataSource::on_damage: writes to standard error, and sets an exit status to failure.
std::function<void(std::string_view)> report_damage(int& status);

// The value of an option such as a learning rate.
std::optional<double> decimal_option(const Values& values, std::string_view name, double least, double most);

}  // namespace sanban::cli
