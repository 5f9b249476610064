#include "engines/shogi/search/policy_features.h"

#include <bit>
#include <cstring>

#include "engines/shogi/eval/features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// Each bit of a byte as a byte of its own.
constexpr auto kSpreadBits = [] {
  std::array<std::uint64_t, 256> spread{};
  for (std::size_t byte = 0; byte < spread.size(); ++byte) {
    for (int bit = 0; bit < 8; ++bit) spread[byte] |= (byte >> bit & 1) << 8 * bit;
  }
  return spread;
}();

// A byte for each of the eight squares from `first`, which is 1 where the set has it.
std::uint64_t bytes_of(Squares squares, int first) {
  return kSpreadBits[(first < 64 ? squares.bits().low() : squares.bits().high()) >> first % 64 & 255];
}

BySide<AttackMaps> attacks_in(const Position& position) {
  BySide<AttackMaps> maps;
  compute_attacks<kBlack>(position, Perspective::of(position, kBlack).king, maps[kBlack]);
  compute_attacks<kWhite>(position, Perspective::of(position, kWhite).king, maps[kWhite]);
  return maps;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it is made at compile time.
constinit const std::array<PolicyFeatures::Bytes, Board::kCellCount + 1> PolicyFeatures::kOffsetsFrom = [] {
  std::array<Bytes, Board::kCellCount + 1> offsets{};
  for (const Square to : Board::cells()) {
    for (const Square from : Board::cells()) {
      const int files = std::max(to.column() - from.column(), from.column() - to.column());
      offsets[from.index()][to.index()] = static_cast<std::uint8_t>((to.row() - from.row() + 8) * 9 + files);
    }
  }
  offsets.back().fill(kOffsets - 1);
  return offsets;
}();

[[gnu::flatten]] PolicyFeatures::PolicyFeatures(const Position& position, RecentMoves recent)
    : PolicyFeatures(position, recent, attacks_in(position)) {}

PolicyFeatures::PolicyFeatures(const Position& position, RecentMoves recent, const BySide<AttackMaps>& maps)
    : us_(position.mover()),
      in_check_(position.in_check() ? 1 : 0),
      targets_(position, maps[us_], maps[opponent(us_)]) {
  const AttackMaps& own = maps[us_];
  const AttackMaps& enemy = maps[opponent(us_)];
  const Squares occupied = position.occupied();
  backed_on_file_ = own.by_type[kLance];
  for (const Square rook : position.pieces(kRook, kDragon) & position.pieces(us_))
    backed_on_file_ |= lance_attacks(us_, rook, occupied);
  if (position.king(opponent(us_))) discoverers_ = position.discovered_check_candidates();
  if (recent.last) newly_attacked_ = attacks(position.at(recent.last.to()), recent.last.to(), occupied);
  for (const PieceType type : kHandTypes) hand_[type] = static_cast<std::uint8_t>(position.hand(us_).count(type));

  const auto from = [this](Square square) { return &kOffsetsFrom[oriented(square.index())]; };
  from_own_king_ = from(Perspective::of(position, us_).king);
  from_enemy_king_ = from(Perspective::of(position, opponent(us_)).king);
  from_last_move_ = recent.last ? from(recent.last.to()) : &kOffsetsFrom.back();
  from_own_last_move_ = recent.before_last ? from(recent.before_last.to()) : &kOffsetsFrom.back();

#pragma GCC unroll 11
  for (int first = 0; first < Board::kCellCount; first += 8) {
    constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
    std::uint64_t controls = AttackMaps::kTiers * kEachByte - bytes_of(enemy.all.once, first);
    for (const Squares reach : enemy.up_to_tier) controls -= bytes_of(reach, first);
    controls += (AttackMaps::kTiers + 1) * bytes_of(enemy.all.twice, first) +
                kDefenderStep * (bytes_of(own.all.once, first) + bytes_of(own.all.twice, first));
    std::memcpy(&control_[first], &controls, sizeof(controls));
  }

  const auto pieces = std::bit_cast<Bytes>(position.board());
  pieces_ahead_ = {};
  for (int upper = 0, lower = Board::kWidth; lower < Board::kCellCount; ++upper, ++lower) {
    constexpr int kOtherSide = Piece(kWhite, kNone).index();
    if (us_ == kBlack) {
      pieces_ahead_[lower] = pieces[upper];
    } else {
      pieces_ahead_[upper] = pieces[lower] == 0 ? 0 : pieces[lower] ^ kOtherSide;
    }
  }
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
