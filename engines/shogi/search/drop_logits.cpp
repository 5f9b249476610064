#include "engines/shogi/search/drop_logits.h"

#if SANBAN_AVX512

#include "engines/shogi/eval/simd.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// A number for each square of a band, which is three ranks.
using Lanes = simd::I16;
constexpr int kBands = 3;
constexpr int kBandSize = Board::kCellCount / kBands;

// The entries of a table of at most `Size`, which must be readable up to the next power of two.
template <int Size>
Lanes look_up(const void* table, Lanes index) {
  const auto part = [table](int number) { return simd::load<__m512i>(static_cast<const Lanes*>(table) + number); };
  const auto among = [&](int first) {
    return simd::as<Lanes>(_mm512_permutex2var_epi16(part(first), simd::as<__m512i>(index), part(first + 1)));
  };
  if constexpr (Size <= 32) return simd::as<Lanes>(_mm512_permutexvar_epi16(simd::as<__m512i>(index), part(0)));
  if constexpr (Size <= 64) return among(0);
  return index < 64 ? among(0) : among(2);
}

// A byte for each square. Those past the board are 0, unless it says otherwise.
struct Plane {
  simd::U8 low;
  simd::U8 high;

  static Plane of(const std::uint8_t* squares) {
    return {simd::load<simd::U8>(squares),
            simd::as<simd::U8>(_mm512_maskz_loadu_epi8(Squares::all().bits().high(), squares + 64))};
  }
  // The same, but with `byte` on some squares.
  Plane with(Squares squares, std::uint8_t byte) const {
    const auto half = [byte](simd::U8 bytes, std::uint64_t mask) {
      return simd::as<simd::U8>(_mm512_mask_set1_epi8(simd::as<__m512i>(bytes), mask, static_cast<char>(byte)));
    };
    return {half(low, squares.bits().low()), half(high, squares.bits().high())};
  }

  simd::U8 at(simd::U8 squares) const {
    return simd::as<simd::U8>(
        _mm512_permutex2var_epi8(simd::as<__m512i>(low), simd::as<__m512i>(squares), simd::as<__m512i>(high)));
  }
  Plane at(Plane squares) const { return {at(squares.low), at(squares.high)}; }
  Lanes at(Lanes squares) const { return simd::as<Lanes>(at(simd::as<simd::U8>(squares))) & 255; }

  Plane operator&(Plane other) const { return {low & other.low, high & other.high}; }
  void operator|=(Plane other) { *this = {low | other.low, high | other.high}; }
};

constexpr std::uint8_t kOffBoard = 127;

// Black's. White's is the opposite one, which differs in the lowest bit.
constexpr auto kSteps = std::to_array<Step>(
    {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -2}, {1, 2}, {1, -2}, {-1, 2}});
// A bit for each.
constexpr ByType<unsigned> kStepsOf{0, 0x001, 0x001, 0x500, 0x0F1, 0x05F, 0x0F0, 0x00F};

// Where each step leads from each square.
alignas(64) constexpr auto kNeighbours = [] {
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

// What a square may be to a piece that attacks it. The second to fifth are the bits that `targets_in` has for them.
enum Mark : std::uint8_t {
  kPiece = 1,  // Of the enemy's, and no pawn.
  kMajor = 2,
  kMinor = 4,
  kLoosePawn = 8,
  kLoosePiece = 16,
  kBesideKing = 32,
  kWeak = 64,
  kHanging = 128,
};

// For each square, the marks that a piece there attacks at least once, twice and three times.
struct Sight {
  Plane once{};
  Plane twice{};
  Plane thrice{};

  Sight(Piece piece, Plane marks, Squares occupied) {
    const bool slides = piece.type() == kLance || piece.type() >= kBishop;
    for (unsigned steps = kStepsOf[piece.type()]; steps != 0; steps &= steps - 1) {
      auto targets = std::bit_cast<Plane>(kNeighbours[std::countr_zero(steps) ^ to_index(piece.side())]);
      add(marks.at(targets));
      if (!slides) continue;
      const Plane onward = targets.with(occupied, kOffBoard);
      for (int distance = 2; distance < Board::kWidth; ++distance) {
        targets = onward.at(targets);
        add(marks.at(targets));
      }
    }
  }

  void add(Plane seen) {
    thrice |= twice & seen;
    twice |= once & seen;
    once |= seen;
  }
};

// 1 where the number has the mark.
Lanes has(Lanes marks, Mark mark) { return (marks >> std::countr_zero<unsigned>(mark)) & 1; }

// The twin of levels::of_score.
Lanes levels_of(Lanes scores) {
  const Lanes size = (scores < 0 ? ~scores : scores) / levels::kScoreStep;
  const Lanes steps = size < levels::kMaxScoreSteps ? size : levels::kMaxScoreSteps - 1;
  const auto* const table = &levels::kOfScoreSteps[levels::kMaxScoreSteps];
  const auto from = [&](int first) {
    return Plane{simd::load<simd::U8>(table + first), simd::load<simd::U8>(table + first + 64)}.at(steps);
  };
  const Lanes level = steps < 128 ? from(0) : from(128);
  return scores < 0 ? levels::kScores - 1 - level : level;
}

// Where a band lies from one square, which is within 27 offsets from the first.
struct Offsets {
  int first;
  Lanes further;

  Offsets() = default;
  Offsets(const std::uint8_t* by_square, int first_square, Lanes squares)
      : first(by_square[first_square] / Board::kWidth * Board::kWidth),
        further(Plane::of(by_square).at(squares) - static_cast<std::int16_t>(first)) {}
};

}  // namespace

[[gnu::flatten]] void DropLogits::compute(const PolicyFeatures& on_board, const ContextFeatures& in_search,
                                          Policy policy) {
  using Group = PolicyFeatures::Group;
  const Position& position = on_board.position_;
  const Side us = position.mover();

  Plane marks{};
  const auto mark = [&](Squares squares, Mark bit) { marks |= Plane{}.with(squares, bit); };
  mark(on_board.enemy_king_ | on_board.enemy_majors_ | on_board.enemy_minors_, kPiece);
  mark(on_board.enemy_majors_, kMajor);
  mark(on_board.enemy_minors_, kMinor);
  mark(on_board.loose_enemies_ & on_board.enemy_pawns_, kLoosePawn);
  mark(on_board.loose_enemies_ - on_board.enemy_pawns_, kLoosePiece);
  mark(on_board.beside_enemy_king_, kBesideKing);
  mark(on_board.weak_squares_, kWeak);
  mark(on_board.hanging_, kHanging);

  // What is the same for every type of piece.
  struct Band {
    Lanes squares, rank_order, control, safe_types, piece_ahead;
    int first_oriented;
    Offsets enemy_king, own_king, last_move, own_last_move;
  };
  std::array<Band, kBands> bands;
  for (int number = 0; number < kBands; ++number) {
    Band& band = bands[number];
    const auto rising = simd::load<Lanes>(kRising<std::uint16_t>.data());
    band.squares = rising + static_cast<std::int16_t>(number * kBandSize);
    band.rank_order = us == kBlack ? rising : kBandSize - 1 - rising;
    band.first_oriented = (us == kBlack ? number : kBands - 1 - number) * kBandSize;
    const Lanes oriented = band.rank_order + static_cast<std::int16_t>(band.first_oriented);
    band.control = Plane::of(on_board.control_.data()).at(band.squares);
    band.safe_types = look_up<128>(PolicyFeatures::kSafeTypes.data(),
                                   2 * band.control - (band.control >= PolicyFeatures::kDefenderStep));
    band.piece_ahead = Plane::of(on_board.pieces_.data()).at(oriented);
    band.enemy_king = {on_board.from_enemy_king_, band.first_oriented, oriented};
    band.own_king = {on_board.from_own_king_, band.first_oriented, oriented};
    band.last_move = {on_board.from_last_move_, band.first_oriented, oriented};
    band.own_last_move = {on_board.from_own_last_move_, band.first_oriented, oriented};
  }

  const auto by_kind = [&](int kind) { return Lanes{} + policy[in_search.of_kind(kind, /*gain=*/0)]; };
  const Lanes safe_quiet = by_kind(ContextFeatures::kQuiet);
  const Lanes losing_quiet = by_kind(ContextFeatures::kQuiet + 1);
  const Lanes safe_check = by_kind(ContextFeatures::kCheck);
  const Lanes losing_check = by_kind(ContextFeatures::kCheck + 1);
  // Beyond this no gain changes its level.
  const auto deficit = static_cast<std::int16_t>(std::clamp(in_search.context_.deficit, -8000, 8000));

  for (const PieceType type : kHandTypes) {
    const int count = position.hand(us).count(type);
    if (count == 0) continue;
    const int move_class = class_of(position, Move::drop(type, Square(0)));
    const std::int16_t* const weights = &policy[move_class * PolicyFeatures::kPerClass];
    const Sight sight(Piece(us, type), marks, position.occupied());
    const std::optional<Square> king = position.king(opponent(us));
    const Plane checking =
        Plane{}.with(king ? attacks(Piece(opponent(us), type), *king, position.occupied()) : Squares(), 1);

    for (int number = 0; number < kBands; ++number) {
      const Band& band = bands[number];
      const Lanes safe = (band.safe_types >> to_index(type)) & 1;
      const Lanes checks = checking.at(band.squares);
      const Lanes once = sight.once.at(band.squares);
      const Lanes twice = sight.twice.at(band.squares);
      const Lanes targets = checks + (once & (kMajor | kMinor | kLoosePawn | kLoosePiece)) + 32 * has(twice, kPiece);
      const Lanes beside_king =
          has(once, kBesideKing) + has(twice, kBesideKing) + has(sight.thrice.at(band.squares), kBesideKing);
      const Lanes cover = 6 * beside_king + 2 * (has(once, kWeak) + has(twice, kWeak)) + has(once, kHanging);

      Lanes logits = look_up<2>(weights + Group::kCountInHand + 2 * (std::min(count, 4) - 1), safe);
      logits += look_up<kBandSize>(weights + Group::kSquare + band.first_oriented, band.rank_order);
      logits += look_up<2 * kBandSize>(weights + Group::kFromEnemyKing + 2 * band.enemy_king.first,
                                       2 * band.enemy_king.further + safe);
      logits +=
          look_up<2 * kBandSize>(weights + Group::kFromOwnKing + 2 * band.own_king.first, 2 * band.own_king.further);
      logits += look_up<kBandSize>(weights + Group::kFromLastMove + band.last_move.first, band.last_move.further);
      logits +=
          look_up<kBandSize>(weights + Group::kFromOwnLastMove + band.own_last_move.first, band.own_last_move.further);
      logits += look_up<128>(weights + Group::kControl, 3 * band.control + checks);
      logits += look_up<128>(weights + Group::kTargets, 2 * targets + safe);
      logits += look_up<64>(weights + Group::kCover, 2 * cover + safe);
      logits += look_up<64>(weights + Group::kPieceAhead, 2 * band.piece_ahead + safe);

      const Move first = Move::drop(type, Square(number * kBandSize));
      for (int context = 0; context < MoveHistory::kContexts; ++context) {
        const auto biases = simd::load<simd::U16>(&in_search.history_.bias(context, first, move_class));
        logits += look_up<MoveHistory::kLevels>(
            &policy[ContextFeatures::first_of_history(context)],
            simd::as<Lanes>((biases + MoveHistory::kMaxBias) / MoveHistory::kBiasPerLevel));
      }
      const auto gains = simd::load<Lanes>(&in_search.history_.gain(first, move_class));
      const Lanes by_gain = look_up<levels::kScores>(&policy[in_search.first_of_gain()], levels_of(deficit - gains));
      logits +=
          checks != 0 ? (safe != 0 ? safe_check : losing_check) : by_gain + (safe != 0 ? safe_quiet : losing_quiet);
      simd::store(&logits_[to_index(type)][number * kBandSize], logits);
    }
  }
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi

#endif
