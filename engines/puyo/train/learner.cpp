#include "engines/puyo/train/learner.h"

#include <cmath>

#include "engines/puyo/rules/sequence.h"

namespace sanban::puyo::inline SANBAN_ISA {
namespace {

constexpr int kMoves = 44;
constexpr double kVarianceMemory = 0.99;
// A weight of a trait that is seldom seen moves only as far as its evidence goes.
constexpr double kLeastSpread = 0.3;

Promise first_guess() {
  Promise promise{};
  for (auto& weights : promise.weights) {
    weights[traits::kSteps] = 2 * Promise::kScale;
    weights[traits::kPuyos] = weights[traits::kFieldKinships] = weights[traits::kFieldKinships + 1] =
        Promise::kScale / 4;
  }
  return promise;
}

}  // namespace

Learner::Learner() : Learner(first_guess()) {}

Learner::Learner(const Promise& start) : promise_(start) {
  for (int phase = 0; phase < Promise::kPhases; ++phase)
    std::ranges::copy(start.weights[phase], weights_[phase].begin());
}

Shot Learner::learn_from_game(std::uint64_t seed, int width, double rate) {
  const std::vector<Pair> pairs = deal_pairs(seed);
  const Situation empty{.pairs = pairs};
  std::vector<std::vector<BeamNode>> layers;
  beam_.start(empty, promise_);
  while (beam_.moves() < kMoves) {
    beam_.advance(pairs[beam_.moves()], width);
    layers.push_back(beam_.layer());
  }

  const Shot best = std::ranges::max(beam_.shots(), {}, &Shot::value);
  std::array<Numbers, Promise::kPhases> slopes{};
  std::size_t winner = best.parent;
  for (int moves = best.move; moves > 0; --moves) {
    add_lesson(layers[moves - 1], winner, slopes[Promise::phase_at(2 * moves)]);
    winner = layers[moves - 1][winner].parent;
  }
  step(slopes, rate);
  return best;
}

void Learner::add_lesson(const std::vector<BeamNode>& layer, std::size_t winner, Numbers& slopes) const {
  const auto odds = [&](const BeamNode& node) {
    return std::exp(static_cast<double>(node.worth - layer[0].worth) / Promise::kScale);
  };
  double total = 0;
  for (const BeamNode& node : layer) total += odds(node);
  for (std::size_t i = 0; i < layer.size(); ++i) {
    const double surprise = (i == winner ? 1 : 0) - odds(layer[i]) / total;
    traits::for_each(layer[i].field, [&](int trait, int count) { slopes[trait] += surprise * count; });
  }
}

// RMSProp.
void Learner::step(const std::array<Numbers, Promise::kPhases>& slopes, double rate) {
  const double known = 1 - std::pow(kVarianceMemory, ++steps_);
  for (int phase = 0; phase < Promise::kPhases; ++phase) {
    for (int trait = 0; trait < traits::kCount; ++trait) {
      const double slope = slopes[phase][trait];
      double& variance = variances_[phase][trait];
      double& weight = weights_[phase][trait];
      variance = kVarianceMemory * variance + (1 - kVarianceMemory) * slope * slope;
      weight = std::clamp<double>(
          weight + Promise::kScale * rate * slope / (std::sqrt(variance / known) + kLeastSpread), INT16_MIN, INT16_MAX);
      promise_.weights[phase][trait] = static_cast<std::int16_t>(std::lround(weight));
    }
  }
}

}  // namespace sanban::puyo::inline SANBAN_ISA
