#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/random.h"
#include "engines/shogi/eval/score.h"
#include "engines/shogi/search/policy_features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Correction history: a linear model of how the search's scores differ from the net's, learnt during the game. Its
// features are the hands, what stands around each king, and the last two moves.
class Correction {
 public:
  using Features = std::array<std::uint16_t, 4>;

  static Features features_of(const Position& position, RecentMoves recent) {
    const auto key_of = [](Squares squares) { return scramble(squares.bits().low()) + squares.bits().high(); };
    const auto castle = [&](Side side) {
      const Squares zone = position.king(side) ? king_attacks(*position.king(side)) : Squares();
      return 3 * key_of(zone & position.pieces(side)) + key_of(zone - position.occupied());
    };
    const auto slot = [&](int kind, std::uint64_t key) {
      return static_cast<std::uint16_t>(scramble(8 * key + 2 * kind + to_index(position.mover())) % kSlots);
    };
    return {slot(0, position.key() - position.board_key()), slot(1, castle(kBlack)), slot(2, castle(kWhite)),
            slot(3, std::uint64_t{recent.last.code()} << 16 | recent.before_last.code())};
  }

  void clear() { weights_ = {}; }

  Score of(const Features& features) const {
    int sum = 0;
    for (const int feature : features) sum += weights_[feature];
    return sum / kUnit;
  }

  // One step of gradient descent, with weight decay. `rate` is in 1024ths.
  void learn(const Features& features, Score error, int rate) {
    for (const int feature : features) {
      std::int16_t& weight = weights_[feature];
      weight = static_cast<std::int16_t>(
          std::clamp(weight + (error * kUnit - weight / 2) * rate / 1024, -kMaxWeight, kMaxWeight));
    }
  }

 private:
  static constexpr int kSlots = 1 << 15;
  static constexpr int kUnit = 64;
  static constexpr int kMaxWeight = 250 * kUnit;

  std::array<std::int16_t, kSlots> weights_{};
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
