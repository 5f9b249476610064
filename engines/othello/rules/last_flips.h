#pragma once

// How many discs the last move of a game flips.

#include <array>
#include <bit>
#include <cstdint>

#include "engines/othello/rules/flips.h"

#if SANBAN_AVX512
#include <immintrin.h>
#endif

namespace sanban::othello {
inline namespace SANBAN_ISA {

// `square` is the only empty one, and `own` are the discs of the side that plays it.
#if SANBAN_AVX512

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

// One instruction gathers each direction into a byte. What flips is below the lowest bit of each byte that has one.
[[gnu::always_inline]] inline int count_last_flips(Squares own, Square square) {
  constexpr std::uint64_t kLowest = 0x0101'0101'0101'0101;
  constexpr std::uint64_t kHighest = kLowest << 7;
  const std::uint64_t seen =
      _mm512_bitshuffle_epi64_mask(_mm512_set1_epi64(own.bits()), _mm512_load_si512(kViews[square].data()));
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
