#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "engines/shogi/eval/simd.h"
#include "engines/shogi/rules/piece.h"

// Lets a formula be written once, for an `int` and for the 32 numbers of an AVX-512 vector. Numbers have 16 bits, and a
// truth is 1 or 0.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

constexpr int is_equal(int left, int right) { return left == right ? 1 : 0; }
constexpr int is_at_least(int left, int right) { return left >= right ? 1 : 0; }
constexpr int min_of(int left, int right) { return std::min(left, right); }
constexpr int max_of(int left, int right) { return std::max(left, right); }
constexpr int choose(int truth, int yes, int no) { return truth != 0 ? yes : no; }
inline int is_in(Squares set, int square) { return set.contains(Square(square)) ? 1 : 0; }

// For a small table. Its bytes count as unsigned.
template <class Entry, std::size_t Size>
constexpr int look_up(const std::array<Entry, Size>& table, int index) {
  if constexpr (sizeof(Entry) == 1) {
    return std::bit_cast<std::uint8_t>(table[index]);
  } else {
    return table[index];
  }
}

// For a large one, which must go on for one more entry.
inline int gather(const std::int16_t* table, int index) { return table[index]; }

#if SANBAN_AVX512

struct LaneNumbers {
  static constexpr int kCount = 32;

  simd::U16 lanes;

  // Not explicit, since a formula mixes them with plain numbers.
  LaneNumbers(int number) : lanes(simd::U16{} + static_cast<std::uint16_t>(number)) {}
  LaneNumbers(simd::U16 numbers) : lanes(numbers) {}
  LaneNumbers(__m512i numbers) : lanes(simd::as<simd::U16>(numbers)) {}

  __m512i raw() const { return simd::as<__m512i>(lanes); }
  __mmask32 nonzero() const { return _mm512_test_epi16_mask(raw(), raw()); }

  friend LaneNumbers operator+(LaneNumbers left, LaneNumbers right) { return left.lanes + right.lanes; }
  friend LaneNumbers operator-(LaneNumbers left, LaneNumbers right) { return left.lanes - right.lanes; }
  friend LaneNumbers operator*(LaneNumbers left, LaneNumbers right) { return left.lanes * right.lanes; }
  friend LaneNumbers operator&(LaneNumbers left, LaneNumbers right) { return left.lanes & right.lanes; }
  friend LaneNumbers operator|(LaneNumbers left, LaneNumbers right) { return left.lanes | right.lanes; }
  // Only for numbers that are not negative.
  friend LaneNumbers operator>>(LaneNumbers left, LaneNumbers right) { return left.lanes >> right.lanes; }
  friend LaneNumbers operator>>(LaneNumbers left, int right) { return left.lanes >> right; }
  friend LaneNumbers to_index(LaneNumbers types) { return types; }

  friend LaneNumbers is_equal(LaneNumbers left, LaneNumbers right) {
    return _mm512_maskz_set1_epi16(_mm512_cmpeq_epi16_mask(left.raw(), right.raw()), 1);
  }
  friend LaneNumbers is_at_least(LaneNumbers left, LaneNumbers right) {
    return _mm512_maskz_set1_epi16(_mm512_cmpge_epi16_mask(left.raw(), right.raw()), 1);
  }
  friend LaneNumbers min_of(LaneNumbers left, LaneNumbers right) { return _mm512_min_epi16(left.raw(), right.raw()); }
  friend LaneNumbers max_of(LaneNumbers left, LaneNumbers right) { return _mm512_max_epi16(left.raw(), right.raw()); }
  friend LaneNumbers choose(LaneNumbers truth, LaneNumbers yes, LaneNumbers no) {
    return _mm512_mask_mov_epi16(no.raw(), truth.nonzero(), yes.raw());
  }

  friend LaneNumbers is_in(Squares set, LaneNumbers square) {
    const LaneNumbers word = _mm512_permutexvar_epi16((square >> 4).raw(), _mm512_zextsi128_si512(set.bits().vector()));
    return word >> (square & 15) & 1;
  }

  // A lane whose index is past the table's end gets any number.
  template <class Entry, std::size_t Size>
  friend LaneNumbers look_up(const std::array<Entry, Size>& table, LaneNumbers index) {
    const LaneNumbers found = index.among<sizeof(Entry), sizeof(table)>(reinterpret_cast<const char*>(table.data()));
    return sizeof(Entry) == 1 ? found & 255 : found;
  }

  friend LaneNumbers gather(const std::int16_t* table, LaneNumbers index) {
    const auto pairs = [table](simd::U32 indices) {
      return simd::as<simd::U32>(_mm512_mask_i32gather_epi32(__m512i{}, 0xFFFF, simd::as<__m512i>(indices), table, 2));
    };
    const auto both = simd::as<simd::U32>(index.lanes);
    return simd::as<simd::U16>((pairs(both & 0xFFFF) & 0xFFFF) | pairs(both >> 16) << 16);
  }

 private:
  // One permutation serves two vectors of a table.
  template <int EntryBytes, int Bytes>
  LaneNumbers among(const char* table) const {
    static_assert(EntryBytes <= 2);
    if constexpr (Bytes > 128) {
      constexpr int kHalf = std::bit_floor<unsigned>(Bytes - 1);
      return choose(*this & kHalf / EntryBytes, among<EntryBytes, Bytes - kHalf>(table + kHalf),
                    among<EntryBytes, kHalf>(table));
    } else {
      const auto part = [](const char* first, int bytes) {
        return bytes >= 64 ? simd::load<__m512i>(first) : _mm512_maskz_loadu_epi8((1ULL << bytes) - 1, first);
      };
      const __m512i low = part(table, Bytes);
      const __m512i high = Bytes > 64 ? part(table + 64, Bytes - 64) : low;
      return EntryBytes == 1 ? _mm512_permutex2var_epi8(low, raw(), high) : _mm512_permutex2var_epi16(low, raw(), high);
    }
  }
};

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
