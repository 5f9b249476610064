#pragma once

// Kogge and Stone's parallel prefix, as Steffan Westcott applied it to bitboards: a set of squares spreads along a line
// by one step, then two, then four.

#include <cstdint>

#include "engines/othello/rules/board.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// The squares that have two neighbours on a row, a column and a diagonal. A fill through these alone never wraps.
inline constexpr std::uint64_t kInnerColumns = (~kSideColumns).bits();
inline constexpr std::uint64_t kInnerRows = (~kEndRows).bits();
inline constexpr std::uint64_t kInterior = kInnerColumns & kInnerRows;

// Towards higher and lower indexes. `Word` is a set of squares, or a vector of them.
template <class Word>
struct Fill {
  Word rising;
  Word falling;
};

// `from`, and the unbroken runs of `through` that start next to it.
template <class Word, class Stride>
[[gnu::always_inline]] inline Fill<Word> fill(Word from, Word through, Stride stride) {
  Fill<Word> reached{from, from};
  Fill<Word> open{through, through};
#pragma GCC unroll 3
  for (int doubling = 0; doubling < 3; ++doubling, stride += stride) {
    reached.rising |= open.rising & (reached.rising << stride);
    reached.falling |= open.falling & (reached.falling >> stride);
    open.rising &= open.rising << stride;
    open.falling &= open.falling >> stride;
  }
  return reached;
}

// Joins what `of_line(inner, stride)` gives for the rows, the columns and the diagonals of both kinds.
template <class OfLine>
[[gnu::always_inline]] inline auto join_lines(OfLine of_line) {
  return of_line(kInnerColumns, 1) | of_line(kInnerRows, 8) | of_line(kInterior, 9) | of_line(kInterior, 7);
}

#if SANBAN_AVX2 || SANBAN_NEON

// The four lines at once, each in a lane.
using Lanes = std::uint64_t __attribute__((vector_size(32)));

inline constexpr Lanes kStrides{1, 8, 9, 7};
inline constexpr Lanes kInner{kInnerColumns, kInnerRows, kInterior, kInterior};

[[gnu::always_inline]] inline Lanes broadcast(Squares squares) { return Lanes{} + squares.bits(); }

[[gnu::always_inline]] inline Lanes join_in_every_lane(Lanes lanes) {
  lanes |= __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2);
  return lanes | __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
}

[[gnu::always_inline]] inline Squares join_lanes(Lanes lanes) {
  const auto halves = __builtin_shufflevector(lanes, lanes, 0, 1) | __builtin_shufflevector(lanes, lanes, 2, 3);
  return Squares((halves | __builtin_shufflevector(halves, halves, 1, 0))[0]);
}

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
