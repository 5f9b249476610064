#pragma once

// Kogge and Stone's parallel prefix, as Steffan Westcott applied it to bitboards: a set of squares spreads along a line
// by one step, then two, then four.

#include <cstdint>

#include "engines/othello/rules/board.h"

#if SANBAN_AVX2
#include <immintrin.h>
#endif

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

#if SANBAN_AVX2

// For the plain form GCC picks an instruction that is twice as slow on some of AMD's processors.
[[gnu::always_inline]] inline Lanes join_in_every_lane(Lanes lanes) {
  lanes |= (Lanes)_mm256_shuffle_epi32((__m256i)lanes, _MM_SHUFFLE(1, 0, 3, 2));
  return lanes | (Lanes)_mm256_permute2x128_si256((__m256i)lanes, (__m256i)lanes, 1);
}

[[gnu::always_inline]] inline Squares join_lanes(Lanes lanes) {
  const __m128i halves = _mm256_castsi256_si128((__m256i)lanes) | _mm256_extracti128_si256((__m256i)lanes, 1);
  return Squares((halves | _mm_unpackhi_epi64(halves, halves))[0]);
}

#else

inline Squares join_lanes(Lanes lanes) { return Squares(lanes[0] | lanes[1] | lanes[2] | lanes[3]); }
inline Lanes join_in_every_lane(Lanes lanes) { return broadcast(join_lanes(lanes)); }

#endif
#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
