#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/learn/shards.h"
#include "engines/shogi/engine.h"

// Self-play and training, for callers that know no code path.
namespace sanban::shogi {

// A position with a full set of pieces, turned so that Black is to move, and its training labels.
struct Sample {
  static constexpr std::string_view kKind = "shogi-sample-1";
  static constexpr int kPieces = 40;

  // Pawns first and kings last. Each has its square, or 81 in a hand, and 128 more if it is White's.
  std::array<std::uint8_t, kPieces> places;
  std::array<std::uint8_t, kPieces / 8> promoted;  // A bit for each piece.
  std::int8_t result;                              // 1 if the side to move went on to win, -1 if it lost.
  std::int16_t score;                              // Of the search.
  // The TD(λ) target: a mean of the scores of this and the later moves, each counting λ times the one before.
  std::int16_t td_target;
};

static_assert(sizeof(Sample) == 50);

// As read_weights, but it refuses all but Sanban's own, so that nobody else's net ever labels a game.
std::shared_ptr<const Weights> load_own_weights(const std::string& path, Isa isa);
// The handcrafted evaluation, which plays the games that the very first net learns from.
std::shared_ptr<const Weights> handcrafted_weights(Isa isa);

// Plays one game, with searches that end by Settings::soft_nodes, and appends its quiet positions.
void play_training_game(Engine& engine, std::uint64_t seed, std::vector<Sample>& samples, Isa isa);

struct TrainingSettings {
  int epochs = 4;
  int threads = 1;
  std::uint64_t seed = 1;
  float rate = 0.005F;  // At the start. It falls to zero.
  float decay = 1;
  // Of a sample's target. The rest is its search score.
  float td_share = 0.7F;
  float result_share = 0.05F;
};

// Mean squared errors of the winning chance.
struct EpochLosses {
  int epoch;
  double training;
  std::optional<double> held_out;
  // From the games' results alone, which stays comparable whatever the shares.
  std::optional<double> held_out_results;
};

struct TrainingReports {
  std::function<void(std::uint64_t done, std::uint64_t total)> on_batch;
  std::function<void(const EpochLosses&)> on_epoch;
};

struct TrainingJob {
  std::optional<std::string> start;  // The weights to go on from, which must not be wider than `width`.
  int width;
  std::string output;
  TrainingSettings settings;
  TrainingReports reports;
};

// Shuffles the training samples. Throws InputError where a file cannot be read or written.
void train_weights(const TrainingJob& job, learn::Dataset<Sample>& data, Isa isa);

// How well the policy foresaw its trials, each before it learnt from that one.
struct PolicyFit {
  std::uint64_t trials = 0;
  std::uint64_t successes = 0;
  double bits = 0;  // The cross entropy of them all.
};

struct PolicyJob {
  std::string output;
  std::uint64_t nodes = 10'000;  // Of each search.
  bool afresh = false;           // Otherwise it goes on from the built-in policy.
  std::uint64_t seed = 1;
  // With the fit since the last call.
  std::function<void(std::size_t games_done, std::size_t games, const PolicyFit& fit)> on_progress;
};

// Learns the search's policy from searches of the games' positions. Throws InputError where there is none.
void train_policy(const PolicyJob& job, std::span<const GameMoves> games, Isa isa);

}  // namespace sanban::shogi
