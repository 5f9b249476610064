#pragma once

// A column is a 16-bit lane with spare bits on top, so one addition runs a carry up all six columns at once.

#include "engines/puyo/rules/puyo.h"

namespace sanban::puyo::inline SANBAN_ISA {
namespace lanes {

#if SANBAN_AVX2

inline Bits128 sum(Bits128 left, Bits128 right) { return Bits128(_mm_add_epi16(left.vector(), right.vector())); }
inline Bits128 negated(Bits128 bits) { return Bits128(_mm_sub_epi16(_mm_setzero_si128(), bits.vector())); }

#else

inline Bits128 sum(Bits128 left, Bits128 right) { return {left.low() + right.low(), left.high() + right.high()}; }
inline Bits128 negated(Bits128 bits) {
  // Each lane borrows from its own top bit, which is no cell.
  constexpr std::uint64_t kTopBits = 0x8000'8000'8000'8000;
  return {kTopBits - bits.low(), kTopBits - bits.high()};
}

#endif

}  // namespace lanes

// For each cell of `from`, the first cell at or above it that is not in `through`. No two may share a way up.
inline Cells climb(Cells from, Cells through) { return Cells(lanes::sum(from.bits(), through.bits())) & ~through; }

// In each column, the lowest of `cells` and everything above it.
inline Cells from_lowest(Cells cells) { return Cells(cells.bits() | lanes::negated(cells.bits())) & Cells::all(); }

}  // namespace sanban::puyo::inline SANBAN_ISA
