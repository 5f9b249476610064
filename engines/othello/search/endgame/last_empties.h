#pragma once

// The last four plies, where most of the solver's nodes are, and a mispredicted branch costs as much as a move.
//
// All of the solver's searches have a null window, which is given as one odd `threshold` since scores are even. The
// opponent's is -threshold. They fail soft: a result above it is a lower bound, and one below it an upper bound.

#include <algorithm>
#include <cstdint>

#include "engines/othello/rules/discs.h"
#include "engines/othello/rules/last_flips.h"
#include "engines/othello/rules/wide_discs.h"
#include "engines/othello/search/endgame/parity.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

inline constexpr int kNoMove = -kMaxScore - 2;

// Those of `moves` that are `preferred`, or all if none is. Compilers would make a branch of the plain form.
inline Squares prefer(Squares moves, Squares preferred) {
  return moves & Squares(preferred.bits() | -std::uint64_t{!moves.intersects(preferred)});
}

// `own` are the discs of the side to move, and `square` is the only empty one.
[[gnu::always_inline]] inline int solve_last_square(Squares own, Square square, int threshold) {
  const int lead = 2 * own.count() - (Board::kCellCount - 1);
  if (const int won = count_last_flips(own, square); won > 0) return lead + 1 + 2 * won;
  const int unplayed = lead > 0 ? lead + 1 : lead - 1;
  if (unplayed < threshold) return unplayed;
  const int lost = count_last_flips(~own ^ Squares(square), square);
  return lost > 0 ? lead - 1 - 2 * lost : unplayed;
}

// This and search_last_moves give kNoMove where the side to move has none.
[[gnu::always_inline]] inline int search_last_two(const WideDiscs& discs, EmptySquares empty, int threshold,
                                                  std::uint64_t& nodes) {
  const Squares other = discs.narrow().other;
  const Square first = empty.all.first();
  const Square second = empty.all.last();
  const Squares first_flips = discs.flips(first);
  const Squares second_flips = discs.flips(second);
  int best = kNoMove;
  if (first_flips.any()) {
    ++nodes;
    best = -solve_last_square(other ^ first_flips, second, -threshold);
  }
  if (best > threshold || second_flips.empty()) return best;
  ++nodes;
  return std::max(best, -solve_last_square(other ^ second_flips, first, -threshold));
}

template <int Empties>
[[gnu::always_inline]] inline int solve_last(const WideDiscs& discs, EmptySquares empty, int threshold,
                                             std::uint64_t& nodes);

template <int Empties>
[[gnu::always_inline]] inline int search_last_moves(const WideDiscs& discs, Squares moves, EmptySquares empty,
                                                    int threshold, std::uint64_t& nodes) {
  int best = kNoMove;
  while (moves.any() && best < threshold) {
    const Square square = (Empties > 3 ? prefer(prefer(moves, empty.odd), kCorners) : prefer(moves, empty.odd)).first();
    moves ^= Squares(square);
    best = std::max(best, -solve_last<Empties - 1>(discs.after(square), empty.after(square), -threshold, nodes));
  }
  return best;
}

// Apart from the rest, so that the common path stays small.
template <int Empties>
[[gnu::noinline]] int solve_last_by_passing(Discs discs, EmptySquares empty, int threshold, std::uint64_t& nodes) {
  const WideDiscs passed(discs.after_pass());
  const int other = search_last_moves<Empties>(passed, passed.playable(empty.all), empty, -threshold, nodes);
  return other != kNoMove ? -other : discs.final_score();
}

template <int Empties>
inline int solve_last(const WideDiscs& discs, EmptySquares empty, int threshold, std::uint64_t& nodes) {
  ++nodes;
  if constexpr (Empties == 2) {
    if (const int own = search_last_two(discs, empty, threshold, nodes); own != kNoMove) return own;
    const int other = search_last_two(discs.after_pass(), empty, -threshold, nodes);
    return other != kNoMove ? -other : discs.narrow().final_score();
  } else {
    const Squares moves = discs.playable(empty.all);
    return moves.any() ? search_last_moves<Empties>(discs, moves, empty, threshold, nodes)
                       : solve_last_by_passing<Empties>(discs.narrow(), empty, threshold, nodes);
  }
}

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
