#pragma once

#include "engines/shogi/rules/position.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Whether a pawn, bishop or rook stays as it is though it may promote. That helps only against a pawn-drop mate.
inline bool declines_free_promotion(const Position& position, Move move) {
  if (move.is_drop() || move.promotes()) return false;
  const PieceType type = position.at(move.from()).type();
  return (type == kPawn || type == kBishop || type == kRook) &&
         kPromotionZone[position.mover()].intersects(Squares(move.from()) | Squares(move.to()));
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
