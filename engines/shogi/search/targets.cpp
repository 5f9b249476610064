#include "engines/shogi/search/targets.h"

#include "engines/shogi/eval/features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

Targets::Targets(const Position& position, const AttackMaps& own, const AttackMaps& enemy)
    : us_(position.mover()), occupied_(position.occupied()) {
  const Squares enemies = position.pieces(opponent(us_));
  const Squares loose = enemies - position.pieces(kKing) - enemy.all.once;
  sets_[kEnemyKing] = enemies & position.pieces(kKing);
  sets_[kMajor] = enemies & position.pieces(kBishop, kRook, kHorse, kDragon);
  sets_[kMinor] = enemies - position.pieces(kKing, kPawn) - sets_[kMajor];
  sets_[kLoosePawn] = loose & position.pieces(kPawn);
  sets_[kLoosePiece] = loose - position.pieces(kPawn);
  sets_[kBesideEnemyKing] = king_attacks(Perspective::of(position, opponent(us_)).king);
  sets_[kWeak] = king_attacks(Perspective::of(position, us_).king) & enemy.all.once;
  sets_[kHanging] = position.pieces(us_) & ((enemy.all.once - own.all.once) | (enemy.all.twice - own.all.twice));
}

#if SANBAN_AVX512

namespace {

// Black's. White's is the opposite one, whose index differs in the lowest bit.
constexpr auto kSteps = std::to_array<Step>(
    {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -2}, {1, 2}, {1, -2}, {-1, 2}});
// A bit for each.
constexpr ByType<std::uint16_t> kStepsOf{0,    0x01, 0x01, 0x500, 0xF1, 0x5F, 0xF0, 0x0F,
                                         0xFF, 0x5F, 0x5F, 0x5F,  0x5F, 0xFF, 0xFF};
constexpr ByType<std::uint16_t> kSlidesOf{0, 0, 0x01, 0, 0, 0, 0xF0, 0x0F, 0, 0, 0, 0, 0, 0xF0, 0x0F};

constexpr std::uint8_t kOffBoard = 127;

// A byte for each square, and for those off the board.
struct Plane {
  __m512i low;
  __m512i high;

  // The same, but with `byte` on some squares.
  Plane with(Squares squares, int byte) const {
    return {_mm512_mask_set1_epi8(low, squares.bits().low(), static_cast<char>(byte)),
            _mm512_mask_set1_epi8(high, squares.bits().high(), static_cast<char>(byte))};
  }
  // Only a lane's low byte counts.
  LaneNumbers at(LaneNumbers squares) const { return _mm512_permutex2var_epi8(low, squares.raw(), high); }
};

// Where each step leads from each square.
alignas(Plane) constexpr auto kNeighbours = [] {
  std::array<std::array<std::uint8_t, sizeof(Plane)>, kSteps.size()> neighbours{};
  for (std::size_t step = 0; step < kSteps.size(); ++step) {
    neighbours[step].fill(kOffBoard);
    for (const Square from : Board::cells()) {
      const int column = from.column() + kSteps[step].columns;
      const int row = from.row() + kSteps[step].rows;
      if (column >= 0 && column < Board::kWidth && row >= 0 && row < Board::kHeight)
        neighbours[step][from.index()] = static_cast<std::uint8_t>(row * Board::kWidth + column);
    }
  }
  return neighbours;
}();

}  // namespace

// All pieces walk along their lines together, and note the kinds of the squares that they pass.
Targets::Hits<LaneNumbers> Targets::hits(LaneNumbers type, LaneNumbers square) const {
  Plane kinds{};
#pragma GCC unroll 8
  for (int kind = 0; kind < kKinds; ++kind) {
    const Plane bit = Plane{}.with(sets_[kind], 1 << kind);
    kinds = {kinds.low | bit.low, kinds.high | bit.high};
  }
  LaneNumbers once = 0;
  LaneNumbers twice = 0;
  LaneNumbers thrice = 0;
  const auto note = [&](LaneNumbers reached) {
    const LaneNumbers seen = kinds.at(reached);
    thrice = thrice | (twice & seen);
    twice = twice | (once & seen);
    once = once | seen;
  };

  const LaneNumbers steps = look_up(kStepsOf.values, type);
  const LaneNumbers slides = look_up(kSlidesOf.values, type);
#pragma GCC unroll 12
  for (int step = 0; step < std::ssize(kSteps); ++step) {
    const auto neighbours = std::bit_cast<Plane>(kNeighbours[step ^ to_index(us_)]);
    LaneNumbers reached = choose(steps & 1 << step, neighbours.at(square), kOffBoard);
    note(reached);
    if (step >= 8 || (slides & 1 << step).nonzero() == 0) continue;
    const Plane onward = neighbours.with(occupied_, kOffBoard);
    reached = choose(slides & 1 << step, reached, kOffBoard);
#pragma GCC unroll 7
    for (int distance = 2; distance < Board::kWidth; ++distance) note(reached = onward.at(reached));
  }

  const auto count = [](Kind kind, auto... seen) { return ((seen >> kind & 1) + ...); };
  const LaneNumbers pieces = count(kEnemyKing, once) + count(kMajor, once, twice) + count(kMinor, once, twice);
  return {(once & 31) + 32 * is_at_least(pieces, 2),
          6 * count(kBesideEnemyKing, once, twice, thrice) + 2 * count(kWeak, once, twice) + count(kHanging, once)};
}

#elif SANBAN_AVX2

namespace {

// A set of squares in each lane, in words of 16 bits.
class LaneSquares {
 public:
  explicit LaneSquares(const std::array<Squares, LaneNumbers::kCount>& sets) {
#pragma GCC unroll 8
    for (int i = 0; i < kRows; ++i)
      words_[i] = simd::as<simd::U16>(_mm256_setr_m128i(sets[i].bits().vector(), sets[kRows + i].bits().vector()));
    // Three perfect shuffles transpose 8 by 8 words.
#pragma GCC unroll 3
    for (int round = 0; round < 3; ++round) {
      const auto before = words_;
#pragma GCC unroll 4
      for (int i = 0; i < kRows / 2; ++i) {
        const auto upper = simd::as<__m256i>(before[i]);
        const auto lower = simd::as<__m256i>(before[kRows / 2 + i]);
        words_[2 * i] = simd::as<simd::U16>(_mm256_unpacklo_epi16(upper, lower));
        words_[2 * i + 1] = simd::as<simd::U16>(_mm256_unpackhi_epi16(upper, lower));
      }
    }
  }

  LaneNumbers intersects(const Squares& set) const {
    LaneNumbers any = 0;
#pragma GCC unroll 6
    for (int i = 0; i < kWords; ++i) any = any | common_word(set, i);
    return 1 - is_equal(any, 0);
  }

  LaneNumbers count_in(const Squares& set) const {
    const auto bits_in = [](LaneNumbers nibbles) -> LaneNumbers {
      const __m128i counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
      return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(counts), (nibbles & 0x0F0F).raw());
    };
    LaneNumbers by_byte = 0;
#pragma GCC unroll 6
    for (int i = 0; i < kWords; ++i)
      by_byte = by_byte + bits_in(common_word(set, i)) + bits_in(common_word(set, i) >> 4);
    return (by_byte & 255) + (by_byte >> 8);
  }

 private:
  static constexpr int kRows = 8;
  static constexpr int kWords = (Board::kCellCount + 15) / 16;

  LaneNumbers common_word(const Squares& set, int i) const {
    return words_[i] & simd::load<std::uint16_t>(reinterpret_cast<const char*>(&set) + i * sizeof(std::uint16_t));
  }

  std::array<simd::U16, kRows> words_;
};

}  // namespace

[[gnu::flatten]] Targets::Hits<LaneNumbers> Targets::hits(LaneNumbers type, LaneNumbers square) const {
  std::array<Squares, LaneNumbers::kCount> sets;
  for (int lane = 0; lane < LaneNumbers::kCount; ++lane)
    sets[lane] = attacks_from(type.lanes[lane], square.lanes[lane]);
  const LaneSquares reach(sets);
  return hits_by<LaneNumbers>([&](const Squares& set) { return reach.intersects(set); },
                              [&](const Squares& set) { return reach.count_in(set); });
}

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
