#pragma once

#include <array>
#include <cstdint>

#include "engines/shogi/search/context_features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// What PolicyFeatures::visit and ContextFeatures::visit_move add up to, for all drops at once. Most moves are drops,
// and AVX-512 can look up the weights of three ranks of squares in one step.
class DropLogits {
 public:
  static constexpr bool kIsAvailable = SANBAN_AVX512;

  // Not for a position in check.
  void compute(const PolicyFeatures& on_board, const ContextFeatures& in_search, Policy policy);
  int of(Move drop) const { return logits_[to_index(drop.dropped())][drop.to().index()]; }

 private:
  // With room for a vector store.
  std::array<std::array<std::int16_t, Board::kCellCount + 15>, to_index(kRook) + 1> logits_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
