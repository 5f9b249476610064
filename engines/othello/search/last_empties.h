#pragma once

// The solver's last few plies, where nearly all of its nodes are, and where a table or sorting would cost more than
// they save. As in the rest of the solver, the question is whether the score is above `alpha`, and the answer is a
// bound.

#include <algorithm>
#include <cstdint>

#include "engines/othello/rules/discs.h"

namespace sanban::othello::inline SANBAN_ISA {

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

inline int solve_last_square(const Discs& discs, Square square, int alpha) {
  const int lead_if_filled = 2 * (discs.own.count() + 1) - Board::kCellCount;
  if (const Squares flips = discs.flips(square); flips.any()) return lead_if_filled + 2 * flips.count();
  const int unplayed = lead_if_filled > 0 ? lead_if_filled : lead_if_filled - 2;
  if (unplayed <= alpha) return unplayed;
  const Squares flips = discs.after_pass().flips(square);
  return flips.any() ? lead_if_filled - 2 - 2 * flips.count() : unplayed;
}

inline constexpr int kNoMove = -kMaxScore - 2;

template <int Empties>
int solve_last(const Discs& discs, Squares odd, int alpha, std::uint64_t& nodes);

// kNoMove where the side to move has none.
template <int Empties>
inline int try_last_moves(const Discs& discs, Squares odd, int alpha, std::uint64_t& nodes) {
  int best = kNoMove;
  if constexpr (Empties == 2) {
    const auto attempt = [&](Square square, Square last) {
      const Squares flips = discs.flips(square);
      if (flips.empty()) return;
      ++nodes;
      best = std::max(best, -solve_last_square(discs.after(square, flips), last, -alpha - 1));
    };
    const Squares empties = discs.empties();
    attempt(empties.first(), empties.last());
    if (best <= alpha) attempt(empties.last(), empties.first());
  } else {
    for (Squares moves = discs.playable(); moves.any() && best <= alpha;) {
      Squares preferred = moves.intersects(odd) ? moves & odd : moves;
      if (Empties > 3 && preferred.intersects(kCorners)) preferred &= kCorners;
      const Square square = preferred.first();
      moves ^= Squares(square);
      best = std::max(best, -solve_last<Empties - 1>(discs.after(square), odd ^ kQuadrants[square], -alpha - 1, nodes));
    }
  }
  return best;
}

template <int Empties>
inline int solve_last(const Discs& discs, Squares odd, int alpha, std::uint64_t& nodes) {
  ++nodes;
  if (const int own = try_last_moves<Empties>(discs, odd, alpha, nodes); own != kNoMove) return own;
  const int other = try_last_moves<Empties>(discs.after_pass(), odd, -alpha - 1, nodes);
  return other != kNoMove ? -other : discs.final_score();
}

}  // namespace sanban::othello::inline SANBAN_ISA
