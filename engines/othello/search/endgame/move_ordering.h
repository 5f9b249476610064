#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engines/othello/eval/evaluation.h"
#include "engines/othello/rules/batch.h"
#include "engines/othello/rules/discs.h"
#include "engines/othello/search/endgame/params.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

inline std::uint64_t count(std::uint64_t squares) { return std::popcount(squares); }
inline std::uint64_t playable(std::uint64_t own, std::uint64_t other) {
  return playable_squares(Squares(own), Squares(other)).bits();
}
#if SANBAN_AVX512
using othello::count;
using othello::playable;
#endif

template <class Word>
[[gnu::always_inline]] inline Word neighbours(Word squares) {
  const Word beside = (squares << 1 & ~Squares::column(0).bits()) | (squares >> 1 & ~Squares::column(7).bits());
  const Word wide = beside | squares;
  return beside | wide << 8 | wide >> 8;
}

// A move and what it leaves. `Word` is a set of squares, or a Batch of them for several moves.
template <class Word>
struct MoveFeatures {
  static constexpr std::uint64_t kEdges = (kSideColumns | kEndRows).bits();
  static constexpr std::uint64_t kXSquares = surroundings(kCorners).bits() & ~kEdges;

  Word square;
  Word mover;  // The discs after the move.
  Word opponent;
  Word replies;

  // Fastest first: a move that leaves few replies is likely to be good, and is cheap to search in any case. Scores are
  // in two's complement. `odd` are the quadrants that had an odd number of empty squares.
  [[gnu::always_inline]] Word fastest_first_score(Squares odd) const {
    const Word frontier = neighbours(~(mover | opponent));
    return kParams.corner_value * count(square & kCorners.bits()) + kParams.edge_value * count(square & kEdges) -
           kParams.x_square_cost * count(square & kXSquares) + kParams.parity_value * count(square & odd.bits()) -
           kParams.reply_cost * count(replies) - kParams.edge_reply_cost * count(replies & kEdges) -
           kParams.corner_reply_cost * count(replies & kCorners.bits()) -
           kParams.isolated_reply_cost * count(replies & ~frontier) - kParams.frontier_cost * count(mover & frontier);
  }

  // What pays in larger trees only: moves that the opponent cannot take away, and edge discs that hold on to a corner.
  [[gnu::always_inline]] Word long_term_score() const {
    Word anchored = mover & kCorners.bits();
    for (int step = 0; step < 2; ++step) anchored |= neighbours(anchored) & mover & kEdges;
    return kParams.reserved_move_value * count(playable(mover, opponent) & ~replies) +
           kParams.anchored_disc_value * count(anchored);
  }
};

inline MoveFeatures<std::uint64_t> features_of(Square square, const Discs& child, Squares replies) {
  return {Squares(square).bits(), child.other.bits(), child.own.bits(), replies.bits()};
}

// `lead` is the evaluation less the threshold, in hundredths of a disc.
inline int evaluation_score(int lead) {
  const int close = std::clamp(lead, kParams.min_close_lead * kDisc, kParams.max_close_lead * kDisc);
  return (kParams.evaluation_weight * lead + kParams.close_evaluation_weight * close) / kDisc;
}

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
