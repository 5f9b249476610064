#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/random.h"
#include "engines/shogi/eval/features.h"
#include "engines/shogi/eval/score.h"
#include "engines/shogi/search/block_keys.h"
#include "engines/shogi/search/policy_features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Correction history: a linear model of how the search's scores differ from the net's, learnt during the game. Its
// features are the blocks of the board, the hands, the last move, and the last two.
class Correction {
 public:
  using Features = std::array<std::uint16_t, BlockKeys::kCount + 3>;

  static Features features_of(const Position& position, const BlockKeys& blocks, RecentMoves recent) {
    const int side = to_index(position.mover());
    Features features;
    for (int block = 0; block < BlockKeys::kCount; ++block) features[block] = blocks[block] + 2 * block + side;
    const auto set = [&](int kind, std::uint64_t key) {
      features[BlockKeys::kCount + kind] = static_cast<std::uint16_t>(scramble(8 * key + 2 * kind + side));
    };
    set(0, position.hands_key());
    set(1, recent.last.code());
    set(2, std::uint64_t{recent.last.code()} << 16 | recent.before_last.code());
    return features;
  }

  void clear() { weights_ = {}; }

  void prefetch(const Features& features) const {
    for (const int feature : features) __builtin_prefetch(&weights_[feature]);
  }

  Score of(const Features& features) const {
    int sum = 0;
    for (const int feature : features) sum += weights_[feature];
    return sum / kUnit;
  }

  // One step of gradient descent, with weight decay. The rates are in 1024ths.
  void learn(const Features& features, Score error, int rate, int block_rate) {
    for (std::size_t i = 0; i < features.size(); ++i) {
      std::int16_t& weight = weights_[features[i]];
      const int step = error * kUnit * (i < BlockKeys::kCount ? block_rate : rate) - weight * rate / kDecayDivisor;
      weight = static_cast<std::int16_t>(std::clamp(weight + step / 1024, -kMaxWeight, kMaxWeight));
    }
  }

 private:
  static constexpr int kUnit = 64;
  static constexpr int kDecayDivisor = 3;
  static constexpr int kMaxWeight = 250 * kUnit;

  std::array<std::int16_t, 1 << 16> weights_{};
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
