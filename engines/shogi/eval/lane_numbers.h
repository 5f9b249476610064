#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engines/shogi/eval/simd.h"
#include "engines/shogi/rules/piece.h"

// Lets a formula be written once, for an `int` and for the numbers of an AVX2 or AVX-512 vector. Numbers have 16 bits,
// and a truth is 1 or 0.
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

#if SANBAN_AVX2

struct LaneNumbers {
  static constexpr int kCount = simd::kLanes<simd::U16>;

  simd::U16 lanes;

  // Not explicit, since a formula mixes them with plain numbers.
  LaneNumbers(int number) : lanes(simd::U16{} + static_cast<std::uint16_t>(number)) {}
  LaneNumbers(simd::U16 numbers) : lanes(numbers) {}

  friend LaneNumbers operator+(LaneNumbers left, LaneNumbers right) { return left.lanes + right.lanes; }
  friend LaneNumbers operator-(LaneNumbers left, LaneNumbers right) { return left.lanes - right.lanes; }
  friend LaneNumbers operator*(LaneNumbers left, LaneNumbers right) { return left.lanes * right.lanes; }
  friend LaneNumbers operator&(LaneNumbers left, LaneNumbers right) { return left.lanes & right.lanes; }
  friend LaneNumbers operator|(LaneNumbers left, LaneNumbers right) { return left.lanes | right.lanes; }
  // Only for numbers that are not negative.
  friend LaneNumbers operator>>(LaneNumbers left, int right) { return left.lanes >> right; }
  friend LaneNumbers to_index(LaneNumbers types) { return types; }

#if SANBAN_AVX512

  LaneNumbers(__m512i numbers) : lanes(simd::as<simd::U16>(numbers)) {}

  // Spare lanes repeat the first number.
  template <class Code>
  static LaneNumbers load(const Code* codes, int count) {
    return _mm512_mask_loadu_epi16(LaneNumbers(simd::load<std::uint16_t>(codes)).raw(), _bzhi_u32(~0U, count), codes);
  }

  __m512i raw() const { return simd::as<__m512i>(lanes); }
  __mmask32 nonzero() const { return _mm512_test_epi16_mask(raw(), raw()); }

  friend LaneNumbers operator>>(LaneNumbers left, LaneNumbers right) { return left.lanes >> right.lanes; }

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

#else

  LaneNumbers(__m256i numbers) : lanes(simd::as<simd::U16>(numbers)) {}

  // Spare lanes repeat the last number.
  template <class Code>
  static LaneNumbers load(const Code* codes, int count) {
    const auto has_pair = simd::as<__m256i>(simd::I32{0, 1, 2, 3, 4, 5, 6, 7} < count / 2);
    const __m256i pairs = _mm256_maskload_epi32(reinterpret_cast<const int*>(codes), has_pair);
    return choose(LaneNumbers(has_pair), pairs, simd::load<std::uint16_t>(codes + count - 1));
  }

  __m256i raw() const { return simd::as<__m256i>(lanes); }

  // AVX2 has this only for lanes of 32 bits.
  friend LaneNumbers operator>>(LaneNumbers left, LaneNumbers right) {
    const auto numbers = simd::as<simd::U32>(left.lanes);
    const auto shifts = simd::as<simd::U32>(right.lanes);
    return simd::as<simd::U16>((numbers & 0xFFFF) >> (shifts & 0xFFFF) | (numbers >> (shifts >> 16) & 0xFFFF'0000));
  }

  friend LaneNumbers is_equal(LaneNumbers left, LaneNumbers right) {
    return LaneNumbers(_mm256_cmpeq_epi16(left.raw(), right.raw())) & 1;
  }
  friend LaneNumbers is_at_least(LaneNumbers left, LaneNumbers right) {
    return LaneNumbers(_mm256_cmpgt_epi16(right.raw(), left.raw())) + 1;
  }
  friend LaneNumbers min_of(LaneNumbers left, LaneNumbers right) { return _mm256_min_epi16(left.raw(), right.raw()); }
  friend LaneNumbers max_of(LaneNumbers left, LaneNumbers right) { return _mm256_max_epi16(left.raw(), right.raw()); }
  friend LaneNumbers choose(LaneNumbers truth, LaneNumbers yes, LaneNumbers no) {
    return truth.lanes == 0 ? no.lanes : yes.lanes;
  }

  friend LaneNumbers is_in(Squares set, LaneNumbers square) {
    const LaneNumbers byte = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(set.bits().vector()), (square >> 3).raw());
    return byte >> (square & 7) & 1;
  }

  template <class Entry, std::size_t Size>
  friend LaneNumbers look_up(const std::array<Entry, Size>& table, LaneNumbers index) {
    static_assert(sizeof(Entry) <= 2);
    const auto byte_at = [&](LaneNumbers offset) {
      return offset.among<sizeof(table)>(reinterpret_cast<const char*>(table.data()));
    };
    if constexpr (sizeof(Entry) == 1) {
      return byte_at(index);
    } else {
      return byte_at(2 * index) + 256 * byte_at(2 * index + 1);
    }
  }

  // Plain loads are quicker than AVX2's gather.
  friend LaneNumbers gather(const std::int16_t* table, LaneNumbers index) {
    simd::I16 found{};
#pragma GCC unroll 16
    for (int lane = 0; lane < kCount; ++lane) found[lane] = table[index.lanes[lane]];
    return simd::as<simd::U16>(found);
  }

 private:
  // A shuffle serves 16 bytes of a table in each half of a vector, and gives 0 where an index has its top bit.
  template <int Bytes>
  LaneNumbers among(const char* table) const {
    if constexpr (Bytes > 256) {
      return choose(*this & 256, among<Bytes - 256>(table + 256), among<256>(table));
    } else {
      const __m256i low_bytes = (*this & 255).raw();
      const __m256i in_each_half = _mm256_permute4x64_epi64(_mm256_packus_epi16(low_bytes, low_bytes), 0b10'00'10'00);
      const __m256i indices = _mm256_sub_epi8(in_each_half, _mm256_setr_m128i(__m128i{}, _mm_set1_epi8(16)));
      __m256i found{};
#pragma GCC unroll 8
      for (int next = 0; next < Bytes; next += simd::kBytes) {
        // The last part overlaps the one before, so as not to read past the table.
        const int first = std::clamp(Bytes - simd::kBytes, 0, next);
        __m256i part{};
        std::memcpy(&part, table + first, std::min(Bytes, simd::kBytes));
        const __m256i within = _mm256_sub_epi8(indices, _mm256_set1_epi8(static_cast<char>(first)));
        found |= _mm256_shuffle_epi8(part, _mm256_adds_epu8(within, _mm256_set1_epi8(128 - 16)));
      }
      return _mm256_cvtepu8_epi16(_mm256_castsi256_si128(found) | _mm256_extracti128_si256(found, 1));
    }
  }

#endif
};

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
