#pragma once

#include <cstdint>

#include "engines/othello/rules/board.h"
#include "engines/othello/rules/fill.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// The squares where a move may yet flip a disc along a line, if the `stable` discs stay. It needs an empty square on
// that line, and a run that does not reach the line's end.
template <class Word, class Stride>
[[gnu::always_inline]] inline Word exposed_squares(Word stable, Word empties, Word inner, Stride stride) {
  const Fill<Word> open = fill(empties, inner, stride);
  const Fill<Word> anchored = fill(stable & ~inner, stable & inner, stride);
  return inner & (open.rising | open.falling) & ~(anchored.rising | anchored.falling);
}

[[gnu::always_inline]] inline Squares exposed_squares(Squares stable, Squares empties) {
#if SANBAN_AVX2 || SANBAN_NEON
  return join_lanes(exposed_squares(broadcast(stable), broadcast(empties), kInner, kStrides));
#else
  return Squares(join_lines([&](std::uint64_t inner, int stride) __attribute__((always_inline)) {
    return exposed_squares(stable.bits(), empties.bits(), inner, stride);
  }));
#endif
}

// Some of one side's `discs` that can never be flipped, or none if it finds fewer than `wanted`. It supposes that all
// are stable, and drops those that are exposed even so, until the rest hold each other.
[[gnu::always_inline]] inline Squares stable_discs(Squares discs, Squares empties, int wanted = 0) {
  for (Squares stable = discs;;) {
    const Squares left = stable - exposed_squares(stable, empties);
    if (left.count() < wanted) return {};
    if (left == stable) return stable;
    stable = left;
  }
}

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
