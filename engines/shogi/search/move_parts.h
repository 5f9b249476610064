#pragma once

#include "engines/shogi/eval/lane_numbers.h"
#include "engines/shogi/rules/position.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// A move's class is its piece's type, and whether it is dropped or promotes.
inline constexpr int kMoveClasses = 29;

// A move as numbers. With LaneNumbers it is 16 or 32 moves, of which all or none are drops.
template <class Number>
struct MoveParts {
  bool is_drop;
  Number to;
  Number from;  // Not of a drop.
  Number promotes;
  Number type;  // Before the move.
  Number victim;
  Number move_class;

  MoveParts(const Position& position, bool are_drops, Number code)
      : is_drop(are_drops),
        to(Move::to_of(code)),
        from(Move::origin_of(code)),
        promotes(Move::promotion_of(code)),
        type(is_drop ? from : look_up(position.board().values, from) & 15),
        victim(is_drop ? 0 : look_up(position.board().values, to) & 15),
        move_class(type - 1 + (is_drop ? 14 : 21 * promotes)) {}
};

inline MoveParts<int> parts_of(const Position& position, Move move) { return {position, move.is_drop(), move.code()}; }

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
