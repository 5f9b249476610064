#pragma once

// Eight moves of one position at a time, with AVX-512. Each has a lane, so no lanes need merging, and no branch depends
// on the number of moves.

#include <bit>
#include <cstdint>

#include "engines/othello/rules/discs.h"

#if SANBAN_AVX512

namespace sanban::othello {
inline namespace SANBAN_ISA {

inline constexpr int kBatchSize = 8;
// A set of squares in each lane.
using Batch = std::uint64_t __attribute__((vector_size(8 * kBatchSize)));

inline Batch count(Batch squares) { return (Batch)_mm512_popcnt_epi64((__m512i)squares); }

// The first of `squares`, one to a lane. Lanes that are left over are empty.
inline Batch one_to_a_lane(Squares squares) {
  constexpr auto kIndices = [] {
    Board::ByCell<std::uint8_t> indices{};
    for (const Square square : Board::cells()) indices[square] = static_cast<std::uint8_t>(square.index());
    return indices;
  }();
  const __m512i indices =
      _mm512_mask_compress_epi8(_mm512_set1_epi8(Board::kCellCount), squares.bits(), std::bit_cast<__m512i>(kIndices));
  const __m512i shifts = _mm512_maskz_cvtepu8_epi64(UINT8_MAX, __builtin_shufflevector(indices, indices, 0, 1));
  return (Batch)_mm512_maskz_sllv_epi64(UINT8_MAX, _mm512_set1_epi64(1), shifts);
}

// What the move in each lane flips.
[[gnu::always_inline]] inline Batch flipped_discs(Batch own, Batch other, Batch moves) {
  return join_lines([&](std::uint64_t inner, int stride) __attribute__((always_inline)) {
           const auto [rising, falling] = fill(moves, other & inner, stride);
           return ((rising << stride & own) != 0 ? rising : 0) | ((falling >> stride & own) != 0 ? falling : 0);
         }) &
         other;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::othello

#endif
