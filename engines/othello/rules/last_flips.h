#pragma once

// How many discs the last move of a game flips.

#include <array>
#include <bit>
#include <cstdint>

#include "engines/othello/rules/flips.h"

#if SANBAN_AVX2
#include <immintrin.h>
#endif

namespace sanban::othello {
inline namespace SANBAN_ISA {

// `square` is the only empty one, and `own` are the discs of the side that plays it.
#if SANBAN_AVX2

// The squares that one sees from a square: eight for each direction, the nearest first. Past the edge it sees itself.
alignas(64) inline constexpr auto kViews = [] {
  constexpr std::array<Step, 8> kSteps{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  Board::ByCell<std::array<std::uint8_t, 64> > views{};
  for (const Square from : Board::cells()) {
    views[from].fill(static_cast<std::uint8_t>(from.index()));
    for (std::size_t ray = 0; ray < kSteps.size(); ++ray) {
      std::size_t place = 8 * ray;
      for (auto seen = from.moved(kSteps[ray]); seen; seen = seen->moved(kSteps[ray]))
        views[from][place++] = static_cast<std::uint8_t>(seen->index());
    }
  }
  return views;
}();

// A bit for each place of the square's view, so a byte for each direction.
[[gnu::always_inline]] inline std::uint64_t seen_from(Square square, Squares discs) {
#if SANBAN_AVX512
  return _mm512_bitshuffle_epi64_mask(_mm512_set1_epi64(discs.bits()), _mm512_load_si512(kViews[square].data()));
#else
  const auto half = [&](int first) __attribute__((always_inline)) {
    const __m256i seen = _mm256_load_si256(reinterpret_cast<const __m256i*>(&kViews[square][first]));
    const __m256i row = _mm256_and_si256(_mm256_srli_epi16(seen, 3), _mm256_set1_epi8(7));
    const __m256i column = _mm256_shuffle_epi8(_mm256_set1_epi64x(INT64_MIN | 0x0040'2010'0804'0201), seen);
    const __m256i disc = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi64x(discs.bits()), row), column);
    return std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(disc, column)))};
  };
  return half(0) | half(32) << 32;
#endif
}

// What flips is below the lowest bit of each byte that has one.
[[gnu::always_inline]] inline int count_last_flips(Squares own, Square square) {
  constexpr std::uint64_t kLowest = 0x0101'0101'0101'0101;
  constexpr std::uint64_t kHighest = kLowest << 7;
  const std::uint64_t seen = seen_from(square, own);
  const std::uint64_t has_own = (seen + ~kHighest) >> 7 & kLowest;
  return std::popcount((seen - has_own) & ~seen);
}

#else

inline int count_last_flips(Squares own, Square square) {
  return flipped_discs(own, ~own ^ Squares(square), square).count();
}

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
