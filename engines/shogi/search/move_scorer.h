#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "engines/shogi/search/context_features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The policy's logits for the moves that come after the likely captures.
class MoveScorer {
 public:
  MoveScorer(const Position& position, const NodeContext& context, const MoveHistory::View& history, Policy policy)
      : position_(position),
        on_board_(position, context.recent),
        in_search_(position, context, history),
        policy_(policy) {}

  // Calls `add(feature)` for each of a move's features.
  template <class Number, class Add>
  [[gnu::always_inline]] void visit(const MoveParts<Number>& move, Add add) const {
    in_search_.visit_move(move, on_board_.visit(move, add), add);
  }

  // Calls `use(move, logit)` for each.
  template <bool AreDrops, class Use>
  [[gnu::flatten]] void score(std::span<const Move> moves, Use use) const {
#if SANBAN_AVX2
    while (!moves.empty()) {
      const std::size_t count = std::min<std::size_t>(moves.size(), LaneNumbers::kCount);
      // Spare lanes repeat a move, so that they read nothing out of bounds.
      const LaneNumbers codes = LaneNumbers::load(moves.data(), static_cast<int>(count));
      constexpr int kMaxRows = 20;
      alignas(LaneNumbers) std::array<std::array<std::uint16_t, LaneNumbers::kCount>, kMaxRows> features;
      int rows = 0;
      visit(MoveParts<LaneNumbers>(position_, AreDrops, codes),
            [&](LaneNumbers row) { simd::store(&features[rows++], row.lanes); });
      assert(rows <= kMaxRows);
      // Plain loads are quicker than gathers here.
      for (std::size_t lane = 0; lane < count; ++lane) {
        int sum = 0;
#pragma GCC unroll 20
        for (int row = 0; row < rows; ++row) sum += policy_[features[row][lane]];
        use(moves[lane], sum);
      }
      moves = moves.subspan(count);
    }
#else
    for (const Move move : moves) {
      int sum = 0;
      visit(MoveParts<int>(position_, AreDrops, move.code()), [&](int feature) { sum += policy_[feature]; });
      use(move, sum);
    }
#endif
  }

 private:
  static_assert(ContextFeatures::kEnd <= 1 << 16, "a feature's number must fit into a lane");

  const Position& position_;
  PolicyFeatures on_board_;
  ContextFeatures in_search_;
  Policy policy_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
