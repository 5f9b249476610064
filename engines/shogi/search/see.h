#pragma once

#include "engines/shogi/eval/score.h"
#include "engines/shogi/rules/position.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The material that a move wins if nothing is taken back.
inline Score material_gain(const Position& position, Move move) {
  return capture_value(position.at(move.to()).type()) +
         (move.promotes() ? promotion_value(position.moving_type(move)) : 0);
}

// Static exchange evaluation: what a move gains if both sides then capture on its square, with their cheapest pieces
// first and for as long as it pays. It ignores pins and promotions.
Score see(const Position& position, Move move);

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
