#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "common/platform/large_pages.h"
#include "engines/shogi/eval/network.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Scores the positions along one line of a search, with a stack of NNUE accumulators.
class Evaluator {
 public:
  explicit Evaluator(std::shared_ptr<const Network> network);

  // The positions must live for as long as they are on the line.
  void set_root(const Position& position);
  // `move` led from the position at `ply` - 1 to this one. A pass is Move::none().
  void set(int ply, const Position& position, Move move);
  Score score(int ply);

 private:
  Weight* accumulator(int ply, Side side);
  void refresh(int ply, Side side);

  std::shared_ptr<const Network> network_;
  int width_;
  std::array<const Position*, kMaxPly + 1> line_{};
  LargeArray<Weight> accumulators_;
  // The refresh cache (Finn Eggers): for each side and square of its king, the last position that was refreshed, and
  // its accumulator. The next one there mostly differs from it in a few pieces.
  std::vector<std::optional<Position>> cached_positions_;
  LargeArray<Weight> cached_accumulators_;
};

Score evaluate(const Position& position, const std::shared_ptr<const Network>& network);

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
