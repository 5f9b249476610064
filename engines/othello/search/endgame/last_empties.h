#pragma once

// The last four plies, where most of the solver's nodes are. A mispredicted branch costs as much as a move here, so
// the last two plies compute more than they need and choose afterwards.
//
// Throughout the solver the question is on which side of `bar` the final score lies. Scores are even and a bar is
// odd, so the opponent's bar is -bar. The answer is a bound on that side: a lower one above, an upper one below.

#include <algorithm>
#include <cstdint>

#include "engines/othello/rules/discs.h"
#include "engines/othello/rules/last_flips.h"

namespace sanban::othello::inline SANBAN_ISA::endgame {

inline constexpr int kNoMove = -kMaxScore - 2;

inline constexpr auto kQuadrants = [] {
  Board::ByCell<Squares> quadrants{};
  for (const Square square : Board::cells()) {
    quadrants[square] = Squares::where([square](Square other) {
      return other.column() / 4 == square.column() / 4 && other.row() / 4 == square.row() / 4;
    });
  }
  return quadrants;
}();

// The quadrants with an odd number of empty squares. Who moves there first is likely to move there last.
inline Squares odd_quadrants(Squares empties) {
  Squares odd;
  for (const Square square : empties) odd ^= kQuadrants[square];
  return odd;
}

// The exact score of the side to move, whose discs are `own`, where only `square` is empty.
inline int solve_last_square(Squares own, Square square) {
  const LastFlips flips = last_flips(own, square);
  const int lead = 2 * own.count() - (Board::kCellCount - 1);
  const int if_passed = flips.other > 0 || lead < 0 ? lead - 1 - 2 * flips.other : lead + 1;
  return flips.own > 0 ? lead + 1 + 2 * flips.own : if_passed;
}

// kNoMove where the side to move has none.
template <int Empties>
int try_last_moves(Discs discs, Squares odd, int bar, std::uint64_t& nodes);

template <int Empties>
[[gnu::always_inline]] inline int solve_last(Discs discs, Squares odd, int bar, std::uint64_t& nodes) {
  ++nodes;
  if (const int own = try_last_moves<Empties>(discs, odd, bar, nodes); own != kNoMove) [[likely]]
    return own;
  const int other = try_last_moves<Empties>(discs.after_pass(), odd, -bar, nodes);
  return other != kNoMove ? -other : discs.final_score();
}

template <>
inline int try_last_moves<2>(Discs discs, Squares /*odd*/, [[maybe_unused]] int bar, std::uint64_t& nodes) {
  const auto attempt = [&](Square square, Square last) {
    const Squares flips = discs.flips(square);
    const int score = -solve_last_square(discs.other ^ flips, last);
    nodes += flips.any() ? 1 : 0;
    return flips.any() ? score : kNoMove;
  };
  const Squares empties = discs.empties();
  return std::max(attempt(empties.first(), empties.last()), attempt(empties.last(), empties.first()));
}

template <int Empties>
inline int try_last_moves(Discs discs, Squares odd, int bar, std::uint64_t& nodes) {
  int best = kNoMove;
  for (Squares moves = discs.playable(); moves.any() && best < bar;) {
    Squares preferred = moves.intersects(odd) ? moves & odd : moves;
    if (Empties > 3 && preferred.intersects(kCorners)) preferred &= kCorners;
    const Square square = preferred.first();
    moves ^= Squares(square);
    best = std::max(best, -solve_last<Empties - 1>(discs.after(square), odd ^ kQuadrants[square], -bar, nodes));
  }
  return best;
}

}  // namespace sanban::othello::inline SANBAN_ISA::endgame
