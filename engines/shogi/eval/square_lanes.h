#pragma once

#include <cstdint>

#include "engines/shogi/eval/lane_numbers.h"
#include "engines/shogi/rules/piece.h"

// Works out a number for each square of a set. A formula is written once, and takes an object `at` that stands for one
// square, or with AVX-512 for 32 at once:
//
//   at.count(sets...)  How many of the sets have the square.
//   at.look_up(table)  Its entry in a table of bytes.
//   at.type(board)     The type of the piece on it.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

#if SANBAN_AVX512

template <int First>
struct SquareLanes {
  static __mmask32 mask(Squares set) {
    return simd::load<std::uint32_t>(reinterpret_cast<const char*>(&set) + First / 8);
  }

  template <class... Sets>
  LaneNumbers count(Sets... sets) const {
    __m512i sums{};
    ((sums = _mm512_mask_add_epi16(sums, mask(sets), sums, _mm512_set1_epi16(1))), ...);
    return sums;
  }
  template <class Byte>
  LaneNumbers look_up(const Board::ByCell<Byte>& table) const {
    static_assert(sizeof(Byte) == 1);
    const __m256i bytes = _mm256_maskz_loadu_epi8(mask(Squares::all()), &table[Square(First)]);
    return _mm512_cvtepu8_epi16(bytes);
  }
  LaneNumbers type(const Board::ByCell<Piece>& board) const { return look_up(board) & 15; }
};

// Writes the numbers by rising square, and returns their end. It may scribble on 32 more.
template <int First = 0, class Formula>
std::uint16_t* write_for_each(Squares squares, std::uint16_t* out, const Formula& formula) {
  const __mmask32 mask = SquareLanes<First>::mask(squares);
  simd::store(out, _mm512_maskz_compress_epi16(mask, formula(SquareLanes<First>()).raw()));
  out += std::popcount(mask);
  if constexpr (First + LaneNumbers::kCount < Board::kCellCount)
    return write_for_each<First + LaneNumbers::kCount>(squares, out, formula);
  return out;
}

#else

struct OneSquare {
  Square square;

  template <class... Sets>
  int count(Sets... sets) const {
    return ((sets.contains(square) ? 1 : 0) + ...);
  }
  int look_up(const Board::ByCell<std::uint8_t>& table) const { return table[square]; }
  PieceType type(const Board::ByCell<Piece>& board) const { return board[square].type(); }
};

template <class Formula>
std::uint16_t* write_for_each(Squares squares, std::uint16_t* out, const Formula& formula) {
  for (const Square square : squares) *out++ = static_cast<std::uint16_t>(formula(OneSquare{square}));
  return out;
}

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
