#pragma once

#include "engines/othello/rules/board.h"
#include "engines/othello/search/endgame/tuning.h"

namespace sanban::othello::inline SANBAN_ISA::endgame {

inline constexpr auto kSquarePromise = [] {
  constexpr Squares kEdges = kSideColumns | kEndRows;
  Board::ByCell<int> promise{};
  for (const Square square : kEdges) promise[square] = kTuning.for_edge;
  for (const Square square : surroundings(kCorners) - kEdges) promise[square] = kTuning.for_x_square;
  for (const Square square : kCorners) promise[square] = kTuning.for_corner;
  return promise;
}();

// Fastest first: a move that leaves few replies is likely to be good, and is cheap to prove either way.
inline int quick_promise(Square square, Squares replies) {
  return kSquarePromise[square] - kTuning.per_reply * replies.count() -
         kTuning.per_corner_reply * (replies & kCorners).count();
}

}  // namespace sanban::othello::inline SANBAN_ISA::endgame
