#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engines/puyo/search/beam.h"

namespace sanban::puyo::inline SANBAN_ISA {

// Learns the evaluation from the beam's own games. A game is one beam from an empty field through a whole sequence of
// pairs. At every move, the field that led to the game's biggest chain should have ranked first among those in the
// beam, which is a softmax regression. One game so gives some forty lessons, where its score alone would give one.
class Learner {
 public:
  // It starts out knowing only that longer chains and touching puyos are good.
  Learner();
  explicit Learner(const Promise& start);

  // Plays a game and learns from it. Returns its biggest chain.
  Shot learn_from_game(std::uint64_t seed, int width, double rate);

  const Promise& promise() const { return promise_; }

 private:
  using Numbers = std::array<double, traits::kCount>;

  void add_lesson(const std::vector<BeamNode>& layer, std::size_t winner, Numbers& slopes) const;
  void step(const std::array<Numbers, Promise::kPhases>& slopes, double rate);

  Promise promise_{};
  std::array<Numbers, Promise::kPhases> weights_{};
  std::array<Numbers, Promise::kPhases> variances_{};
  int steps_ = 0;
  Beam beam_;
};

}  // namespace sanban::puyo::inline SANBAN_ISA
