#pragma once

#include <cstdint>

#include "engines/othello/rules/board.h"
#include "engines/othello/rules/fill.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// The squares that no move can flip along one line: where it is full, or ends.
template <class Word, class Stride>
[[gnu::always_inline]] inline Word safe_squares(Word empties, Word inner, Stride stride) {
  const Fill<Word> from_empties = fill(empties, inner, stride);
  return ~(inner & (from_empties.rising | from_empties.falling));
}

// A shift that wraps lands where the line ends, which is safe anyway.
template <class Word, class Stride>
[[gnu::always_inline]] inline Word safe_or_beside(Word safe, Word stable, Stride stride) {
  return safe | stable << stride | stable >> stride;
}

// Some of one side's `discs` that can never be flipped: on each of its lines, such a disc is safe or beside another.
#if SANBAN_AVX2 || SANBAN_NEON

[[gnu::always_inline]] inline Squares stable_discs(Squares discs, Squares empties) {
  const Lanes safe = safe_squares(broadcast(empties), kInner, kStrides);
  const auto grown = [&](Lanes stable) __attribute__((always_inline)) {
    return broadcast(discs) & ~join_in_every_lane(~safe_or_beside(safe, stable, kStrides));
  };
  // Two steps to a test, since each test may be mispredicted.
  for (Lanes stable = grown(Lanes{});;) {
    const Lanes next = grown(stable);
    stable = grown(next);
    if (stable[0] == next[0]) return Squares(stable[0]);
  }
}

#else

inline Squares stable_discs(Squares discs, Squares empties) {
  const std::uint64_t row = safe_squares(empties.bits(), kInnerColumns, 1);
  const std::uint64_t column = safe_squares(empties.bits(), kInnerRows, 8);
  const std::uint64_t diagonal = safe_squares(empties.bits(), kInterior, 9);
  const std::uint64_t antidiagonal = safe_squares(empties.bits(), kInterior, 7);
  for (std::uint64_t stable = 0;;) {
    const std::uint64_t grown = discs.bits() & safe_or_beside(row, stable, 1) & safe_or_beside(column, stable, 8) &
                                safe_or_beside(diagonal, stable, 9) & safe_or_beside(antidiagonal, stable, 7);
    if (grown == stable) return Squares(stable);
    stable = grown;
  }
}

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
