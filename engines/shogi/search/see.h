#pragma once

#include <array>
#include <cstdint>

#include "engines/shogi/eval/score.h"
#include "engines/shogi/rules/position.h"
#include "engines/shogi/search/move_parts.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The material that a move wins if nothing is taken back.
template <class Number>
Number material_gain(const MoveParts<Number>& move) {
  constexpr auto kByType = [](auto value_of) {
    std::array<std::int16_t, kPieceTypeCount> values{};
    for (int type = 0; type < kPieceTypeCount; ++type)
      values[type] = static_cast<std::int16_t>(value_of(static_cast<PieceType>(type)));
    return values;
  };
  static constexpr auto kCaptures = kByType(capture_value);
  static constexpr auto kPromotions = kByType(promotion_value);
  return look_up(kCaptures, move.victim) + move.promotes * look_up(kPromotions, move.type);
}

// Static exchange evaluation: what a move gains if both sides then capture on its square, with their cheapest pieces
// first and for as long as it pays. It ignores pins and promotions.
Score see(const Position& position, Move move);

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
